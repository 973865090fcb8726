"""Whoever sits in a seat: a selector, its checkers and its ledger."""

from typing import Any

from robosim.aat.choice import Choice, Selector
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.selectors.fixed import Always
from robosim.core.environment import Environment
from robosim.core.veracity import Checking, LazySituation
from robosim.files.names import match_name


class Agent:
    """The main seat's agent has no selector: its decisions come from the `Run`."""

    def __init__(
        self,
        environment: Environment[Any],
        seat: int,
        repertoire: Repertoire,
        selector: Selector | None = None,
    ) -> None:
        self.seat, self.repertoire, self.selector = seat, repertoire, selector
        self._environment = environment
        self._checking = Checking(environment.catalog.checkers)
        self._earned = dict.fromkeys(repertoire.names, 0.0)
        self._used = dict.fromkeys(repertoire.names, 0.0)
        self._booked = environment.tick, self._worth()
        self._view: Any = None
        self._situation: Situation | None = None

    def situation(self) -> Situation:
        if self._situation is None:
            environment, seat, view = self._environment, self.seat, self.view()
            self._situation = LazySituation(
                environment.clock.time(environment.tick),
                self._checking.now(view),  # type: ignore[arg-type]
                environment.following[seat],
                *(environment.credit(seat) or self._ledger()),
                *environment.guards(seat),
                environment.baselines(seat),
                view,
                environment.bounds(seat),
            )
        return self._situation

    def view(self) -> Any:
        if self._view is None:
            self._view = self._environment.view(self.seat)
        return self._view

    def forget_view(self) -> None:
        """Call it whenever the environment has changed."""
        self._view = self._situation = None

    def follow(self, generator: str | None) -> None:
        environment = self._environment
        if generator != environment.following[self.seat]:
            self._earned, self._used = self._ledger()
            self._booked = environment.tick, self._worth()
        environment.follow(self.seat, generator)
        self.forget_view()

    def decide(self) -> None:
        if isinstance(self.selector, Always):  # It reads nothing, so nothing is worked out for it.
            self._environment.follow(self.seat, self.selector.generator)
        elif self.selector is not None:
            answer, names = self.selector.choose(self.situation()), self.repertoire.names
            name = answer.generator if isinstance(answer, Choice) else answer
            self.follow(name if name in names else match_name(name, names, "generator"))

    def end_period(self) -> None:
        """Let the running estimates take in what has happened since the last decision."""
        if self._checking.has_estimates:
            self._checking.end_period(self.view())

    def _worth(self) -> float:
        return self._environment.reward(self.seat) + self._environment.potential(self.seat)

    def _ledger(self) -> tuple[dict[str, float], dict[str, float]]:
        """Reward and time by generator, up to now."""
        environment, earned, used = self._environment, dict(self._earned), dict(self._used)
        if (active := environment.following[self.seat]) is not None:
            tick, worth = self._booked
            earned[active] += self._worth() - worth
            used[active] += (environment.tick - tick) / environment.clock.ticks
        return earned, used
