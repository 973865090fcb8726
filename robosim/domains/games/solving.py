"""Equilibria, maximin strategies and joint plans, by backward induction over a game's stages.

Mixes are found in exact arithmetic, as no tolerance suits both a payoff of 1 and a penalty of 1e10.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from operator import mul

from robosim.aat.sharing import Shared
from robosim.domains.games.game import SEATS, Game, Payoffs, Stage
from robosim.errors import InputError

MAX_DIGITS = 60
"""From the first digit of a seat's largest payoff to the last of its finest."""
DRAWS = 2**53
"""The values that a random float can take. No finer chance can be played."""
MAX_REGRET = Fraction(1, 1000)
"""As a share of the payoffs at stake."""

Mix = Sequence[float]
"""The chance of each action."""
Table = list[list[Payoffs]]
Step = tuple[tuple[Mix, Mix], Payoffs]
Matrix = list[list[int]]
"""One seat's payoffs, by its own action and then the other's."""
ExactMix = tuple[Fraction, ...]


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


def _exact(payoff: float) -> Fraction:
    """As it was typed, so that 0.1 and 0.2 make 0.3."""
    return Fraction(str(payoff))


def exact_share(game: Game, seat: int, payoff: float) -> Fraction:
    """`Game.normalise` with no rounding."""
    lowest, highest = map(_exact, game.bounds[seat])
    return (_exact(payoff) - lowest) / (highest - lowest)


@cache
def maximin(game: Game, seat: int) -> Policy:
    """`seat` secures the most it can, and the other seat attacks it."""

    def solve(table: Table) -> Step:
        if (mover := _mover(table)) is not None:
            sign = 1 if mover == seat else -1
            return _best_cell(table, lambda pair: (sign * pair[seat], pair[mover]))
        own = _matrix(game, table, seat)
        attackers = [[-payoff for payoff in column] for column in zip(*own, strict=True)]
        first, second = (attackers, own) if seat else (own, attackers)
        return _first_playable(game, table, first, second, [(_secure(second), _secure(first))])

    return _induct(game, solve)


def _secure(opponent: Matrix) -> ExactMix:
    """The mix that holds `opponent` to the least. Of several, the one that most punishes a slip."""

    def conceded(mix: ExactMix) -> tuple[Fraction, Fraction]:
        earned = _earned(opponent, mix)
        return max(earned), sum(earned, Fraction())

    return min((mix for mix, _, _ in _vertices(opponent)), key=conceded)


@cache
def equilibrium(game: Game) -> Policy:
    """A one-shot Nash equilibrium. Of several, the best for the seat that is worse off."""

    def solve(table: Table) -> Step:
        if (mover := _mover(table)) is not None:
            return _best_cell(table, lambda pair: (pair[mover], -pair[1 - mover]))
        first, second = (_matrix(game, table, seat) for seat in SEATS)
        pairs = product(_vertices(second), _vertices(first))
        found = [
            (down, across)
            for (down, rows, best_columns), (across, columns, best_rows) in pairs
            if rows <= best_rows and columns <= best_columns
        ]

        def shares(mixes: tuple[ExactMix, ExactMix]) -> list[Fraction]:
            values = _values(table, *mixes)
            return sorted(exact_share(game, seat, values[seat]) for seat in SEATS)

        return _first_playable(game, table, first, second, sorted(found, key=shares, reverse=True))

    return _induct(game, solve)


def _matrix(game: Game, table: Table, seat: int) -> Matrix:
    """In the largest unit that makes them whole numbers."""
    lines = zip(*table, strict=True) if seat else table
    own = [[_exact(pair[seat]) for pair in line] for line in lines]
    scale = math.lcm(*(payoff.denominator for row in own for payoff in row))
    if scale * max(abs(_exact(bound)) for bound in game.bounds[seat]) >= 10**MAX_DIGITS:
        raise InputError(f"payoffs: span over {MAX_DIGITS} digits; round the smallest")
    return [[int(payoff * scale) for payoff in row] for row in own]


def _earned(payoffs: Matrix, mix: ExactMix) -> list[Fraction]:
    return [sum(map(mul, row, mix, strict=True), Fraction()) for row in payoffs]


