"""Trained models. AlegAATr's holds each generator's U and its samples of the correction term."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, ClassVar, Self

import numpy as np
from numpy.typing import NDArray

from robosim.aat.repertoire import Repertoire
from robosim.aat.sharing import Shared
from robosim.files.archive import ArchiveFormat, Arrays, checked_array

Floats = NDArray[np.float64]

MODEL_FORMAT = ArchiveFormat("model", version=1)
LARGEST_SAMPLE = 1e15
SEAT = "seat"
"""The name of the context that says in which of two seats a sample was taken."""


@dataclass(frozen=True, eq=False)
class Samples:
    """One generator's training data."""

    baseline: float
    """U: its performance when its assumptions hold."""
    veracity: Floats
    """A row a sample, a column for each of the generator's checkers."""
    correction: Floats
    """η: realised performance over U, for each row."""


class TrainedModel(Shared, ABC):
    """A model of any kind. All kinds share one file format, whose header names the kind."""

    kind: ClassVar[str]
    """The name of the selector that it is trained for."""
    trainer: ClassVar[str] = "robosim.core.training:train_by_forking"
    """Names the function from a `Training` to it, for domains that have none of their own."""
    quick_to_train: ClassVar[bool] = True
    """Whether one may be trained unasked, where none fits."""
    repertoire: Repertoire

    @classmethod
    @abstractmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Self:
        """Raises LookupError, TypeError or ValueError for contents that are damaged."""

    @abstractmethod
    def contents(self) -> tuple[dict[str, Any], Arrays]:
        """The header and the arrays of its file."""

    @cached_property
    def digest(self) -> str:
        """Identifies the contents, whatever library compressed the file."""
        header, arrays = self.contents()
        digest = hashlib.sha256(repr(header).encode())
        for array in arrays.values():
            digest.update(array.tobytes())
        return digest.hexdigest()[:16]

    def save(self, path: str | Path) -> None:
        MODEL_FORMAT.write(Path(path), *self.contents())

    def for_seat(self, seat: int) -> Self:
        return self


@dataclass(frozen=True, eq=False)
class Model(TrainedModel):
    """AlegAATr's."""

    kind = "alegaatr"
    repertoire: Repertoire
    samples: tuple[Samples, ...]
    """In the order of the repertoire's generators."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """The settings that made it."""

    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Self:
        samples = tuple(
            _checked_samples(arrays, index, len(columns))
            for index, columns in enumerate(repertoire.columns)
        )
        return cls(repertoire, samples, dict(header["training"]))

    def contents(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {"baselines": np.array([samples.baseline for samples in self.samples])}
        for index, samples in enumerate(self.samples):
            arrays[f"veracity{index}"] = samples.veracity
            arrays[f"correction{index}"] = samples.correction
        return {**fit_stamp(self.repertoire), "training": dict(self.training)}, arrays

    @lru_cache(maxsize=32)  # noqa: B019
    def for_seat(self, seat: int) -> Self:
        """Where the seat is an input, only the samples taken in it: seats need not be alike."""
        kept = []
        for generator, each in zip(self.repertoire.generators, self.samples, strict=True):
            if SEAT not in generator.checkers:
                return self
            own = each.veracity[:, generator.checkers.index(SEAT)] == seat
            kept.append(Samples(each.baseline, each.veracity[own], each.correction[own]))
        return replace(self, samples=tuple(kept)) if all(len(e.correction) for e in kept) else self


def fit_stamp(repertoire: Repertoire) -> dict[str, Any]:
    """The part of a model file's header that says what it was trained for."""
    checkers = [[each.name, list(each.checkers)] for each in repertoire.generators]
    return {"checkers": checkers, "rules": repertoire.rules}


def _checked_samples(arrays: Arrays, index: int, width: int) -> Samples:
    baseline, veracity, correction = (
        checked_array(array, np.float64, LARGEST_SAMPLE)
        for array in (
            arrays["baselines"][index],
            arrays[f"veracity{index}"],
            arrays[f"correction{index}"],
        )
    )
    if correction.ndim != 1 or not correction.size or veracity.shape != (correction.size, width):
        raise ValueError("the arrays do not line up")
    return Samples(float(baseline), veracity, correction)
