"""The Python API and the Gymnasium step against the bare loop, on the same episodes."""

import secrets
import time

import gymnasium

import robosim
from robosim.domains.table.catalog import CATALOG
from robosim.domains.table.scenarios.random_world import random_blocks
from tests.table.tables import SIMULATOR

EPISODES = 300


def main():
    env = gymnasium.make("robosim:robosim/Table-v0")
    names = CATALOG.repertoire.names

    def bare(scenario, choices):
        SIMULATOR.start(scenario, "alegaatr").finish()

    def api(scenario, choices):
        robosim.run(seed=scenario.seed)

    def bare_steps(scenario, choices):
        run = SIMULATOR.start(scenario, None)
        for choice in choices:
            run.step(names[choice])

    def gym_steps(scenario, choices):
        env.reset(seed=scenario.seed)
        for choice in choices:
            env.step(choice)

    spent = dict.fromkeys([bare, api, bare_steps, gym_steps], 0.0)
    for _ in range(EPISODES):
        scenario = robosim.load_scenario(seed=secrets.randbits(32))
        choices = [names.index(each.generator) for each in robosim.run(scenario).decisions]
        for way in spent:  # In turns, so that a busy machine slows all alike.
            random_blocks.cache_clear()
            start = time.process_time()
            way(scenario, choices)
            spent[way] += time.process_time() - start
    print(f"the bare loop: {spent[bare] / EPISODES * 1000:.1f} ms an episode")
    print(f"robosim.run: {spent[api] / spent[bare]:.2f}x its time")
    print(f"Gymnasium: {spent[gym_steps] / spent[bare_steps]:.2f}x the time of the same steps bare")


if __name__ == "__main__":
    main()
