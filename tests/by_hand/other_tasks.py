"""How the shipped alegaatr fares away from the paper's task: `other_tasks WORLDS FIRST_SEED`."""

import sys
import time
from itertools import cycle

from robosim import load_scenario
from tests.table.tables import PAPER_PEOPLE, SIMULATOR

CASES = [
    {},
    {"perception.noise": 0.01, "perception.misses": 0.05},
    *({"task.blocks": count} for count in (3, 16, 25)),
    *({"task.goal": goal} for goal in ("row", "ring")),
    *({"task.decision_period": period} for period in (2, 10)),
    *({"bystander.kind": kind} for kind in ("wary", "sometimes", "tiring", "distracted", "crowd")),
]


def main(worlds, first_seed):
    """The cases take turns, world by world, so that a busy machine slows them all alike."""
    SIMULATOR.start(load_scenario(), "alegaatr").finish()
    totals = [[0, 0.0, 0.0] for _ in CASES]
    for seed, person in zip(range(first_seed, first_seed + worlds), cycle(PAPER_PEOPLE)):
        for keys, total in zip(CASES, totals, strict=True):
            scenario = load_scenario(seed=seed, set={"bystander.kind": person} | keys)
            start = time.process_time()
            episode = SIMULATOR.start(scenario, "alegaatr").finish().episode
            total[0] += episode.completed
            total[1] += episode.time
            total[2] += time.process_time() - start
    usual_cost = totals[0][2] / totals[0][1]
    for keys, (finished, seconds, cpu) in zip(CASES, totals, strict=True):
        print(
            f"{keys or 'default'}: {finished}/{worlds} finished, mean {seconds / worlds:.1f} s, "
            f"{cpu / seconds / usual_cost:.2f}x the cost of a simulated second"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
