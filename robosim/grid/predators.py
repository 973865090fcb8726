"""The seven predators of "AlegAATr the Bandit", B.1 and B.3, after Barrett, Stone and Kraus."""

import math
from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations
from typing import Any

import numpy as np
lazy from sklearn import config_context
lazy from sklearn.tree import DecisionTreeClassifier

from robosim.grid.torus import Board, Cell

AXIS_TEMPERATURE = 0.5
TOWARD_CHANCE = 0.88
MODELLER_MEMORY = 100


class Predator:
    description: str

    def __init__(self, index: int, rng: np.random.Generator) -> None:
        self.index, self.rng = index, rng

    def move(self, board: Board) -> Cell:
        """The cell it tries to enter. Beside the prey that is the prey's, in case it leaves."""
        return self.chase(board) if board.gap(self.index) else board.prey

    def chase(self, board: Board) -> Cell:
        raise NotImplementedError

    def watch(self, before: Board, after: Board) -> None:
        """Called after every step."""

    def _draw(self, cells: Sequence[Cell]) -> Cell:
        return cells[int(self.rng.random() * len(cells))] if len(cells) > 1 else cells[0]


def greedy_moves(board: Board, index: int) -> Sequence[Cell]:
    """The moves among which Greedy draws."""
    torus, here = board.torus, board.predators[index]
    across, down = torus.offset(here, torus.nearest(here, board.openings))
    step = (_sign(across), 0) if abs(across) >= abs(down) else (0, _sign(down))
    for cell in (torus.shift(here, *step), torus.shift(here, -step[0], -step[1])):
        if cell not in board.occupied:
            return (cell,)
    return (*torus.around[here], here, here)  # Hemmed in, it moves as the prey does.


@lru_cache(maxsize=8)
def team_aware_goals(board: Board) -> Mapping[int, Cell]:
    """The cell beside the prey that each chaser would claim, were it Team Aware."""
    torus, cells, unclaimed = board.torus, board.predators, board.openings

    def farthest(index: int) -> int:
        return max([torus.distance(cells[index], opening) for opening in unclaimed])

    goals = {}
    for index in sorted(board.chasers, key=farthest):
        goals[index] = torus.nearest(cells[index], unclaimed)
        unclaimed.remove(goals[index])
    return goals


def team_aware_move(board: Board, index: int) -> Cell:
    return board.step_to(index, team_aware_goals(board)[index])


class Greedy(Predator):
    description = "Heads for the nearest free cell beside the prey, along the longer axis"

    def chase(self, board: Board) -> Cell:
        return self._draw(greedy_moves(board, self.index))


class GreedyPlanner(Predator):
    description = "Takes a shortest path to the nearest free cell beside the prey"

    def chase(self, board: Board) -> Cell:
        goal = board.torus.nearest(board.predators[self.index], board.openings)
        return board.step_to(self.index, goal)


class TeamAware(Predator):
    description = "Shares out the cells beside the prey, and takes a shortest path to its own"

    def chase(self, board: Board) -> Cell:
        return team_aware_move(board, self.index)


class MinSum(Predator):
    description = "Shares out the cells beside the prey so that the total distance is least"

    def chase(self, board: Board) -> Cell:
        return self._approach(board, board.predators)

    def _approach(self, board: Board, expected: Sequence[Cell]) -> Cell:
        torus, chasers = board.torus, board.chasers
        starts = [expected[index] for index in chasers]
        goals = min(
            permutations(board.openings),
            key=lambda ends: sum(map(torus.distance, starts, ends, strict=False)),
        )
        goal = goals[chasers.index(self.index)]
        blocked = {board.prey, *expected, *board.obstacles} - {goal}
        return torus.first_step(board.predators[self.index], goal, blocked)


