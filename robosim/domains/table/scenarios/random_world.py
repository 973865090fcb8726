"""Starting tables drawn from a seed."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from robosim.aat.seeds import stream
from robosim.domains.table.rules.layout import (
    BLOCK,
    CENTRE_X,
    CENTRE_Y,
    DEPTH,
    FINGER_ROOM,
    HALF,
    TARGETS,
    WIDTH,
    Box,
    Point,
    Pose,
    has_room,
    in_centre,
    in_reach,
    on_target,
    safety_margin,
)
from robosim.domains.table.rules.survey import Block

# Each count is drawn evenly from its range, ends included.
FLIPPED = (1, 2)
OUTSIDE = (1, 3)
CROWDED = (2, 3)
BEYOND_THE_ROBOT = (1, 3)


@lru_cache(maxsize=256)
def random_blocks(seed: int, needs_help: bool = False) -> tuple[Block, ...]:
    """Nine unplaced blocks: some flipped, some outside the centre, and a crowded row inside it."""
    rng = stream(seed, "layout")
    flipped, outside, crowded, beyond = (
        int(rng.integers(low, high + 1))
        for low, high in (FLIPPED, OUTSIDE, CROWDED, BEYOND_THE_ROBOT)
    )
    points = _crowded_row(rng, crowded)
    draws = [_outside] * outside + [_beyond_the_robot] * (beyond * needs_help)
    draws += [_inside] * (len(TARGETS) - crowded - len(draws))
    for draw in draws:
        points.append(_apart(rng, draw, points))
    while True:
        named = dict(zip(TARGETS, (points[at] for at in rng.permutation(len(points))), strict=True))
        if not any(on_target(name, *point) for name, point in named.items()):
            break
    face_down = rng.permutation(len(TARGETS))[:flipped]
    return tuple(
        Block(name, Pose(*point), index in face_down)
        for index, (name, point) in enumerate(named.items())
    )


def _crowded_row(rng: np.random.Generator, count: int) -> list[Point]:
    widest = BLOCK + FINGER_ROOM
    x = rng.uniform(CENTRE_X[0], CENTRE_X[1] - widest * (count - 1))
    y = rng.uniform(CENTRE_Y[0] + HALF, CENTRE_Y[1] - HALF)
    points = []
    for _ in range(count):
        points.append((x, y + rng.uniform(-HALF / 2, HALF / 2)))
        x += BLOCK + FINGER_ROOM * rng.uniform(0.1, 0.8)
    return points


def _apart(
    rng: np.random.Generator, draw: Callable[[np.random.Generator], Point], taken: list[Point]
) -> Point:
    boxes = [Box(*point) for point in taken]
    while True:
        point = draw(rng)
        if has_room(Box(*point), boxes, margin=0.005):
            return point


def _inside(rng: np.random.Generator) -> Point:
    return rng.uniform(*CENTRE_X), rng.uniform(*CENTRE_Y)


def _anywhere(rng: np.random.Generator, wanted: Callable[[float, float], bool]) -> Point:
    while True:
        point = rng.uniform(HALF, WIDTH - HALF), rng.uniform(HALF, DEPTH - HALF)
        if wanted(*point):
            return point


def _outside(rng: np.random.Generator) -> Point:
    return _anywhere(rng, lambda x, y: not in_centre(x, y) and safety_margin(x, y) > HALF)


def _beyond_the_robot(rng: np.random.Generator) -> Point:
    if rng.random() < 0.5:
        return _anywhere(rng, lambda x, y: not in_reach(x, y))
    return -BLOCK if rng.random() < 0.5 else WIDTH + BLOCK, rng.uniform(HALF, DEPTH - HALF)
