"""Repeated games and pursuit: `python -m tests.benchmarks.bench_case_studies`."""

import secrets
import time
from statistics import fmean, stdev

import robosim

REFERENCE_STEPS = {
    (5, 4000): {"team-aware": 4.80, "greedy-planner": 6.03, "greedy": 12.63},
    (10, 400): {"team-aware": 12.66, "greedy-planner": 15.71},
    (10, 4000): {"greedy": 332.3},
}
"""The authors' mean steps for teams of one kind, by grid and the number of hunts to play."""


def timed(work):
    """CPU milliseconds, and the result."""
    start = time.process_time()
    result = work()
    return 1000 * (time.process_time() - start), result


def match_time(game, rounds, seed):
    match = robosim.load_scenario(game, partner="coop-greedy", rounds=rounds, seed=seed)
    return timed(lambda: robosim.run(match))[0]


def hunt_time(size, seed):
    hunt = robosim.load_scenario(domain="pursuit", size=size, team="team-aware", seed=seed)
    milliseconds, run = timed(lambda: robosim.run(hunt))
    return milliseconds, run.episode.tick


def steps_alone(predator, size, seed):
    keys = {"size": size, "team": predator, "seed": seed, "step_limit": 100_000}
    episode = robosim.start(selector=None, domain="pursuit", **keys).episode
    episode.follow(predator)
    episode.advance(episode.scenario.step_limit)
    return episode.tick


def compare_teams(first):
    for (size, hunts), references in REFERENCE_STEPS.items():
        for predator, reference in references.items():
            steps = [steps_alone(predator, size, first + n) for n in range(hunts)]
            found = f"{fmean(steps):.2f} ± {stdev(steps) / hunts**0.5:.2f}"
            print(f"{predator} team, {size}×{size}: {found} steps (the authors' {reference})")


def main():
    first = secrets.randbelow(10**9)
    print(f"Seeds from {first}; CPU time")
    for name, implementation, lengths in (
        ("prisoners-dilemma", 2, (50, 1000)),
        ("block-dilemma", 2, (50,)),
        ("prisoners-dilemma-i", 1, (50,)),
    ):
        game = robosim.load_scenario(name, domain="games", implementation=implementation)
        training = timed(lambda: robosim.train(scenario=game, jobs=1))[0]  # noqa: B023
        print(f"{name}, implementation {implementation}: training {training / 1000:.1f} s")
        for rounds in lengths:
            times = [match_time(game, rounds, first + n) for n in range(20)]
            print(f"  {rounds} rounds with AlegAATr: median {sorted(times)[10]:.1f} ms")
    hunt_time(5, first)
    for size, hunts in ((5, 200), (15, 50), (100, 5)):
        times, steps = zip(*(hunt_time(size, first + n) for n in range(hunts)), strict=True)
        print(f"pursuit {size}×{size}: {sum(times) / sum(steps):.2f} ms a step with AlegAATr")
    compare_teams(first)


if __name__ == "__main__":
    main()
