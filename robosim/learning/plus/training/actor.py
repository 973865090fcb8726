"""The policy's two lessons: imitating a selector, then proximal policy optimisation."""

from collections.abc import Sequence
from functools import partial

import jax
import jax.numpy as jnp
import numpy as np

from robosim.learning.layers import Array, Scale, Singles, Weights
from robosim.learning.optimiser import Optimiser
from robosim.learning.plus.networks import ABSENT, Columns, new_policy, preferences
from robosim.learning.plus.training.episodes import Policy, Trajectory

IMITATION_RATES, IMITATION_EPOCHS = (3e-3, 1e-3), 4
RATE, EPOCHS = 5e-4, 2
CLIP = 0.2
ENTROPY_BONUS = 0.02


class Actor:
    def __init__(self, first: Sequence[Trajectory], own: Columns, rng: np.random.Generator) -> None:
        """It starts as an imitation of the choices in `first`."""
        observations = np.vstack([each.inputs for each in first])
        self._own, self.scale = own, _shared_scale(observations, own)
        weights = new_policy(rng, observations.shape[1], own)
        imitation = Optimiser(partial(_cross_entropy, own), weights, rng, decay=0.01)
        lesson = self.scale(observations), np.vstack([each.chances for each in first])
        for rate in IMITATION_RATES:
            imitation.fit(lesson, IMITATION_EPOCHS, rate)
        self._optimiser = Optimiser(partial(_surrogate, own), imitation.weights, rng)

    @property
    def policy(self) -> Policy:
        return Policy(self.scale, self._optimiser.weights, self._own)

    def improve(self, played: Sequence[Trajectory], advantages: Singles, pace: float) -> None:
        """`pace` falls from 1 to 0 over the training, and with it the steps and the exploring."""
        inputs = self.scale(np.vstack([each.inputs for each in played]))
        actions = np.hstack([each.actions for each in played])
        chances = np.vstack([each.chances for each in played])[np.arange(len(actions)), actions]
        advantages = (advantages - advantages.mean()) / (advantages.std() + 1e-8)
        lesson = inputs, actions, chances, advantages
        self._optimiser.fit(lesson, EPOCHS, RATE * pace, ENTROPY_BONUS * pace)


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
