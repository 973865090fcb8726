"""The means, tests and differences of one sample."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

import numpy as np
from pandas import Series
from scipy import stats

from robosim.aat.model import Floats
from robosim.lab.statistics import ALPHA, holm, mean_interval
from robosim.study.analysis.statistics.models import NO_VARIANCE, Test, model_of
from robosim.study.analysis.statistics.sample import Sample, Term


class Mean(NamedTuple):
    group: tuple[str, ...]
    cell: tuple[str, ...]
    n: int
    mean: float
    low: float
    high: float


class Difference(NamedTuple):
    """`level` minus `other`, averaged over the other factors."""

    factor: str
    level: str
    other: str
    difference: float
    low: float
    high: float
    effect: float
    p: float
    p_holm: float = math.nan
    """Corrected over the pairs of this factor's levels."""


class Findings:
    def __init__(self, sample: Sample, tested: bool = True) -> None:
        self.sample = sample
        self.model = model_of(sample) if tested else None
        self.terms: Sequence[Term] = sample.layout.terms if tested else ()

    def means(self, least: float, most: float) -> Iterator[Mean]:
        sample = self.sample
        for at, group in enumerate(sample.layout.groups):
            for cell, column in zip(sample.layout.cells, sample.values.T, strict=True):
                if len(values := Series(column[sample.group == at]).dropna()):
                    yield Mean(group, cell, len(values), *mean_interval(values, least, most))

    @cached_property
    def tests(self) -> dict[Term, Test]:
        model, layout = self.model, self.sample.layout
        return {e: model.test(layout.contrast(e)) if model else Test() for e in self.terms}

    @cached_property
    def differences(self) -> list[Difference]:
        found: list[Difference] = []
        for factor, levels in self.sample.layout.factors.items() if self.model else ():
            pairs = [self._difference(factor, b, a) for a, b in combinations(levels, 2)]
            corrected = holm([each.p for each in pairs])
            found += [each._replace(p_holm=p) for each, p in zip(pairs, corrected, strict=True)]
        return found

    def _difference(self, factor: str, level: str, other: str) -> Difference:
        assert self.model is not None
        contrast = self.sample.layout.difference(factor, level, other)
        value, test = contrast.of(self.model.means).item(), self.model.test(contrast)
        half = stats.t.isf(ALPHA / 2, test.denominator) * test.error
        effect = value / self._spread(contrast.cells)
        return Difference(factor, level, other, value, value - half, value + half, effect, test.p)

    def _spread(self, weights: Floats) -> float:
        """The SD of a participant's own difference, or between groups, of their own mean."""
        variance = (weights.T @ self.sample.complete.covariance @ weights).item()
        return float(np.sqrt(variance)) if variance > NO_VARIANCE else math.nan
