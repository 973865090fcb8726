"""Selectors made for games: the baselines and the Test group."""

from collections.abc import Callable, Hashable, Iterator
from functools import cache
from itertools import product
from typing import Annotated

import numpy as np
from pydantic import Field

from robosim.aat.episode import Situation
from robosim.aat.selectors.bandits import Eee, Spp
from robosim.aat.selectors.kinds import Setup
from robosim.domains.games.game import Payoffs, Stage
from robosim.domains.games.player import Player, Seat, long_run
from robosim.domains.games.solving import Policy
from robosim.files.names import match_name

TREMBLE = 0.05
"""The chance that BBL allows for a move that its partner's generator would not make."""


def best_of(seat: Seat, worth: Callable[[str], float]) -> list[str]:
    """The generators that are worth the most."""
    values = {name: worth(name) for name in seat.names}
    top = max(values.values())
    return [name for name, value in values.items() if value >= top - seat.game.slack]


@cache
def _payoff_table(seat: Seat) -> np.ndarray:
    return np.array([[long_run(seat, own, other) for other in seat.names] for own in seat.names])


class BeliefLearner:
    """BBL: a Bayesian belief over the partner's generator, and the best response to it.

    It responds on long-run payoffs, and so foresees punishment. With `one_round` it looks only at
    the next round, as in the authors' program.
    """

    def __init__(self, setup: Setup, *, one_round: bool = False) -> None:
        self._seat: Seat = setup.view.seat
        self._rng = setup.rng
        self._one_round = one_round
        self._own, self._suspect = Player(self._seat), Player(self._seat.opposite)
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
            self._own.note(played)
            self._suspect.note(played)
            self._belief /= self._belief.sum()
        payoffs = self._next_round(situation) if self._one_round else _payoff_table(self._seat)
        expected = (payoffs @ self._belief).tolist()
        best = best_of(self._seat, dict(zip(self._seat.names, expected, strict=True)).__getitem__)
        return keep_or_draw(situation.active, best, self._rng)

    def _next_round(self, situation: Situation) -> np.ndarray:
        seat = self._seat

        def policies(player: Player) -> Iterator[Policy]:
            for player.generator in seat.names:
                yield player.policy(situation.view.played)

        pairs = product(policies(self._own), policies(self._suspect))
        shares = [_expected(seat, own, other, seat.game.start) for own, other in pairs]
        return np.reshape(shares, (len(seat.names), -1))


@cache
def _expected(seat: Seat, own: Policy, other: Policy, stage: Stage | Payoffs) -> float:
    """The seat's share in one round."""
    if not isinstance(stage, Stage):
        return seat.game.normalise(seat.index, stage[seat.index])
    first, second = (other, own) if seat.index else (own, other)
    cells = product(enumerate(first.mixes[stage][0]), enumerate(second.mixes[stage][1]))
    return sum(
        p * q * _expected(seat, own, other, stage.after[row][column])
        for (row, p), (column, q) in cells
        if p * q
    )


def keep_or_draw(active: str | None, best: list[str], rng: np.random.Generator) -> str:
    return active if active in best else best[int(rng.random() * len(best))]


def eee(setup: Setup) -> Eee:
    return Eee(setup, explore=setup.rng.uniform(0.05, 0.10), shortest=3, longest=6)


def spp(setup: Setup) -> Spp:
    return Spp(setup, setup.view.seat.purported("coop"), repeats=_joint_action)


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
    """It goes by its total, or with `last_round` by its last payoff, as the authors' does."""

    def __init__(self, setup: Setup, *, last_round: bool = False) -> None:
        self._last_round = last_round
        self._seat, self._total = setup.view.seat.index, 0.0

    def choose(self, situation: Situation) -> str:
        if situation.view.last is not None:
            payoff = situation.view.last.payoffs[self._seat]
            self._total = payoff if self._last_round else self._total + payoff
        return "bully" if self._total > 0 else "coop"


class CoopGreedy:
    def __init__(self, setup: Setup) -> None:
        self._rng = setup.rng

    def choose(self, situation: Situation) -> str:
        return "bully" if self._rng.random() < 0.25 else "coop"


class RoundNumber:
    def __init__(self, setup: Setup) -> None:
        self._rounds = setup.view.rounds

    def choose(self, situation: Situation) -> str:
        return "coop" if situation.time < self._rounds / 2 else "bully"
