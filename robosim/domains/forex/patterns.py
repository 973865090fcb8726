"""Simulated markets that no shipped model meets in training. The benchmark holds them out.

Amounts are in pips and hours.
"""

from itertools import accumulate

import numpy as np

from robosim.aat.model import Floats
from robosim.domains.forex.bars import Pattern

DRIFT_SD = 2.0
DRIFT_HALF_LIFE = 120
RANGE_WIDTHS = (120, 180)
SWING = 100
SWING_LENGTHS = (180, 360)


def momentum(moves: Floats, rng: np.random.Generator) -> Floats:
    """A drift that wanders, so that trends swell, fade and turn with no sharp break."""
    kept = 0.5 ** (1 / DRIFT_HALF_LIFE)
    first, *shocks = rng.normal(0, DRIFT_SD, len(moves)).tolist()
    fresh = (1 - kept**2) ** 0.5
    drifts = accumulate(shocks, lambda drift, shock: kept * drift + fresh * shock, initial=first)
    return np.array(list(drifts))


def ranging(moves: Floats, rng: np.random.Generator) -> Floats:
    """The walk is reflected at a support and a resistance, and is free between them."""
    width = rng.uniform(*RANGE_WIDTHS)
    free = width / 2 + np.append(0, moves.cumsum())
    return np.asarray(np.diff(width - np.abs(free % (2 * width) - width)) - moves)


def cyclical(moves: Floats, rng: np.random.Generator) -> Floats:
    """A regular swing of two or three weeks."""
    turns = rng.random() + np.arange(len(moves) + 1) / rng.uniform(*SWING_LENGTHS)
    return np.diff(SWING * np.sin(2 * np.pi * turns))


PATTERNS: dict[str, Pattern] = {"momentum": momentum, "ranging": ranging, "cyclical": cyclical}
