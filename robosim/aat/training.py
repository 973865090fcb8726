"""From what generators achieved in training runs to a model."""

from collections.abc import Iterable, Iterator, Mapping
from statistics import fmean
from typing import Any, NamedTuple

import numpy as np

from robosim.aat.episode import Episode
from robosim.aat.model import Model, Samples
from robosim.aat.repertoire import Repertoire
from robosim.aat.run import Run
from robosim.errors import InputError


class Observation(NamedTuple):
    generator: str
    veracity: tuple[float, ...]
    outcome: float
    """The performance that followed."""
    assumptions_held: bool = False
    """Whether it counts towards measuring U."""
    baseline: float | None = None
    """U at that moment, in domains where it is known and need not be measured."""


def observe_stint(
    episode: Episode, generator: str, observations: int, decisions_ahead: int
) -> Iterator[Observation]:
    """Hold `generator`; at each decision note what it earns over the next `decisions_ahead`."""
    run = Run(episode)
    for _ in range(observations + decisions_ahead - 1):
        run.step(generator)
    situations = [*(decision.situation for decision in run.decisions), episode.situation()]
    for index, before in enumerate(situations[:-1][:observations]):
        after = situations[min(index + decisions_ahead, len(situations) - 1)]
        outcome = after.earned[generator] - before.earned[generator]
        if index + decisions_ahead >= len(situations):
            # The task ended first. Finishing early is no reason to score less.
            outcome *= decisions_ahead / (len(situations) - 1 - index)
        columns = episode.repertoire.columns[episode.repertoire.names.index(generator)]
        held = all(before.veracity[column] == 1 for column in columns)
        yield Observation(generator, before.veracity, outcome, held)


def fit_model(
    repertoire: Repertoire,
    observations: Iterable[Observation],
    training: Mapping[str, Any] | None = None,
) -> Model:
    by_generator: dict[str, list[Observation]] = {name: [] for name in repertoire.names}
    for observation in observations:
        by_generator[observation.generator].append(observation)
    samples = tuple(
        _samples(name, by_generator[name], columns)
        for name, columns in zip(repertoire.names, repertoire.columns, strict=True)
    )
    return Model(repertoire, samples, training or {})


def _samples(name: str, observations: list[Observation], columns: tuple[int, ...]) -> Samples:
    known = [each.baseline for each in observations if each.baseline is not None]
    measured = [each.outcome for each in observations if each.assumptions_held]
    baseline = fmean(known or measured or [0.0])
    if baseline == 0 or 0 in known:
        raise InputError(
            f"{name} achieved nothing while its assumptions held, so its U cannot be measured; "
            "train on more worlds, or on some where it helps"
        )
    veracity = np.array([each.veracity for each in observations])[:, list(columns)]
    correction = np.array([each.outcome / (each.baseline or baseline) for each in observations])
    return Samples(baseline, np.ascontiguousarray(veracity), correction)
