"""When the robot last spoke, and when it saw the person act. Times are seconds into the run."""

import math
from typing import NamedTuple

from robosim.domains.table.rules.survey import Survey

LONG_AGO = -math.inf


class Sightings(NamedTuple):
    spoke_from: float = LONG_AGO
    spoke_until: float = LONG_AGO
    """The latest unbroken stretch of asking."""
    lifted_at: float = LONG_AGO
    put_at: float = LONG_AGO
    harmed_at: float = LONG_AGO
    moves: int = 0
    carry_seconds: float | None = None
    """How long the person holds a block, with the latest moves counting most."""

    @property
    def holding(self) -> bool:
        return self.lifted_at > self.put_at

    def after_speaking(self, start: float, end: float) -> Sightings:
        unbroken = start <= self.spoke_until
        return Sightings(self.spoke_from if unbroken else start, end, *self[2:])

    def after_change(self, time: float, before: Survey, after: Survey) -> Sightings:
        if len(after.resting) < len(before.resting):
            return self._replace(lifted_at=time)
        seen = self._replace(put_at=time, moves=self.moves + 1)
        if self.holding:
            took = time - self.lifted_at
            seen = seen._replace(carry_seconds=(took + (self.carry_seconds or took)) / 2)
        if after.backlog > before.backlog:
            seen = seen._replace(harmed_at=time)
        return seen

    def __deepcopy__(self, memo: object) -> Sightings:
        return self
