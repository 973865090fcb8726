"""A small neural network, as plain arrays."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

Singles = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class Network:
    """Dense layers with a rectifier between each two."""

    weights: tuple[Singles, ...]
    biases: tuple[Singles, ...]

    def __call__(self, inputs: Singles) -> Singles:
        return self.activations(inputs)[-1]

    def activations(self, inputs: Singles) -> list[Singles]:
        """The inputs, then what each layer gives."""
        layers = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            if len(layers) > 1:
                np.maximum(layers[-1], 0, out=layers[-1])
            layers.append(layers[-1] @ weights + biases)
        return layers
