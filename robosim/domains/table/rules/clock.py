"""Simulated time."""

from robosim.core.measures import Clock

TICKS_PER_SECOND = 60
DECISION_SECONDS = 5
HORIZON_SECONDS = 20
NEVER = 2**62


def ticks(seconds: float) -> int:
    return round(seconds * TICKS_PER_SECOND)


def seconds(tick: int) -> float:
    """To the hundredth, which still tells every two ticks apart."""
    return round(tick / TICKS_PER_SECOND, 2)


CLOCK = Clock("s", TICKS_PER_SECOND, ticks(DECISION_SECONDS), frame_ticks=3, seconds=1.0)
