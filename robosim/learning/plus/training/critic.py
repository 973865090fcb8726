"""The critic: the value of a state, given also what the agent cannot see."""

from collections.abc import Mapping, Sequence
from numbers import Real
from typing import Any

import jax.numpy as jnp
import numpy as np
from scipy.signal import lfilter

from robosim.learning.layers import Array, Scale, Singles, Weights, new_perceptron, perceptron
from robosim.learning.optimiser import Optimiser
from robosim.learning.plus.training.episodes import Fork, Trajectory

DISCOUNT = 0.995
WIDTHS = (96, 64)
RATE = 1.5e-3


def facts(drawn: Mapping[str, Any]) -> dict[str, float]:
    """A world's keys as numbers. A name counts as a 1 under KEY=NAME."""
    numbers = {key: float(value) for key, value in drawn.items() if isinstance(value, Real)}
    return numbers | {f"{k}={v}": 1.0 for k, v in drawn.items() if isinstance(v, str)}


def discounted(terms: Singles, factor: float) -> Singles:
    """At each place, the sum of the terms from there on."""
    return lfilter([1], [1, -factor], terms[::-1])[::-1].astype(np.float32)  # type: ignore[no-any-return]


class Critic:
    def __init__(self, first: Sequence[Trajectory], scale: Scale, rng: np.random.Generator) -> None:
        self._scale = scale
        self._facts = sorted({name for each in first for name in facts(each.drawn)})
        self._truth_scale = Scale.of(np.vstack([self._truth(e.drawn, e.hidden) for e in first]))
        returns = np.hstack([discounted(each.rewards, DISCOUNT) for each in first])
        self._mean, self._spread = float(returns.mean()), float(returns.std()) or 1.0
        sizes = (len(scale.mean) + len(self._truth_scale.mean), *WIDTHS, 1)
        self._optimiser = Optimiser(_error, new_perceptron(rng, "value", sizes, 0.1), rng)

    def rows(self, drawn: Mapping[str, Any], inputs: Singles, hidden: Singles) -> Singles:
        return np.hstack((self._scale(inputs), self._truth_scale(self._truth(drawn, hidden))))

    def values(self, rows: Singles) -> Singles:
        standardised = perceptron(np, self._optimiser.weights, "value", rows)[:, 0]
        return standardised * self._spread + self._mean  # type: ignore[no-any-return]

    def value_of(self, fork: Fork, drawn: Mapping[str, Any]) -> float:
        if fork.inputs is None:
            return fork.reward
        after = self.values(self.rows(drawn, fork.inputs[None], fork.hidden[None]))
        return fork.reward + float(after[0])

    def advantages(
        self, played: Sequence[Trajectory], trace: float, epochs: int, pace: float
    ) -> Singles:
        """Generalised advantage estimates (Schulman et al., 2016). It then learns from them."""
        rows = np.vstack([self.rows(each.drawn, each.inputs, each.hidden) for each in played])
        values, ends = self.values(rows), np.cumsum([len(each.actions) for each in played])
        surprises = (
            each.rewards + DISCOUNT * np.pad(own[1:], (0, 1)) - own
            for each, own in zip(played, np.split(values, ends[:-1]), strict=True)
        )
        advantages = np.hstack([discounted(each, DISCOUNT * trace) for each in surprises])
        targets = (values + advantages - self._mean) / self._spread
        self._optimiser.fit((rows, targets), epochs, RATE * pace)
        return advantages

    def _truth(self, drawn: Mapping[str, Any], hidden: Singles) -> Singles:
        known = facts(drawn)
        row = np.array([known.get(name, 0.0) for name in self._facts], np.float32)
        return np.hstack((hidden, np.broadcast_to(row, (len(hidden), len(row)))))


def _error(weights: Weights, rows: Array, targets: Array) -> Array:
    return jnp.mean((perceptron(jnp, weights, "value", rows)[:, 0] - targets) ** 2)
