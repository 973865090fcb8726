"""An environment with an agent in each seat, as the one loop drives it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.run import Run
from robosim.core.agent import Agent
from robosim.core.environment import Environment, Event
from robosim.files.names import match_name


class DomainEpisode:
    """`partners` are the agents of the other seats. They decide when the main agent does."""

    def __init__(
        self,
        environment: Environment[Any],
        partners: Iterable[Agent] = (),
        repertoire: Repertoire | None = None,
    ) -> None:
        self.environment: Any = environment
        self.scenario, self.clock = environment.scenario, environment.clock
        self.ticks_per_decision = environment.clock.decision_ticks
        self.repertoire = repertoire or environment.catalog.repertoire
        self.agent = Agent(environment, environment.seat, self.repertoire)
        self.agents = (self.agent, *partners)

    @property
    def tick(self) -> int:
        return self.environment.tick  # type: ignore[no-any-return]

    @property
    def time(self) -> float:
        return self.clock.time(self.tick)

    @property
    def completed(self) -> bool:
        """Whether it came to its own end, and was not cut off at the limit."""
        return bool(self.environment.completed)

    @property
    def over(self) -> bool:
        environment = self.environment
        return bool(environment.tick >= environment.limit or environment.completed)

    @property
    def reward(self) -> float:
        """The main agent's, so far."""
        return float(self.environment.reward(self.agent.seat))

    @property
    def score(self) -> float:
        return float(self.environment.score)

    @property
    def events(self) -> list[Event]:
        return self.environment.events  # type: ignore[no-any-return]

    def frame(self) -> Any:
        return self.environment.frame()

    def features(self) -> Mapping[str, float]:
        """What the main agent can see, as named numbers."""
        return self.environment.features(self.agent.view())  # type: ignore[no-any-return]

    def situation(self) -> Situation:
        return self.agent.situation()

    def follow(self, generator: str | None) -> None:
        self.agent.follow(generator)

    def advance(self, until: int) -> None:
        environment, period = self.environment, self.ticks_per_decision
        until = min(until, environment.limit)
        while (tick := environment.tick) < until and not environment.completed:
            if tick % period == 0:
                for agent in self.agents[1:]:
                    agent.decide()
            environment.advance(min(until, tick - tick % period + period))
            period_ended = environment.tick % period == 0
            for agent in self.agents:
                agent.forget_view()
                if period_ended:
                    agent.end_period()

    def intervene(self) -> Any:
        """The environment, for an input that changes it."""
        for agent in self.agents:
            agent.forget_view()
        return self.environment


DomainRun = Run[DomainEpisode]


@dataclass(frozen=True)
class UserMove:
    """A move by a user who has taken a seat."""

    move: str
    kind: Literal["move"] = "move"

    def apply(self, episode: DomainEpisode) -> None:
        environment = episode.intervene()
        moves = environment.user_moves()
        known = self.move if self.move in moves else match_name(self.move, moves, "move")
        environment.user_move(known)
