"""The Stag Hunt beside the authors' program: `python -m tests.benchmarks stag_hunt`."""

import secrets

import pandas as pd

import robosim

HUNTS = 4000
REFERENCE = (
    ("greedy-hare", "self", 15, "3.33, 4.78 ± 0.06, 0.0%"),
    ("greedy-stag", "self", 15, "13.43 ± 0.18, 26.9 ± 0.8, 60.6%"),
    ("planner-stag", "self", 15, "15.80 ± 0.23, 13.05 ± 0.28, 74.8%"),
    ("team-aware-stag", "self", 15, "15.55 ± 0.23, 11.27 ± 0.20, 73.3%"),
    ("team-aware-stag", "self", 9, "13.48 ± 0.18, 6.42 ± 0.10, 60.9%"),
    ("greedy-hare", "team-aware-stag", 15, "8.78 ± 0.11, 7.25 ± 0.13, 0.6%"),
    ("team-aware-stag", "greedy-hare", 15, "0.55 ± 0.07, 5.54 ± 0.09, 0.1%"),
    ("alegaatr", "team-aware-stag", 15, "none"),
)
"""Agent, partners and grid, then the reward, steps and share of stags in the authors' program."""


def main():
    first = secrets.randbelow(10**9)
    print(f"{HUNTS} hunts each, with seeds from {first}.")
    for selector, partners, size, reference in REFERENCE:
        scenario = robosim.load_scenario(domain="stag-hunt", size=size, partners=partners)
        runs = (robosim.run(scenario, selector, seed=first + n) for n in range(HUNTS))
        rows = pd.DataFrame([run.episode.environment.results() for run in runs])
        reward = rows.team_reward if partners == "self" else rows.reward
        found = ", ".join(f"{each.mean():.2f} ± {each.sem():.2f}" for each in (reward, rows.steps))
        print(f"{selector} with {partners}, {size}×{size}:")
        print(f"  {found}, {(rows.caught == 'stag').mean():.1%} (the authors': {reference})")


if __name__ == "__main__":
    main()
