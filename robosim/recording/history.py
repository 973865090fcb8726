"""All that can be shown of a run. It needs no model, plug-in or simulation to play."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Protocol

from robosim.aat.choice import Choice, Forecast
from robosim.aat.inputs import HandBack, Steer
from robosim.aat.repertoire import Repertoire
from robosim.aat.run import Decision
from robosim.core.environment import Event, Obstacle
from robosim.core.measures import Clock, Metric, Span
from robosim.recording.cause import Cause
from robosim.recording.film import Film

CHANGE = "change"


@dataclass(frozen=True, slots=True)
class Sent:
    tick: int
    input: Any


@dataclass(frozen=True, slots=True)
class Reading:
    """The checkers and predictions, once a unit of time."""

    tick: int
    veracity: tuple[float, ...]
    forecast: Forecast | None
    status: Mapping[str, str | float]
    """The shortcuts that can change in mid-run, such as the bystander."""


class Totals(NamedTuple):
    """Results so far, against which predictions are checked."""

    credited: float
    """What generators have earned while they were followed."""
    realised: float
    """See `Environment.realised`."""


@dataclass(frozen=True, slots=True)
class Turn:
    """A decision, without the agent's view."""

    tick: int
    veracity: tuple[float, ...]
    generator: str | None
    choice: Choice | None
    by_operator: bool
    obstacles: Mapping[str, Obstacle] = field(default_factory=dict)
    """Why, in the domain's words, generators had nothing to do or were stalled."""
    cause: Cause | None = None
    """Of a switch from one of the selector's own choices to another."""
    totals: Totals | None = None

    @classmethod
    def of(cls, decision: Decision) -> Turn:
        tick, veracity = decision.tick, decision.situation.veracity
        return cls(tick, veracity, decision.generator, decision.choice, decision.by_operator)


class Stretch(NamedTuple):
    start: int
    end: int
    generator: str | None


@dataclass
class Story:
    """The log of a run: a recording without its frames."""

    domain: str
    scenario: Any
    selector: str | None
    privileged: bool
    repertoire: Repertoire
    clock: Clock
    metric: Metric
    end: int = 0
    """The last tick so far."""
    over: bool = False
    completed: bool = False
    score: float = 0.0
    """Known once it is over."""
    versions: Mapping[str, str] = field(default_factory=dict)
    """Of the libraries that made it, where it was opened from a file that names them."""
    readings: list[Reading] = field(default_factory=list)
    turns: list[Turn] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    inputs: list[Sent] = field(default_factory=list)
    totals: Totals | None = None
    """Known once it is over."""
    predicts: Span | None = Span.HORIZON
    changes: list[Event] = field(default_factory=list)
    """Of the shortcuts in mid-run, such as a new bystander. They follow from the readings."""

    @property
    def operated(self) -> bool:
        """Whether an operator has made every choice, so that a selector has at most advised."""
        played = bool(self.turns) and all(turn.by_operator for turn in self.turns)
        return self.selector is None or played

    def add_reading(self, reading: Reading) -> None:
        before = self.readings[-1].status if self.readings else reading.status
        self.readings.append(reading)
        if reading.status != before:
            clauses = (
                f"{name} is now {value:g}" if isinstance(value, float) else f"{name} is now {value}"
                for name, value in reading.status.items()
                if value != before.get(name)
            )
            self.changes.append(Event(reading.tick, CHANGE, f"The {' and the '.join(clauses)}"))

    def label(self, generator: str | None) -> str:
        return "Nothing" if generator is None else self.repertoire.generator(generator).label

    def reading_at(self, tick: int) -> Reading:
        return self.readings[max(0, count_until(self.readings, tick) - 1)]

    def turn_at(self, tick: int) -> Turn | None:
        count = count_until(self.turns, tick)
        return self.turns[count - 1] if count else None

    def choice_at(self, tick: int) -> Choice | None:
        """The selector's latest answer."""
        return turn.choice if (turn := self.advised_at(tick)) else None

    def advised_at(self, tick: int) -> Turn | None:
        """The latest turn at which the selector answered."""
        earlier = reversed(range(count_until(self.turns, tick)))
        return next((self.turns[at] for at in earlier if self.turns[at].choice), None)

    def set_aside_at(self, ticks: Sequence[int]) -> list[list[bool]]:
        """A row for each tick, with a flag for each generator."""
        choices = (self.choice_at(tick) for tick in ticks)
        names = self.repertoire.names
        return [[bool(each and name in each.set_aside) for name in names] for each in choices]

    def steering_at(self, tick: int) -> Steer | None:
        for index in reversed(range(count_until(self.inputs, tick))):
            if isinstance(sent := self.inputs[index].input, Steer | HandBack):
                return sent if isinstance(sent, Steer) else None
        return None

    def manual_at(self, tick: int) -> bool:
        return self.selector is None or self.steering_at(tick) is not None

    def switches(self) -> list[int]:
        """The positions of the turns that changed the generator."""
        turns = self.turns
        return [
            index
            for index, turn in enumerate(turns)
            if index == 0 or turn.generator != turns[index - 1].generator
        ]

    def stretches(self, until: int) -> list[Stretch]:
        turns = [turn for index in self.switches() if (turn := self.turns[index]).tick < until]
        ends = [*(turn.tick for turn in turns[1:]), until]
        return [Stretch(t.tick, end, t.generator) for t, end in zip(turns, ends, strict=False)]


@dataclass(frozen=True, eq=False)
class Recording:
    story: Story
    film: Film


class Timed(Protocol):
    @property
    def tick(self) -> int: ...


def count_until(entries: Sequence[Timed], tick: int) -> int:
    """How many of `entries`, which are in order of time, come at or before `tick`."""
    return bisect_right(entries, tick, key=lambda entry: entry.tick)


def up_to[TimedT: Timed](entries: Sequence[TimedT], tick: int) -> Sequence[TimedT]:
    return entries[: count_until(entries, tick)]
