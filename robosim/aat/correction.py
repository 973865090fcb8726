"""Models of the correction term η (eq. 2), fitted to a Model's samples."""

from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats, Model, Samples
from robosim.aat.sharing import Shared
from robosim.aat.working import Weighed

LEAST_WEIGHT = 0.05
NEIGHBOURS = 15
TOUCHING = 1e-9


class Correction(Protocol):
    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        """Each generator's η, and the number of samples behind each (empty if unknown)."""


@runtime_checkable
class KeepsSamples(Protocol):
    def weighed(self, index: int, veracity: Sequence[float]) -> Weighed:
        """The samples that count towards the η of the generator at `index`."""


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
        # All generators lie side by side in one array, so a decision costs a dozen numpy calls.
        # Short vectors are padded with checkers of weight zero.
        self._columns, self._scales = _side_by_side(model)
        self._samples, self._groups = model.samples, []
        points, totals = [], []
        for index, samples in enumerate(model.samples):
            own = samples.veracity.shape[1]
            if scales is not None:
                self._scales[:own, index] = scales[index]
            distinct, group = _distinct_rows(samples.veracity)
            self._groups.append(group)
            padded = np.pad(distinct, ((0, 0), (0, len(self._columns) - own)))
            points.append((padded * self._scales[:, index]).T)
            totals.append([np.bincount(group, samples.correction), np.bincount(group)])
        self._points = np.ascontiguousarray(np.hstack(points))
        self._totals = np.hstack(totals)
        self._sizes = np.array([block.shape[1] for block in points])
        self._starts = np.cumsum(self._sizes) - self._sizes

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        weight, support = self._weigh(veracity)
        correction, mass = np.add.reduceat(self._totals * weight, self._starts, axis=1)
        return (correction / mass).tolist(), support.astype(int).tolist()

    def weighed(self, index: int, veracity: Sequence[float]) -> Weighed:
        weight = self._weigh(veracity)[0][self._starts[index] + self._groups[index]]
        samples, counted = self._samples[index], weight > 0
        return Weighed(samples.veracity[counted], samples.correction[counted], weight[counted])

    def _weigh(self, veracity: Sequence[float]) -> tuple[Floats, Floats]:
        """The weight of each distinct point, and each generator's count of samples."""
        offsets = (np.array(veracity)[self._columns] * self._scales).repeat(self._sizes, axis=1)
        offsets -= self._points
        distance = np.abs(offsets, out=offsets).sum(axis=0)
        weight = 1 / (1 + np.square(np.square(distance)) * distance)
        counted = weight > self._least_weight
        weight *= counted
        support = np.add.reduceat(self._totals[1] * counted, self._starts)
        if not support.all():
            self._weigh_nearest(weight, distance, support)
        return weight, support

    def _weigh_nearest(self, weight: Floats, distance: Floats, support: Floats) -> None:
        """The paper leaves no sample beyond a distance of 1.8; there the nearest stand in."""
        for start, size in zip(self._starts[support == 0], self._sizes[support == 0], strict=True):
            own = slice(start, start + size)
            weight[own] = distance[own] == distance[own].min()


class NearestNeighbours(Shared):
    """The mean of the k nearest samples by L1 distance.

    A call to scikit-learn costs more than a search, so all generators share one tree and one call.
    An extra coordinate keeps their samples further apart than any two vectors of checkers can be.
    """

    def __init__(self, model: Model, k: int = NEIGHBOURS) -> None:
        from sklearn.neighbors import KDTree

        self._columns, self._used = _side_by_side(model)
        apart = 2.0 * (len(self._columns) + 1) * np.arange(len(model.samples))
        self._apart = apart[None]
        points, corrections = [], []
        for offset, samples in zip(apart, model.samples, strict=True):
            veracity, correction = _without_spare_copies(*_shuffled(samples), k)
            padded = np.pad(veracity, ((0, 0), (0, len(self._columns) - veracity.shape[1])))
            points.append(np.pad(padded, ((0, 0), (0, 1)), constant_values=offset))
            corrections.append(correction)
        self._tree = KDTree(np.vstack(points), leaf_size=20, metric="manhattan")
        self._corrections = np.concatenate(corrections)
        self._counts = np.array([min(k, len(each)) for each in corrections])
        self._shares = (np.arange(self._counts.max()) < self._counts[:, None]) / self._counts[
            :, None
        ]

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        corrections = (self._corrections[self._nearest(veracity)] * self._shares).sum(axis=1)
        return corrections.tolist(), self._counts.tolist()

    def weighed(self, index: int, veracity: Sequence[float]) -> Weighed:
        nearest = self._nearest(veracity)[index, : self._counts[index]]
        points = np.asarray(self._tree.data)[nearest, : int(self._used[:, index].sum())]
        return Weighed(points, self._corrections[nearest], np.ones(len(nearest)))

    def _nearest(self, veracity: Sequence[float]) -> Any:
        queries = np.vstack((np.array(veracity)[self._columns] * self._used, self._apart)).T
        return self._tree.query(queries, self._shares.shape[1], return_distance=False)


def _side_by_side(model: Model) -> tuple[NDArray[np.intp], Floats]:
    """Each generator's checkers as a column, padded to one length; and 1 where it is no padding."""
    columns = model.repertoire.columns
    places = np.zeros((max(map(len, columns)), len(columns)), dtype=np.intp)
    used = np.zeros(places.shape)
    for index, own in enumerate(columns):
        places[: len(own), index], used[: len(own), index] = own, 1.0
    return places, used


def _distinct_rows(rows: Floats) -> tuple[Floats, NDArray[np.intp]]:
    """As np.unique with an axis and the inverse, which alone would be a tenth of `robosim run`."""
    order = np.lexsort(rows.T[::-1])
    ordered = rows[order]
    first = np.append(True, (ordered[1:] != ordered[:-1]).any(axis=1))
    group = np.empty_like(order)
    group[order] = np.cumsum(first) - 1
    return ordered[first], group


def _without_spare_copies(veracity: Floats, correction: Floats, k: int) -> tuple[Floats, Floats]:
    """Of the samples at one point, no more than k can be among the nearest."""
    group = _distinct_rows(veracity)[1]
    order = np.argsort(group, kind="stable")
    copies_before = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    kept = np.sort(order[copies_before < k])
    return veracity[kept], correction[kept]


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

    def weighed(self, index: int, veracity: Sequence[float]) -> Weighed:
        columns, unit, tree, correction = self._searches[index]
        ranks = range(1, self._k + 1)
        distance, nearest = tree.query(np.array(veracity)[columns] / unit, ranks, p=1)
        weight = 1 / (distance + self._softening)
        return Weighed(tree.data[nearest] * unit, correction[nearest], weight)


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
