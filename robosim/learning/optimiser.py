"""Fitting weights to a loss, by Adam on minibatches."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Any

import jax
import numpy as np
import optax

from robosim.learning.layers import Array, Singles, Weights

LARGEST_GRADIENT = 1.0


class Optimiser:
    """`loss` takes the weights, a minibatch of each array, and then any constants."""

    def __init__(
        self,
        loss: Callable[..., Array],
        weights: Weights,
        rng: np.random.Generator,
        batch: int = 256,
        decay: float = 0.0,
    ) -> None:
        self.weights: dict[str, Singles] = dict(weights)
        start, self._step = _compiled(loss)
        self._state = start(self.weights)
        self._rng, self._batch, self._decay = rng, batch, decay

    def fit(self, arrays: Sequence[Array], epochs: int, rate: float, *constants: Array) -> None:
        count = len(arrays[0])
        # Every minibatch is full, so that the step is compiled once.
        shape = max(1, round(count / self._batch)), self._batch
        self.descend(
            (rate, *(array[rows] for array in arrays), *constants)
            for _ in range(epochs)
            for rows in np.resize(self._rng.permutation(count), shape)
        )

    def descend(self, steps: Iterable[Sequence[Any]]) -> None:
        """Each step is a learning rate, then what `loss` takes after the weights."""
        weights = self.weights
        for step in steps:
            weights, self._state = self._step(weights, self._state, self._decay, *step)
        self.weights = {name: np.asarray(array) for name, array in weights.items()}


@lru_cache(maxsize=8)
def _compiled(loss: Callable[..., Array]) -> tuple[Any, Any]:
    """AdamW's start and step. Compiling takes seconds, so optimisers of one loss share them."""

    def adam(decay: float) -> Any:
        clip = optax.clip_by_global_norm(LARGEST_GRADIENT)
        return optax.chain(clip, optax.adamw(1, weight_decay=decay))

    def step(weights: Weights, state: Any, decay: float, rate: float, *given: Array) -> Any:
        change, state = adam(decay).update(jax.grad(loss)(weights, *given), state, weights)
        return jax.tree.map(lambda old, by: old + rate * by, weights, change), state

    return jax.jit(adam(0).init), jax.jit(step)
