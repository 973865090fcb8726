"""The trained networks of alegaatr-plus, and their file."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from robosim.aat.model import MODEL_FORMAT, check_fit, digest_of, fit_stamp
from robosim.aat.repertoire import Repertoire
from robosim.aat.sharing import Shared
from robosim.domains.table.selectors.plus.features import widths
from robosim.domains.table.selectors.plus.network import Network
from robosim.files.archive import Arrays, checked_array

PLUS = "alegaatr-plus"
PERCENTILES = (10, 50, 90)
LARGEST_WEIGHT = 1e4


@dataclass(frozen=True, eq=False)
class PlusModel(Shared):
    repertoire: Repertoire
    delays: tuple[Network, ...]
    """Each from a state and an option to seconds. Only differences mean anything."""
    time_left: Network
    """From a state to the logarithm of the seconds left, at each of PERCENTILES."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """The settings that made it."""

    @cached_property
    def digest(self) -> str:
        return digest_of(*self._contents())

    def save(self, path: Path) -> None:
        MODEL_FORMAT.write(path, *self._contents())

    def _contents(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {}
        networks = {f"delay{index}": each for index, each in enumerate(self.delays)}
        for name, network in {**networks, "time_left": self.time_left}.items():
            for index, layer in enumerate(zip(network.weights, network.biases, strict=True)):
                arrays[f"{name}_weights{index}"], arrays[f"{name}_biases{index}"] = layer
        header = {"selector": PLUS, "delays": len(self.delays), "training": dict(self.training)}
        return {**fit_stamp(self.repertoire), **header}, arrays


def holds_plus_model(path: Path) -> bool:
    header, _ = MODEL_FORMAT.read(path)
    return header.get("selector") == PLUS


def load_plus_model(path: Path, repertoire: Repertoire, retrain: str) -> PlusModel:
    header, arrays = MODEL_FORMAT.read(path)
    check_fit(header, repertoire, path, retrain)
    state, option = widths(repertoire)
    try:
        delays = tuple(
            _checked_network(arrays, f"delay{index}", state + option, 1)
            for index in range(max(1, header["delays"]))
        )
        time_left = _checked_network(arrays, "time_left", state, len(PERCENTILES))
        return PlusModel(repertoire, delays, time_left, dict(header["training"]))
    except (LookupError, TypeError, ValueError) as error:
        raise MODEL_FORMAT.damaged(path) from error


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
