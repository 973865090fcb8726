"""A situation as the arrays that a learned policy takes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.aat.episode import Situation

OBSERVATIONS = ("checkers", "features", "both")
MAX_FEATURES = 300


def observation(
    situation: Situation, features: Callable[[Any], Mapping[str, float]], which: str | None = None
) -> NDArray[np.float32]:
    """`which` is one of OBSERVATIONS. None is the checkers or, where there are none, features."""
    numbers = [] if which == "features" else list(situation.veracity)
    if which in ("features", "both") or not numbers:
        numbers += features(situation.view).values()
    return np.array(numbers, np.float32)


def action_mask(situation: Situation, names: Sequence[str]) -> NDArray[np.int8]:
    """1 for each generator that the guards leave or, if they leave none, that has work."""
    idle, stalled = situation.without_work, situation.stalled
    for ruled_out in (idle | stalled, idle):
        if any(mask := [name not in ruled_out for name in names]):
            return np.array(mask, np.int8)
    return np.ones(len(names), np.int8)
