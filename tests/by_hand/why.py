"""Undo the cause that Why names at every switch of many runs, in every domain.

    python -m tests.by_hand.why [RUNS] [DOMAIN ...]

Half of the runs use the domain's default selector. The rest go round its other selectors, and all
go round its bundled scenarios.
"""

import sys
import time
from collections import Counter

import robosim
from robosim.core.settings import scenario_names
from robosim.core.simulator import Simulator
from robosim.domains import BUILT_IN, find_domain
from robosim.errors import InputError
from tests.recording.undoing import check_run

FIRST_SEED = 7000
MOST_DECISIONS = 60


def check_domain(name, runs):
    domain, kinds, start = find_domain(name), Counter(), time.process_time()
    scenarios = list(scenario_names(domain))
    for number in range(runs):
        listed = scenarios[number // 2 % len(scenarios)]
        scenario = robosim.load_scenario(listed, domain=domain, seed=FIRST_SEED + number)
        catalog = domain.catalog_of(scenario)
        selectors = [each.name for each in catalog.kinds if not each.brings]
        others = selectors[1:] or selectors
        selector = others[number // 2 % len(others)] if number % 2 else selectors[0]
        try:
            Simulator(domain).start(scenario, selector)
        except InputError:  # That selector does not play this scenario.
            selector = selectors[0]
        kinds += check_run(domain, scenario, selector, MOST_DECISIONS)
    seconds = time.process_time() - start
    print(f"{name}: {runs} runs, {kinds.total()} switches, all undone ({seconds:.0f} CPU s)")
    print("   ", ", ".join(f"{kind} {count}" for kind, count in kinds.most_common()), flush=True)


if __name__ == "__main__":
    runs, *names = sys.argv[1:] or ["200"]
    for each in names or BUILT_IN:
        check_domain(each, int(runs))
