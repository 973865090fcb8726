"""An arm as an axis of the solver's tables: the totals that it can reach, for each number of pulls.

`added` always counts the pulls of the arm since the state that is being solved.
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr, softmax

from robosim.aat.model import Floats

REACH = 4.5
"""A grid covers this many standard deviations of the total, either way."""
SHARED_CELLS = 10
"""At detail 1, the cells that are added where the other arms' sample means lie."""


class Arm(NamedTuple):
    mean: float
    sd: float
    pulls: int
    total: float


class Axis(ABC):
    def __init__(self, arm: Arm, totals: list[Floats], widths: list[Floats]) -> None:
        self.arm, self.totals = arm, totals
        self.estimates: list[Floats] = []
        """The sample mean in each cell."""
        self.widths: list[Floats] = []
        """The span of sample means that each cell stands for."""
        for pulls, (total, width) in enumerate(zip(totals, widths, strict=True), arm.pulls):
            self.estimates.append(total / pulls if pulls else total + math.inf)
            self.widths.append(width / max(1, pulls))

    @abstractmethod
    def pulled(self, table: Floats, dimension: int, added: int) -> Floats:
        """The mean over one more pull: from a table at `added` + 1 to one at `added`."""

    @abstractmethod
    def reached_from(self, total: float, added: int) -> Floats:
        """The chance of each cell at `added` + 1, after one pull from `total`."""

    def at(self, total: float, added: int) -> Floats:
        """The weights that interpolate a table at `total`."""
        cells = np.arange(len(self.totals[added]))
        place = float(np.interp(total, self.totals[added], cells))
        nearness: Floats = 1 - np.abs(cells - place)
        return np.maximum(0.0, nearness)


class BinaryAxis(Axis):
    """Exact: a cell for each number of successes."""

    def __init__(self, arm: Arm, most: int) -> None:
        totals = [arm.total + np.arange(added + 1.0) for added in range(most + 1)]
        super().__init__(arm, totals, [np.zeros_like(each) for each in totals])

    def pulled(self, table: Floats, dimension: int, added: int) -> Floats:
        before = (slice(None),) * dimension
        lost = table[(*before, slice(None, -1))]
        mean: Floats = table[(*before, slice(1, None))] - lost
        mean *= self.arm.mean
        mean += lost
        return mean

    def reached_from(self, total: float, added: int) -> Floats:
        chance = self.arm.mean
        return chance * self.at(total + 1, added + 1) + (1 - chance) * self.at(total, added + 1)


class NormalAxis(Axis):
    """A grid over the total, not the sample mean, so that every pull is a step of the same size.

    There are `detail` cells to a step's standard deviation. More are added where another arm's
    sample mean may lie, since the value jumps there, however slowly that mean moves.
    """

    def __init__(self, arm: Arm, others: Sequence[Arm], most: int, detail: float) -> None:
        totals, widths = [np.array([arm.total])], [np.zeros(1)]
        crossings = _Crossings(others, most)
        for added in range(1, most + 1):
            centre, reach = arm.total + added * arm.mean, REACH * arm.sd * math.sqrt(added)
            if centre - reach == centre:
                edges = np.array([centre, centre])
            else:
                span = centre - reach, centre + reach
                edges = crossings.edges(span, arm.pulls + added, detail / arm.sd, detail)
            totals.append((edges[1:] + edges[:-1]) / 2)
            widths.append(np.diff(edges))
        super().__init__(arm, totals, widths)
        self._steps = [self._chances(totals[added], added) for added in range(most)]

    def pulled(self, table: Floats, dimension: int, added: int) -> Floats:
        step, before, after = self._steps[added], table.shape[:dimension], table.shape[dimension:]
        if len(after) == 1:
            mean = table.reshape(-1, after[0]) @ step.T
        else:
            mean = step @ table.reshape(math.prod(before), after[0], math.prod(after[1:]))
        return mean.reshape(*before, len(step), *after[1:])  # type: ignore[no-any-return]

    def reached_from(self, total: float, added: int) -> Floats:
        return self._chances(np.array([total]), added).ravel()

    def _chances(self, totals: Floats, added: int) -> Floats:
        """The midpoint rule, which unlike interpolation adds no variance to a step."""
        reached, widths = self.totals[added + 1], self.widths[added + 1]
        if len(reached) == 1:
            return np.ones((len(totals), 1))
        steps = (reached - totals[:, None] - self.arm.mean) / self.arm.sd
        chances: Floats = softmax(np.log(widths) - steps**2 / 2, axis=1)
        chances[chances < 1e-30] = 0  # Arithmetic on subnormal numbers is very slow.
        return chances


def normal_cells(added: Floats, detail: float) -> Floats:
    """About how many cells a NormalAxis has."""
    return np.where(added > 0, detail * (2 * REACH * np.sqrt(added) + SHARED_CELLS), 1)


class _Crossings:
    """The distribution of some arms' sample means over their coming pulls, the next ones most."""

    def __init__(self, arms: Sequence[Arm], most: int) -> None:
        added = np.arange(1, most + 1)
        centres = np.ravel([(a.total + added * a.mean) / (a.pulls + added) for a in arms])
        sds = np.ravel([1.5 * a.sd * np.sqrt(added) / (a.pulls + added) for a in arms])
        sds = np.maximum(sds, 1e-9 * (1e-9 + np.abs(centres)))
        weights = np.tile(1 / np.sqrt(added), len(arms))
        self._means = np.unique(centres + sds * np.linspace(-4, 4, 33)[:, None])
        self._shares = ndtr((self._means[:, None] - centres) / sds) @ weights / weights.sum()
        self._present = np.array([a.total / a.pulls for a in arms if a.pulls])

    def edges(self, span: tuple[float, float], pulls: int, density: float, detail: float) -> Floats:
        """Of cells over the totals in `span`: `density` to a unit, and more at the crossings."""

        def within(means: Floats) -> Floats:
            totals = means * pulls
            return totals[(span[0] < totals) & (totals < span[1])]

        totals = np.union1d(span, within(self._means))
        shares = np.interp(totals / pulls, self._means, self._shares)
        cells = density * (totals - span[0]) + detail * SHARED_CELLS * shares
        edges = np.interp(np.linspace(cells[0], cells[-1], 2 + int(np.ptp(cells))), cells, totals)
        return np.union1d(edges, within(self._present))
