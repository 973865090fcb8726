"""The Stag Hunt's results, and its hunters beside those of the authors' program."""

import pandas as pd

import robosim
from tests.results.pages import FIRST_SEED, against_alegaatr, with_error, write

HUNTS = 2000
REFERENCE = (
    ("greedy-hare", "self", 15, "3.33", "4.78 ± 0.06"),
    ("greedy-stag", "self", 15, "13.43 ± 0.18", "26.9 ± 0.8"),
    ("planner-stag", "self", 15, "15.80 ± 0.23", "13.05 ± 0.28"),
    ("team-aware-stag", "self", 15, "15.55 ± 0.23", "11.27 ± 0.20"),
    ("team-aware-stag", "self", 9, "13.48 ± 0.18", "6.42 ± 0.10"),
    ("greedy-hare", "team-aware-stag", 15, "8.78 ± 0.11", "7.25 ± 0.13"),
    ("team-aware-stag", "greedy-hare", 15, "0.55 ± 0.07", "5.54 ± 0.09"),
)
"""Agent, partners and grid, then the reward and the steps in the authors' program."""


def selectors(folder):
    table = against_alegaatr(folder, "stag-hunt batch", "Reward", 2, "Competitive", "Cooperative")
    write("stag-hunt", "selectors", table)


def hunters(folder):
    table = []
    for selector, partners, size, their_reward, their_steps in REFERENCE:
        scenario = robosim.load_scenario(domain="stag-hunt", size=size, partners=partners)
        runs = (robosim.run(scenario, selector, seed=FIRST_SEED + n) for n in range(HUNTS))
        rows = pd.DataFrame([run.episode.environment.results() for run in runs])
        alike = partners == "self"
        table.append(
            {
                "Hunters": f"Three {selector}" if alike else f"{selector}, with two {partners}",
                "Grid": f"{size}×{size}",
                "Reward": with_error(rows.team_reward if alike else rows.reward),
                "Their reward": their_reward,
                "Steps": with_error(rows.steps),
                "Their steps": their_steps,
            }
        )
    write("replications", "stag hunt", table)
