"""The test that suits a design. The report and `study power` both get it from `model_of`."""

import math
import warnings
from typing import NamedTuple, Protocol

import numpy as np
from pandas import DataFrame
from scipy import special
from scipy.linalg import block_diag
from statsmodels.regression.mixed_linear_model import MixedLM
from statsmodels.stats.oneway import anova_oneway

from robosim.aat.model import Floats
from robosim.study.analysis.statistics.sample import Contrast, Sample

NO_VARIANCE = 1e-12
LEAST_RESIDUAL = 1e-6
"""As a share of all variance. Below it, a search has only stopped short of zero."""
WELCH, PAIRED, MIXED = "Welch's test", "paired t-test", "mixed model"
ANOVA = "analysis of variance"


class Test(NamedTuple):
    """Not numbers where the values do not vary."""

    f: float = math.nan
    numerator: float = math.nan
    denominator: float = math.nan
    """These two are the degrees of freedom."""
    error: float = math.nan
    """The standard error, if the contrast is a single difference."""

    @property
    def p(self) -> float:
        return float(special.fdtrc(self.numerator, self.denominator, self.f))


class Model(Protocol):
    name: str
    sample: Sample
    """The participants that it uses."""
    means: Floats

    def test(self, contrast: Contrast) -> Test: ...


def model_of(sample: Sample) -> Model | None:
    """None if there is too little data for a test."""
    layout = sample.layout
    is_paired = len(layout.cells) == 2 and len(layout.groups) == 1
    sample = sample.complete if is_paired else sample
    if not layout.terms or not sample.sizes.all() or sample.freedom < 1:
        return None
    if sample.complete is not sample:
        return _mixed_model(sample)
    if len(layout.cells) > 1:
        return _Balanced(PAIRED if is_paired else MIXED, sample)
    groups = [sample.values[sample.group == at, 0] for at in range(len(layout.groups))]
    # Welch's test weighs each group by its own variance, so each must have one.
    if len(layout.terms) == 1 and all(each.var() > NO_VARIANCE for each in groups):
        return _Welch(sample, groups)
    return _Balanced(ANOVA, sample)


def _sphericity(sample: Sample, contrast: Contrast) -> float:
    """Huynh and Feldt's factor on the degrees of freedom, as Lecoutre corrected it.

    Without it, conditions that differ in their spread are too often taken to differ in the mean.
    """
    spread = contrast.cells.T @ sample.covariance @ contrast.cells
    count, squares, freedom = len(spread), (spread**2).sum(), sample.freedom
    if count == 1 or squares < NO_VARIANCE**2:
        return 1.0
    dimensions = np.trace(spread) ** 2 / squares
    corrected = ((freedom + 1) * dimensions - 2) / max(freedom - dimensions, NO_VARIANCE)
    return float(np.clip(corrected / count, 1 / count, 1))


class _Balanced:
    """Where nobody lacks a cell, the mixed model's tests have the closed form of a split-plot
    analysis of variance, of which the paired t-test is the smallest case. So nothing is iterated,
    and thousands of studies can be simulated in a second."""

    def __init__(self, name: str, sample: Sample) -> None:
        self.name, self.sample, self.means = name, sample, sample.means

    def test(self, contrast: Contrast) -> Test:
        sample, effects = self.sample, contrast.of(self.means)
        between, within = effects.shape
        variance = np.trace(contrast.cells.T @ sample.covariance @ contrast.cells) / within
        if variance < NO_VARIANCE:
            return Test()
        doubt = variance * contrast.groups.T @ (contrast.groups / sample.sizes[:, None])
        f = np.trace(effects.T @ np.linalg.solve(doubt, effects)) / effects.size
        freedom = within * _sphericity(sample, contrast)
        return Test(f, between * freedom, sample.freedom * freedom, math.sqrt(doubt[0, 0]))


class _Welch:
    name = WELCH

    def __init__(self, sample: Sample, groups: list[Floats]) -> None:
        self.sample, self.means, self._groups = sample, sample.means, groups

    def test(self, contrast: Contrast) -> Test:
        groups = [self._groups[at] for at in np.flatnonzero(contrast.groups.any(axis=1))]
        result = anova_oneway(groups, use_var="unequal")
        error = math.sqrt(sum(each.var(ddof=1) / len(each) for each in groups))
        return Test(result.statistic, result.df_num, result.df_denom, error)


class _Mixed:
    """Wald tests, with the degrees of freedom of a complete sample less those that are missing."""

    name = MIXED

    def __init__(self, sample: Sample, means: Floats, covariance: Floats) -> None:
        self.sample, self.means, self._covariance = sample, means, covariance

    def test(self, contrast: Contrast) -> Test:
        sample, effects = self.sample, contrast.of(self.means).ravel()
        weights = np.kron(contrast.groups, contrast.cells)
        doubt = weights.T @ self._covariance @ weights
        f = float(effects @ np.linalg.solve(doubt, effects)) / effects.size
        within, factor = contrast.cells.shape[1], _sphericity(sample.complete, contrast)
        is_between = np.ptp(contrast.cells) == 0
        freedom = sample.freedom if is_between else _freedom_within(sample) * within * factor
        return Test(f, effects.size * factor, freedom, math.sqrt(doubt[0, 0]))


def _freedom_within(sample: Sample) -> float:
    """For each degree of freedom between a participant's cells."""
    missing = np.isnan(sample.values).sum()
    return float(sample.freedom - missing / (len(sample.layout.cells) - 1))


def _mixed_model(sample: Sample) -> _Mixed | None:
    """By REML: a mean for each cell, and a random effect for each participant.

    With several factors within participants, each participant also has one for each level.
    """
    layout, (who, cell) = sample.layout, np.nonzero(~np.isnan(sample.values))
    shape, values = (len(layout.groups), len(layout.cells)), sample.values[who, cell]
    place, scale = np.ravel_multi_index((sample.group[who], cell), shape), values.std()
    if len(set(place)) < math.prod(shape) or _freedom_within(sample) < 1 or scale**2 < NO_VARIANCE:
        return None
    sizes = [len(each) for each in layout.within.values() if len(each) > 1]
    levels = {f"factor{at}": each for at, each in enumerate(np.unravel_index(cell, sizes))}
    rows = DataFrame({"value": values / scale, "place": place, "who": who, **levels})
    random = {name: f"0 + C({name})" for name in levels} if len(levels) > 1 else None
    # A variance of zero is a proper result, but statsmodels warns of it.
    with warnings.catch_warnings(action="ignore"):
        model = MixedLM.from_formula("value ~ 0 + C(place)", rows, "1", random, groups="who")
        try:
            fit = model.fit(method="powell")
        except np.linalg.LinAlgError:
            return None
    if not fit.scale > LEAST_RESIDUAL:
        return None
    # Its own covariance of the means breaks down at such a zero, so this one takes the variances
    # as known, as lme4 does.
    cells = np.arange(shape[1])
    spread = fit.scale * np.eye(shape[1]) + fit.cov_re.iloc[0, 0]
    for variance, level in zip(fit.vcomp, np.unravel_index(cells, sizes), strict=False):
        spread = spread + variance * (level == level[:, None])
    information = np.zeros((shape[0], shape[1], shape[1]))
    for group, row in zip(sample.group, sample.values, strict=True):
        met = np.ix_(~np.isnan(row), ~np.isnan(row))
        information[group][met] += np.linalg.inv(spread[met])
    covariance = block_diag(*np.linalg.inv(information))
    return _Mixed(sample, scale * fit.fe_params.to_numpy().reshape(shape), scale**2 * covariance)
