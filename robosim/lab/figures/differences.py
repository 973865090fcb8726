"""When predictions are better drawn as differences. The window and the figures agree on it."""

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats

Flags = NDArray[np.bool_]
CLOSE = 0.12
"""The usual spread of predictions, as a share of their axis, under which curves run together."""
FAINT = 0.3
"""The opacity of a curve while its generator is set aside."""


def lie_close(values: Floats, set_aside: Flags) -> bool:
    """Both have a row for each time and a column for each generator."""
    running = np.ma.masked_array(values, set_aside | ~np.isfinite(values))
    contested = running[running.count(axis=1) > 1]
    if not len(contested):
        return False
    axis = max(0, running.max()) - min(0, running.min())
    return bool(0 < np.median(np.asarray(contested.ptp(axis=1))) < CLOSE * axis)


def differences(values: Floats, set_aside: Flags, minimise: bool) -> Floats:
    """Each prediction less the best of those in the running, or of all if none is."""
    known = np.isfinite(values)
    running = known & ~set_aside
    running |= known & ~running.any(axis=1, keepdims=True)
    sign = -1 if minimise else 1
    best = sign * np.max(sign * values, axis=1, keepdims=True, where=running, initial=-np.inf)
    return np.asarray(values - best)


def difference_measure(measure: str) -> str:
    return f"{measure}, less the best"
