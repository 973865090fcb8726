"""Open places in the centre area, where a block can be left without being in the way."""

import math
from collections.abc import Sequence

from robosim.domains.table.rules.layout import Box, Point, has_room

# The spots ring the targets, so a block on one never keeps another from being placed.
# Those at the sides leave room for a drop to scatter.
SIDE_SPOTS = tuple((x, 0.185 + 0.038 * step) for x in (0.333, 0.867) for step in range(11))
END_SPOTS = tuple((0.39 + 0.07 * step, y) for y in (0.175, 0.575) for step in range(7))
SPOTS = SIDE_SPOTS + END_SPOTS
CLEARANCE = 0.005


def open_spot(
    near: Point, others: Sequence[Box], scatter: float = 0.0, spots: Sequence[Point] = SPOTS
) -> Point:
    """The spot nearest to `near` where a block stays grippable though it lands `scatter` off."""
    nearest_first = sorted(spots, key=lambda spot: math.dist(spot, near))
    for margin in (scatter + CLEARANCE, 0.0):
        for spot in nearest_first:
            if has_room(Box(*spot), others, margin):
                return spot
    return nearest_first[0]
