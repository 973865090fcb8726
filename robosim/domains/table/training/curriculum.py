"""The worlds that learners train on at the table."""

import math
from collections.abc import Container
from typing import Any

import numpy as np

from robosim.core.catalog import Catalog
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.world.people import HARD_TO_READ, usual_kinds

USUAL_PACE, PACE_SPREAD, PACES = 4.0, 0.4, (1.5, 14.0)
"""Paces are log-normal, and kept within PACES."""
SHARE_CHANGING, CHANGES_BETWEEN = 0.1, (5.0, 90.0)
SHARE_NEEDING_HELP = 0.15
"""Of the worlds that end with one of the WILLING."""
WILLING = ("helpful", "fully-responsive")
BLOCKS = (*[None] * 16, 5, 12, 16, 16)
NOISES = (*[None] * 18, 0.005, 0.01)
MISSES = 0.05


def draw(
    rng: np.random.Generator, scenario: Scenario, catalog: Catalog, given: Container[str]
) -> dict[str, Any]:
    def one_of(values: Any) -> Any:
        return values[int(rng.integers(len(values)))]

    pace = float(np.clip(USUAL_PACE * math.exp(rng.normal(0, PACE_SPREAD)), *PACES))
    keys: dict[str, Any] = {"pace": round(pace, 2), "perception.noise": one_of(NOISES)}
    if keys["perception.noise"] and rng.random() < 0.5:
        keys["perception.misses"] = MISSES
    last_kind = scenario.bystander.kind
    if "bystander.kind" not in given and scenario.bystander.population is None:
        kinds = [*usual_kinds(catalog), *(each.name for each in HARD_TO_READ)]
        keys["bystander.kind"] = last_kind = one_of(kinds)
        keys["bystander.changes"] = []
        if rng.random() < SHARE_CHANGING:
            last_kind = one_of(kinds)
            keys["bystander.changes"] = [{"at": rng.uniform(*CHANGES_BETWEEN), "kind": last_kind}]
    if not scenario.blocks:
        keys["needs_help"] = last_kind in WILLING and rng.random() < SHARE_NEEDING_HELP
        if not scenario.targets and scenario.task == Scenario().task:
            keys["task.blocks"] = one_of(BLOCKS)
    return keys
