"""The forward passes of alegaatr-plus. Their inputs are standardised."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.aat.repertoire import Repertoire
from robosim.learning.layers import Array, Singles, Weights, dense, new_dense, perceptron

STATE_WIDTH, GENERATOR_WIDTH = 96, 48
PERCENTILES = (10, 50, 90)
ABSENT = -1

Columns = NDArray[np.int64]


def own_columns(inputs: Sequence[str], repertoire: Repertoire) -> Columns:
    """Where each generator's own inputs stand: a row a generator, a column a kind of input.

    They are those named "GENERATOR: what" and, if all have equally many, its own checkers.
    """
    place, generators = {name: at for at, name in enumerate(inputs)}, repertoire.names
    parts = (name.partition(": ") for name in inputs)
    whats = dict.fromkeys(what for owner, _, what in parts if what and owner in generators)
    columns = [[place.get(f"{name}: {what}", ABSENT) for name in generators] for what in whats]
    if len(set(map(len, repertoire.columns))) == 1:
        columns += [
            list(each) for each in zip(*repertoire.columns, strict=True) if len({*each}) > 1
        ]
    return np.array(columns).T


def new_policy(rng: np.random.Generator, inputs: int, own: Columns) -> dict[str, Singles]:
    generators, own_inputs = own.shape
    return {
        **new_dense(rng, "state", inputs, STATE_WIDTH),
        **new_dense(rng, "context", STATE_WIDTH, GENERATOR_WIDTH),
        **new_dense(rng, "own", own_inputs, GENERATOR_WIDTH),
        "identity": rng.normal(0, 0.3, (generators, GENERATOR_WIDTH)).astype(np.float32),
        **new_dense(rng, "merit", GENERATOR_WIDTH, 1, 0.1),
        **new_dense(rng, "direct", STATE_WIDTH, generators, 0.1),
    }


def preferences(xp: Any, weights: Weights, own: Columns, inputs: Array) -> Array:
    """The policy's logits. All generators share the layers that weigh a generator's own inputs."""
    state = xp.maximum(dense(weights, "state", inputs), 0)
    each = dense(weights, "own", inputs[..., own] * (own != ABSENT)) + weights["identity"]
    each = xp.maximum(each + dense(weights, "context", state)[..., None, :], 0)
    return dense(weights, "merit", each)[..., 0] + dense(weights, "direct", state)


def percentiles(xp: Any, weights: Weights, inputs: Array, widening: Array = 1.0) -> Array:
    """Of the standardised score to come. They cannot cross."""
    outputs = perceptron(xp, weights, "percentiles", inputs)
    middle, widths = outputs[..., 1], xp.logaddexp(outputs, 0) * widening
    return xp.stack((middle - widths[..., 0], middle, middle + widths[..., 2]), axis=-1)


def losses(xp: Any, weights: Weights, shortfall: Array, median: Array) -> Array:
    """What following a generator once loses, from how far its preference falls short of the top.

    It rises with the shortfall towards a ceiling, which depends on the standardised median.
    """
    ceiling, growth, steepness = weights["losses"]
    return xp.exp(ceiling + growth * xp.tanh(median)) * shortfall / (shortfall + xp.exp(steepness))
