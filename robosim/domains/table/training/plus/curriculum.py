"""The worlds that alegaatr-plus learns from."""

import math
from collections.abc import Mapping, Sequence
from typing import Annotated

import numpy as np
from pydantic import Field

from robosim.aat.seeds import stream, training_seed
from robosim.core.catalog import Catalog
from robosim.core.scenario import Seed
from robosim.domains.table.scenarios.population import HeldPopulation
from robosim.domains.table.scenarios.scenario import BystanderPlan, Change, Pace, Scenario
from robosim.domains.table.world.people import usual_kinds
from robosim.files.schema import Schema, Whole

PACE_RANGE = (1.5, 14.0)
HELD_OUT_PACES = (3.6, 4.4)
"""Around the default, on which selectors are compared."""
SHARE_CHANGING = 0.2
CHANGES_BETWEEN = (5.0, 90.0)
SHARE_NEEDING_HELP = 0.2
"""Of the worlds that end with one of the WILLING."""
WILLING = ("helpful", "fully-responsive")
TIME_LIMIT = 400.0


class PlusCurriculum(Schema):
    worlds: Annotated[Whole, Field(ge=20, le=20_000)] = 4000
    paces: Annotated[tuple[Pace, ...], Field(min_length=1, max_length=20)] | None = None
    """None draws them from PACE_RANGE."""
    seed: Seed = 0

    def scenario(
        self,
        index: int,
        catalog: Catalog,
        people: Sequence[str] = (),
        populations: Mapping[str, HeldPopulation] = {},
    ) -> Scenario:
        """`people` are kinds to meet in place of the usual ones. They never change in mid-run."""
        seed = training_seed(self.seed, index)
        rng = stream(seed, "curriculum")
        kinds = people or usual_kinds(catalog)
        kind = last_kind = kinds[index % len(kinds)]
        changes: tuple[Change, ...] = ()
        if not people and rng.random() < SHARE_CHANGING:
            last_kind = str(rng.choice([each for each in kinds if each != kind]))
            changes = (Change.model_construct(at=rng.uniform(*CHANGES_BETWEEN), kind=last_kind),)
        person = BystanderPlan.model_construct(
            kind=kind, changes=changes, population=populations.get(kind)
        )
        drawn = person.person(seed)
        willing = drawn.willingness > 0.5 if drawn else last_kind in WILLING
        # Built without validation, which would refuse a seed from training's own range.
        return Scenario.model_construct(
            seed=seed,
            time_limit=TIME_LIMIT,
            needs_help=willing and rng.random() < SHARE_NEEDING_HELP,
            bystander=person.model_copy(update={"pace": drawn.pace if drawn else self._pace(rng)}),
        )

    def _pace(self, rng: np.random.Generator) -> float:
        if self.paces is not None:
            return float(rng.choice(self.paces))
        while True:
            pace = math.exp(rng.uniform(*np.log(PACE_RANGE)))
            if not HELD_OUT_PACES[0] < pace < HELD_OUT_PACES[1]:
                return pace
