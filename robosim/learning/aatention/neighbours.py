"""AlegAATr's predictor over any vectors: for each generator, the mean of its nearest samples."""

from collections.abc import Callable

import numpy as np

from robosim.aat.sharing import Shared
from robosim.learning.aatention.examples import Examples
from robosim.learning.layers import Scale, Singles

Vectors = Callable[[Singles], Singles]
"""From standardised inputs, (S, inputs), to a vector for each generator, (S, G, width)."""
COUNTS = (5, 15, 45, 135, 405)
"""The candidates for k. The paper's 15 is too few where returns are noisy."""
MOST_QUERIES = 300
CHUNK = 256


class _Samples:
    """One generator's."""

    def __init__(self, vectors: Singles, outcomes: Singles) -> None:
        self._scale, self._outcomes = Scale.of(vectors), outcomes
        self._points = np.ascontiguousarray(self._scale(vectors).T)
        self._halves = np.square(self._points).sum(axis=0) / 2

    def distances(self, vectors: Singles) -> Singles:
        """Half the square, less a part that is the same for all samples."""
        return self._halves - self._scale(vectors) @ self._points  # type: ignore[no-any-return]

    def mean(self, vector: Singles, k: int) -> Singles:
        k = min(k, len(self._outcomes))
        nearest = self.distances(vector).argpartition(k - 1)[:k]
        return self._outcomes.take(nearest, axis=0).sum(axis=0) / k

    def means(self, vectors: Singles) -> Singles:
        """For each of COUNTS, and each of `vectors`."""
        nearest = self.distances(vectors).argsort(axis=1)[:, : max(COUNTS)]
        counts = np.minimum(COUNTS, nearest.shape[1])
        sums = self._outcomes[nearest].cumsum(axis=1)[:, counts - 1]
        return (sums / counts[:, None]).swapaxes(0, 1)  # type: ignore[no-any-return]


class Neighbours(Shared):
    """A return is a state's level plus a generator's advantage.

    Held-out episodes choose k, and whether generators share one estimate of the level.
    """

    def __init__(self, examples: Examples, vectors: Vectors) -> None:
        inputs = examples.inputs
        every = np.concatenate([vectors(inputs[at : at + CHUNK]) for at in _chunks(len(inputs))])
        levels = np.broadcast_to(examples.levels, examples.returns.shape)
        outcomes = np.stack([examples.advantages, levels], axis=-1)
        self._usual = np.array([0, examples.levels.mean()], np.float32)
        self._samples = _by_generator(every, outcomes)
        self.k, self._shared_level = self._validated(every, outcomes, examples.cut)

    def __call__(self, vectors: Singles, which: list[int]) -> Singles:
        """The returns of the generators at `which`, from one state's vectors."""
        means = [
            each.mean(vectors[at], self.k) if (each := self._samples[at]) else self._usual
            for at in which
        ]
        advantages, levels = np.array(means).T
        return advantages + (levels.mean() if self._shared_level else levels)  # type: ignore[no-any-return]

    def _validated(self, vectors: Singles, outcomes: Singles, cut: int) -> tuple[int, bool]:
        taught = _by_generator(vectors[:cut], outcomes[:cut])
        held_out = slice(cut, None, 1 + (len(vectors) - cut) // MOST_QUERIES)
        queries, true = vectors[held_out], outcomes[held_out, :, 0]
        means = np.zeros((len(COUNTS), *true.shape, 2)) + self._usual
        for at, samples in enumerate(taught):
            if samples and (tried := ~np.isnan(true[:, at])).any():
                means[:, tried, at] = samples.means(queries[tried, at])
        misses = np.stack([means.sum(axis=-1), means[..., 0]]) - true
        errors = np.nanvar(misses, axis=-1).mean(axis=-1)
        shared, count = divmod(int(errors.argmin()), len(COUNTS))
        return COUNTS[count], bool(shared)


def _chunks(count: int) -> range:
    return range(0, count, CHUNK)


def _by_generator(vectors: Singles, outcomes: Singles) -> list[_Samples | None]:
    """None for one that never had work."""
    return [
        _Samples(vectors[tried, at], outcomes[tried, at]) if tried.any() else None
        for at, tried in enumerate(~np.isnan(outcomes[..., 0].T))
    ]
