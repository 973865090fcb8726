"""Pursuit beside the authors' program: `python -m tests.benchmarks.bench_case_studies`."""

import secrets
from statistics import fmean, stdev

import robosim

REFERENCE_STEPS = {
    (5, 4000): {"team-aware": 4.80, "greedy-planner": 6.03, "greedy": 12.63},
    (10, 400): {"team-aware": 12.66, "greedy-planner": 15.71},
    (10, 4000): {"greedy": 332.3},
}
"""The authors' mean steps for teams of one kind, by grid and the number of hunts to play."""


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
    print(f"Seeds from {first}")
    compare_teams(first)


if __name__ == "__main__":
    main()