def _vertices(payoffs: Matrix) -> Iterator[tuple[ExactMix, set[int], set[int]]]:
    """Each extreme mix of columns, with the columns that it plays and the rows that best answer it.

    Pairing these finds every extreme equilibrium, of a degenerate game too (vertex enumeration).
    """
    lowest, height, width = min(map(min, payoffs)), len(payoffs), len(payoffs[0])
    positive = [[payoff - lowest + 1 for payoff in row] for row in payoffs]
    seen = set()
    for size in range(1, min(height, width) + 1):
        for columns in combinations(range(width), size):
            kept = [[row[column] for column in columns] for row in positive]
            for rows in combinations(kept, size):
                weights = _equalise(rows)
                if min(weights) <= 0:
                    continue
                earned = [sum(map(mul, row, weights, strict=True)) for row in kept]
                if max(earned) > (best := sum(map(mul, rows[0], weights, strict=True))):
                    continue
                by_column = dict(zip(columns, weights, strict=True))
                mix = tuple(Fraction(by_column.get(each, 0), sum(weights)) for each in range(width))
                if mix not in seen:
                    seen.add(mix)
                    yield mix, set(columns), {row for row in range(height) if earned[row] == best}


def _equalise(square: Sequence[list[int]]) -> list[int]:
    """Weights of the columns that pay all rows alike, or zeros (Bareiss elimination)."""
    rows, previous = [[*row, 1] for row in square], 1
    for done in range(len(rows)):
        index = next((each for each in range(done, len(rows)) if rows[each][0]), None)
        if index is None:
            return [0] * len(rows)
        pivot, *rest = rows.pop(index)
        rows = [
            [(pivot * a - row[0] * b) // previous for a, b in zip(row[1:], rest, strict=True)]
            for row in rows
        ]
        rows.insert(done, rest)
        previous = pivot
    return [row[0] if previous > 0 else -row[0] for row in rows]


def _values(table: Table, down: ExactMix, across: ExactMix) -> Payoffs:
    cells = [
        (p * q, pair)
        for p, row in zip(down, table, strict=True)
        for q, pair in zip(across, row, strict=True)
        if p and q
    ]
    first, second = (sum(chance * _exact(pair[seat]) for chance, pair in cells) for seat in SEATS)
    return float(first), float(second)


def _first_playable(
    game: Game, table: Table, first: Matrix, second: Matrix, found: list[tuple[ExactMix, ExactMix]]
) -> Step:
    for down, across in found:
        if not (_regrets(first, down, across) or _regrets(second, across, down)):
            return ([*map(float, down)], [*map(float, across)]), _values(table, down, across)
    raise InputError(
        "payoffs: differ so much in size that the solution needs chances too small "
        "to play; bring the largest and the smallest closer"
    )


def _regrets(payoffs: Matrix, own: ExactMix, other: ExactMix) -> bool:
    """Whether a seat would do better to leave `own`, against `other` as it can be drawn."""
    drawn = tuple(Fraction(round(chance * DRAWS), DRAWS) for chance in other)
    earned, stakes = _earned(payoffs, drawn), _earned([[*map(abs, row)] for row in payoffs], drawn)
    regret = max(earned) - sum(map(mul, own, earned, strict=True))
    return bool(regret > MAX_REGRET * sum(map(mul, own, stakes, strict=True)))


@cache
def joint_plan(game: Game, target: Payoffs) -> Policy:
    """Both seats work for `target`; once that is lost, for the best ending in its proportions."""
    weights = [game.normalise(seat, target[seat]) for seat in SEATS]

    @cache
    def rank(pair: Payoffs) -> tuple[float, ...]:
        first, second = (game.normalise(seat, pair[seat]) for seat in SEATS)
        return pair == target, weights[0] * first + weights[1] * second, first + second

    return _induct(game, lambda table: _best_cell(table, rank))


@cache
def bargains(game: Game) -> list[tuple[Payoffs, ...]]:
    """Each efficient ending, alone or alternating with another."""
    endings = list(dict.fromkeys(game.endings))
    efficient = [
        end
        for end in endings
        if not any(other != end and other[0] >= end[0] and other[1] >= end[1] for other in endings)
    ]
    return [*combinations(efficient, 1), *combinations(efficient, 2)]
