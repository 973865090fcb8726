"""How long optimal sequences are, in random matrices: the slides' tables and their conjecture.

A matrix's length is that of its longest optimal sequence over all starts. A start is any history
with any first joint action, which counts as the sequence's first step.
"""

from collections import Counter
from itertools import zip_longest
from typing import NamedTuple

import numpy as np
from scipy.stats import chi2_contingency

from robosim.aat.seeds import stream
from robosim.domains.leading.game import Teammate, random_game
from robosim.domains.leading.solver import Solver


class Shape(NamedTuple):
    memory: int
    rows: int
    columns: int

    @property
    def bound(self) -> int:
        """The slides prove it for memory 1, and conjecture it beyond."""
        return (min(self.rows, self.columns) - 1) * self.memory + 1


SLIDES = {
    Shape(1, 3, 3): (104, 852, 44),
    Shape(1, 4, 4): (12, 825, 158, 5),
    Shape(1, 5, 5): (3, 662, 316, 19),
    Shape(1, 6, 6): (0, 465, 489, 45, 1),
    Shape(1, 7, 7): (0, 349, 565, 81, 5),
    Shape(1, 8, 8): (0, 236, 596, 159, 8, 1),
    Shape(1, 9, 9): (0, 145, 640, 193, 20, 2),
    Shape(1, 10, 10): (0, 72, 636, 263, 29),
    Shape(3, 3, 3): (98, 178, 344, 340, 28, 8, 4),
    Shape(3, 4, 4): (15, 76, 266, 428, 134, 60, 21),
    Shape(3, 5, 5): (1, 19, 115, 408, 234, 145, 71, 7),
    Shape(3, 6, 6): (0, 0, 22, 282, 272, 222, 164, 27, 11),
    Shape(3, 7, 7): (0, 0, 5, 116, 293, 282, 220, 55, 17, 10, 1),
}
"""Stone's counts of lengths 1, 2, … in 1,000 matrices."""
FURTHER_SHAPES = [
    *(Shape(m, *sides) for m in (2, 3) for sides in ((2, 2), (2, 10), (10, 2), (10, 3))),
    *(Shape(m, *sides) for m in (2, 4) for sides in ((3, 3), (4, 4), (6, 2))),
]
"""The bound is nearest where one side is short."""
LEAST_EXPECTED = 5


class Lengths(NamedTuple):
    shape: Shape
    counts: list[int]
    """Of lengths 1, 2, …"""
    over_bound: int
    over_bound_from_opening: int
    """Among the starts with a memory full of the first row played."""

    @property
    def p(self) -> float | None:
        """Of a χ² test that these counts and the slides' have one distribution."""
        if self.shape not in SLIDES:
            return None
        table = np.array([*zip_longest(self.counts, SLIDES[self.shape], fillvalue=0)])
        common = table.sum(axis=1) * table.sum(axis=0).min() / table.sum() >= LEAST_EXPECTED
        if common.sum() < 2:
            return None
        # The test needs enough in every class, so rare lengths join the nearest common one.
        starts = [0, *np.flatnonzero(common)[1:]]
        return float(chi2_contingency(np.add.reduceat(table, starts), correction=False).pvalue)


def count_lengths(shape: Shape, matrices: int, seed: int) -> Lengths:
    rng, teammate = stream(seed, str(tuple(shape))), Teammate(shape.memory, 0.0)
    counts, from_opening = Counter[int](), 0
    for _ in range(matrices):
        solver = Solver(random_game(shape.rows, shape.columns, rng), teammate)
        counts[length := 1 + solver.longest()] += 1
        if length > shape.bound:
            opened = max(1 + len(solver.sequence((row,))[0]) for row in range(shape.rows))
            from_opening += opened > shape.bound
    listed = [counts[length] for length in range(1, max(counts) + 1)]
    return Lengths(shape, listed, sum(listed[shape.bound :]), from_opening)
