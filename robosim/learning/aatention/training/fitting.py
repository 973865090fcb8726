"""Gradient descent with JAX, towards hand-written checkers or towards returns."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import jax.numpy as jnp
import numpy as np

from robosim.aat.seeds import stream
from robosim.core.training import Progress, unreported
from robosim.learning.aatention.examples import Examples
from robosim.learning.aatention.network import Network
from robosim.learning.aatention.training.lessons import Lesson, error
from robosim.learning.optimiser import Optimiser

LOSS = partial(error, jnp)
STEPS_A_ROUND = 10
WARM_UP = 20
AVERAGING = 0.25
"""The weights that are kept are a running mean over rounds, which is steadier than the latest."""
VOCABULARY_STEP = 512
"""The embedding is padded to a multiple, so that networks share one compiled step."""


class Schedule(NamedTuple):
    steps: int
    rate: float
    decay: float
    hidden: float
    """The share of the inputs that each step leaves out."""
    rounds_a_check: int
    patience: int
    """The checks without a gain on held-out episodes after which it stops."""
    batch: int = 64


TEACHING = Schedule(2000, 0.008, 0.02, 0.0, 40, 5)
"""Its steps are for each domain."""
TUNING = Schedule(1200, 0.007, 0.1, 0.05, 8, 4)


def fit(
    network: Network,
    examples: Sequence[Examples],
    schedule: Schedule,
    seed: int,
    progress: Progress = unreported,
) -> Network:
    """The domains take turns. It gives the weights that did best on their held-out episodes."""
    lessons, rng = [Lesson.of(network, each) for each in examples], stream(seed, "batches")
    spare = (0, -len(network.words) % VOCABULARY_STEP), (0, 0)
    best = mean = {**network.weights, "embedding": np.pad(network.weights["embedding"], spare)}
    optimiser = Optimiser(LOSS, best, rng, decay=schedule.decay)

    def step(number: int) -> tuple[Any, ...]:
        rate = schedule.rate * min((number + 1) / WARM_UP, 1.05 - number / schedule.steps)
        return rate, *lessons[number % len(lessons)].draw(rng, schedule.batch, schedule.hidden)

    least, waited, rounds = np.inf, 0, -(-schedule.steps // STEPS_A_ROUND)
    for done in progress(range(1, rounds + 1), rounds):
        optimiser.descend(map(step, range((done - 1) * STEPS_A_ROUND, done * STEPS_A_ROUND)))
        share = max(AVERAGING, 1 / done)
        mean = {name: old + share * (optimiser.weights[name] - old) for name, old in mean.items()}
        if (rounds - done) % schedule.rounds_a_check == 0:
            now, waited = sum(each.held_out_error(mean) for each in lessons), waited + 1
            if now < least:
                best, least, waited = mean, now, 0
            if waited == schedule.patience:
                break
    return replace(network, weights={**best, "embedding": best["embedding"][: len(network.words)]})
