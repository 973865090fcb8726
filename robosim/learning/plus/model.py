"""What alegaatr-plus has learned, and its file."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Annotated, Any, Self

import numpy as np
from pydantic import BaseModel, ConfigDict, Field

from robosim.aat.choice import Forecast
from robosim.aat.model import TrainedModel, fit_stamp
from robosim.aat.repertoire import Repertoire
from robosim.files.archive import Arrays, checked_array
from robosim.learning.layers import LARGEST_WEIGHT, Array, Scale, Singles, Weights
from robosim.learning.plus.networks import Columns, losses, own_columns, percentiles, preferences

SECONDS_LEFT = "Seconds left to finish"
LARGEST_INPUT = 1e12
LARGEST_LOGARITHM = 20.0


class Target(BaseModel):
    """The score to come, as people read it and as the network learns it."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False)

    measure: Annotated[str, Field(max_length=300)]
    is_cost: bool
    """Then less is better, and its logarithm is learned."""
    mean: float = 0.0
    spread: Annotated[float, Field(gt=0)] = 1.0

    def standardised(self, score: Array) -> Array:
        learned = np.log1p(np.maximum(score, 0)) if self.is_cost else score
        return (learned - self.mean) / self.spread

    def score(self, standardised: Array) -> Array:
        learned = standardised * self.spread + self.mean
        return np.expm1(learned.clip(0, LARGEST_LOGARITHM)) if self.is_cost else learned


@dataclass(frozen=True, eq=False)
class PlusModel(TrainedModel):
    kind = "alegaatr-plus"
    trainer = "robosim.learning.plus.training.trainer:train"
    quick_to_train = False
    repertoire: Repertoire
    inputs: Sequence[str]
    """The names of the observation's entries."""
    scale: Scale
    weights: Weights
    target: Target
    patience: int | None = None
    """The decisions without gain after which the watchdog steps in. None where all episodes end."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """The settings that made it."""

    @cached_property
    def own(self) -> Columns:
        return own_columns(self.inputs, self.repertoire)

    def forecast(self, observation: Singles) -> Forecast:
        inputs, target = self.scale(observation), self.target
        liking = preferences(np, self.weights, self.own, inputs).astype(np.float64)
        widening = self.weights.get("widening", 1.0)
        standardised = percentiles(np, self.weights, inputs, widening).astype(np.float64)
        low, middle, high = target.score(standardised).tolist()
        lost = losses(np, self.weights, liking.max() - liking, standardised[1])
        scores = (middle + lost if target.is_cost else middle - lost).tolist()
        values = dict(zip(self.repertoire.names, scores, strict=True))
        return Forecast(values, target.measure, target.is_cost, time_left=(low, middle, high))

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Self:
        scale = Scale(*(checked_array(arrays[k], np.float32, LARGEST_INPUT) for k in Scale._fields))
        weights = {
            name: checked_array(array, np.float32, LARGEST_WEIGHT)
            for name, array in arrays.items()
            if name not in Scale._fields
        }
        inputs, patience = tuple(map(str, header["inputs"])), header["patience"]
        model = cls(
            repertoire,
            inputs,
            scale,
            weights,
            Target.model_validate(header["target"]),
            None if patience is None else max(1, int(patience)),
            dict(header["training"]),
        )
        with np.errstate(all="ignore"):  # Layers that do not line up fail here, not in play.
            tried = model.forecast(np.zeros(len(inputs), np.float32))
        if not np.isfinite([*tried.values.values()]).all():
            raise ValueError("its predictions are not numbers")
        return model

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        header = {
            **fit_stamp(self.repertoire),
            "selector": self.kind,
            "inputs": list(self.inputs),
            "target": self.target.model_dump(),
            "patience": self.patience,
            "training": dict(self.training),
        }
        return header, {**self.scale._asdict(), **dict(sorted(self.weights.items()))}
