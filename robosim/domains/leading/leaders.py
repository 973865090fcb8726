"""The generators, each the best leader for one type of teammate, and their checkers."""

from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import product
from typing import Self

from robosim.aat.sharing import Shared
from robosim.core.catalog import Generator
from robosim.core.checkers import Checker
from robosim.domains.leading.game import OPENING, Game, History, Teammate, remembered
from robosim.domains.leading.scenario import EPSILONS, MEMORIES
from robosim.domains.leading.solver import MAX_MEMORY, longest_memory, solver_for

LEADERS = {
    f"m{memory}-e{100 * epsilon:.0f}": Teammate(memory, epsilon)
    for memory, epsilon in product(MEMORIES, EPSILONS)
}
"""By name, the teammate that each assumes."""
LEAST_EPSILON = 0.005
"""No column rules a type out for good, since the teammate may be of none of them."""


@dataclass(frozen=True)
class Knowledge(Shared):
    """What the leader knows: the matrix and the play so far, but not the teammate's type."""

    game: Game
    rounds: int
    history: History
    """Empty before the opening."""
    played: int = 0
    belief: tuple[float, ...] = (1 / len(LEADERS),) * len(LEADERS)
    """The chance of each leader's teammate, by Bayes' rule from the columns seen."""

    @property
    def left(self) -> int:
        return self.rounds - self.played

    @cached_property
    def longest_memory(self) -> int:
        rows, columns = self.game.payoffs.shape
        return longest_memory(rows, columns, self.rounds)

    @cached_property
    def rows(self) -> tuple[int, ...]:
        """Each leader's next row."""
        return tuple(map(self.best_row, LEADERS.values()))

    def best_row(self, teammate: Teammate) -> int:
        """A memory that is too long to solve for is cut to the longest that is not."""
        if not self.history:
            return OPENING
        assumed = teammate._replace(memory=min(teammate.memory, self.longest_memory))
        return solver_for(self.game, assumed, self.rounds).best_row(self.history, max(1, self.left))

    def response(self, memory: int) -> int:
        """The column that a teammate with this memory intends next."""
        return self.game.response(self.history, memory) if self.history else OPENING

    def after(self, row: int, column: int) -> Self:
        intended = {memory: self.response(memory) for memory in MEMORIES}
        columns, weights = self.game.payoffs.shape[1], []
        for chance, (memory, epsilon) in zip(self.belief, LEADERS.values(), strict=True):
            stray = max(epsilon, LEAST_EPSILON)
            weights.append(chance * (stray / columns + (1 - stray) * (column == intended[memory])))
        total = sum(weights)
        return replace(
            self,
            history=remembered((*self.history, row), MAX_MEMORY),
            played=self.played + 1,
            belief=tuple(each / total for each in weights),
        )

    def chance(self, holds: list[bool]) -> float:
        """That the teammate is one of those for which something holds."""
        return min(1.0, sum(each for each, so in zip(self.belief, holds, strict=True) if so))


def _has(key: str, value: float, knowledge: Knowledge) -> float:
    return knowledge.chance([getattr(each, key) == value for each in LEADERS.values()])


def _row_suits(leader: int, knowledge: Knowledge) -> float:
    return knowledge.chance([row == knowledge.rows[leader] for row in knowledge.rows])


_REMEMBERS = {
    each: Checker(
        f"memory-{each}", f"The teammate's memory is {each}", partial(_has, "memory", each)
    )
    for each in MEMORIES
}
_STRAYS = {
    each: Checker(
        f"epsilon-{100 * each:.0f}", f"The teammate's ε is {each:g}", partial(_has, "epsilon", each)
    )
    for each in EPSILONS
}


def _generator(number: int, name: str, teammate: Teammate) -> Generator:
    label = f"M{teammate.memory} ε{teammate.epsilon:g}"
    suits = Checker(f"{name}-row", f"{label} has the right next row", partial(_row_suits, number))
    checkers = _REMEMBERS[teammate.memory], _STRAYS[teammate.epsilon], suits
    return Generator(name, f"The best way to lead a teammate with {teammate}", checkers, label)


GENERATORS = [_generator(number, *each) for number, each in enumerate(LEADERS.items())]
