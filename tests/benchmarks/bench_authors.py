"""The test beds beside their authors' programs, whose times were taken once and are given here."""

import robosim
from robosim.domains.forex.bars import YEAR
from tests.benchmarks.timing import duration, fresh_seed, seconds_each, times

CASES = (
    (
        "Stag Hunt, a step of three planners",
        0.055,
        "stag-hunt",
        "team-aware-stag",
        {"partners": "self"},
    ),
    (
        "Stag Hunt, a step of three greedy hunters",
        0.0001,
        "stag-hunt",
        "greedy-stag",
        {"partners": "self"},
    ),
    (
        "Junior High Game, a round of ten with all checkers",
        0.45,
        "junior-high",
        "alegaatr",
        {"players": 10},
    ),
    (
        "Forex, a bar of one rule, indicators included",
        0.0004 + 1.6 / YEAR,
        "forex",
        "beep-boop",
        {"bars": YEAR},
    ),
)
"""The work, its CPU seconds in the authors' program, and what does the same here."""


def tick_seconds(domain, selector, keys):
    scenario = robosim.load_scenario(domain=domain, **keys)

    def ticks():
        return robosim.run(scenario, selector, domain=domain, seed=fresh_seed()).episode.tick

    ticks()
    return seconds_each(ticks)


def rows(options):
    for label, theirs, *case in CASES:
        own = tick_seconds(*case)
        yield {
            "Work": label,
            "robosim": duration(own),
            "The authors'": duration(theirs),
            "robosim's speed": times(theirs / own),
        }
