"""From episodes to scaled scores, pooled as Agarwal et al. (2021) advise for few runs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from robosim.aat.model import Floats
from robosim.aat.seeds import stream
from robosim.lab.benchmark.playing import Played
from robosim.lab.statistics import ALPHA

RESAMPLES = 2000
LEAST_GAP = 2.0
"""In standard errors. A task whose anchors lie closer gives no scale, and is not scored."""

Pooling = Callable[[Floats, Floats], Floats]


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @classmethod
    def of(cls, samples: Floats) -> Estimate:
        """The first sample is the data's own, and the rest are the bootstrap's."""
        low, high = np.quantile(samples[1:], (ALPHA / 2, 1 - ALPHA / 2))
        return cls(float(samples[0]), float(low), float(high))


def weighted_mean(scores: Floats, weights: Floats) -> Floats:
    return np.asarray(np.average(scores, axis=-1, weights=weights))


def interquartile_mean(scores: Floats, weights: Floats) -> Floats:
    """Along the last axis, the mean of the middle half by weight."""
    order = scores.argsort(axis=-1)
    ends = np.cumsum(weights[order], axis=-1) / weights.sum()
    kept = np.diff(ends.clip(0.25, 0.75), axis=-1, prepend=0.25)
    return np.asarray(2 * (np.take_along_axis(scores, order, -1) * kept).sum(axis=-1))


def has_scale(gaps: Floats) -> NDArray[np.bool_]:
    """For each row of the best's leads over chance, a column a world."""
    error = gaps.std(axis=1, ddof=1) / np.sqrt(gaps.shape[1])
    return np.asarray(gaps.mean(axis=1) > LEAST_GAP * error + 1e-9)


@dataclass(frozen=True)
class Scores:
    tasks: pd.DataFrame
    """A row a task: its domain, part, split and name, and whether it is `scaled`."""
    samples: dict[str, dict[int, Floats]]
    """By selector and task, the scaled score with a row a sample and a column a training."""

    def played_by(self, selector: str) -> pd.DataFrame:
        return self.tasks.loc[list(self.samples[selector])]

    def pooled(
        self, selector: str, tasks: pd.DataFrame, pooling: Pooling = interquartile_mean
    ) -> Floats:
        """Domains weigh equally; so do a domain's splits, their parts, and a part's tasks."""
        weights = pd.Series(1.0, tasks.index)
        levels = ["domain", "split", "part", "task"]
        for depth in range(1, len(levels)):
            weights /= tasks.groupby(levels[:depth])[levels[depth]].transform("nunique")
        cells = [self.samples[selector][at] for at in tasks.index]
        trainings = np.array([each.shape[1] for each in cells])
        return pooling(np.hstack(cells), np.repeat(weights.to_numpy() / trainings, trainings))


def score(parts: Sequence[Played], selectors: Sequence[str]) -> Scores:
    """Each part's worlds are resampled, alike for all its tasks, anchors and selectors.

    So differences are paired, and the anchors' luck is in the intervals. So is that of training.
    """
    rows: list[tuple[object, ...]] = []
    samples: dict[str, dict[int, Floats]] = {name: {} for name in selectors}
    for played in parts:
        part, first, gaps = played.part, len(rows), played.best - played.chance
        scaled = has_scale(gaps)
        for task, fit in zip(part.tasks, scaled, strict=True):
            rows.append((part.domain, part.name, task.split, task.name, fit))
        shares = _shares(part.worlds, part.name)
        # A resample of few worlds may close a gap that the data leave wide open.
        resampled, least = shares @ gaps.T, gaps.mean(axis=1) / 10
        spans = np.maximum(resampled, least)
        for name, trainings in played.trainings.items():
            leads = np.stack([shares @ (each - played.chance).T for each in trainings], axis=-1)
            drawn = _draws(len(trainings), f"{part.name} {name}")
            for at in np.flatnonzero(scaled).tolist():
                own = np.take_along_axis(leads[:, at], drawn, axis=1)
                samples[name][first + at] = own / spans[:, at, None]
    tasks = pd.DataFrame(rows, columns=["domain", "part", "split", "task", "scaled"])
    return Scores(tasks, samples)


def _draws(count: int, purpose: str) -> NDArray[np.int64]:
    """A row a sample. The first takes each once, and the others draw with replacement."""
    drawn = stream(0, purpose).integers(count, size=(RESAMPLES, count))
    return np.vstack([np.arange(count), drawn])


def _shares(count: int, purpose: str) -> Floats:
    """For each sample, the weight of each world."""
    return np.array([np.bincount(row, minlength=count) for row in _draws(count, purpose)]) / count
