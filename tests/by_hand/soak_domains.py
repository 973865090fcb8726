"""Every domain and the open table, on fresh worlds, with a selector drawn for each.

python -m tests.by_hand.soak_domains CPU_SECONDS_EACH [DOMAIN ...]
"""

import faulthandler
import math
import random
import sys
import time
import warnings
from collections import Counter

import robosim
from robosim.core.settings import scenario_names
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains import BUILT_IN, find_domain
from robosim.domains.table.rules.goals import GOALS

OPEN_TABLE = "open-table"
HANG_SECONDS = 300


def open_table(domain):
    task = {
        "blocks": random.randint(1, 25),
        "goal": random.choice(list(GOALS)),
        "arm_speed": random.uniform(0.5, 5),
        "decision_period": random.uniform(1, 20),
        "reach": random.uniform(0.9, 2),
    }
    faults = {"noise": 0.015, "misses": 0.2, "mistakes": 0.2}
    perception = {key: random.choice([0, random.uniform(0, most)]) for key, most in faults.items()}
    bystander = {"kind": random.choice(list(domain.catalog.partners))}
    return robosim.build_scenario(task=task, perception=perception, bystander=bystander)


def usual_world(domain):
    """A bundled scenario, or a world of the curriculum."""
    if random.random() < 0.5:
        return robosim.load_scenario(random.choice(list(scenario_names(domain))), domain=domain)
    training = Training(Simulator(domain), robosim.load_scenario(domain=domain))
    return training.world(random.randrange(10**6))


def play(run):
    while not run.episode.over:
        before = run.episode.tick
        run.step()
        assert run.episode.tick > before or run.episode.over, "time stands still"
    assert math.isfinite(run.episode.score)
    assert all(0 <= value <= 1 for each in run.decisions for value in each.situation.veracity)


def ending(domain, draw):
    scenario = selector = None
    try:
        scenario = draw(domain).model_copy(update={"seed": random.randrange(2**32)})
        selector = random.choice(list(domain.catalog_of(scenario).kinds)).name
        run = robosim.start(scenario, selector, domain=domain)
    except robosim.InputError as error:
        return f"refused: {str(error)[:18]}"
    try:
        with warnings.catch_warnings(action="error"):
            play(run)
    except Exception as error:
        print(repr(error), selector, scenario.model_dump_json(exclude_defaults=True))
        return "FAILED"
    return "completed" if run.episode.completed else "reached its limit"


def main(seconds, *names):
    failed = False
    for name in names or (*BUILT_IN, OPEN_TABLE):
        domain = find_domain("table" if name == OPEN_TABLE else name)
        endings, end = Counter(), time.process_time() + float(seconds)
        while time.process_time() < end:
            faulthandler.dump_traceback_later(HANG_SECONDS, exit=True)
            endings[ending(domain, open_table if name == OPEN_TABLE else usual_world)] += 1
        print(name, dict(endings), flush=True)
        failed |= "FAILED" in endings or all(each.startswith("refused") for each in endings)
    return failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
