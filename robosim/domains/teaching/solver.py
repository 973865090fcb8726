"""The best way to teach a known learner, by backward induction.

The slides work back round by round. This works back by the number of pulls of the learner's arms:
the teacher's own arm changes no tally, so one table holds a tally's value in every round.
"""

import math
from collections.abc import Iterator
from functools import lru_cache, reduce
from itertools import combinations
from typing import NamedTuple

import numpy as np

from robosim.aat.model import Floats
from robosim.domains.teaching.axes import Arm, Axis, BinaryAxis, NormalAxis, normal_cells
from robosim.domains.teaching.bandit import OWN_ARM, Bandit, Learner, Tally
from robosim.errors import InputError

MAX_WORK = 3e8
"""Cells of all tables, times arms: a few seconds."""
TABLE_WORK = 4000
"""What a table costs beside its cells."""
MAX_CELLS = 6e6
"""In the tables of one number of pulls, which bounds the memory."""
DETAILS = (6.0, 4.0, 3.0, 2.0, 1.5)
"""For normal arms: the first that takes no more than half of MAX_WORK is used, or else the last."""
KEPT_CELLS = 6e6
"""How much of the tables is kept to play by. Later states are solved afresh, and are small."""

Added = tuple[int, ...]
"""How often each arm has been pulled since the state that is being solved."""


class Solution(NamedTuple):
    values: list[float]
    """The expected team payoff of each first pull, with best play after it."""
    error: float
    """The most that a value moves on a grid half as fine. Zero where they are exact."""


class _Tables(NamedTuple):
    """Values by the rounds that are over, then by each arm's cell."""

    teacher: Floats
    """With the teacher to pull, from half the added pulls rounded up."""
    learner: Floats
    """With the learner to pull, from half the added pulls rounded down."""


def solve(bandit: Bandit, learner: Learner, tally: Tally, rounds: int) -> Solution:
    if rounds == 1:
        return Solution(bandit.last_round(learner, tally), 0.0)
    require_solvable(bandit, rounds)

    def values(detail: float) -> list[float]:
        return Solver(bandit, learner, tally, rounds, detail).values(tally, rounds)

    fine = values(detail := _detail(bandit, rounds))
    coarse = fine if bandit.binary else values(detail / 2)
    return Solution(fine, float(np.abs(np.subtract(fine, coarse)).max()))


def require_solvable(bandit: Bandit, rounds: int) -> None:
    if not solvable(bandit, rounds):
        most = next(each for each in range(1, rounds) if not solvable(bandit, each + 1))
        raise InputError(
            f"rounds: {len(bandit.means) - 1} {bandit.kind} arms can be solved for at most {most}, "
            f"not {rounds}; lower it"
        )


@lru_cache(maxsize=256)
def solvable(bandit: Bandit, rounds: int) -> bool:
    return rounds == 1 or _work(bandit, rounds, DETAILS[-1]) <= MAX_WORK


@lru_cache(maxsize=2)
def solver_for(bandit: Bandit, learner: Learner, tally: Tally, rounds: int) -> Solver:
    """One that can be asked about the later states of an episode too."""
    return Solver(bandit, learner, tally, rounds, _detail(bandit, rounds), KEPT_CELLS)


