"""The adaptability score of Pedersen and Crandall's AATention paper, for any domain.

A selector is adaptable if it does well both with partners who compete and with partners who
cooperate. A domain declares who those partners are, and the bounds of the reward with each.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from robosim.aat.model import Floats
from robosim.lab.figures.groups import means_figure
from robosim.lab.reports.comparison import batch_sections, batch_warnings
from robosim.lab.reports.page import Page, Section
from robosim.lab.reports.report import general_page
from robosim.lab.running.store import Results
from robosim.lab.statistics import Design, with_interval

GROUP = "adaptability"
"""The name of an experiment's groups that are played for this score alone."""
MEASURES = ("Competitive", "Cooperative", "Adaptability", "Difference")
LEADING = ("summary", "differences")
"""The sections of a page that stand before this score's."""
RESAMPLES = 2000
LEAST_WORLDS = 5
"""A bootstrap over fewer gives intervals that are far too narrow."""


@dataclass(frozen=True)
class Pairing:
    """A selector's episodes with one kind of partner, and the mean rewards that score 0 and 1."""

    label: str
    where: Mapping[str, Any]
    """Columns of a batch's rows, and the value that each must have. A tuple averages several."""
    low: float
    high: float
    column: str = "score"
    """The one that holds the reward."""

    def rewards(self, rows: pd.DataFrame) -> pd.Series[float]:
        """By world and selector. It is NaN where an episode failed or is missing."""
        values = (each if isinstance(each, tuple) else (each,) for each in self.where.values())
        rows = rows.reindex(columns=list({*self.where, self.column, "selector", "seed"}))
        parts = []
        for wanted in product(*values):
            some = rows[(rows[list(self.where)] == list(wanted)).all(axis=1)]
            # Groups need not share their seeds, so the n-th worlds of all are taken together.
            world = some["seed"].rank(method="dense").rename("world")
            parts.append(some[self.column].astype(float).groupby([world, some["selector"]]).mean())
        return pd.concat(parts, axis=1).mean(axis=1, skipna=False)


@dataclass(frozen=True)
class Adaptability:
    competitive: Sequence[Pairing]
    cooperative: Sequence[Pairing]

    @property
    def pairings(self) -> list[Pairing]:
        return [*self.competitive, *self.cooperative]

    def scores(self, rows: pd.DataFrame) -> pd.DataFrame:
        """For each measure and selector: n, mean, low, high. Empty if a pairing was not played.

        `Difference` is the selector's adaptability minus the first selector's.
        """
        columns = ["measure", "selector", "n", "mean", "low", "high"]
        rewards = pd.concat([each.rewards(rows) for each in self.pairings], axis=1)
        played = set(rewards.dropna().index.get_level_values("selector"))
        selectors = [name for name in rows["selector"].unique() if name in played]
        if not selectors:
            return pd.DataFrame(columns=columns)
        wanted = pd.MultiIndex.from_product([rewards.index.unique("world"), selectors])
        cube = rewards.reindex(wanted).to_numpy().reshape(-1, len(selectors), len(self.pairings))
        cube = cube[~np.isnan(cube).any(axis=(1, 2))]
        if not len(cube):
            return pd.DataFrame(columns=columns)
        means = self._measures(cube)
        low = high = np.full_like(means, np.nan)
        if len(cube) >= LEAST_WORLDS:
            low, high = stats.bootstrap(
                (np.arange(len(cube)),),
                lambda worlds: self._measures(cube[worlds]),
                n_resamples=RESAMPLES,
                vectorized=False,
                method="percentile",
                random_state=np.random.default_rng(0),
            ).confidence_interval
        table = pd.DataFrame(product(MEASURES, selectors), columns=columns[:2])
        return table.assign(n=len(cube), mean=means, low=low, high=high)

    def _measures(self, cube: Floats) -> Floats:
        """From rewards by world, selector and pairing to each of MEASURES for each selector."""
        low, high = np.array([(each.low, each.high) for each in self.pairings]).T
        scaled = np.clip((cube.mean(axis=0) - low) / (high - low), 0, 1)
        sides = np.split(scaled, [len(self.competitive)], axis=1)
        competitive, cooperative = (each.mean(axis=1) for each in sides)
        least = np.minimum(competitive, cooperative)
        return np.concatenate([competitive, cooperative, least, least - least[0]])

    def describe(self) -> str:
        def listed(pairings: Sequence[Pairing]) -> str:
            return "; ".join(f"{p.label}, from {p.low:g} to {p.high:g}" for p in pairings)

        words = f"Competitive: {listed(self.competitive)}. Cooperative: {listed(self.cooperative)}."
        return words.replace(" -", " −")

    def page(
        self,
        results: Results,
        conditions: Sequence[str] | None = None,
        compared: pd.DataFrame | None = None,
    ) -> Page:
        """The general page with this score. Name it as a domain's `report`.

        `compared` are the rows for the rest of the page, if some were played for this score alone.
        """
        rows = results.rows if compared is None else compared
        if "group" in rows and (results.played["group"] != GROUP).any():
            rows = rows[rows["group"] != GROUP]
        page = general_page(replace(results, rows=rows, planned=len(rows)), conditions)
        closing = len(batch_sections(replace(results, rows=rows)))
        sections = [*page.sections[:-closing], *batch_sections(results)]
        page = replace(page, sections=sections, warnings=batch_warnings(results))
        return with_adaptability(page, results.rows, {"": self})


