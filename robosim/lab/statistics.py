"""Means and differences, with one value for each independent unit: a world or a participant."""

import math
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.integrate import IntegrationWarning

from robosim.aat.model import Floats
from robosim.core.measures import Bounds, typeset

ALPHA = 0.05
POOLED = "all"
RESERVED = ("n", "mean", "low", "high", "finished", "difference", "effect", "p", "p_holm")
"""The columns that the tables here add, which a condition cannot be called."""


@dataclass(frozen=True)
class Design:
    """Which columns of a table of episodes mean what."""

    value: str
    label: str
    """The value in words, such as "Time (s)"."""
    minimise: bool
    condition: str
    unit: str = "world"
    group: str = "selector"
    finished: str | None = None
    """The column that is false where `value` was capped at a limit, if there is a limit."""
    decimals: int = 1
    bounds: Bounds = (None, None)

    @property
    def limits(self) -> tuple[float, float]:
        """The bounds, with infinity where there is none."""
        least, most = self.bounds
        return -math.inf if least is None else least, math.inf if most is None else most

    @property
    def noun(self) -> str:
        """The label as it stands within a sentence."""
        return self.label[:1].lower() + self.label[1:]

    def number(self, value: float) -> str:
        return typeset(value, f"z.{self.decimals}f")


def with_interval(mean: float, low: float, high: float, form: str) -> str:
    """Such as `1.5 (1.2 to 1.8)`, or the mean alone where there is no interval."""
    interval = "" if math.isnan(low) else f" ({typeset(low, form)} to {typeset(high, form)})"
    return typeset(mean, form) + interval


def mean_interval(
    values: pd.Series[float], least: float = -math.inf, most: float = math.inf
) -> tuple[float, float, float]:
    """The mean and its 95% t interval, cut to what is possible. Equal values give no interval."""
    mean = float(values.mean())
    if not _vary(values):
        return mean, math.nan, math.nan
    half = stats.t.isf(ALPHA / 2, len(values) - 1) * values.sem()
    return mean, max(mean - half, min(least, mean)), min(mean + half, max(most, mean))


def _vary(values: pd.Series[float]) -> bool:
    return len(values) > 1 and bool(values.max() - values.min() > 1e-9)


def comparable(rows: pd.DataFrame, design: Design) -> pd.DataFrame:
    """The episodes over which all groups can be averaged alike.

    A group that lacks its hardest episodes would otherwise look best. So a unit counts only where
    every group played it equally often, and only if it lacks nothing that other units have.
    """
    cell = list(dict.fromkeys([design.unit, design.condition]))
    played = rows.groupby([*cell, design.group])[design.value].transform("size")
    counts = played.groupby([rows[key] for key in cell])
    groups = rows.groupby(cell)[design.group].transform("nunique")
    even = counts.transform("min") == counts.transform("max")
    rows = rows[even & (groups == rows[design.group].nunique())]
    met = rows.groupby(design.unit)[design.condition].transform("nunique")
    return rows.loc[met.eq(met.max())]


def _by_condition(rows: pd.DataFrame, design: Design) -> Iterator[tuple[Any, pd.DataFrame]]:
    yield from rows.groupby(design.condition, sort=False)
    if rows[design.condition].nunique() > 1 and len(pooled := comparable(rows, design)):
        yield POOLED, pooled


def unit_means(rows: pd.DataFrame, design: Design) -> dict[tuple[Any, Any], pd.Series[float]]:
    """For each condition (then `all`) and group, the values that its mean is taken over."""
    return {
        (condition, group): cell.groupby(design.unit)[design.value].mean()
        for condition, some in _by_condition(rows, design)
        for group, cell in some.groupby(design.group, sort=False)
    }


def _possible(rows: pd.DataFrame, design: Design) -> tuple[float, float]:
    """Where the highest value is that of an unfinished episode, it is the limit."""
    least, most = design.limits
    if design.finished and design.minimise:
        capped = rows[design.value][~rows[design.finished].astype(bool)]
        if len(capped) and capped.min() == rows[design.value].max():
            most = min(most, capped.min())
    return least, most


def summarise(rows: pd.DataFrame, design: Design) -> pd.DataFrame:
    """For each condition (then `all`) and group: n, mean, low, high, and the share finished."""
    found = []
    for condition, some in _by_condition(rows, design):
        possible = _possible(some, design)
        for group, cell in some.groupby(design.group, sort=False):
            values = cell.groupby(design.unit)[design.value].mean()
            shares = [cell[design.finished].astype(float).mean()] if design.finished else []
            found.append(
                (condition, group, len(values), *mean_interval(values, *possible), *shares)
            )
    columns = [design.condition, design.group, "n", "mean", "low", "high"]
    return pd.DataFrame(found, columns=[*columns, "finished"] if design.finished else columns)


