"""How often the report's test finds an effect, by simulating studies."""

import math
from bisect import bisect_left
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, Self

import numpy as np
from scipy import special, stats

from robosim.aat.model import Floats
from robosim.lab.statistics import ALPHA, holm
from robosim.study.analysis.statistics.models import model_of
from robosim.study.analysis.statistics.sample import Contrast, Layout, Sample, Term

STUDIES = 2000
"""A share of 80% then has a standard error of 0.9 points."""
CAUTION = 0.8
BORROWED = 10
"""Degrees of freedom that each group of a pilot takes from the pooled variance."""
OPPONENT: Term = ()
"""Stands for the test of participants against their opponent. The values are then their leads."""


@dataclass(frozen=True, eq=False)
class Truth:
    """Participants whose values are jointly normal, and the term that is tested on them."""

    layout: Layout
    term: Term
    means: Floats
    """A row a group, a column a cell."""
    covariance: Floats
    scales: Floats | None = None
    """Each group's standard deviation over the pooled one, if they differ."""

    @classmethod
    def stated(cls, layout: Layout, term: Term, effect: float) -> Self:
        """`effect` is the report's effect size between the two levels that are furthest apart."""
        weights = _first_difference(layout, term).cells
        return cls.apart(layout, term, effect, np.eye(len(weights)) / (weights**2).sum())

    @classmethod
    def apart(cls, layout: Layout, term: Term, difference: float, covariance: Floats) -> Self:
        """The first two levels differ. Any others lie midway, where they add least to the test."""
        groups, cells = _first_difference(layout, term)
        return cls(
            layout, term, np.sign(groups @ cells.T) * difference / (2 if term else 1), covariance
        )

    @classmethod
    def piloted(cls, pilot: Sample, term: Term) -> Self:
        """Noise adds 1 to the pilot's F on average, so its differences are shrunk by that."""
        if term == OPPONENT:
            f = _t(pilot.values.mean(axis=1)) ** 2
        else:
            model = model_of(pilot)
            f = model.test(pilot.layout.contrast(term)).f if model else math.nan
        shrunk = pilot.means * (math.sqrt(1 - 1 / f) if f > 1 else 0)
        return cls(pilot.layout, term, shrunk, pilot.covariance, _scales(pilot))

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
        scales = 1 if self.scales is None else self.scales[group, None]
        for _ in range(STUDIES):
            noise = scales * rng.standard_normal((participants, len(root))) @ root
            sample = Sample(layout, self.means[group] + noise, group)
            if self.term == OPPONENT:
                found += _p_against_opponent(sample) < ALPHA
            elif model := model_of(sample):
                found += model.test(contrast).p < ALPHA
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


def _first_difference(layout: Layout, term: Term) -> Contrast:
    if term == OPPONENT:
        return layout.contrast(term)
    return layout.difference(term[0], *layout.factors[term[0]][:2])


def _scales(pilot: Sample) -> Floats:
    """A small group's variance is mostly luck, so each is drawn towards the pooled one."""
    squares = ((pilot.values - pilot.means[pilot.group]) ** 2).sum(axis=1)
    own = np.bincount(pilot.group, squares) / np.trace(pilot.covariance)
    variances: Floats = (own + BORROWED) / (pilot.sizes - 1 + BORROWED)
    return np.sqrt(variances)


def _t(values: Floats) -> Any:
    """Student's, of each column against zero."""
    with np.errstate(all="ignore"):
        return values.mean(axis=0) / values.std(axis=0, ddof=1) * math.sqrt(len(values))


def _p_against_opponent(sample: Sample) -> float:
    """As the report's headline has it: over all conditions, and corrected for each one's test."""
    parts = [sample.values[sample.group == at] for at in np.flatnonzero(sample.sizes > 1)]
    if sample.means.size > 1:
        parts.append(sample.values.mean(axis=1, keepdims=True))
    ps = [2 * special.stdtr(len(each) - 1, -abs(_t(each))) for each in parts]
    return float(holm(np.concatenate(ps))[-1]) if len(sample.group) > 1 else math.nan
