"""Times the peers. It runs in an environment of its own, as gym-pusht needs an older pymunk."""

import json
import sys
import time

import gym_pusht  # noqa: F401
import gymnasium
import numpy as np
from mabwiser.mab import MAB, LearningPolicy, NeighborhoodPolicy


def pusht_speed(steps=5000):
    env = gymnasium.make("gym_pusht/PushT-v0", obs_type="state")
    env.reset()
    actions = [env.action_space.sample() for _ in range(steps)]
    start = time.process_time()
    for action in actions:
        *_, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    return steps / env.unwrapped.control_hz / (time.process_time() - start)


def mabwiser_seconds(samples, checkers, arms=6, queries=200):
    rng = np.random.default_rng()
    bandit = MAB(
        list(range(arms)),
        LearningPolicy.EpsilonGreedy(0),
        NeighborhoodPolicy.KNearest(15, "cityblock"),
    )
    bandit.fit(
        rng.integers(arms, size=samples), rng.random(samples), rng.random((samples, checkers))
    )
    contexts = rng.random((queries, 1, checkers))
    start = time.process_time()
    for context in contexts:
        bandit.predict(context)
    return (time.process_time() - start) / queries


if __name__ == "__main__":
    checkers, *sizes = map(int, sys.argv[1:])
    mabwiser = [mabwiser_seconds(size, checkers) for size in sizes]
    print(json.dumps({"pusht": pusht_speed(), "mabwiser": mabwiser}))
