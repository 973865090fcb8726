"""How a domain counts time, and how it scores an episode."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from robosim.files.names import match_name


def typeset(value: float, form: str) -> str:
    """`format`, with a true minus sign."""
    return format(value, form).replace("-", "−")


class Span(StrEnum):
    """What a prediction is checked against, once it has been played out."""

    HORIZON = "horizon"
    """What the generator earns in the catalog's horizon."""
    STINT = "stint"
    """All that it earns until it is left."""
    DECISION = "decision"
    """The rise of `Environment.realised` by the next decision."""
    REST = "rest"
    """The reward, or the cost, of the rest of the episode."""
    TIME_LEFT = "time left"


Bounds = tuple[float | None, float | None]
"""The least and the most that a value can be; None where there is no bound."""


@dataclass(frozen=True)
class Clock:
    """Time is whole ticks. Checkers and predictions are recorded once a unit."""

    unit: str = "step"
    """A noun in the singular, or "s" for seconds."""
    ticks: int = 1
    """In a unit."""
    decision_ticks: int = 1
    frame_ticks: int = 1
    """Between two frames of a recording. It must divide `ticks`."""
    seconds: float = 0.5
    """For which the window shows a unit, at normal speed."""

    @property
    def in_seconds(self) -> bool:
        return self.unit == "s"

    @property
    def axis(self) -> str:
        return "Time (s)" if self.in_seconds else self.unit.capitalize()

    @property
    def plural(self) -> str:
        return "s" if self.in_seconds else f"{self.unit}s"

    def time(self, tick: int) -> float:
        """In units, to the hundredth."""
        return tick if self.ticks == 1 else round(tick / self.ticks, 2)

    def decision_time(self, tick: int) -> float:
        """As a decision is listed: seconds count from zero, and rounds or steps from one."""
        return self.time(tick) if self.in_seconds else tick // self.ticks + 1

    def decisions_in(self, units: float) -> int:
        """At least one."""
        return max(1, round(units * self.ticks / self.decision_ticks))

    def amount(self, units: float) -> str:
        """Such as `5 s` or `1 round`."""
        return f"{units:g} {self.unit if units == 1 else self.plural}"


@dataclass(frozen=True)
class Metric:
    """A number that each episode has: its score, or a further measure."""

    label: str = "Total reward"
    minimise: bool = False
    decimals: int = 2
    unit: str = ""
    column: str = "score"
    """Its name among the domain's results. A score need not have one."""
    finished: str | None = None
    """For a task that can be left unfinished at the limit, the result that says it was not."""
    bounds: Bounds = (None, None)
    """A report keeps its axes and intervals within these."""

    def show(self, score: float) -> str:
        return f"{typeset(score, f'z.{self.decimals}f')} {self.unit}".strip()


def find_measure(name: str, score: Metric, measures: Sequence[Metric]) -> Metric:
    """By its column. The score also goes by `score`."""
    known = {"score": score, score.column: score, **{each.column: each for each in measures}}
    return known[match_name(name, known, "measure")]
