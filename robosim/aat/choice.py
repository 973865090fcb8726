"""What a selector is, and what it answers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol, runtime_checkable

from robosim.aat.episode import Situation
from robosim.aat.sharing import Shared


@dataclass(frozen=True, slots=True)
class Forecast(Shared):
    """A prediction for each generator."""

    values: Mapping[str, float]
    measure: str
    """What the values are, in words fit for an axis."""
    minimise: bool = False
    support: Mapping[str, int] = field(default_factory=dict)
    """Training samples behind each value, where the model can tell. Zero means unsupported."""
    time_left: tuple[float, float, float] | None = None
    """The 10th, 50th and 90th percentiles of the score to come, where the model estimates them.

    At the table that is the time to finish."""


@dataclass(frozen=True, slots=True)
class Choice(Shared):
    generator: str
    forecast: Forecast | None = None
    set_aside: Mapping[str, str] = field(default_factory=dict)
    """The generators that a rule kept out of the running, each with the rule in words."""
    reason: str = ""
    """Why, when the answer is not simply the best forecast among those in the running."""
    records: Mapping[str, float] = field(default_factory=dict)
    """The generators that were judged by their own results (eq. 5), each with that figure."""

    @property
    def expected(self) -> Mapping[str, float]:
        """The figure by which each generator was judged."""
        return {**self.forecast.values, **self.records} if self.forecast else {}


@lru_cache(maxsize=256)
def plain_choice(generator: str) -> Choice:
    """One with nothing to explain. Most are such, and all decisions can share them."""
    return Choice(generator)


class Selector(Protocol):
    def choose(self, situation: Situation) -> Choice | str:
        """Called at every decision. An operator may overrule it: see `situation.active`."""


@runtime_checkable
class Forecaster(Protocol):
    """A selector whose predictions can be watched between decisions."""

    def forecast(self, situation: Situation) -> Forecast:
        """Looking changes nothing."""
