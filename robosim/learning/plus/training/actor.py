"""The policy's lessons: imitating a selector, then proximal policy optimisation or least regret."""

from collections.abc import Sequence
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np

from robosim.core.domain import Learning
from robosim.learning.layers import Array, Scale, Singles, Weights
from robosim.learning.optimiser import Optimiser
from robosim.learning.plus.networks import ABSENT, Columns, new_policy, preferences
from robosim.learning.plus.training.episodes import Policy, Trajectory

IMITATION_RATES, IMITATION_EPOCHS = (3e-3, 1e-3), 4
EPOCHS = 2
CLIP = 0.2
REGRET_ENTROPY_BONUS = 0.5
SLOWEST_PACE = 0.3


class Actor:
    def __init__(
        self,
        first: Sequence[Trajectory],
        own: Columns,
        learning: Learning,
        rng: np.random.Generator,
    ) -> None:
        """It starts as an imitation of the choices in `first`."""
        observations = np.vstack([each.inputs for each in first])
        self._own, self.scale = own, _shared_scale(observations, own)
        weights = new_policy(rng, observations.shape[1], own)
        imitation = Optimiser(partial(_cross_entropy, own), weights, rng, decay=0.01)
        lesson = self.scale(observations), np.vstack([each.chances for each in first])
        for rate in IMITATION_RATES:
            imitation.fit(lesson, IMITATION_EPOCHS, rate)
        self._rate, self._entropy = learning.rate, learning.entropy
        self._judged = self._with_regrets(first)
        loss = _expected_regret if self._judged else _surrogate
        self._optimiser = Optimiser(partial(loss, own), imitation.weights, rng)

    @property
    def policy(self) -> Policy:
        return Policy(self.scale, self._optimiser.weights, self._own)

    def improve(self, played: Sequence[Trajectory], advantages: Singles, pace: float) -> None:
        """`pace` falls from 1 to 0 over the training, and with it the steps and the exploring."""
        if self._judged:
            self._judged += self._with_regrets(played)
            self._lessen_regret(max(pace, SLOWEST_PACE))
            return
        inputs = self.scale(np.vstack([each.inputs for each in played]))
        actions = np.hstack([each.actions for each in played])
        chances = np.vstack([each.chances for each in played])[np.arange(len(actions)), actions]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        lesson = inputs, actions, chances, advantages
        self._optimiser.fit(lesson, EPOCHS, self._rate * pace, self._entropy * pace)

    def _with_regrets(self, played: Sequence[Trajectory]) -> list[tuple[Singles, Singles]]:
        """The inputs and regrets of the decisions at which the generators are known to differ."""
        differ = ((each, np.ptp(each.regrets, axis=1) > 0) for each in played)
        return [(self.scale(e.inputs[rows]), e.regrets[rows]) for e, rows in differ if rows.any()]

    def _lessen_regret(self, pace: float) -> None:
        """Regrets do not depend on the policy, so those of every round so far are used."""
        inputs, regrets = map(np.vstack, zip(*self._judged, strict=True))
        lesson = inputs, regrets / regrets.std(axis=1).mean()
        self._optimiser.fit(lesson, 1, self._rate * pace, REGRET_ENTROPY_BONUS * pace)


def _shared_scale(observations: Singles, own: Columns) -> Scale:
    """An input that several generators have gets one scale, so that they can be compared."""
    scale = Scale.of(observations)
    for columns in (each[each != ABSENT] for each in own.T):
        pooled = Scale.of(observations[:, columns].reshape(-1, 1))
        scale.mean[columns] = pooled.mean
        scale.factor[columns] = pooled.factor * (scale.factor[columns] > 0)
    return scale


def _cross_entropy(own: Columns, weights: Weights, inputs: Array, targets: Array) -> Array:
    return -jnp.mean(targets * jax.nn.log_softmax(preferences(jnp, weights, own, inputs)))


def _expected_regret(
    own: Columns, weights: Weights, inputs: Array, regrets: Array, bonus: Array
) -> Array:
    logarithms = jax.nn.log_softmax(preferences(jnp, weights, own, inputs))
    return jnp.mean(jnp.sum(jnp.exp(logarithms) * (regrets + bonus * logarithms), axis=1))


def _surrogate(
    own: Columns,
    weights: Weights,
    inputs: Array,
    actions: Array,
    chances: Array,
    advantages: Array,
    bonus: Array,
) -> Array:
    """The clipped objective of Schulman et al. (2017)."""
    logarithms = jax.nn.log_softmax(preferences(jnp, weights, own, inputs))
    ratio = jnp.exp(jnp.take_along_axis(logarithms, actions[:, None], 1)[:, 0]) / (chances + 1e-12)
    gain = jnp.minimum(ratio * advantages, jnp.clip(ratio, 1 - CLIP, 1 + CLIP) * advantages)
    entropy = -jnp.sum(jnp.exp(logarithms) * logarithms, axis=1)
    return -jnp.mean(gain + bonus * entropy)
