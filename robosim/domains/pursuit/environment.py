"""One hunt. A tick is a step."""

from collections.abc import Sequence
from typing import Any

from robosim.aat.run import Decision
from robosim.aat.seeds import stream
from robosim.core.catalog import Catalog
from robosim.core.environment import Environment
from robosim.core.measures import Clock
from robosim.domains.pursuit.checkers import Sight
from robosim.domains.pursuit.observation import features
from robosim.domains.pursuit.scenario import TEAM_SIZE, PursuitScenario
from robosim.grid.predators import PREDATORS, Predator
from robosim.grid.torus import Board, Cell, moved, torus


class PursuitEnvironment(Environment[PursuitScenario]):
    """Each step costs every predator one. The agent is the first of them."""

    clock = Clock("step", seconds=0.4)
    features = staticmethod(features)

    def __init__(self, scenario: PursuitScenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog, dict(enumerate(scenario.teammates(), 1)))
        self.limit = scenario.step_limit
        self._luck, own, team = (stream(scenario.seed, p) for p in ("world", "agent", "teammates"))
        self._streams = [own, *[team] * len(self.partners)]
        grid = torus(*scenario.sides)
        starts = self._luck.choice(len(grid.cells), TEAM_SIZE + 1, replace=False)
        prey, *predators = (grid.cells[index] for index in starts)
        self.board = self._before = Board(grid, prey, tuple(predators))
        self._captured = not self.board.openings
        self._predators: dict[tuple[int, str], Predator] = {}

    @property
    def completed(self) -> bool:
        return self._captured

    @property
    def score(self) -> float:
        return self.tick

    def view(self, seat: int) -> Sight:
        return Sight(seat, self._before, self.board)

    def potential(self, seat: int) -> float:
        """Minus the steps that a predator has yet to walk, on average.

        So a generator earns nothing while the team closes in at full speed, and loses the rest.
        """
        return -self.board.collective_gap / TEAM_SIZE

    def bounds(self, seat: int) -> tuple[float, float]:
        return -2.0, 0.0

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        """All choose from the same board; the moves then apply in a random order."""
        board = self.board
        stay, direction, *turns = self._luck.random(3 + TEAM_SIZE).tolist()
        wishes = [
            board.torus.wander(board.prey, stay, direction),
            *(self._wish(seat, name) for seat, name in enumerate(generators)),
        ]
        cells = moved(board.occupied, wishes, turns)
        self._before, self.board = board, Board(board.torus, cells[0], tuple(cells[1:]))
        self._captured = not self.board.openings
        for predator in self._predators.values():
            predator.watch(board, self.board)
        return [-1.0] * TEAM_SIZE

    def _wish(self, seat: int, generator: str | None) -> Cell:
        if generator is None:
            return self.board.predators[seat]
        if (seat, generator) not in self._predators:
            self._predators[seat, generator] = PREDATORS[generator](seat, self._streams[seat])
        return self._predators[seat, generator].move(self.board)

    def frame(self) -> dict[str, Any]:
        """Cells are the prey's, then each predator's."""
        return {
            "cells": self.board.occupied,
            "before": self._before.occupied,
            "teammates": list(self.partners.values()),
            "distance": self.board.collective_gap,
        }

    def results(self) -> dict[str, Any]:
        teammates = ",".join(self.partners.values())
        return {"teammates": teammates, "captured": self._captured, "steps": self.tick}

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {"teammates": list(self.partners.values())}

    def conclusion(self) -> list[str]:
        ending = "Captured in" if self._captured else "Not captured at the limit of"
        return [
            f"{ending} {self.clock.amount(self.tick)}, with {', '.join(self.partners.values())}."
        ]
