"""A trained model: each generator's U and its samples of the correction term, and its file."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.aat.repertoire import Repertoire
from robosim.aat.sharing import Shared
from robosim.errors import InputError
from robosim.files.archive import ArchiveFormat, Arrays, checked_array

Floats = NDArray[np.float64]

MODEL_FORMAT = ArchiveFormat("model", version=1)
LARGEST_SAMPLE = 1e15


@dataclass(frozen=True, eq=False)
class Samples:
    """One generator's training data."""

    baseline: float
    """U: its performance when its assumptions hold."""
    veracity: Floats
    """A row a sample, a column for each of the generator's checkers."""
    correction: Floats
    """η: realised performance over U, for each row."""


@dataclass(frozen=True, eq=False)
class Model(Shared):
    repertoire: Repertoire
    samples: tuple[Samples, ...]
    """In the order of the repertoire's generators."""
    training: Mapping[str, Any] = field(default_factory=dict)
    """The settings that made it."""

    @cached_property
    def digest(self) -> str:
        return digest_of(*self._contents())

    def save(self, path: Path) -> None:
        MODEL_FORMAT.write(path, *self._contents())

    def _contents(self) -> tuple[dict[str, Any], Arrays]:
        arrays = {"baselines": np.array([samples.baseline for samples in self.samples])}
        for index, samples in enumerate(self.samples):
            arrays[f"veracity{index}"] = samples.veracity
            arrays[f"correction{index}"] = samples.correction
        return {**fit_stamp(self.repertoire), "training": dict(self.training)}, arrays


def digest_of(header: Mapping[str, Any], arrays: Arrays) -> str:
    """Identifies a model's contents, whatever library compressed its file."""
    digest = hashlib.sha256(repr(header).encode())
    for array in arrays.values():
        digest.update(array.tobytes())
    return digest.hexdigest()[:16]


def fit_stamp(repertoire: Repertoire) -> dict[str, Any]:
    """The part of a model file's header that says what it was trained for."""
    checkers = [[each.name, list(each.checkers)] for each in repertoire.generators]
    return {"checkers": checkers, "rules": repertoire.rules}


def check_fit(header: Mapping[str, Any], repertoire: Repertoire, path: Path, retrain: str) -> None:
    """Refuse a model made for another task; `retrain` is the command that makes one that fits."""
    stamp = fit_stamp(repertoire)
    for key, what in (("checkers", "generators or checkers"), ("rules", "world rules")):
        if header.get(key) != stamp[key]:
            raise InputError(f"{path}: was trained for other {what}; make a new one: {retrain}")


def load_model(path: Path, repertoire: Repertoire, retrain: str) -> Model:
    header, arrays = MODEL_FORMAT.read(path)
    check_fit(header, repertoire, path, retrain)
    try:
        samples = tuple(
            _checked_samples(arrays, index, len(columns))
            for index, columns in enumerate(repertoire.columns)
        )
        return Model(repertoire, samples, dict(header["training"]))
    except (LookupError, TypeError, ValueError) as error:
        raise MODEL_FORMAT.damaged(path) from error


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
