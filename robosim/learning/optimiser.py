"""Fitting weights to a loss, by Adam on minibatches."""

from collections.abc import Callable, Sequence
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
        adam = optax.chain(
            optax.clip_by_global_norm(LARGEST_GRADIENT), optax.adamw(1, weight_decay=decay)
        )

        def step(weights: Weights, state: Any, rate: float, *given: Array) -> tuple[Any, Any]:
            change, state = adam.update(jax.grad(loss)(weights, *given), state, weights)
            return jax.tree.map(lambda old, by: old + rate * by, weights, change), state

        self.weights: dict[str, Singles] = dict(weights)
        self._step, self._state = jax.jit(step), jax.jit(adam.init)(self.weights)
        self._rng, self._batch = rng, batch

    def fit(self, arrays: Sequence[Array], epochs: int, rate: float, *constants: Array) -> None:
        count, weights = len(arrays[0]), self.weights
        for _ in range(epochs):
            # Every minibatch is full, so that the step is compiled once.
            shape = max(1, round(count / self._batch)), self._batch
            for rows in np.resize(self._rng.permutation(count), shape):
                batch = (array[rows] for array in arrays)
                weights, self._state = self._step(weights, self._state, rate, *batch, *constants)
        self.weights = {name: np.asarray(array) for name, array in weights.items()}
