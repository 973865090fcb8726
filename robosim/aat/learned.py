"""Checkers that a network has learned, for people to read."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable

from robosim.aat.episode import Situation


class Mover(NamedTuple):
    """An input that has changed."""

    name: str
    before: float
    now: float
    effects: Sequence[float]
    """On each checker: its value, less what it would be had this input alone not changed."""


class LearnedCheckers(NamedTuple):
    values: Sequence[float]
    before: Sequence[float]
    """At the selector's last prediction."""
    movers: Sequence[Mover]
    first: bool
    """Whether there was none, so that `before` is for the mean inputs of training."""


@runtime_checkable
class LearnsCheckers(Protocol):
    def learned_checkers(self, situation: Situation, generator: str) -> LearnedCheckers | None:
        """None if it uses none. Looking changes nothing."""

    def checkers_behind(self, generator: str) -> Sequence[float] | None:
        """Those of its latest prediction."""
