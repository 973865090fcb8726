"""How often the report's test finds an effect, by simulating studies."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

import numpy as np
from scipy import stats

from robosim.aat.model import Floats
from robosim.lab.statistics import ALPHA
from robosim.study.analysis.statistics.models import model_of
from robosim.study.analysis.statistics.sample import Layout, Sample, Term

STUDIES = 2000
"""A share of 80% then has a standard error of 0.9 points."""
CAUTION = 0.8


@dataclass(frozen=True, eq=False)
class Truth:
    """Participants whose values are jointly normal, and the term that is tested on them."""

    layout: Layout
    term: Term
    means: Floats
    """A row a group, a column a cell."""
    covariance: Floats

    @classmethod
    def stated(cls, layout: Layout, factor: str, effect: float) -> Self:
        """`effect` is the report's effect size between the two levels that are furthest apart."""
        noise = np.eye(len(layout.cells))
        weights = layout.difference(factor, *layout.factors[factor][:2]).cells
        return cls.apart(layout, factor, effect, noise / (weights**2).sum())

    @classmethod
    def apart(cls, layout: Layout, factor: str, difference: float, covariance: Floats) -> Self:
        """The first two levels differ. Any others lie midway, where they add least to the test."""
        groups, cells = layout.difference(factor, *layout.factors[factor][:2])
        return cls(layout, (factor,), np.sign(groups @ cells.T) * difference / 2, covariance)

    @classmethod
    def piloted(cls, pilot: Sample, term: Term, f: float) -> Self:
        """Noise adds 1 to the pilot's `f` on average, so its differences are shrunk by that."""
        shrunk = pilot.means * math.sqrt(max(0, 1 - 1 / f) if f else 0)
        return cls(pilot.layout, term, shrunk, pilot.covariance)

    def cautious(self, freedom: int) -> Self:
        """With the spread at the upper confidence limit of a pilot's (Browne, 1995)."""
        factor = freedom / stats.chi2.ppf(1 - CAUTION, freedom)
        return replace(self, covariance=self.covariance * factor)

    @cache  # noqa: B019  A command makes only a few.
    def power(self, participants: int) -> float:
        """The groups are as equal as they can be. The same luck is used each time."""
        layout, rng, found = self.layout, np.random.default_rng(0), 0
        group, contrast = np.arange(participants) % len(layout.groups), layout.contrast(self.term)
        spreads, directions = np.linalg.eigh(self.covariance)
        root = (directions * np.sqrt(spreads.clip(min=0))).T
        for _ in range(STUDIES):
            values = self.means[group] + rng.standard_normal((participants, len(root))) @ root
            model = model_of(Sample(layout, values, group))
            found += model is not None and model.test(contrast).p < ALPHA
        return found / STUDIES

    def needed(self, wanted: float, most: int) -> int | None:
        """The fewest participants, in equal groups, who give that power. None if over `most`."""
        groups = len(self.layout.groups)
        sizes, low, high = range(2 * groups, most + 1, groups), 0, 4
        while high < len(sizes) and self.power(sizes[high]) < wanted:
            low, high = high, 3 * high
        if high >= len(sizes) and self.power(sizes[-1]) < wanted:
            return None
        return sizes[bisect_left(sizes, wanted, low, min(high, len(sizes) - 1), key=self.power)]
