"""The table's geometry, in metres from the robot's near left corner."""

import math
from collections.abc import Iterable
from typing import NamedTuple

Point = tuple[float, float]

WIDTH, DEPTH = 1.2, 0.8
BASE = (0.6, -0.1)
REACH = 0.92
CENTRE_X, CENTRE_Y = (0.3, 0.9), (0.15, 0.6)
BLOCK = 0.06
HALF = BLOCK / 2
FINGER_ROOM = 0.03
PUSHER_WIDTH, PUSHER_DEPTH = 0.03, 0.016
PLACED_WITHIN = 0.015
DROP_SCATTER = 0.03
SLACK = 1e-9  # So that typed positions exactly on a limit are not decided by rounding.

ROWS = {"red": 0.255, "blue": 0.375, "yellow": 0.495}
COLUMNS = {"square": 0.46, "triangle": 0.60, "circle": 0.74}
TARGETS = {f"{colour} {face}": (x, y) for colour, y in ROWS.items() for face, x in COLUMNS.items()}


class Pose(NamedTuple):
    x: float
    y: float
    angle: float = 0.0


class Box(NamedTuple):
    """The bounding box by which a block counts in the grip rule."""

    x: float
    y: float
    half: float = HALF


def bounding_box(pose: Pose) -> Box:
    x, y, angle = pose
    return Box(x, y, HALF * (abs(math.cos(angle)) + abs(math.sin(angle))))


def on_table(x: float, y: float) -> bool:
    return 0 <= x <= WIDTH and 0 <= y <= DEPTH


def in_centre(x: float, y: float) -> bool:
    return CENTRE_X[0] <= x <= CENTRE_X[1] and CENTRE_Y[0] <= y <= CENTRE_Y[1]


def in_reach(x: float, y: float) -> bool:
    return math.dist((x, y), BASE) <= REACH + SLACK


def on_target(name: str, x: float, y: float) -> bool:
    return math.dist((x, y), TARGETS[name]) <= PLACED_WITHIN + SLACK


def safety_margin(x: float, y: float) -> float:
    """How far a block can go before it falls or leaves the robot's reach; negative if it has."""
    return min(x, WIDTH - x, y, DEPTH - y, REACH - math.dist((x, y), BASE))


def within_reach(point: Point) -> Point:
    """The nearest point that the arm can reach."""
    share = REACH / max(REACH, math.dist(point, BASE))
    return point if share == 1 else between(BASE, point, share)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def has_room(box: Box, others: Iterable[Box], margin: float = 0.0) -> bool:
    """The grip rule: whether the fingers fit to the left and right, with `margin` to spare."""
    x, y, half = box
    half += margin - SLACK
    for other_x, other_y, other_half in others:
        touching = half + other_half
        if abs(y - other_y) < touching and abs(x - other_x) < touching + FINGER_ROOM:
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
