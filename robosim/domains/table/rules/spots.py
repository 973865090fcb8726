"""Open places in the centre area, where a block can be left without being in the way."""

import math
from collections.abc import Sequence

from robosim.domains.table.rules.layout import BLOCK, HALF, Box, Point, has_room, safety_margin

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
    for spot in nearest_first:
        if has_room(Box(*spot), others, scatter + CLEARANCE):
            return spot
    # On a table this full the block may land on another, and shove it.
    return min(
        nearest_first,
        key=lambda spot: (
            _shoves_out(Box(spot[0], spot[1], HALF + scatter), others),
            not has_room(Box(*spot), others),
        ),
    )


def _shoves_out(box: Box, others: Sequence[Box]) -> bool:
    """Whether a chain of near blocks leads from `box` to an edge or the limit of reach."""
    near = [
        other
        for other in others
        if max(abs(other.x - box.x), abs(other.y - box.y)) < box.half + other.half + HALF
    ]
    rest = [other for other in others if other not in near]
    return any(safety_margin(each.x, each.y) < BLOCK or _shoves_out(each, rest) for each in near)
