"""One repeated game. A tick is a stage: a round of a matrix game, or one pick of a block."""

from collections.abc import Sequence
from copy import copy
from functools import cache, lru_cache
from typing import Any

import numpy as np

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import OUTCOME, Environment, Event
from robosim.core.measures import Clock
from robosim.core.summary import decision_rows
from robosim.domains.games.game import SEATS, Game, Payoffs, Stage
from robosim.domains.games.generators import Moves, Round
from robosim.domains.games.knowledge import Knowledge, features
from robosim.domains.games.player import Player, Seat, draw_moves
from robosim.domains.games.scenario import PAPER_ROUNDS, GameScenario

LEAST_PURPORTED = 0.01
"""η is a ratio to U, so a generator that purports the lowest payoff is given this share."""
ROUNDS_IN_A_FRAME = 20


class GameEnvironment(Environment[GameScenario]):
    clock = Clock("round", seconds=1.2)
    features = staticmethod(features)

    def __init__(self, scenario: GameScenario, catalog: Catalog) -> None:
        lot = scenario.seat or 1 + int(stream(scenario.seed, "seats").integers(2))
        self.seat, self.other = lot - 1, 2 - lot
        super().__init__(scenario, catalog, {self.other: scenario.partner})
        self.game = game = scenario.game
        rounds = scenario.rounds or PAPER_ROUNDS[scenario.implementation]
        self.limit = rounds * game.turns
        if game.turns > 1:
            self.clock = Clock("round", game.turns, game.turns, seconds=0.7 * game.turns)
        self.history: list[Round] = []
        self.played_by: list[tuple[str, str]] = []
        """Each round's generators, by seat."""
        seats, self._baselines = _seats(game, scenario.implementation)
        self._players = [Player(each) for each in seats]
        self._views = [Knowledge(each, rounds) for each in seats]
        self._luck = stream(scenario.seed, "moves")
        self._stage = game.start
        self._moves: list[tuple[Stage, tuple[int, int]]] = []
        self._counts = [[0] * len(scenario.columns) for _ in scenario.rows]
        self._user_action: int | None = None
        self._user_played = False

    @property
    def completed(self) -> bool:
        return self.tick >= self.limit

    @property
    def score(self) -> float:
        return self._mean_payoff(self.seat)

    def view(self, seat: int) -> Knowledge:
        return self._views[seat]

    def bounds(self, seat: int) -> tuple[float, float]:
        return self.game.bounds[seat]

    def baselines(self, seat: int) -> tuple[float, ...]:
        return self._baselines[seat]

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        players, stage, number = self._players, self._stage, len(self.history)
        for player, generator in zip(players, generators, strict=True):
            player.generator = generator or "maxmin"  # A round cannot be sat out.
        joint = draw_moves(players, number, stage, self._luck)
        if len(stage.actions[self.other]) > 1:
            self._user_played = self._user_action is not None
        if (action := self._user_action) is not None:
            joint = (joint[0], action) if self.other else (action, joint[1])
            self._user_action = None
        self._moves.append((stage, joint))
        if self._counts:
            self._counts[joint[0]][joint[1]] += 1
        after = stage.after[joint[0]][joint[1]]
        if isinstance(after, Stage):
            self._stage = after
            return 0.0, 0.0
        self._end_round(Round(number, tuple(self._moves), after))
        return after

    def _end_round(self, played: Round) -> None:
        for seat, player in enumerate(self._players):
            self._views[seat] = self._views[seat].after(played, player.generator, player.punishing)
            player.note(played)
        self.history.append(played)
        self.played_by.append((self._players[0].generator, self._players[1].generator))
        self._stage, self._moves = self.game.start, []
        words = _in_words(played.moves, played.payoffs, self.seat)
        self.events.append(Event(self.tick + 1, OUTCOME, words))

    def user_moves(self) -> Sequence[str]:
        """The user takes the partner's seat."""
        actions = self._stage.actions[self.other]
        return actions if len(actions) > 1 and self._user_action is None else ()

    def user_move(self, move: str) -> None:
        self._user_action = self._stage.actions[self.other].index(move)

    def usual_move(self, generator: str, rng: np.random.Generator) -> str:
        players = [copy(each) for each in self._players]
        players[self.other].generator = generator
        joint = draw_moves(players, len(self.history), self._stage, rng)
        return self._stage.actions[self.other][joint[self.other]]

    def frame(self) -> dict[str, Any]:
        """Pairs are by seat. A round is each seat's actions, then each seat's payoff."""
        under_way = Round(0, tuple(self._moves), (0.0, 0.0))
        return {
            "seat": self.seat,
            "played": len(self.history),
            "rounds": self.limit // self.game.turns,
            "payoff": self.score,
            "partner_payoff": self._mean_payoff(self.other),
            "user_played": self._user_played,
            "counts": [list(row) for row in self._counts],
            "picks": [under_way.actions(seat) for seat in SEATS],
            "latest": [
                [each.actions(0), each.actions(1), *each.payoffs]
                for each in self.history[-ROUNDS_IN_A_FRAME:]
            ],
        }

    def results(self) -> dict[str, Any]:
        """Payoffs are means a round."""
        return {
            "seat": self.seat + 1,
            "payoff": self.score,
            "partner_payoff": self._mean_payoff(self.other),
            "normalised": self.game.normalise(self.seat, self.score),
        }

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        rows = zip(decision_rows(decisions, self.clock), self.history, self.played_by, strict=True)
        return {
            "rounds": [
                {
                    **decision,
                    "actions": played.actions(self.seat),
                    "payoff": played.payoffs[self.seat],
                    "partner_generator": generators[self.other],
                    "partner_actions": played.actions(self.other),
                    "partner_payoff": played.payoffs[self.other],
                }
                for decision, played, generators in rows
            ]
        }

    def conclusion(self) -> list[str]:
        own, partners = self.score, self._mean_payoff(self.other)
        return [
            f"Mean payoff {own:.2f} a round in seat {self.seat + 1}; the partner's {partners:.2f}."
        ]

    def _mean_payoff(self, seat: int) -> float:
        return self.reward(seat) / max(1, len(self.history))


@cache
def _seats(game: Game, implementation: int) -> tuple[list[Seat], list[tuple[float, ...]]]:
    """Both, and the U of each one's generators."""
    seats = [Seat(game, implementation, each) for each in SEATS]
    return seats, [
        tuple(
            game.denormalise(seat.index, max(LEAST_PURPORTED, seat.purported(name)))
            for name in seat.names
        )
        for seat in seats
    ]


@lru_cache(maxsize=256)
def _in_words(moves: Moves, payoffs: Payoffs, first: int) -> str:
    played = Round(0, moves, payoffs)
    return " against ".join(
        f"{', '.join(played.actions(seat))} ({payoffs[seat]:g})" for seat in (first, 1 - first)
    )
