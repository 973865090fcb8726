"""Pieces of a forward pass. `xp` is numpy in play, and jax.numpy in training."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Array = Any
Singles = NDArray[np.float32]
Weights = Mapping[str, Array]
"""Flat, by name, so that it is both a tree for JAX and the arrays of a model file."""

LARGEST_WEIGHT = 1e6
"""A file with a larger number is damaged."""


def new_dense(
    rng: np.random.Generator, name: str, inputs: int, outputs: int, gain: float = 1.0
) -> dict[str, Singles]:
    matrix = rng.normal(0, gain / np.sqrt(inputs), (inputs, outputs)).astype(np.float32)
    return {f"{name}.matrix": matrix, f"{name}.bias": np.zeros(outputs, np.float32)}


def dense(weights: Weights, name: str, inputs: Array) -> Array:
    return inputs @ weights[f"{name}.matrix"] + weights[f"{name}.bias"]


def new_perceptron(
    rng: np.random.Generator, name: str, sizes: Sequence[int], last_gain: float = 1.0
) -> dict[str, Singles]:
    weights: dict[str, Singles] = {}
    for at, (inputs, outputs) in enumerate(pairwise(sizes)):
        gain = last_gain if at == len(sizes) - 2 else np.sqrt(2)
        weights |= new_dense(rng, f"{name}{at}", inputs, outputs, gain)
    return weights


def perceptron(xp: Any, weights: Weights, name: str, inputs: Array) -> Array:
    """Dense layers with a rectifier between each two."""
    outputs, at = dense(weights, f"{name}0", inputs), 1
    while f"{name}{at}.bias" in weights:
        outputs, at = dense(weights, f"{name}{at}", xp.maximum(outputs, 0)), at + 1
    return outputs


class Scale(NamedTuple):
    """Standardises inputs. One that never varied in training is ignored."""

    mean: Singles
    factor: Singles

    @classmethod
    def of(cls, rows: Singles) -> Self:
        spread = rows.std(axis=0, dtype=np.float64)
        factor = np.divide(1, spread, out=np.zeros_like(spread), where=spread > 1e-5)
        return cls(
            rows.mean(axis=0, dtype=np.float64).astype(np.float32), factor.astype(np.float32)
        )

    def __call__(self, rows: Singles, most: float = 5.0) -> Singles:
        scaled = (rows - self.mean) * self.factor
        capped = np.minimum(scaled, most)
        return np.maximum(capped, -most)