def with_adaptability(page: Page, rows: pd.DataFrame, cases: Mapping[str, Adaptability]) -> Page:
    """`page` with the score of each case that `rows` hold, such as each of several games."""
    scored = {name: each.scores(rows) for name, each in cases.items()}
    scored = {name: table for name, table in scored.items() if len(table)}
    if not scored:
        return page
    numbers = pd.concat(scored, names=["scenario"]).reset_index(level=0).reset_index(drop=True)
    reference = numbers["selector"].iloc[0]
    text = [
        "Each mean reward is scaled between two bounds and clipped to [0, 1]. A side's score is "
        "the mean of those, and adaptability is the lower side's. In brackets are 95% bootstrap "
        f"intervals over worlds. The difference is in adaptability, from {reference}, paired by "
        "world and not corrected for the number of selectors.",
        *(f"{name}. {cases[name].describe()}".removeprefix(". ") for name in scored),
    ]
    drawn = numbers[numbers["measure"] != "Difference"]
    drawn = drawn.assign(panel=(drawn["scenario"] + "\n" + drawn["measure"]).str.strip())
    figure = means_figure(drawn, Design("mean", "Score", False, "panel", bounds=(0, 1)))
    table = _table(numbers)
    if list(cases) == [""]:
        table, numbers = table.drop(columns="Scenario"), numbers.drop(columns="scenario")
    section = Section("Adaptability", " ".join(text), figure, table, GROUP, numbers)
    after = 1 + max((at for at, s in enumerate(page.sections) if s.name in LEADING), default=-1)
    sections = [*page.sections[:after], section, *page.sections[after:]]
    answer = [*page.answer, *(_in_words(name, each) for name, each in scored.items())]
    return replace(page, answer=answer, sections=sections)


def _estimate(cell: Mapping[Any, Any]) -> str:
    return with_interval(cell["mean"], cell["low"], cell["high"], "z.2f")


def _table(numbers: pd.DataFrame) -> pd.DataFrame:
    cells = numbers.assign(cell=list(map(_estimate, numbers.to_dict("records"))))
    first = cells.groupby("scenario")["selector"].transform("first") == cells["selector"]
    cells.loc[first & (cells["measure"] == "Difference"), "cell"] = "–"
    table = cells.pivot_table("cell", ["scenario", "selector", "n"], "measure", "first", sort=False)
    return table.reset_index().rename(columns={"n": "worlds"}).rename(columns=str.capitalize)


def _in_words(name: str, scores: pd.DataFrame) -> str:
    cells = scores[scores["measure"] == "Adaptability"].to_dict("records")
    each = ", ".join(f"{cell['selector']} {_estimate(cell)}" for cell in cells)
    return f"Adaptability{f' in {name}' if name else ''}, from 0 to 1: {each}."
