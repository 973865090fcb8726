"""Models of the correction term η (eq. 2), fitted to a Model's samples."""

from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray
lazy from scipy.spatial import cKDTree
lazy from sklearn.base import clone
lazy from sklearn.neighbors import KDTree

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


class _Estimator(Hashable, Protocol):
    """One generator's part of a correction. It takes the values of that generator's checkers."""

    def estimate(self, veracity: Sequence[float]) -> tuple[float, int]:
        """η, and the number of samples behind it."""

    def weighed(self, veracity: Sequence[float]) -> Weighed: ...


@lru_cache(maxsize=4096)
def _estimate(estimator: _Estimator, *veracity: float) -> tuple[float, int]:
    """Most generators' checkers stand still between decisions, and while a cause is sought."""
    return estimator.estimate(veracity)


class _ByGenerator(Shared):
    def __init__(self, model: Model, estimators: Iterable[_Estimator]) -> None:
        self._parts = list(zip(estimators, model.repertoire.columns, strict=True))

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        found = [_estimate(each, *map(veracity.__getitem__, own)) for each, own in self._parts]
        corrections, support = zip(*found, strict=True)
        return list(corrections), list(support)

    def weighed(self, index: int, veracity: Sequence[float]) -> Weighed:
        estimator, own = self._parts[index]
        return estimator.weighed([veracity[at] for at in own])


class Mixture(_ByGenerator):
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
        kernels = (
            _Kernel(samples, 1.0 if scales is None else np.array(scales[index]), least_weight)
            for index, samples in enumerate(model.samples)
        )
        super().__init__(model, kernels)


class _Kernel:
    """Samples at the same point are weighed once."""

    def __init__(self, samples: Samples, scales: Floats | float, least_weight: float) -> None:
        self._samples, self._scales, self._least_weight = samples, scales, least_weight
        distinct, self._group = _distinct_rows(samples.veracity)
        self._points = np.ascontiguousarray((distinct * scales).T)
        self._totals = np.array([np.bincount(self._group, by) for by in (samples.correction, None)])
        """At each point, the sum of the corrections and their number."""

    def estimate(self, veracity: Sequence[float]) -> tuple[float, int]:
        weight, support = self._weigh(veracity)
        # `sum` adds in another order, which could turn a near tie in an old recording.
        (correction,), (mass,) = np.add.reduceat(self._totals * weight, (0,), axis=1).tolist()
        return correction / mass, support

    def weighed(self, veracity: Sequence[float]) -> Weighed:
        weight = self._weigh(veracity)[0][self._group]
        samples, counted = self._samples, weight > 0
        return Weighed(samples.veracity[counted], samples.correction[counted], weight[counted])

    def _weigh(self, veracity: Sequence[float]) -> tuple[Floats, int]:
        """The weight of each point, and the number of samples that count."""
        offsets = self._points - np.multiply(veracity, self._scales)[:, None]
        distance = np.abs(offsets, out=offsets).sum(axis=0)
        weight = 1 / (1 + np.square(np.square(distance)) * distance)
        counted = (weight > self._least_weight).astype(float)
        if support := int(self._totals[1] @ counted):
            return weight * counted, support
        # The paper leaves no sample beyond a distance of 1.8; there the nearest stand in.
        return (distance == distance.min()).astype(float), 0


class NearestNeighbours(Shared):
    """The mean of the k nearest samples by L1 distance.

    A call to scikit-learn costs more than a search, so all generators share one tree and one call.
    An extra coordinate keeps their samples further apart than any two vectors of checkers can be.
    """

    def __init__(self, model: Model, k: int = NEIGHBOURS) -> None:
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


class WeightedNeighbours(_ByGenerator):
    """The k nearest samples by L1 distance in standard deviations, weighted by nearness.

    A sample weighs 1 / (distance + `softening`). Without softening, an exact match decides alone.
    """

    def __init__(self, model: Model, k: int = NEIGHBOURS, softening: float = TOUCHING) -> None:
        k = min(k, *(len(samples.correction) for samples in model.samples))
        super().__init__(model, (_Search(samples, k, softening) for samples in model.samples))


class _Search:
    def __init__(self, samples: Samples, k: int, softening: float) -> None:
        self._k, self._softening = k, softening
        veracity, self._corrections = _shuffled(samples)
        spread = veracity.std(axis=0)
        self._unit = np.where(spread > TOUCHING, spread, 1.0)
        self._tree = cKDTree(veracity / self._unit)

    def estimate(self, veracity: Sequence[float]) -> tuple[float, int]:
        nearest, weight = self._weigh(veracity)
        return float(self._corrections[nearest] @ weight / weight.sum()), self._k

    def weighed(self, veracity: Sequence[float]) -> Weighed:
        nearest, weight = self._weigh(veracity)
        return Weighed(self._tree.data[nearest] * self._unit, self._corrections[nearest], weight)

    def _weigh(self, veracity: Sequence[float]) -> tuple[NDArray[np.intp], Floats]:
        distance, nearest = self._tree.query(np.array([veracity]) / self._unit, self._k, p=1)
        return nearest.ravel(), 1 / (distance.ravel() + self._softening)


def _shuffled(samples: Samples) -> tuple[Floats, Floats]:
    """Many samples tie. Unshuffled, the k nearest would all come from one training world."""
    order = np.random.default_rng(0).permutation(len(samples.correction))
    return samples.veracity[order], samples.correction[order]


class Regression(Shared):
    """Any scikit-learn regressor; a copy is fitted to each generator's samples."""

    def __init__(self, model: Model, regressor: Any) -> None:
        self._fitted = [
            (list(columns), clone(regressor).fit(samples.veracity, samples.correction))
            for columns, samples in zip(model.repertoire.columns, model.samples, strict=True)
        ]

    def __call__(self, veracity: Sequence[float]) -> tuple[Sequence[float], Sequence[int]]:
        query = np.array([veracity])
        return [float(each.predict(query[:, columns])[0]) for columns, each in self._fitted], []
