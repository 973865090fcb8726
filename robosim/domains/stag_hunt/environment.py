"""One hunt. A tick is a step."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import OUTCOME, Environment, Event
from robosim.core.measures import Clock, Span
from robosim.domains.stag_hunt.field import HUNTERS, STAG, WORTH, Field
from robosim.domains.stag_hunt.hunters import BEHAVIOURS, GENERATORS
from robosim.domains.stag_hunt.scenario import StagHuntScenario
from robosim.domains.stag_hunt.sight import MEMORY, Sight, features
from robosim.grid.predators import Predator
from robosim.grid.torus import Cell, moved

USER_SEAT = 1
MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0), "stay": (0, 0)}
BASELINES = tuple(WORTH[each.prey] / HUNTERS for each in GENERATORS.values())


class StagHuntEnvironment(Environment[StagHuntScenario]):
    """The agent is the first hunter. A user takes the place of its first partner."""

    clock = Clock("step", seconds=0.6)
    predicts = Span.REST
    features = staticmethod(features)

    def __init__(self, scenario: StagHuntScenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog, dict(enumerate(scenario.partner_names(), 1)))
        self.limit = scenario.step_limit
        self._luck, own, team = (stream(scenario.seed, p) for p in ("world", "agent", "partners"))
        self._streams = [own, *[team] * len(self.partners)]
        self.field = scenario.start.field(scenario.grid) if scenario.start else self._drawn()
        self.caught = ""
        self._fields: tuple[Field, ...] = (self.field,)
        self._predators: dict[tuple[int, str], Predator] = {}
        self._user_move: str | None = None
        self._user_played = False

    def _drawn(self) -> Field:
        grid = self.scenario.grid
        while True:
            places = self._luck.choice(len(grid.cells), 2 + HUNTERS, replace=False)
            hare, stag, *hunters = (grid.cells[index] for index in places)
            if not (field := Field(grid, hare, stag, tuple(hunters))).catch()[0]:
                return field

    @property
    def completed(self) -> bool:
        return bool(self.caught)

    def view(self, seat: int) -> Sight:
        return Sight(seat, self._fields)

    def bounds(self, seat: int) -> tuple[float, float]:
        return 0.0, WORTH[STAG] / HUNTERS

    def baselines(self, seat: int) -> tuple[float, ...]:
        return BASELINES

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        """All five choose from the same field; the moves then apply in a random order."""
        before, grid = self.field, self.field.torus
        draws = self._luck.random(4 + len(before.cells)).tolist()
        wishes = [
            grid.wander(before.hare, *draws[:2]),
            grid.wander(before.stag, *draws[2:4]),
            *(self._wish(seat, name) for seat, name in enumerate(generators)),
        ]
        self._user_played, self._user_move = self._user_move is not None, None
        hare, stag, *hunters = moved(before.cells, wishes, draws[4:])
        self.field = Field(grid, hare, stag, tuple(hunters))
        self._fields = (*self._fields[-MEMORY:], self.field)
        for (_, name), predator in self._predators.items():
            prey = BEHAVIOURS[name].prey
            predator.watch(before.board(prey), self.field.board(prey))
        self.caught, rewards = self.field.catch()
        if self.caught:
            paid = ", ".join(f"{each:.3g}" for each in rewards)
            self.events.append(Event(self.tick + 1, OUTCOME, f"{self.caught} caught ({paid})"))
        return rewards

    def _wish(self, seat: int, generator: str | None) -> Cell:
        here = self.field.hunters[seat]
        if seat == USER_SEAT and self._user_move is not None:
            return self.field.torus.shift(here, *MOVES[self._user_move])
        if generator is None:
            return here
        prey, kind = BEHAVIOURS[generator]
        if (seat, generator) not in self._predators:
            self._predators[seat, generator] = kind(seat, self._streams[seat])
        return self._predators[seat, generator].move(self.field.board(prey))

    def user_moves(self) -> Sequence[str]:
        return tuple(MOVES) if self._user_move is None and not self.caught else ()

    def user_move(self, move: str) -> None:
        self._user_move = move

    def usual_move(self, generator: str, rng: np.random.Generator) -> str:
        field, (prey, kind) = self.field, BEHAVIOURS[generator]
        here, wish = field.hunters[USER_SEAT], kind(USER_SEAT, rng).move(field.board(prey))
        return next(move for move, step in MOVES.items() if field.torus.shift(here, *step) == wish)

    def frame(self) -> dict[str, Any]:
        """Cells are the hare's, the stag's, then each hunter's, as column and row."""
        return {
            "cells": self.field.cells,
            "before": self._fields[-2:][0].cells,
            "partners": list(self.partners.values()),
            "caught": self.caught,
            "rewards": [self.reward(seat) for seat in range(HUNTERS)],
            "user_played": self._user_played,
        }

    def results(self) -> dict[str, Any]:
        return {
            "reward": self.score,
            "team_reward": fmean(map(self.reward, range(HUNTERS))),
            "caught": self.caught or "nothing",
            "steps": self.tick,
        }

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {"rewards": [self.reward(seat) for seat in range(HUNTERS)]}

    def conclusion(self) -> list[str]:
        steps = self.clock.amount(self.tick)
        if not self.caught:
            return [f"Nothing was caught within the limit of {steps}."]
        own, first, second = (f"{self.reward(seat):.3g}" for seat in range(HUNTERS))
        return [
            f"The {self.caught} was caught in {steps}. "
            f"Reward {own}; the partners' {first} and {second}."
        ]
