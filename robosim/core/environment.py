"""A domain's rules. An environment knows no selector, checker or model."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from numbers import Real
from typing import Any, ClassVar

import numpy as np

from robosim.aat.inputs import Input
from robosim.aat.run import Decision
from robosim.aat.sharing import Shared
from robosim.core.catalog import Catalog
from robosim.core.measures import Clock, Span
from robosim.core.scenario import BaseScenario

Credit = tuple[Mapping[str, float], Mapping[str, float]]

SPEECH, PARTNER_MOVE, OUTCOME = "speech", "person", "outcome"
"""The kinds of event that displays know: quoted, marked on the plot, and printed by `run`."""
SELF = "self"
"""As the name of a partner: the selector that the agent itself uses."""
_NONE_SET_ASIDE: tuple[frozenset[str], frozenset[str]] = frozenset(), frozenset()


@dataclass(frozen=True, slots=True)
class Event(Shared):
    tick: int
    kind: str
    text: str


@dataclass(frozen=True, slots=True)
class Obstacle(Shared):
    """Why a generator has nothing to do, or is stalled."""

    words: str
    """A clause that can follow "because", such as "the free blocks' targets are covered"."""
    things: tuple[str, ...] = ()
    """The names of those in the frame that it concerns, which the view lights up."""


class Environment[ScenarioT: BaseScenario](ABC):
    """Write `view` and `step`, and set `limit`. All else has a default.

    Draw luck from `robosim.stream(scenario.seed, purpose)`. `copy.deepcopy` must fork it.
    """

    clock = Clock()
    limit = 100
    """The tick at which an episode is cut off."""
    seat = 0
    """Where the agent sits."""
    predicts: Span | None = Span.HORIZON
    """What the window checks past predictions against, if anything can be."""
    view_parts: ClassVar[Mapping[str, Sequence[str]]] = {}
    """For Why, where selectors read a view that is a dataclass or named tuple: clauses such as
    "the blocks have moved", each with the fields whose change it describes."""

    def __init__(
        self, scenario: ScenarioT, catalog: Catalog, partners: Mapping[int, str] | None = None
    ) -> None:
        """`partners` names the selector in each other seat."""
        self.scenario, self.catalog, self.partners = scenario, catalog, partners or {}
        self.tick = 0
        self.events: list[Event] = []
        self.following: list[str | None] = [None] * (len(self.partners) + 1)
        """Each seat's generator. None is an operator who has chosen nothing."""
        self._rewards = [0.0] * len(self.following)

    # The rules

    @abstractmethod
    def view(self, seat: int) -> Any:
        """All that the seat knows, and all that its checkers and selector get.

        Later steps must not change it, and looking must change nothing.
        """

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        """Play one tick with each seat following its generator. Gives each seat's reward."""
        raise NotImplementedError

    @property
    def completed(self) -> bool:
        """Whether the task has come to its own end."""
        return False

    def follow(self, seat: int, generator: str | None) -> None:
        self.following[seat] = generator

    def advance(self, until: int) -> None:
        """Where the caller pauses must not change the result."""
        while self.tick < until and not self.completed:
            for seat, reward in enumerate(self.step(self.following)):
                self._rewards[seat] += reward
            self.tick += 1

    def reward(self, seat: int) -> float:
        """So far."""
        return self._rewards[seat]

    @property
    def score(self) -> float:
        return self.reward(self.seat)

    # What else an agent may be told

    @staticmethod
    def features(view: Any) -> Mapping[str, float]:
        """The view as at most 300 named numbers, the same names at every tick."""
        named = view if isinstance(view, Mapping) else getattr(view, "_asdict", dict)()
        return {name: float(value) for name, value in named.items() if isinstance(value, Real)}

    def bounds(self, seat: int) -> tuple[float, float]:
        """A poor and a good reward for one unit of time."""
        return 0.0, 1.0

    def baselines(self, seat: int) -> tuple[float, ...] | None:
        """Each generator's U, above the poor reward, if it need not be measured in training."""
        return None

    def potential(self, seat: int) -> float:
        """Progress that has yet to pay, in the reward's unit. Generators earn its rise too."""
        return 0.0

    def credit(self, seat: int) -> Credit | None:
        """Reward and time by generator, if they are not simply due to the one followed."""
        return None

    def guards(self, seat: int) -> tuple[frozenset[str], frozenset[str]]:
        """The generators that have nothing to do, and those that are stalled."""
        return _NONE_SET_ASIDE

    def briefing(self, seat: int) -> Any:
        """Hidden facts, which only privileged selectors get."""
        return None

    def hidden(self, seat: int) -> Mapping[str, float]:
        """Hidden facts as named numbers, which only the critic gets, and only in training."""
        return {}

    def regret(self, generator: str) -> float | None:
        """What the agent would lose by its next move, if a solver knows. Training prefers this to
        the reward, as it has no luck in it."""
        return None

    # For people

    def frame(self) -> Any:
        """What the window draws and a recording keeps: plain data, as JSON can hold."""
        return dict(self.features(self.view(self.seat)))

    def obstacles(self, seat: int) -> Mapping[str, Obstacle]:
        """By generator, for those that `guards` names. Only a run that is recorded asks."""
        return {}

    def realised(self, seat: int) -> float:
        """A running total of what Û predicts, for `Span.DECISION` and `Span.REST`."""
        return self.reward(seat)

    def status(self) -> dict[str, str | float]:
        """The present values of the shortcuts that can change during an episode."""
        return {}

    def results(self) -> dict[str, Any]:
        """Plain values for `run --json` and a batch's rows, beside the score."""
        return {}

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        """More for `run --json`."""
        return {}

    def conclusion(self) -> list[str]:
        """The last lines of `run`, if the score alone says too little."""
        return []

    def user_moves(self) -> Sequence[str]:
        """The moves that a user who has taken a seat must choose among before the next tick."""
        return ()

    def user_move(self, move: str) -> None:
        """Make one of them in the next tick, in place of the seat's own."""
        raise NotImplementedError

    def usual_move(self, generator: str, rng: np.random.Generator) -> str:
        """The one that `generator` would make, for a scripted participant. By default, any."""
        return str(rng.choice(self.user_moves()))

    def unfinished_inputs(self) -> Sequence[Input]:
        """The inputs that end what a user is in the middle of, such as carrying a block."""
        return ()
