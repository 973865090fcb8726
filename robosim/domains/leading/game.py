"""The rules: a matrix that pays both players alike, and a teammate who best-responds.

From Stone's "Teaching Teammates in Ad Hoc Teams" (with Kaminka and Rosenschein).
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats
from robosim.aat.sharing import Shared

ROUNDING = 1e-12
"""Sums that differ by less than this share of the largest payoff are equal."""
OPENING = 0
"""The row and the column with which play opens."""

History = tuple[int, ...]
"""The leader's rows, oldest first. A longer memory is filled with the oldest."""


class Teammate(NamedTuple):
    """It best-responds to the leader's last `memory` rows or, with chance ε, picks any column."""

    memory: int
    epsilon: float

    def __str__(self) -> str:
        return f"memory {self.memory}, ε {self.epsilon:g}"


def remembered(history: History, memory: int) -> History:
    return (history[:1] * memory + history[-memory:])[-memory:]


@dataclass(frozen=True, eq=False)
class Game(Shared):
    """The leader picks a row, and the teammate a column."""

    payoffs: Floats

    @property
    def tolerance(self) -> float:
        return ROUNDING * float(np.abs(self.payoffs).max())

    def best_columns(self, totals: Floats) -> NDArray[np.intp]:
        """Along the last axis. Of equal columns it takes the first."""
        best = totals >= totals.max(axis=-1, keepdims=True) - self.tolerance
        return np.asarray(best.argmax(axis=-1))

    def response(self, history: History, memory: int) -> int:
        return int(self.best_columns(self.payoffs[list(remembered(history, memory))].sum(axis=0)))

    def expected(self, epsilon: float) -> Floats:
        """The mean payoff of each row when the teammate intends each column."""
        means: Floats = self.payoffs.mean(axis=1, keepdims=True)
        return (1 - epsilon) * self.payoffs + epsilon * means

    def costs(self, epsilon: float) -> Floats:
        """How far each expected payoff falls short of the largest, m*."""
        expected = self.expected(epsilon)
        short = expected.max() - expected
        return np.where(short > self.tolerance, short, 0.0)


def random_game(rows: int, columns: int, rng: np.random.Generator) -> Game:
    """The slides' recipe: uniform from 0 to 100, with 100 in the last row and column."""
    payoffs = rng.uniform(0, 100, (rows, columns))
    payoffs[-1, -1] = 100
    return Game(payoffs)
