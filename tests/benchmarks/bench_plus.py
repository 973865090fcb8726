"""alegaatr-plus: its speed, its training's cost, and how often its interval holds the truth.

Give a first seed to repeat a figure; the default is a fresh one.
"""

import secrets
import sys
import time

import numpy as np

from robosim import load_scenario, train
from robosim import run as play
from tests.table.tables import PAPER_PEOPLE

WORLDS = 500


def judge_forecasts(run):
    """For each decision: whether the interval held, its width, and the median's error."""
    for decision in run.decisions:
        left = run.episode.time - decision.situation.time
        if decision.choice.forecast.time_left is not None:
            low, middle, high = decision.choice.forecast.time_left
            yield run.episode.completed and low <= left <= high, high - low, abs(middle - left)


def print_coverage(label, judged):
    held, width, error = np.array(judged).T
    print(
        f"{label:17}the 80% interval holds {held.mean():.1%} of {len(held)} outcomes; "
        f"median width {np.median(width):.0f} s, median error {np.median(error):.1f} s"
    )


def main(first_seed=None):
    first_seed = secrets.randbits(32) if first_seed is None else first_seed
    everything, simulated, start = [], 0.0, time.process_time()
    for bystander in PAPER_PEOPLE:
        judged = []
        for seed in range(first_seed, first_seed + WORLDS):
            world = load_scenario(seed=seed, bystander=bystander)
            run = play(world, "alegaatr-plus")
            judged += judge_forecasts(run)
            simulated += run.episode.time
        print_coverage(bystander, judged)
        everything += judged
    print_coverage("all", everything)
    print(f"episodes: {simulated / (time.process_time() - start):.0f} times real time")

    start = time.process_time()
    forecasts = [run.selector.forecast(each.situation) for each in run.decisions * 20]
    print(f"one forecast: {(time.process_time() - start) / len(forecasts) * 1e6:.0f} µs")

    for worlds in (20, 200):
        start = time.process_time()
        train("alegaatr-plus", worlds=worlds, seed=first_seed, jobs=1)
        print(f"training on {worlds} worlds: {time.process_time() - start:.1f} s of CPU")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
