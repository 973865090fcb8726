"""Price bars, and the simulated markets."""

from collections.abc import Callable
from datetime import date
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats
from robosim.aat.seeds import stream

Flags = NDArray[np.bool_]

PIP = 0.0001
POINTS = 10
"""In a pip. Prices are kept as whole points, so that a bar which touches a stop does so exactly."""
WARM_UP = 200
"""The bars that the longest average needs. None of them is traded."""
YEAR = 6240
"""Hourly bars in 52 weeks of five days."""
MAX_BARS = 400_000

# In pips and hours. The start and the volatility are near those of EUR/USD.
START = 11_000
VOLATILITY = 10.0
DRIFT = 1.0
HALF_LIFE = 24
SPELL_LENGTHS = (250, 750)
STEPS_A_BAR = 12


class Bars(NamedTuple):
    time: NDArray[np.datetime64]
    prices: Floats
    """A row a bar: the open, high, low and close, in points."""


Pattern = Callable[[Floats, np.random.Generator], Floats]
"""From a random walk's move in each bar to what is added to it."""


def simulate(seed: int, count: int, pattern: Pattern | None) -> Bars:
    """Hourly bars: a random walk, with the pattern planted in it."""
    steps = stream(seed, "prices").normal(0, VOLATILITY / STEPS_A_BAR**0.5, (count, STEPS_A_BAR))
    if pattern:
        steps += pattern(steps.sum(axis=1), stream(seed, "spells"))[:, None] / STEPS_A_BAR
    path = np.round(POINTS * (START + steps.cumsum())).reshape(steps.shape)
    opens = np.append(POINTS * START, path[:-1, -1])
    path = np.column_stack((opens, path))
    days, hours = np.divmod(np.arange(count), 24)
    time = np.busday_offset([date(2001, 1, 1)], days) + hours.astype("timedelta64[h]")
    return Bars(time, np.column_stack((opens, path.max(axis=1), path.min(axis=1), path[:, -1])))


def spells(moves: Floats, rng: np.random.Generator) -> Floats:
    """Trending, reverting and patternless spells, which are equally likely."""
    pulls, start, kept = np.zeros(len(moves)), 0, 0.5 ** (1 / HALF_LIFE)
    while start < len(moves):
        spell = slice(start, start + int(rng.integers(*SPELL_LENGTHS)))
        kind = rng.choice(("trending", "reverting", "patternless"))
        if kind == "trending":
            pulls[spell] = rng.choice((-DRIFT, DRIFT))
        elif kind == "reverting":
            gaps = accumulate(moves[spell][:-1], lambda gap, move: kept * gap + move, initial=0.0)
            pulls[spell] = (kept - 1) * np.array(list(gaps))
        start = spell.stop
    return pulls
