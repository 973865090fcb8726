"""Gradient descent by Adam. scikit-learn's networks cannot take the losses that are needed here."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from robosim.domains.table.selectors.plus.network import Network, Singles

Indices = NDArray[np.intp]
Slope = Callable[[Singles], NDArray[np.floating]]
Batch = Callable[[Indices], tuple[Singles, Slope]]
"""For some samples: the inputs, and the loss's gradient as a function of the outputs."""

BATCH_SIZE = 256
MOMENTUM, SMOOTHING = 0.9, 0.99


def new_network(sizes: Sequence[int], rng: np.random.Generator) -> Network:
    """One that answers zero to everything."""
    weights = [
        rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32) for shape in pairwise(sizes)
    ]
    weights[-1][:] = 0
    return Network(tuple(weights), tuple(np.zeros(size, np.float32) for size in sizes[1:]))


def adam(
    start: Network,
    batch: Batch,
    samples: int,
    rng: np.random.Generator,
    *,
    epochs: float,
    rate: float,
    decay: float,
) -> Network:
    """The rate falls in a straight line to zero. `decay` shrinks the weights, as in AdamW."""
    network = Network(tuple(map(np.copy, start.weights)), tuple(map(np.copy, start.biases)))
    parameters = (*network.weights, *network.biases)
    means = [np.zeros_like(each) for each in parameters]
    squares = [np.zeros_like(each) for each in parameters]
    steps = int(np.ceil(epochs * samples / BATCH_SIZE))
    for step in range(steps):
        gradients = _gradients(network, *batch(rng.integers(samples, size=BATCH_SIZE)))
        stride = rate * (1 - step / steps)
        unbiased = stride * (1 - SMOOTHING ** (step + 1)) ** 0.5 / (1 - MOMENTUM ** (step + 1))
        for values, gradient, mean, square in zip(
            parameters, gradients, means, squares, strict=True
        ):
            # The small constant keeps idle units clear of subnormal numbers, which are slow.
            gradient += 1e-12
            mean += (1 - MOMENTUM) * (gradient - mean)
            square += (1 - SMOOTHING) * (gradient * gradient - square)
            values -= unbiased * mean / (np.sqrt(square) + 1e-6)
        for weights in network.weights:
            weights *= 1 - stride * decay
    return network


def _gradients(network: Network, inputs: Singles, slope: Slope) -> list[Singles]:
    *layers, outputs = network.activations(inputs)
    error = slope(outputs).astype(np.float32)
    of_weights, of_biases = [], []
    for depth in reversed(range(len(layers))):
        of_weights.append(layers[depth].T @ error)
        of_biases.append(error.sum(axis=0))
        if depth:
            error = (error @ network.weights[depth].T) * (layers[depth] > 0)
    return [*reversed(of_weights), *reversed(of_biases)]
