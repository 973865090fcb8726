"""The best way to lead a known teammate: a shortest path over all that it can remember."""

from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats
from robosim.aat.sharing import Shared
from robosim.domains.leading.game import Game, History, Teammate, remembered

MAX_MEMORY = 20
MAX_MOVES = 10_000_000
"""Histories times actions. The problem is NP-hard in the memory, so some limit must stand."""
MAX_PLANNED_MOVES = 30 * MAX_MOVES
"""The same, times the rounds of an episode."""


def longest_memory(rows: int, columns: int, rounds: int = 1) -> int:
    """That can be solved within the limits."""
    histories = min(MAX_MOVES, MAX_PLANNED_MOVES // rounds) // max(rows, columns)
    return max(each for each in range(MAX_MEMORY + 1) if rows**each <= histories)


class Solver(Shared):
    """A history is a number in base `rows`, whose last digit is the newest row."""

    def __init__(self, game: Game, teammate: Teammate, rounds: int = 0) -> None:
        """`rounds` is the most that it will be asked to plan."""
        self.game, self.teammate, self._rounds = game, teammate, rounds
        self._rows, columns = len(game.payoffs), game.payoffs.shape[1]
        totals = game.payoffs
        for _ in range(teammate.memory - 1):
            totals = (totals[:, None] + game.payoffs).reshape(-1, columns)
        self._responses = game.best_columns(totals)
        self._costs = np.ascontiguousarray(game.costs(teammate.epsilon).T)
        self._histories, self._tolerance = np.arange(len(totals)), game.tolerance

    def sequence(self, history: History) -> tuple[list[int], int]:
        """The cheapest rows, and of those the fewest, up to a row that costs nothing for good.

        That row comes second.
        """
        rows, lengths = self._shortest_paths
        at, played = self._number(history), []
        for _ in range(lengths[at]):
            played.append(int(rows[at]))
            at = self._after(at, played[-1])
        return played, int(rows[at])

    def longest(self) -> int:
        """The length of the longest sequence from any history."""
        return int(self._shortest_paths[1].max())

    def plan(self, history: History, rounds: int) -> list[int]:
        """The cheapest rows for just so many rounds, which may be too few to repay leading."""
        at, played = self._number(history), []
        for left in range(rounds, 0, -1):
            played.append(int(self._policies[left - 1][at]))
            at = self._after(at, played[-1])
        return played

    def best_row(self, history: History, rounds: int) -> int:
        """The first of the plan."""
        return int(self._policies[rounds - 1][self._number(history)])

    def steps(self, history: History, rows: list[int]) -> list[tuple[int, int]]:
        """Each of `rows`, played after `history`, with the column that the teammate intends."""
        at, steps = self._number(history), []
        for row in rows:
            steps.append((row, int(self._responses[at])))
            at = self._after(at, row)
        return steps

    def _number(self, history: History) -> int:
        number = 0
        for row in remembered(history, self.teammate.memory):
            number = number * self._rows + row
        return number

    def _after(self, number: int, row: int) -> int:
        return (number * self._rows + row) % len(self._histories)

    def _totals(self, later: Floats) -> Floats:
        """By history and row: the row's cost, plus `later` at the history that follows."""
        totals = self._costs[self._responses]
        by_oldest = totals.reshape(self._rows, -1)
        by_oldest += later
        return totals

    @cached_property
    def _shortest_paths(self) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """Each history's first row and length. Pass n finds the best sequences of length n."""
        rows, ended = self._resting_rows()
        costs, lengths = np.where(ended, 0.0, np.inf), np.zeros_like(rows)
        for length in range(1, len(costs) + 1):
            totals = self._totals(costs)
            least = totals.min(axis=1)
            if not (better := least < costs - self._tolerance).any():
                break
            costs[better], lengths[better] = least[better], length
            rows[better] = (totals[better] <= least[better, None] + self._tolerance).argmax(axis=1)
        return rows, lengths

    def _resting_rows(self) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
        """For each history, a row whose repetition costs nothing for good, and whether any does."""
        rows, ended = np.zeros_like(self._histories), np.zeros(len(self._histories), bool)
        for row in np.flatnonzero((self._costs == 0).any(axis=0))[::-1]:
            free, at = np.ones_like(ended), self._histories
            for _ in range(self.teammate.memory + 1):
                free &= self._costs[self._responses[at], row] == 0
                at = (at * self._rows + row) % len(at)
            rows[free] = row
            ended |= free
        return rows, ended

    @cached_property
    def _policies(self) -> list[NDArray[np.uint8]]:
        """Each history's best row with 1, 2, … rounds left. Ties go to the row of its sequence."""
        usual, costs = self._shortest_paths[0], np.zeros(len(self._histories))
        policies: list[NDArray[np.uint8]] = []
        while len(policies) < self._rounds:
            totals = self._totals(costs)
            best, before = totals.argmin(axis=1), costs
            costs = totals[self._histories, best]
            as_good = totals[self._histories, usual] <= costs + self._tolerance
            policy = np.where(as_good, usual, best).astype(np.uint8)
            # Once another round adds no cost, no further one changes anything.
            policies += [policy] * (self._rounds if (costs == before).all() else 1)
        return policies


@lru_cache(maxsize=16)
def solver_for(game: Game, teammate: Teammate, rounds: int) -> Solver:
    return Solver(game, teammate, rounds)