def paired_differences(rows: pd.DataFrame, design: Design, reference: str) -> pd.DataFrame:
    """Each group minus `reference`, by a paired t-test, for each condition and then `all`.

    `effect` is Cohen's d for pairs. `p_holm` is corrected over the whole table.
    """
    found = []
    for condition, some in _by_condition(rows, design):
        keys = list(dict.fromkeys([design.unit, design.condition, design.group]))
        cells = some.groupby(keys)[design.value]
        wide, played = cells.mean().unstack(design.group), cells.size().unstack(design.group)
        least, most = _possible(some, design)
        for group in some[design.group].unique():
            if group == reference or reference not in wide:
                continue
            alike = played[group] == played[reference]
            pairs = (wide[group] - wide[reference])[alike].groupby(level=0).mean()
            effect = p = math.nan
            if _vary(pairs):
                effect, p = pairs.mean() / pairs.std(), stats.ttest_1samp(pairs, 0).pvalue
            if len(pairs):
                interval = mean_interval(pairs, least - most, most - least)
                found.append((condition, group, len(pairs), *interval, effect, p))
    columns = [design.condition, design.group, "n", "difference", "low", "high", "effect", "p"]
    return _corrected(pd.DataFrame(found, columns=columns))


def leaders(rows: pd.DataFrame, design: Design) -> dict[Any, str]:
    """The conditions in which one group is better than every other, each with that group.

    The claim is as strong as the weakest of its paired t-tests, and is corrected over conditions.
    """
    found = []
    for condition, some in rows.groupby(design.condition, sort=False):
        wide = some.groupby([design.unit, design.group])[design.value].mean().unstack().dropna()
        if len(wide) and len(wide.columns) == some[design.group].nunique() > 1:
            best = wide.mean().idxmin() if design.minimise else wide.mean().idxmax()
            gaps = wide.drop(columns=best).sub(wide[best], axis=0)
            if all(_vary(gaps[rival]) for rival in gaps):
                found.append((condition, best, stats.ttest_1samp(gaps, 0).pvalue.max()))
    table = _corrected(pd.DataFrame(found, columns=["condition", "best", "p"]))
    clear = table[table["p_holm"] < ALPHA]
    return dict(zip(clear["condition"], clear["best"], strict=True))


def holm(ps: Sequence[float] | Floats) -> Floats:
    """Holm's correction, over those that are numbers.

    statsmodels' collects garbage at each call, which would be half of a report's time.
    """
    order = np.argsort(ps)
    ranked = np.asarray(ps, float)[order]
    left = np.count_nonzero(~np.isnan(ranked)) - np.arange(len(ranked))
    return np.asarray(np.maximum.accumulate(ranked * left).clip(max=1)[np.argsort(order)])


def _corrected(table: pd.DataFrame) -> pd.DataFrame:
    return table.assign(p_holm=holm(table["p"].to_numpy(float)))


def tukey_kramer(rows: pd.DataFrame, design: Design, reference: str) -> pd.DataFrame:
    """The paper's test, which ignores the pairing: each group minus `reference`, and p.

    scipy's `tukey_hsd` gives the same, but spends seconds on pairs that are not asked for.
    """
    found = []
    for condition, some in _by_condition(rows, design):
        values = some.groupby([design.group, design.unit], sort=False)[design.value].mean()
        groups = values.groupby(level=0, sort=False)
        means, sizes = groups.mean(), groups.size()
        freedom = len(values) - len(means)
        squares = float(((values - groups.transform("mean")) ** 2).sum())
        for group in means.index.drop(reference) if reference in means else ():
            difference, p = means[group] - means[reference], math.nan
            if freedom and squares > 1e-12:
                error = np.sqrt(squares / freedom / 2 * (1 / sizes[group] + 1 / sizes[reference]))
                # The integral is slow to settle only where p is far below anything reported.
                with warnings.catch_warnings(action="ignore", category=IntegrationWarning):
                    p = stats.studentized_range.sf(abs(difference) / error, len(means), freedom)
            found.append((condition, group, difference, p))
    return pd.DataFrame(found, columns=[design.condition, design.group, "difference", "p"])
