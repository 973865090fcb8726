"""The geometry of blocks and fingers, in metres."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]

BLOCK = 0.06
HALF = BLOCK / 2
FINGER_ROOM = 0.03
PUSHER_WIDTH, PUSHER_DEPTH = 0.03, 0.016
PLACED_WITHIN = 0.015
GRIP_WITHIN = HALF / 2
DROP_SCATTER = 0.03
SLACK = 1e-9  # So that typed positions exactly on a limit are not decided by rounding.


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0.0


class Box(NamedTuple):
    """The bounding box by which a block counts in the grip rule."""

    x: float
    y: float
    half: float = HALF


def bounding_box(pose: Pose, berth: float = 0.0) -> Box:
    x, y, angle = pose
    return Box(x, y, HALF * (abs(math.cos(angle)) + abs(math.sin(angle))) + berth)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def has_room(box: Box, others: Iterable[Box], margin: float = 0.0) -> bool:
    """The grip rule: whether the fingers fit to the left and right, with `margin` to spare."""
    x, y, half = box
    half += margin - SLACK
    for other in others:
        touching = half + other.half
        if -touching < y - other.y < touching and abs(x - other.x) < touching + FINGER_ROOM:
            return False
    return True


def overlap(first: Pose, second: Pose) -> bool:
    """Whether two blocks share area, by the separating axis test."""
    dx, dy = second.x - first.x, second.y - first.y
    if dx * dx + dy * dy >= 2 * BLOCK * BLOCK:
        return False
    apart = HALF + bounding_box(Pose(0, 0, first.angle - second.angle)).half - SLACK
    for angle in (first.angle, second.angle):
        cos, sin = math.cos(angle), math.sin(angle)
        if abs(dx * cos + dy * sin) >= apart or abs(dy * cos - dx * sin) >= apart:
            return False
    return True
