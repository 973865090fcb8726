"""A benchmark's results as tables of numbers."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from robosim.lab.benchmark.playing import Played
from robosim.lab.benchmark.scoring import Estimate, Scores, score, weighted_mean
from robosim.lab.benchmark.suite import Suite
from robosim.lab.statistics import POOLED

NOTHING = Estimate(math.nan, math.nan, math.nan)


@dataclass(frozen=True)
class Standings:
    suite: Suite
    """As it was played."""
    selectors: Sequence[str]
    reference: str
    """The selector that the others are compared with."""
    parts: Sequence[Played]

    @cached_property
    def _scores(self) -> Scores:
        return score(self.parts, self.selectors)

    @cached_property
    def pooled(self) -> pd.DataFrame:
        """By selector and split, the interquartile mean over the tasks that the selector played.

        `difference` is from the reference's on the same tasks, and `closed` is that as a share of
        the reference's distance to 1. `whole` is false for a selector that missed tasks.
        """
        scores, rows = self._scores, []
        for name in self.selectors:
            played = scores.played_by(name)
            for split, tasks in _by_split(played):
                own, other = (scores.pooled(each, tasks) for each in (name, self.reference))
                # No share can be taken of a distance that may be nothing.
                has_room = Estimate.of(other).high < 1 - 1e-9
                closed = (
                    Estimate.of((own - other) / (1 - other).clip(1e-9)) if has_room else NOTHING
                )
                rows.append(
                    {
                        "selector": name,
                        "split": split,
                        "tasks": len(tasks),
                        "whole": len(played) == scores.tasks["scaled"].sum(),
                        **_columns("score", Estimate.of(own)),
                        **_columns("difference", Estimate.of(own - other)),
                        **_columns("closed", closed),
                        **_columns("mean", Estimate.of(scores.pooled(name, tasks, weighted_mean))),
                    }
                )
        return pd.DataFrame(rows)

    @cached_property
    def by_part(self) -> pd.DataFrame:
        """By part, selector and split, the mean score and its difference from the reference's.

        A domain of several parts also has rows of its own, for selectors that played them all.
        """
        scaled = self._scores.tasks[self._scores.tasks["scaled"]]
        groups: dict[Any, pd.DataFrame] = {}
        for domain, tasks in scaled.groupby("domain", sort=False):
            groups |= {domain: tasks} if tasks["part"].nunique() > 1 else {}
            groups |= dict(list(tasks.groupby("part", sort=False)))
        return pd.DataFrame(
            {"part": part, "selector": name, "split": split, **self._means(name, tasks)}
            for part, some in groups.items()
            for name in self.selectors
            if some.index.isin(self._scores.samples[name]).all()
            for split, tasks in _by_split(some)
        )

    @cached_property
    def by_task(self) -> pd.DataFrame:
        """By task and selector, the mean in the domain's own measure, and the score."""
        scores, rows = self._scores, []
        tasks = [(played, at) for played in self.parts for at in range(len(played.part.tasks))]
        for number, (played, at) in enumerate(tasks):
            task, sign = played.part.tasks[at], played.sign
            for name, trainings in played.trainings.items():
                scaled = number in scores.samples[name]
                rows.append(
                    {
                        **{str(key): cell for key, cell in scores.tasks.loc[number].items()},
                        "selector": name,
                        "trainings": len(trainings),
                        "measure": played.label,
                        "value": sign * np.mean([each[at] for each in trainings]),
                        "chance": sign * played.chance[at].mean(),
                        "best": sign * played.best[at].mean(),
                        "best_selector": task.best,
                        **(self._means(name, scores.tasks.loc[[number]]) if scaled else {}),
                    }
                )
        return pd.DataFrame(rows)

    @cached_property
    def unplayed(self) -> pd.DataFrame:
        """Each part that a selector has no score in, and why. `failed` if it broke off there."""
        rows = [
            (name, played.part.name, reason, name in played.faults)
            for played in self.parts
            for name, reason in played.reasons.items()
        ]
        return pd.DataFrame(rows, columns=["selector", "part", "reason", "failed"])

    @property
    def failed(self) -> bool:
        """Whether a selector broke off in a part, or could play none."""
        playing = {name for played in self.parts for name in played.trainings}
        return any(each.faults for each in self.parts) or playing != set(self.selectors)

    @property
    def unscaled(self) -> pd.DataFrame:
        """The tasks that are left out, as their anchors lie too close together."""
        return self._scores.tasks[~self._scores.tasks["scaled"]]

    def _means(self, selector: str, tasks: pd.DataFrame) -> dict[str, float]:
        pair = selector, self.reference
        own, other = (self._scores.pooled(each, tasks, weighted_mean) for each in pair)
        difference = Estimate.of(own - other)
        return _columns("score", Estimate.of(own)) | _columns("difference", difference)


def _by_split(tasks: pd.DataFrame) -> Iterator[tuple[Any, pd.DataFrame]]:
    if len(tasks):
        yield from tasks.groupby("split", sort=False)
        yield POOLED, tasks


def _columns(name: str, estimate: Estimate) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), estimate, strict=True))