def _cells(bandit: Bandit, rounds: int, detail: float) -> Floats:
    """In all the tables of each number of added pulls."""
    added = np.arange(2.0 * rounds)
    sizes = added + 1 if bandit.binary else normal_cells(added, detail)
    cells = reduce(np.convolve, [sizes] * (len(bandit.means) - 1))[: len(added)]
    return np.asarray(cells * (np.minimum(added, rounds - 1) - added // 2 + 1))


def _work(bandit: Bandit, rounds: int, detail: float) -> float:
    arms = len(bandit.means) - 1
    tables = math.comb(2 * rounds - 1 + arms, arms)
    cells = _cells(bandit, rounds, detail)
    return math.inf if cells.max() > MAX_CELLS else arms * float(cells.sum() + TABLE_WORK * tables)


def _detail(bandit: Bandit, rounds: int) -> float:
    affordable = (each for each in DETAILS if _work(bandit, rounds, each) <= MAX_WORK / 2)
    return next(affordable, DETAILS[-1])


def _splits(pulls: int, arms: int) -> Iterator[Added]:
    if arms == 1:
        yield (pulls,)
    else:
        for first in range(pulls + 1):
            yield from ((first, *rest) for rest in _splits(pulls - first, arms - 1))


def _changed(added: Added, arm: int) -> Added:
    return (*added[:arm], added[arm] + 1, *added[arm + 1 :])


class Solver:
    """Inside it, the learner's arms are numbered from 0."""

    def __init__(
        self,
        bandit: Bandit,
        learner: Learner,
        tally: Tally,
        rounds: int,
        detail: float,
        kept_cells: float = 0,
    ) -> None:
        self._bandit, self._learner, self._start, self._rounds = bandit, learner, tally, rounds
        self._detail, most = detail, 2 * rounds - 1
        arms = list(map(Arm, bandit.means[1:], bandit.sds[1:], *tally, strict=True))
        self._axes: list[Axis] = [
            BinaryAxis(arm, most)
            if bandit.binary
            else NormalAxis(arm, arms[:at] + arms[at + 1 :], most, detail)
            for at, arm in enumerate(arms)
        ]
        self._kept = max(1, int((_cells(bandit, rounds, detail).cumsum() <= kept_cells).sum()) - 1)
        self._tables: dict[Added, _Tables] = {}
        later: dict[Added, _Tables] = {}
        for pulls in range(most, 0, -1):
            later = {added: self._back_up(added, later) for added in _splits(pulls, len(arms))}
            if pulls <= self._kept:
                self._tables |= later

    def values(self, tally: Tally, left: int) -> list[float]:
        """Of each pull, in any state that an episode reaches from the one that was solved."""
        bandit, learner, over = self._bandit, self._learner, self._rounds - left
        if left == 1:
            return bandit.last_round(learner, tally)
        added = tuple(map(int, np.subtract(tally.pulls, self._start.pulls)))
        if (pulls := sum(added) + 1) > self._kept:
            return Solver(bandit, learner, tally, left, self._detail).values(tally, left)
        learners, taught = 0.0, []
        for pull, chance in learner.chances(tally).items():
            tables = self._tables[_changed(added, pull - 1)]
            next_round = tables.teacher[over + 1 - (pulls + 1) // 2]
            learners += chance * (bandit.means[pull] + self._mean(next_round, tally, added, pull))
            taught.append(self._mean(tables.learner[over - pulls // 2], tally, added, pull))
        ahead = [learners, *(taught if learner.hears else [learners] * len(taught))]
        return [mean + rest for mean, rest in zip(bandit.means, ahead, strict=True)]

    def _mean(self, table: Floats, tally: Tally, added: Added, pull: int) -> float:
        """Of `table`, over the payoff of one pull from `tally`."""
        for arm, axis in enumerate(self._axes):
            weigh = axis.reached_from if arm == pull - 1 else axis.at
            table = np.tensordot(weigh(tally.totals[arm], added[arm]), table, 1)
        return float(table)

    def _back_up(self, added: Added, later: dict[Added, _Tables]) -> _Tables:
        pulls, bandit, exploration = sum(added), self._bandit, self._learner.exploration
        first, last = pulls // 2, min(pulls, self._rounds - 1)
        shares, blurred = self._favourite_shares(added)
        # What is ahead when the learner pulls each arm. After the last round that is the pull.
        by_arm = []
        for arm, axis in enumerate(self._axes):
            ahead = np.full((last - first + 1, *shares[0].shape), axis.arm.mean, float)
            if later:
                table = later[_changed(added, arm)].teacher[: len(ahead)]
                ahead[: len(table)] += axis.pulled(table, arm + 1, added[arm])
            by_arm.append(ahead)
        if exploration:
            any_arm = exploration / len(by_arm) * sum(by_arm)
            by_arm = [(1 - exploration) * each + any_arm for each in by_arm]
        learner = _blend(shares, by_arm)
        # After an odd number of pulls, the earliest round is half played.
        whole = slice(pulls % 2, None)
        if not (later and self._learner.hears):
            return _Tables(max(bandit.means) + learner[whole], learner)
        teach = reduce(np.maximum, self._teaching_values(added, later, len(learner[whole])))
        own = bandit.means[OWN_ARM]
        if blurred:  # The teacher sees on which side of the jump it is, so choose before blending.
            teacher = _blend(shares, [np.maximum(own + each[whole], teach) for each in by_arm])
        else:
            exploit = own + learner[whole]
            teacher = np.maximum(exploit, teach, out=teach)
        return _Tables(teacher, learner)

    def _teaching_values(
        self, added: Added, later: dict[Added, _Tables], rounds: int
    ) -> Iterator[Floats]:
        for arm, axis in enumerate(self._axes):
            values = axis.pulled(later[_changed(added, arm)].learner[:rounds], arm + 1, added[arm])
            values += axis.arm.mean
            yield values

    def _favourite_shares(self, added: Added) -> tuple[list[Floats], bool]:
        """For each arm, the share of each cell in which it is the learner's favourite.

        Then whether shares between 0 and 1 come from the cells' width, and not from true ties.
        """
        axes = list(zip(self._axes, added, strict=True))
        estimates = np.ix_(*(axis.estimates[at] for axis, at in axes))
        widths = np.ix_(*(axis.widths[at] for axis, at in axes))
        points = [each.item() for each in estimates if each.size == 1]
        if self._bandit.binary or math.inf in points:
            # Division rounds equal fractions alike, so these comparisons are exact.
            best = reduce(np.maximum, estimates)
            shares, blurred = [1.0 * (each == best) for each in estimates], False
        else:
            shares, blurred = [np.ones(())] * len(axes), len(set(points)) == len(points)
            for one, other in combinations(range(len(axes)), 2):
                width = np.sqrt(widths[one] ** 2 + widths[other] ** 2 + 1e-200)
                ahead = np.clip(0.5 + (estimates[one] - estimates[other]) / width, 0, 1)
                shares[one], shares[other] = shares[one] * ahead, shares[other] * (1 - ahead)
        total = sum(shares)
        return [each / total for each in shares], blurred


def _blend(shares: list[Floats], tables: list[Floats]) -> Floats:
    total = shares[0] * tables[0]
    for share, table in zip(shares[1:], tables[1:], strict=True):
        total += share * table
    return total
