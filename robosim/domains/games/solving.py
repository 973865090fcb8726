"""Equilibria, maximin strategies and joint plans, by backward induction over a game's stages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from robosim.aat.model import Floats
from robosim.aat.sharing import Shared
from robosim.domains.games.game import SEATS, Game, Payoffs, Stage

SLACK = 1e-9

Mix = Sequence[float]
"""The chance of each action."""
Table = list[list[Payoffs]]
Step = tuple[tuple[Mix, Mix], Payoffs]


@dataclass(frozen=True, eq=False)
class Policy(Shared):
    """What both seats do at every stage, and what they then expect."""

    game: Game
    mixes: dict[Stage, tuple[Mix, Mix]]
    values: dict[Stage, Payoffs]

    @property
    def value(self) -> Payoffs:
        return self.values[self.game.start]

    def followed(self, stage: Stage, seat: int, action: int) -> bool:
        """Whether `action` is the seat's part of this pure policy, or one that ends the same."""
        other = self.mixes[stage][1 - seat].index(1)
        after = stage.after[other][action] if seat else stage.after[action][other]
        return (self.values[after] if isinstance(after, Stage) else after) == self.values[stage]


def _induct(game: Game, solve: Callable[[Table], Step]) -> Policy:
    policy = Policy(game, {}, {})
    for stage in game.stages:
        table = [
            [policy.values[after] if isinstance(after, Stage) else after for after in row]
            for row in stage.after
        ]
        policy.mixes[stage], policy.values[stage] = solve(table)
    return policy


@cache
def _pure(action: int, count: int) -> Mix:
    return tuple(float(each == action) for each in range(count))


def _best_cell(table: Table, rank: Callable[[Payoffs], tuple[float, ...]]) -> Step:
    cells = ((row, column) for row in range(len(table)) for column in range(len(table[0])))
    row, column = max(cells, key=lambda cell: rank(table[cell[0]][cell[1]]))
    return (_pure(row, len(table)), _pure(column, len(table[0]))), table[row][column]


def _mover(table: Table) -> int | None:
    """The seat that moves alone, if one does."""
    return 0 if len(table[0]) == 1 else 1 if len(table) == 1 else None


def _mixed(first: Floats, second: Floats, payoffs: Floats) -> Step:
    values = np.einsum("r,c,rcs->s", first, second, payoffs).tolist()
    return (first.tolist(), second.tolist()), (values[0], values[1])


def _shares(game: Game, payoffs: Payoffs) -> Payoffs:
    return game.normalise(0, payoffs[0]), game.normalise(1, payoffs[1])


@cache
def maximin(game: Game, seat: int) -> Policy:
    """`seat` secures the most it can, and the other seat attacks it."""

    def solve(table: Table) -> Step:
        if (mover := _mover(table)) is not None:
            sign = 1 if mover == seat else -1
            return _best_cell(table, lambda pair: (sign * pair[seat], pair[mover]))
        payoffs = np.array(table)
        own = np.interp(payoffs[..., seat], game.bounds[seat], (0, 1))
        to_first = -own if seat else own
        return _mixed(_secure(to_first), _secure(-to_first.T), payoffs)

    return _induct(game, solve)


def _secure(payoffs: Floats) -> Floats:
    """The mix of rows whose worst column is best."""
    from scipy.optimize import linprog

    rows, columns = payoffs.shape
    solved = linprog(
        c=[0] * rows + [-1],
        A_ub=np.column_stack([-payoffs.T, np.ones(columns)]),
        b_ub=np.zeros(columns),
        A_eq=[[1] * rows + [0]],
        b_eq=[1],
        bounds=[(0, 1)] * rows + [(None, None)],
    )
    return np.maximum(np.asarray(solved.x[:rows], np.float64), 0)


@cache
def equilibrium(game: Game) -> Policy:
    """A one-shot Nash equilibrium. Of several, the best for the seat that is worse off."""

    def solve(table: Table) -> Step:
        if (mover := _mover(table)) is not None:
            return _best_cell(table, lambda pair: (pair[mover], -pair[1 - mover]))
        payoffs = np.array(table)
        shares = [np.interp(payoffs[..., seat], game.bounds[seat], (0, 1)) for seat in SEATS]
        found = (_mixed(*mixes, payoffs) for mixes in _equilibria(*shares))
        return max(found, key=lambda step: sorted(round(x, 9) for x in _shares(game, step[1])))

    return _induct(game, solve)


def _equilibria(first: Floats, second: Floats) -> Iterator[tuple[Floats, Floats]]:
    """Support enumeration."""
    height, width = first.shape
    for size in range(1, min(height, width) + 1):
        for rows in map(list, combinations(range(height), size)):
            for columns in map(list, combinations(range(width), size)):
                across = _make_indifferent(first, rows, columns)
                down = None if across is None else _make_indifferent(second.T, columns, rows)
                if across is not None and down is not None:
                    yield down, across


def _make_indifferent(payoffs: Floats, rows: list[int], columns: list[int]) -> Floats | None:
    """The mix of `columns` to which all of `rows` are best responses, if there is one."""
    system = np.ones((len(rows) + 1, len(rows) + 1))
    system[:-1, :-1], system[-1, -1] = payoffs[rows][:, columns], 0
    if abs(np.linalg.det(system)) < SLACK**2:
        return None
    mix = np.zeros(payoffs.shape[1])
    mix[columns] = np.linalg.solve(system, np.eye(len(system))[-1])[:-1]
    earned = payoffs @ mix
    if mix.min() < -SLACK or earned.max() > earned[rows].min() + SLACK:
        return None
    return np.maximum(mix, 0)


@cache
def joint_plan(game: Game, target: Payoffs) -> Policy:
    """Both seats work for `target`; once that is lost, for the best ending in its proportions."""
    weights = _shares(game, target)

    @cache
    def rank(pair: Payoffs) -> tuple[float, ...]:
        first, second = _shares(game, pair)
        return pair == target, weights[0] * first + weights[1] * second, first + second

    return _induct(game, lambda table: _best_cell(table, rank))


@cache
def bargains(game: Game) -> dict[tuple[Payoffs, ...], Payoffs]:
    """Each efficient ending, alone or alternating with another, and its mean payoffs."""
    endings = list(dict.fromkeys(game.endings))
    efficient = [
        end
        for end in endings
        if not any(other != end and other[0] >= end[0] and other[1] >= end[1] for other in endings)
    ]
    found: dict[tuple[Payoffs, ...], Payoffs] = {(end,): end for end in efficient}
    for one, other in combinations(efficient, 2):
        found[one, other] = ((one[0] + other[0]) / 2, (one[1] + other[1]) / 2)
    return found
