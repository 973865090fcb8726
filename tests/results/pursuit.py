"""Pursuit beside the paper and the authors' program."""

import robosim
from tests.results.pages import (
    FIRST_SEED,
    beside_the_paper,
    episodes,
    estimate,
    number,
    report_table,
    with_error,
    write,
)

REFERENCE = (
    ("team-aware", 5, 4000, "4.80 ± 0.03"),
    ("greedy-planner", 5, 4000, "6.03 ± 0.06"),
    ("greedy", 5, 4000, "12.63 ± 0.24"),
    ("team-aware", 10, 400, "12.66 ± 0.19"),
    ("greedy-planner", 10, 400, "15.71 ± 0.25"),
    ("greedy", 10, 1000, "332 ± 4"),
)
"""A team, its grid, the hunts to play, and the mean steps in the authors' program."""
BATCH = "pursuit batch"
PREDATORS = {"greedy-planner": "Greedy Planner", "min-sum": "Min Sum", "team-aware": "Team Aware"}
TABLE_5 = {
    "deterministic": (0.01, 0.02, 0),
    "non-deterministic": (0.01, 0.01, 0),
    "mixed": (0, 0.02, -0.01),
    "all": (0.01, 0.01, 0),
}


def table_5(folder):
    leads = report_table(folder, BATCH, "table-5")
    write("replications", "table 5", beside_the_paper(leads, "Team", PREDATORS, TABLE_5))


def grids(folder):
    table = []
    for size, some in episodes(folder, BATCH).groupby("size", sort=False):
        steps = some.pivot_table("score", "seed", "selector")
        lead = estimate(steps["alegaatr"] - steps["team-aware"], 1)
        table.append(
            {
                "Grid": size.replace("x", "×"),
                "AlegAATr's steps": number(steps["alegaatr"].mean(), 1),
            }
            | {"Less Team Aware's": lead}
        )
    write("replications", "grids", table)


def steps_alone(predator, size, seed):
    keys = {"size": size, "team": predator, "seed": seed, "step_limit": 100_000}
    episode = robosim.start(selector=None, domain="pursuit", **keys).episode
    episode.follow(predator)
    episode.advance(episode.scenario.step_limit)
    return episode.tick


def teams(folder):
    table = (
        {
            "Team": predator,
            "Grid": f"{size}×{size}",
            "Hunts": f"{hunts:,}",
            "Steps": with_error(steps_alone(predator, size, FIRST_SEED + n) for n in range(hunts)),
            "The authors'": reference,
        }
        for predator, size, hunts, reference in REFERENCE
    )
    write("replications", "pursuit", table)
