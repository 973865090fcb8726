"""The arithmetic behind one prediction, for people to read."""

from typing import NamedTuple, Protocol, runtime_checkable

import numpy as np

from robosim.aat.episode import Situation
from robosim.aat.model import Floats


class Weighed(NamedTuple):
    """Training samples, a row each. η is the mean of `correction`, weighted by `weight`."""

    veracity: Floats
    correction: Floats
    weight: Floats


class Likeness(NamedTuple):
    """The samples that were taken with the same values of a generator's checkers."""

    veracity: tuple[float, ...]
    samples: int
    share: float
    """Of all the weight."""
    correction: float
    """Their mean η."""


class Working(NamedTuple):
    """Û = floor + η·(U − floor)."""

    correction: float
    baseline: float
    floor: float = 0.0
    weighed: Weighed | None = None
    """None for a model that keeps no samples."""

    def outcome(self, correction: float) -> float:
        return self.floor + correction * (self.baseline - self.floor)

    def heaviest(self, count: int) -> list[Likeness]:
        if self.weighed is None:
            return []
        veracity, correction, weight = self.weighed
        points, group = np.unique(veracity.round(9), axis=0, return_inverse=True)
        mass, samples = np.bincount(group, weight), np.bincount(group)
        means = np.bincount(group, correction * weight) / mass
        return [
            Likeness(tuple(points[at].tolist()), int(samples[at]), mass[at] / mass.sum(), means[at])
            for at in np.argsort(-mass, kind="stable")[:count]
        ]


@runtime_checkable
class ShowsWorking(Protocol):
    """A selector that predicts by eq. 2."""

    def working(self, situation: Situation, generator: str) -> Working:
        """Looking changes nothing."""
