"""The trained networks of alegaatr-plus, and their file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np

from robosim.aat.model import TrainedModel, fit_stamp
from robosim.aat.repertoire import Repertoire
from robosim.domains.table.selectors.plus.features import widths
from robosim.domains.table.selectors.plus.network import Network
from robosim.files.archive import Arrays, checked_array

PERCENTILES = (10, 50, 90)
LARGEST_WEIGHT = 1e4


@dataclass(frozen=True, eq=False)
class PlusModel(TrainedModel):
    kind = "alegaatr-plus"
    repertoire: Repertoire
    delays: tuple[Network, ...]
    """Each from a state and an option to seconds. Only differences mean anything."""
    time_left: Network
    """From a state to the logarithm of the seconds left, at each of PERCENTILES."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """The settings that made it."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Self:
        state, option = widths(repertoire)
        delays = tuple(
            _checked_network(arrays, f"delay{index}", state + option, 1)
            for index in range(max(1, header["delays"]))
        )
        time_left = _checked_network(arrays, "time_left", state, len(PERCENTILES))
        return cls(repertoire, delays, time_left, dict(header["training"]))

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {}
        networks = {f"delay{index}": each for index, each in enumerate(self.delays)}
        for name, network in {**networks, "time_left": self.time_left}.items():
            for index, layer in enumerate(zip(network.weights, network.biases, strict=True)):
                arrays[f"{name}_weights{index}"], arrays[f"{name}_biases{index}"] = layer
        header = {
            "selector": self.kind,
            "delays": len(self.delays),
            "training": dict(self.training),
        }
        return {**fit_stamp(self.repertoire), **header}, arrays


def _checked_network(arrays: Arrays, name: str, inputs: int, outputs: int) -> Network:
    depth = sum(key.startswith(f"{name}_weights") for key in arrays)
    weights, biases = (
        tuple(
            checked_array(arrays[f"{name}_{part}{index}"], np.float32, LARGEST_WEIGHT)
            for index in range(depth)
        )
        for part in ("weights", "biases")
    )
    for layer, bias in zip(weights, biases, strict=True):
        if bias.ndim != 1 or layer.shape != (inputs, bias.size):
            raise ValueError("the layers do not line up")
        inputs = bias.size
    if inputs != outputs:
        raise ValueError("the last layer has the wrong size")
    return Network(weights, biases)
