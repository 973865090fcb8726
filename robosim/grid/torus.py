"""The grid, and where everyone stands on it."""

import heapq
from collections.abc import Collection, Sequence
from functools import cache, lru_cache, partial
from typing import NamedTuple

from robosim.aat.sharing import Shared

Cell = tuple[int, int]
"""Column and row."""
PREY_STAYS = 1 / 3


class Torus(Shared):
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.cells = [(x, y) for y in range(height) for x in range(width)]
        self.around = {
            cell: tuple(self.shift(cell, *step) for step in ((0, -1), (0, 1), (-1, 0), (1, 0)))
            for cell in self.cells
        }
        # A negative index counts from the end, which is the wrap itself.
        self._across = [min(offset, width - offset) for offset in range(width)]
        self._down = [min(offset, height - offset) for offset in range(height)]

    def shift(self, cell: Cell, across: int, down: int) -> Cell:
        return (cell[0] + across) % self.width, (cell[1] + down) % self.height

    def offset(self, start: Cell, end: Cell) -> tuple[int, int]:
        """The shorter way round on each axis, with its sign."""
        half_width, half_height = self.width // 2, self.height // 2
        return (
            (end[0] - start[0] + half_width) % self.width - half_width,
            (end[1] - start[1] + half_height) % self.height - half_height,
        )

    def distance(self, start: Cell, end: Cell) -> int:
        return self._across[end[0] - start[0]] + self._down[end[1] - start[1]]

    def nearest(self, start: Cell, cells: Collection[Cell]) -> Cell:
        return min(cells, key=partial(self.distance, start))

    def wander(self, cell: Cell, stay: float, direction: float) -> Cell:
        """The cell that a prey tries to enter, from two uniform draws."""
        return cell if stay < PREY_STAYS else self.around[cell][int(direction * 4)]

    def first_step(self, start: Cell, goal: Cell, blocked: Collection[Cell]) -> Cell:
        """The first cell of a shortest path (A*), or `start` if there is no path."""
        frontier, seen = [(0, 0, 0, start, start)], {*blocked} - {start}
        if seen.issuperset(self.around[goal]):
            return start
        while frontier:
            estimate, left, _, cell, first = heapq.heappop(frontier)
            if cell == goal:
                return first
            if cell in seen:
                continue
            seen.add(cell)
            for order, step in enumerate(self.around[cell]):
                if step not in seen:
                    ahead = self.distance(step, goal)
                    way = step if cell == start else first
                    heapq.heappush(frontier, (estimate - left + 1 + ahead, ahead, order, step, way))
        return start


torus = cache(Torus)


def moved(cells: Sequence[Cell], wishes: Sequence[Cell], turns: Sequence[float]) -> list[Cell]:
    """Each moves in the order of `turns`. A move into a cell that is occupied then fails."""
    after = list(cells)
    for mover in sorted(range(len(after)), key=turns.__getitem__):
        if wishes[mover] not in after:
            after[mover] = wishes[mover]
    return after


class Board(NamedTuple):
    """All that a predator sees."""

    torus: Torus
    prey: Cell
    predators: tuple[Cell, ...]
    obstacles: tuple[Cell, ...] = ()
    """Whatever else is in the way, such as another prey."""

    @property
    def occupied(self) -> tuple[Cell, ...]:
        return (self.prey, *self.predators, *self.obstacles)

    @property
    def openings(self) -> list[Cell]:
        """The free cells beside the prey."""
        taken = self.predators + self.obstacles
        return [cell for cell in self.torus.around[self.prey] if cell not in taken]

    @property
    def chasers(self) -> list[int]:
        """The predators that are not beside the prey."""
        beside = self.torus.around[self.prey]
        return [index for index, cell in enumerate(self.predators) if cell not in beside]

    @property
    def collective_gap(self) -> int:
        return sum(map(self.gap, range(len(self.predators))))

    def gap(self, predator: int) -> int:
        """Steps to the nearest cell beside the prey."""
        return self.torus.distance(self.predators[predator], self.prey) - 1

    def step_to(self, predator: int, goal: Cell) -> Cell:
        return _first_step(self.torus, self.predators[predator], goal, self.occupied)


# A checker asks for the same paths as the predators whose moves it judges.
_first_step = lru_cache(maxsize=64)(Torus.first_step)
