"""Selectors made for games: the baselines, the Test group and the reactive partners."""

from collections.abc import Callable, Hashable, Iterable
from functools import cache
from typing import Annotated

import numpy as np
from pydantic import Field

from robosim.aat.episode import Situation
from robosim.aat.selectors.bandits import Eee, Spp
from robosim.aat.selectors.kinds import Setup
from robosim.domains.games.player import Player, Seat, long_run
from robosim.domains.games.solving import SLACK
from robosim.files.names import match_name

TREMBLE = 0.05
"""The chance that BBL allows for a move that its partner's generator would not make."""
REACTION_CHANCE = 0.4


def _best(names: Iterable[str], worth: Callable[[str], float]) -> list[str]:
    values = {name: worth(name) for name in names}
    top = max(values.values())
    return [name for name, value in values.items() if value >= top - SLACK]


@cache
def _payoff_table(seat: Seat) -> np.ndarray:
    return np.array([[long_run(seat, own, other) for other in seat.names] for own in seat.names])


class BeliefLearner:
    """BBL: a Bayesian belief over the partner's generator, and the best response to it."""

    def __init__(self, setup: Setup) -> None:
        self._seat: Seat = setup.briefing.seat
        self._rng = setup.rng
        self._suspect = Player(self._seat.opposite)
        self._belief = np.ones(len(self._seat.names))

    def choose(self, situation: Situation) -> str:
        played, other = situation.view.last, 1 - self._seat.index
        if played is not None:
            for index, name in enumerate(self._seat.names):
                self._suspect.generator = name
                mixes, likelihood = self._suspect.policy(played.number).mixes, 1.0
                for stage, joint in played.moves:
                    mix = mixes[stage][other]
                    likelihood *= (1 - TREMBLE) * mix[joint[other]] + TREMBLE / len(mix)
                self._belief[index] *= likelihood
            self._suspect.note(played)
            self._belief /= self._belief.sum()
        expected = (_payoff_table(self._seat) @ self._belief).tolist()
        best = _best(
            self._seat.names, dict(zip(self._seat.names, expected, strict=True)).__getitem__
        )
        return _keep_or_draw(situation.active, best, self._rng)


def _keep_or_draw(active: str | None, best: list[str], rng: np.random.Generator) -> str:
    return active if active in best else best[int(rng.random() * len(best))]


def eee(setup: Setup) -> Eee:
    return Eee(setup, explore=setup.rng.uniform(0.05, 0.10), shortest=3, longest=6)


def spp(setup: Setup) -> Spp:
    return Spp(setup, setup.briefing.seat.purported("coop"), repeats=_joint_action)


def _joint_action(situation: Situation) -> Hashable:
    return situation.view.last.moves  # type: ignore[no-any-return]


class Switch:
    def __init__(
        self,
        setup: Setup,
        *,
        first: str = "cfr",
        then: str = "coop-punish",
        at: Annotated[int, Field(ge=1)] = 11,
    ) -> None:
        names = setup.repertoire.names
        self._first, self._then = (match_name(each, names, "generator") for each in (first, then))
        self._at = at

    def choose(self, situation: Situation) -> str:
        return self._then if situation.time + 1 >= self._at else self._first


class GreedyNegative:
    def __init__(self, setup: Setup) -> None:
        self._seat, self._total = setup.briefing.seat.index, 0.0

    def choose(self, situation: Situation) -> str:
        if situation.view.last is not None:
            self._total += situation.view.last.payoffs[self._seat]
        return "bully" if self._total > 0 else "coop"


class CoopGreedy:
    def __init__(self, setup: Setup) -> None:
        self._rng = setup.rng

    def choose(self, situation: Situation) -> str:
        return "bully" if self._rng.random() < 0.25 else "coop"


class RoundNumber:
    def __init__(self, setup: Setup) -> None:
        self._rounds = setup.briefing.rounds

    def choose(self, situation: Situation) -> str:
        return "coop" if situation.time < self._rounds / 2 else "bully"


class Reactive:
    """Appendix A.1.3. It is told the agent's generator, so it serves in training only."""

    RULES = ("stationary", "cournot", "fair", "stackelberg")

    def __init__(self, seat: Seat, rule: str, first: str, rng: np.random.Generator) -> None:
        self._seat, self._rule, self._first, self._rng = seat, rule, first, rng

    def choose(self, situation: Situation) -> str:
        if situation.active is None or self._rng.random() >= REACTION_CHANCE:
            return situation.active or self._first
        best = _reactions(self._seat, self._rule, situation.view.partner_generator)
        return _keep_or_draw(situation.active, best, self._rng)


@cache
def _reactions(seat: Seat, rule: str, agents: str) -> list[str]:
    def worth(own: str) -> float:
        """What `own` pays against the generator that the agent is expected to answer it with."""
        replies = _best(seat.names, lambda reply: long_run(seat.opposite, reply, own))
        match rule:
            case "stationary":
                replies = [agents]
            case "cournot":
                replies = [agents] if agents in replies else replies[:1]
            case "fair":
                content = long_run(seat.opposite, agents, own) >= seat.opposite.purported("cfr")
                replies = [agents if content else "cfr"]
        return max(long_run(seat, own, reply) for reply in replies)

    return _best(seat.names, worth)
