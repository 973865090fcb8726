"""What the finished policy predicts: the score to come, and what another generator would lose."""

from collections.abc import Sequence

import jax.numpy as jnp
import numpy as np
from scipy.optimize import least_squares

from robosim.learning.layers import Array, Scale, Singles, Weights, new_perceptron
from robosim.learning.optimiser import Optimiser
from robosim.learning.plus.model import Target
from robosim.learning.plus.networks import PERCENTILES, losses, percentiles
from robosim.learning.plus.training.critic import Critic, discounted
from robosim.learning.plus.training.episodes import Trajectory

WIDTHS = (48, 32)
EPOCHS, RATE, DECAY = 30, 3e-3, 0.3
MOST_ROWS = 90_000
FITTED = 3
"""Of the examined episodes, one in so many is fitted to. The others measure the coverage."""
TAIL = PERCENTILES[0] / 100
CORRECTION = 0.3


def fit_percentiles(
    late: Sequence[Trajectory],
    examined: Sequence[Trajectory],
    scale: Scale,
    target: Target,
    rng: np.random.Generator,
) -> tuple[Weights, Target]:
    """Quantile regression. Its levels are tuned until the interval holds for each kind of world."""
    played = [*late, *examined]
    kinds = sorted(
        {each for one in played for each in one.drawn.items() if isinstance(each[1], str)}
    )
    lengths = [len(each.actions) for each in played]
    kept = np.flatnonzero(rng.random(sum(lengths)) < MOST_ROWS / sum(lengths))
    episode = np.repeat(np.arange(len(played)), lengths)[kept]
    inputs = scale(np.vstack([each.inputs for each in played])[kept])
    scores = np.hstack([discounted(each.scores, 1.0) for each in played])[kept]
    learned = target.standardised(scores)
    spread = float(learned.std()) or 1.0
    target = target.model_copy(update={"mean": float(learned.mean()), "spread": spread})
    targets = target.standardised(scores)
    belongs = [[1, *(one.drawn.get(key) == name for key, name in kinds)] for one in played]
    member = np.array(belongs, np.float32)[episode]
    test = (episode >= len(late)) & (episode % FITTED > 0)
    sizes = (inputs.shape[1], *WIDTHS, len(PERCENTILES))
    weights = new_perceptron(rng, "percentiles", sizes, 0.1)
    optimiser = Optimiser(_pinball, weights, rng, decay=DECAY)
    shifts = np.zeros(member.shape[1], np.float32)
    for epoch in range(EPOCHS):
        tails = np.clip(TAIL + member[~test] @ shifts, TAIL / 10, 3 * TAIL)
        optimiser.fit((inputs[~test], targets[~test], tails), 1, RATE * (1 - epoch / EPOCHS))
        low, _, high = percentiles(np, optimiser.weights, inputs[test]).T
        excess = ((low <= targets[test]) & (targets[test] <= high)) - (1 - 2 * TAIL)
        shifts += CORRECTION * excess @ member[test] / (member[test].sum(0) + 1) / 2
    widening = _widening(optimiser.weights, inputs[test], targets[test])
    return {**optimiser.weights, "widening": widening}, target


def _widening(weights: Weights, inputs: Singles, targets: Singles) -> Singles:
    """The factor by which the interval holds on episodes that it was not fitted to."""
    low, middle, high = percentiles(np, weights, inputs).T
    widths = np.where(targets < middle, middle - low, high - middle)
    needed = np.abs(targets - middle) / (widths + 1e-6)
    return np.array([np.quantile(needed, 1 - 2 * TAIL) if len(needed) else 1], np.float32)


def _pinball(weights: Weights, inputs: Array, targets: Array, tails: Array) -> Array:
    errors = targets[:, None] - percentiles(jnp, weights, inputs)
    levels = jnp.stack((tails, jnp.full_like(tails, 0.5), 1 - tails), axis=1)
    return jnp.mean(jnp.maximum(levels * errors, (levels - 1) * errors))


def fit_losses(
    played: Sequence[Trajectory], scale: Scale, weights: Weights, critic: Critic
) -> Singles:
    """From the forks, each valued by its reward and the critic's view of where it leads."""
    samples = []
    for each in played:
        values = [critic.value_of(fork, each.drawn) for fork in each.forks]
        for fork, value in zip(each.forks[1:], values[1:], strict=True):
            median = percentiles(np, weights, scale(each.inputs[each.forked_at]))[1]
            samples.append((fork.shortfall, median, values[0] - value))
    shortfall, median, lost = np.array(samples or [(1.0, 0.0, 1.0)], np.float64).T
    usual = np.log(np.abs(lost).mean() + 1e-6)
    fitted = least_squares(
        lambda each: losses(np, {"losses": each}, shortfall, median) - lost,
        (usual, 0.0, 1.0),
        bounds=((usual - 4, -3, -2), (usual + 3, 3, 4)),
    )
    return np.array(fitted.x, np.float32)
