"""Before a batch is resumed, stored episodes are played again and must come out the same.

Settings cannot show that a plug-in's data file or imported module has changed. Its behaviour can.
"""

import json
import random
from collections import defaultdict

from robosim.lab.running.job import EpisodeSpec, Row
from robosim.lab.running.workers import Numbered

PER_SELECTOR = 60
"""A change to one episode in twenty is then caught 95 times in 100."""
PER_CONDITION = 3
WORLD_COLUMNS = ("seed", "world_number", "command")
"""These, and columns that start with `_`, differ between the episodes of one condition."""


def replay_sample(stored: Numbered) -> list[tuple[int, EpisodeSpec]]:
    """Some trials of each selector, and of each condition that it met, in their stored order."""
    trials = dict(stored)
    selectors, conditions = defaultdict(list), defaultdict(list)
    for number, trial in trials.items():
        condition = [trial[key] for key in trial if key[0] != "_" and key not in WORLD_COLUMNS]
        selectors[trial.get("selector")].append(number)
        conditions[repr(condition)].append(number)
    draw, chosen = random.Random(0), set()
    for groups, size in ((selectors, PER_SELECTOR), (conditions, PER_CONDITION)):
        for numbers in groups.values():
            chosen.update(draw.sample(numbers, min(size, len(numbers))))
    return [(number, trial) for number, trial in trials.items() if number in chosen]


def difference(stored: Row, replayed: Row) -> str:
    """How a replayed episode differs from the stored one, or nothing if it does not."""
    if replayed["error"]:
        return f"it now fails: {replayed['error']}"
    for key in {**stored, **replayed}:
        # As JSON, NaN equals NaN.
        old, new = (json.dumps(row.get(key), sort_keys=True) for row in (stored, replayed))
        if old != new:
            return "its decisions differ" if key[0] == "_" else f"{key} was {old}, now {new}"
    return ""