class Modeller(MinSum):
    description = "Min Sum, on where one decision tree for each teammate expects it next"

    def __init__(self, index: int, rng: np.random.Generator) -> None:
        super().__init__(index, rng)
        self._habits: dict[int, _Habit] = {}

    def chase(self, board: Board) -> Cell:
        expected = list(board.predators)
        for mate in self._habits.keys() & board.chasers:
            expected[mate] = self._habits[mate].next_cell(board, mate)
        return self._approach(board, expected)

    def watch(self, before: Board, after: Board) -> None:
        for mate in before.chasers:
            if mate != self.index:
                self._habits.setdefault(mate, _Habit()).note(before, mate, after.predators[mate])


class _Habit:
    """A teammate's move, learnt from where the prey lay as seen from it."""

    def __init__(self) -> None:
        self._seen: deque[tuple[tuple[int, int], int]] = deque(maxlen=MODELLER_MEMORY)
        self._tree: Any = None

    def note(self, board: Board, mate: int, reached: Cell) -> None:
        move = self._moves(board, mate).index(reached)
        self._seen.append((board.torus.offset(board.predators[mate], board.prey), move))
        # Fitting is most of a step's cost, so a tree that was right is kept.
        if self._tree is not None and self.next_cell(board, mate) != reached:
            self._tree = None

    def next_cell(self, board: Board, mate: int) -> Cell:
        if self._tree is None:
            offsets, moves = zip(*self._seen, strict=True)
            self._tree = DecisionTreeClassifier(random_state=0)
            with config_context(skip_parameter_validation=True):
                self._tree.fit(np.array(offsets, np.float32), np.array(moves), check_input=False)
        offset = np.array([board.torus.offset(board.predators[mate], board.prey)], np.float32)
        return self._moves(board, mate)[int(self._tree.predict(offset, check_input=False)[0])]

    @staticmethod
    def _moves(board: Board, mate: int) -> tuple[Cell, ...]:
        here = board.predators[mate]
        return (here, *board.torus.around[here])


class GreedyProbabilistic(Predator):
    description = "Greedy, with the axis and the direction drawn at random, the better more often"

    def chase(self, board: Board) -> Cell:
        torus, here = board.torus, board.predators[self.index]
        across, down = torus.offset(here, torus.nearest(here, board.openings))
        across_chance = 1 / (1 + math.exp((abs(down) - abs(across)) / AXIS_TEMPERATURE))
        way = 1 if self.rng.random() < TOWARD_CHANCE else -1
        if self.rng.random() < across_chance:
            return torus.shift(here, way * _sign(across), 0)
        return torus.shift(here, 0, way * _sign(down))


class ProbabilisticDestinations(Predator):
    description = "Draws a ring round the prey and a cell on it, the nearer more often"

    def chase(self, board: Board) -> Cell:
        torus, here = board.torus, board.predators[self.index]
        radius = 1 + self._draw_near(range(board.gap(self.index)))
        ring = dict.fromkeys(
            torus.shift(board.prey, across, side * (radius - abs(across)))
            for across in range(-radius, radius + 1)
            for side in (-1, 1)
        )
        free = [cell for cell in ring if cell not in board.occupied] or board.openings
        goal = free[self._draw_near([torus.distance(here, cell) for cell in free])]
        steps = [cell for cell in torus.around[here] if cell not in board.occupied]
        return torus.nearest(goal, steps or [here])

    def _draw_near(self, distances: Sequence[int]) -> int:
        """An index, with weights exp(−distance), by the Gumbel-max rule."""
        return int((self.rng.gumbel(size=len(distances)) - distances).argmax())


def _sign(offset: int) -> int:
    return 1 if offset >= 0 else -1


PREDATORS: dict[str, type[Predator]] = {
    "greedy": Greedy,
    "greedy-planner": GreedyPlanner,
    "team-aware": TeamAware,
    "min-sum": MinSum,
    "modeller": Modeller,
    "greedy-probabilistic": GreedyProbabilistic,
    "probabilistic-destinations": ProbabilisticDestinations,
}
