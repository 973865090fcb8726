"""A seat at a game, playing whichever generator it is handed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from statistics import fmean

import numpy as np

from robosim.aat.seeds import stream
from robosim.aat.sharing import Shared
from robosim.domains.games.game import Game, Stage
from robosim.domains.games.generators import (
    ATTACK,
    Round,
    Strategy,
    deviators,
    generator_names,
    strategies,
)
from robosim.domains.games.solving import Mix, Policy

SIMULATED_ROUNDS = 200


@dataclass(frozen=True)
class Seat(Shared):
    """All that a player knows before the first round."""

    game: Game
    implementation: int
    index: int

    @cached_property
    def opposite(self) -> Seat:
        return Seat(self.game, self.implementation, 1 - self.index)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return generator_names(self.implementation)

    @cached_property
    def strategies(self) -> dict[str, Strategy]:
        return strategies(self.game, self.implementation, self.index)

    def share(self, played: Round) -> float:
        """The seat's payoff, between its lowest (0) and its highest (1)."""
        return self.game.shares[played.payoffs][self.index]

    def purported(self, generator: str) -> float:
        return self.game.normalise(self.index, self.strategies[generator].value(self.index))


class Grudge:
    """Who is to be attacked for leaving a bargain.

    It follows from the moves alone, so both players agree, and one that is to blame takes its
    punishment without answering it. Otherwise two punishers would feud for ever.
    """

    def __init__(self, seat: Seat, bargain: Strategy) -> None:
        self._game, self._bargain = seat.game, bargain
        self._counts_gains = seat.implementation == 1
        self._guilty: int | None = None
        self._owed = 0.0
        self._judged = 0

    def guilty(self, rounds: Sequence[Round]) -> int | None:
        """After these rounds, which go on from those of the last call."""
        while self._judged < len(rounds):
            self._judge(rounds[self._judged])
            self._judged += 1
        return self._guilty

    def _judge(self, played: Round) -> None:
        plan = self._bargain.plan(played.number)
        culprits: Sequence[int] = deviators(plan, played.moves)
        if self._guilty is None:
            if self._counts_gains:
                culprits = [s for s in culprits if self._gain(played, plan, s) > self._game.slack]
            if len(culprits) == 1:
                self._guilty, self._owed = culprits[0], self._gain(played, plan, culprits[0])
        elif self._counts_gains:
            self._owed += self._gain(played, plan, self._guilty)
            if self._owed < -self._game.slack:
                self._guilty = None
        elif self._guilty not in culprits:
            self._guilty = None

    def _gain(self, played: Round, plan: Policy, seat: int) -> float:
        share = self._game.normalise
        return share(seat, played.payoffs[seat]) - share(seat, plan.value[seat])


class Player:
    def __init__(self, seat: Seat, generator: str = "maxmin") -> None:
        self.seat, self.generator = seat, generator
        self._rounds: list[Round] = []
        self._grudges = {
            name: Grudge(seat, each) for name, each in seat.strategies.items() if each.punishes
        }

    @property
    def punishing(self) -> bool:
        grudge = self._grudges.get(self.generator)
        return grudge is not None and grudge.guilty(self._rounds) == 1 - self.seat.index

    def policy(self, number: int) -> Policy:
        return self.seat.strategies[ATTACK if self.punishing else self.generator].plan(number)

    def note(self, played: Round) -> None:
        self._rounds.append(played)


def play_round(players: Sequence[Player], number: int, rng: np.random.Generator) -> Round:
    """`players` are in the order of their seats."""
    moves = []
    stage: Stage | tuple[float, float] = players[0].seat.game.start
    while isinstance(stage, Stage):
        joint = draw_moves(players, number, stage, rng)
        moves.append((stage, joint))
        stage = stage.after[joint[0]][joint[1]]
    played = Round(number, tuple(moves), stage)
    for player in players:
        player.note(played)
    return played


def draw_moves(
    players: Sequence[Player], number: int, stage: Stage, rng: np.random.Generator
) -> tuple[int, int]:
    first, second = players[0].policy(number), players[1].policy(number)
    return _draw(first.mixes[stage][0], rng), _draw(second.mixes[stage][1], rng)


def _draw(mix: Mix, rng: np.random.Generator) -> int:
    if 1 in mix:
        return mix.index(1)
    left = rng.random()
    for action, chance in enumerate(mix):
        left -= chance
        if left < 0:
            return action
    return mix.index(max(mix))


@cache
def simulate(seat: Seat, own: str, partner: str) -> tuple[float, ...]:
    """The seat's share in each round of an imagined match."""
    players = [Player(seat, own), Player(seat.opposite, partner)][:: -1 if seat.index else 1]
    rng = stream(0, "imagined match")
    return tuple(seat.share(play_round(players, each, rng)) for each in range(SIMULATED_ROUNDS))


@cache
def long_run(seat: Seat, own: str, partner: str) -> float:
    """M of appendix A.1.3."""
    return fmean(simulate(seat, own, partner))
