"""One repeated game. A tick is a round."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from robosim.aat.choice import Choice, Selector
from robosim.aat.episode import Situation
from robosim.aat.repertoire import CheckerInfo, GeneratorInfo, Repertoire
from robosim.aat.seeds import stream
from robosim.aat.sharing import Shared
from robosim.domains.games.checkers import CHECKERS
from robosim.domains.games.game import Game
from robosim.domains.games.generators import GENERATORS, Round, generator_names
from robosim.domains.games.player import Player, Seat, play_round

PAPER_ROUNDS = {1: 20, 2: 50}
LEAST_PURPORTED = 0.01
"""η is a ratio to U, so a generator that purports the lowest payoff is given this."""
CONTEXT = (CheckerInfo("time", "The game is near its end"), CheckerInfo("seat", "Sits second"))


@cache
def repertoire_of(game: Game, implementation: int) -> Repertoire:
    checkers = (*(CheckerInfo(*each) for each in CHECKERS[implementation].ASSUMPTIONS), *CONTEXT)
    names = tuple(checker.name for checker in checkers)
    return Repertoire(
        tuple(GeneratorInfo(g, *GENERATORS[g], names) for g in generator_names(implementation)),
        checkers,
        rules=f"games 1 {game.fingerprint}",
        measure="Û: payoff a round",
    )


@dataclass(frozen=True)
class Match(Shared):
    seat: Seat
    """The agent's."""
    rounds: int
    seed: int

    @property
    def repertoire(self) -> Repertoire:
        return repertoire_of(self.seat.game, self.seat.implementation)


class View(NamedTuple):
    last: Round | None
    partner_generator: str | None
    """Told only to the reactive partners of training."""


class Side:
    """A player, and what it has made of the rounds so far."""

    def __init__(self, seat: Seat, rounds: int) -> None:
        self.player = Player(seat)
        self.active: str | None = None
        self._rounds = rounds
        self._checkers = CHECKERS[seat.implementation](seat)
        self._baselines = tuple(max(LEAST_PURPORTED, seat.purported(name)) for name in seat.names)
        self._earned = dict.fromkeys(seat.names, 0.0)
        self._used = dict.fromkeys(seat.names, 0.0)

    def follow(self, generator: str | None) -> None:
        """A round cannot be sat out, so with no generator the player plays safe."""
        self.active = generator
        self.player.generator = generator or "maxmin"

    def situation(self, tick: int, view: View) -> Situation:
        veracity = (*self._checkers.values.values(), tick / self._rounds, self.player.seat.index)
        earned, used = dict(self._earned), dict(self._used)
        return Situation(
            tick, veracity, self.active, earned, used, baselines=self._baselines, view=view
        )

    def note(self, played: Round, punished: bool) -> None:
        seat, generator = self.player.seat, self.player.generator
        self._checkers.note(played, generator, punished)
        if generator in self._earned:
            self._earned[generator] += seat.share(played)
            self._used[generator] += 1


class GameEpisode:
    ticks_per_decision = 1

    def __init__(self, match: Match, partner: Selector, reveal: bool = False) -> None:
        """With `reveal` the partner is told which generator the agent played last."""
        self.match, self.repertoire = match, match.repertoire
        self.history: list[Round] = []
        self.partner_generators: list[str] = []
        self._partner, self._reveal = partner, reveal
        self._own, self._other = (Side(s, match.rounds) for s in (match.seat, match.seat.opposite))
        self._luck = stream(match.seed, "moves")
        self._view = self._partners_view = View(None, None)

    @property
    def tick(self) -> int:
        return len(self.history)

    @property
    def over(self) -> bool:
        return len(self.history) >= self.match.rounds

    def mean_payoff(self, seat: Seat) -> float:
        return sum(played.payoffs[seat.index] for played in self.history) / len(self.history)

    def situation(self) -> Situation:
        return self._own.situation(self.tick, self._view)

    def follow(self, generator: str | None) -> None:
        self._own.follow(generator)

    def advance(self, until: int) -> None:
        own, other = self._own, self._other
        sides = (other, own) if self.match.seat.index else (own, other)
        for number in range(self.tick, min(until, self.match.rounds)):
            answer = self._partner.choose(other.situation(number, self._partners_view))
            other.follow(answer.generator if isinstance(answer, Choice) else answer)
            punishing = [side.player.punishing for side in sides]
            played = play_round([side.player for side in sides], number, self._luck)
            for side, punished in zip(sides, punishing, strict=True):
                side.note(played, punished)
            self.history.append(played)
            self.partner_generators.append(other.player.generator)
            self._view = View(played, None)
            self._partners_view = View(played, own.active if self._reveal else None)
