"""What the loop drives, and all that a selector sees of it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from robosim.aat.repertoire import Repertoire
from robosim.aat.sharing import Shared


@dataclass(frozen=True, slots=True)
class Situation(Shared):
    time: float
    """In the domain's unit, such as seconds or rounds."""
    veracity: tuple[float, ...]
    """Every checker's value (eq. 1), in the repertoire's order."""
    active: str | None
    earned: Mapping[str, float]
    """Reward so far, by the generator it is credited to. More is better in every domain."""
    used: Mapping[str, float]
    """Time so far under each generator."""
    without_work: frozenset[str] = frozenset()
    stalled: frozenset[str] = frozenset()
    baselines: tuple[float, ...] | None = None
    """Each generator's U where it depends on the state; otherwise the model's U is used."""
    view: Any = None
    """The agent's own knowledge in the domain's terms, for selectors written for that domain."""
    bounds: tuple[float, float] = (0.0, 1.0)
    """A poor and a good reward for one unit of time, which give rewards a scale."""

    def share(self, rate: float) -> float:
        """A reward for one unit of time, from poor (0) to good (1)."""
        low, high = self.bounds
        return (rate - low) / (high - low)


class Episode(Protocol):
    """One attempt at a task. It owns time, in whole ticks, and `copy.deepcopy` forks it."""

    @property
    def repertoire(self) -> Repertoire: ...

    @property
    def tick(self) -> int: ...

    @property
    def ticks_per_decision(self) -> int: ...

    @property
    def over(self) -> bool: ...

    def situation(self) -> Situation:
        """Looking changes nothing."""

    def follow(self, generator: str | None) -> None:
        """Hand control to `generator`, or to none."""

    def advance(self, until: int) -> None:
        """Run to tick `until` or to the end. Where the caller pauses does not change the result."""


class Intervention(Protocol):
    """An outside change to an episode's world."""

    def apply(self, episode: Any, /) -> None: ...
