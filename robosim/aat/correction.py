"""Models of the correction term η (eq. 2), fitted to a Model's samples."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np

from robosim.aat.model import Floats, Model, Samples
from robosim.aat.sharing import Shared

LEAST_WEIGHT = 0.05
NEIGHBOURS = 15
TOUCHING = 1e-9


class Correction(Protocol):
    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        """Each generator's η, and the number of samples behind each (empty if unknown)."""


class Mixture(Shared):
    """Appendix C.4: the mean of the samples, weighted by 1 / (1 + distance⁵).

    `scales` gives each generator's weight m for each of its checkers; the default is 1.
    Samples that weigh `least_weight` or less are left out.
    """

    def __init__(
        self,
        model: Model,
        scales: Sequence[Sequence[float]] | None = None,
        least_weight: float = LEAST_WEIGHT,
    ) -> None:
        self._least_weight = least_weight
        columns = model.repertoire.columns
        width = max(map(len, columns))
        # All generators lie side by side in one array, so a decision costs a dozen numpy calls.
        # Short vectors are padded with checkers of weight zero.
        self._columns = np.zeros((width, len(columns)), dtype=np.intp)
        self._scales = np.zeros((width, len(columns)))
        points, totals = [], []
        for index, (own, samples) in enumerate(zip(columns, model.samples, strict=True)):
            self._columns[: len(own), index] = own
            self._scales[: len(own), index] = 1.0 if scales is None else scales[index]
            distinct, group = np.unique(samples.veracity, axis=0, return_inverse=True)
            padded = np.pad(distinct, ((0, 0), (0, width - len(own))))
            points.append((padded * self._scales[:, index]).T)
            group = group.ravel()
            totals.append([np.bincount(group, samples.correction), np.bincount(group)])
        self._points = np.ascontiguousarray(np.hstack(points))
        self._totals = np.hstack(totals)
        self._sizes = np.array([block.shape[1] for block in points])
        self._starts = np.cumsum(self._sizes) - self._sizes

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        offsets = (np.array(veracity)[self._columns] * self._scales).repeat(self._sizes, axis=1)
        offsets -= self._points
        distance = np.abs(offsets, out=offsets).sum(axis=0)
        weight = 1 / (1 + np.square(np.square(distance)) * distance)
        counted = weight > self._least_weight
        weight *= counted
        support = np.add.reduceat(self._totals[1] * counted, self._starts)
        if not support.all():
            self._weigh_nearest(weight, distance, support)
        correction, mass = np.add.reduceat(self._totals * weight, self._starts, axis=1)
        return (correction / mass).tolist(), support.astype(int).tolist()

    def _weigh_nearest(self, weight: Floats, distance: Floats, support: Floats) -> None:
        """The paper leaves no sample beyond a distance of 1.8; there the nearest stand in."""
        for start, size in zip(self._starts[support == 0], self._sizes[support == 0], strict=True):
            own = slice(start, start + size)
            weight[own] = distance[own] == distance[own].min()


class NearestNeighbours(Shared):
    """The mean of the k nearest samples by L1 distance."""

    def __init__(self, model: Model, k: int = NEIGHBOURS) -> None:
        from sklearn.neighbors import KDTree

        self._searches = []
        for columns, samples in zip(model.repertoire.columns, model.samples, strict=True):
            veracity, correction = _shuffled(samples)
            tree = KDTree(veracity, metric="manhattan")
            self._searches.append((list(columns), tree, correction, min(k, len(correction))))

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        query = np.array([veracity])
        corrections = [
            float(correction[tree.query(query[:, columns], count, return_distance=False)].mean())
            for columns, tree, correction, count in self._searches
        ]
        return corrections, [count for *_, count in self._searches]


class WeightedNeighbours(Shared):
    """The k nearest samples by L1 distance in standard deviations, weighted by nearness.

    A sample weighs 1 / (distance + `softening`). Without softening, an exact match decides alone.
    """

    def __init__(self, model: Model, k: int = NEIGHBOURS, softening: float = TOUCHING) -> None:
        from scipy.spatial import cKDTree

        self._softening = softening
        self._k = min(k, *(len(samples.correction) for samples in model.samples))
        self._searches = []
        for columns, samples in zip(model.repertoire.columns, model.samples, strict=True):
            veracity, correction = _shuffled(samples)
            spread = veracity.std(axis=0)
            unit = np.where(spread > TOUCHING, spread, 1.0)
            self._searches.append((np.array(columns), unit, cKDTree(veracity / unit), correction))

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        query, corrections = np.array(veracity), []
        for columns, unit, tree, correction in self._searches:
            distance, nearest = tree.query(query[columns] / unit, self._k, p=1)
            weight = 1 / (distance + self._softening)
            corrections.append(float(np.dot(correction[nearest], weight) / np.sum(weight)))
        return corrections, [self._k] * len(corrections)


def _shuffled(samples: Samples) -> tuple[Floats, Floats]:
    """Many samples tie. Unshuffled, the k nearest would all come from one training world."""
    order = np.random.default_rng(0).permutation(len(samples.correction))
    return samples.veracity[order], samples.correction[order]


class Regression(Shared):
    """Any scikit-learn regressor; a copy is fitted to each generator's samples."""

    def __init__(self, model: Model, regressor: Any) -> None:
        from sklearn.base import clone

        self._fitted = [
            (list(columns), clone(regressor).fit(samples.veracity, samples.correction))
            for columns, samples in zip(model.repertoire.columns, model.samples, strict=True)
        ]

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        query = np.array([veracity])
        return [float(each.predict(query[:, columns])[0]) for columns, each in self._fitted], []
