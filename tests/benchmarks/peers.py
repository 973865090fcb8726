"""Times the peers on request. It runs in their own environment, as gym-pusht needs an older pymunk.

Each line of input names a task and a number of CPU seconds. The answer is the time for one unit.
"""

import os
import sys
import time

os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"

import axelrod
import gym_pusht  # noqa: F401
import gymnasium
import numpy as np
from mabwiser.mab import MAB, LearningPolicy, NeighborhoodPolicy

STRATEGIES = "Cooperator Defector TitForTat Grudger WinStayLoseShift Bully Alternator"
RNG = np.random.default_rng()


def pusht():
    env = gymnasium.make("gym_pusht/PushT-v0", obs_type="state")
    actions = [env.action_space.sample() for _ in range(env.spec.max_episode_steps)]

    def simulated_seconds():
        env.reset()
        steps = 1
        while not any(env.step(actions[steps - 1])[2:4]):
            steps += 1
        return steps / env.unwrapped.control_hz

    return simulated_seconds


def match(make_player):
    def play():
        played = axelrod.Match((make_player(), axelrod.TitForTat()), turns=50)
        played.play()
        played.final_score_per_turn()
        return 1

    return play


def mabwiser(samples, checkers, arms):
    nearest = NeighborhoodPolicy.KNearest(15, "cityblock")
    bandit = MAB(list(range(arms)), LearningPolicy.EpsilonGreedy(0), nearest)
    contexts = RNG.random((samples, checkers))
    bandit.fit(RNG.integers(arms, size=samples), RNG.random(samples), contexts)

    def decide():
        bandit.predict(RNG.random((1, checkers)))
        return 1

    return decide


def main():
    team = [getattr(axelrod, name) for name in STRATEGIES.split()]
    tasks = {
        "pusht": pusht(),
        "meta-winner": match(lambda: axelrod.MetaWinner(team=team)),
        "tit-for-tat": match(axelrod.TitForTat),
        "mabwiser": mabwiser(*map(int, sys.argv[1:])),
    }
    for line in sys.stdin:
        name, at_least = line.split()
        start, units = time.process_time(), 0
        while (spent := time.process_time() - start) < float(at_least):
            units += tasks[name]()
        print(spent / units, flush=True)


if __name__ == "__main__":
    main()
