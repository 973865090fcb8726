"""Such a model: networks that correct ask-first, and one for the time left."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from robosim.aat.choice import Forecast
from robosim.aat.model import TrainedModel, fit_stamp
from robosim.aat.repertoire import Repertoire
from robosim.domains.table.selectors.plus_v1.features import Description, widths
from robosim.domains.table.selectors.solo import REQUESTS
from robosim.files.archive import Arrays, checked_array
from robosim.learning.layers import LARGEST_WEIGHT, Singles, Weights, perceptron
from robosim.learning.plus.model import SECONDS_LEFT, PlusModel

LONGEST_LOGARITHM = math.log(36_000)
ASKING_MARGIN = 0.5
"""The seconds to be gained before the script is overruled on a request."""


@dataclass(frozen=True, eq=False)
class PlusModelV1(TrainedModel):
    kind = PlusModel.kind
    patience = 12
    repertoire: Repertoire
    header: Mapping[str, Any]
    arrays: Arrays
    weights: Weights
    """The arrays, under the names that `perceptron` reads."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Self:
        weights = {}
        for name, array in arrays.items():
            network, _, layer = name.rpartition("_")
            part = "matrix" if layer.startswith("weights") else "bias"
            number = layer.removeprefix("weights").removeprefix("biases")
            weights[f"{network}_{number}.{part}"] = checked_array(array, np.float32, LARGEST_WEIGHT)
        own = {
            "selector": cls.kind,
            "delays": int(header["delays"]),
            "training": header["training"],
        }
        model = cls(repertoire, {**fit_stamp(repertoire), **own}, arrays, weights)
        state, option = widths(repertoire)
        options = np.zeros((len(repertoire.names), option), np.float32)
        model.forecast(Description(np.zeros(state, np.float32), options, {}, None))  # Or it fails.
        return model

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        return dict(self.header), self.arrays

    def forecast(self, described: Description) -> Forecast:
        logarithms = sorted(perceptron(np, self.weights, "time_left_", described.state).tolist())
        low, middle, high = (math.exp(min(each, LONGEST_LOGARITHM)) for each in logarithms)
        delays = dict(zip(self.repertoire.names, self._delays(described).tolist(), strict=True))
        running = [delay for name, delay in delays.items() if name not in described.set_aside]
        least = min(running or delays.values())
        values = {name: max(0.0, middle + delay - least) for name, delay in delays.items()}
        return Forecast(values, SECONDS_LEFT, minimise=True, time_left=(low, middle, high))

    def _delays(self, described: Description) -> Singles:
        """Behind the script's choice. A gain that the networks disagree on counts for little."""
        state, options, _, scripted = described
        inputs = np.hstack((np.broadcast_to(state, (len(options), len(state))), options))
        networks = range(max(1, self.header["delays"]))
        delays = np.hstack([perceptron(np, self.weights, f"delay{n}_", inputs) for n in networks])
        if scripted is None:
            delays -= delays.mean(axis=0)
        else:
            names = self.repertoire.names
            delays -= delays[names.index(scripted.generator)]
            delays[[about_asking(scripted.generator, name) for name in names]] += ASKING_MARGIN
        return delays.mean(axis=1) + delays.std(axis=1)  # type: ignore[no-any-return]


def about_asking(scripted: str, instead: str) -> bool:
    return instead != scripted and (scripted in REQUESTS or instead in REQUESTS)
