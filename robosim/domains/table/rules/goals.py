"""The blocks' names, the goal patterns, and a table to suit each."""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import product

from robosim.domains.table.rules.layout import Box, Point
from robosim.domains.table.rules.task import (
    BASE_Y,
    FAR_BORDER,
    NEAR_BORDER,
    SIDE_BORDER,
    Task,
    tidy,
)

COLOURS = ("red", "blue", "yellow", "green", "purple")
SHAPES = ("square", "triangle", "circle", "star", "cross")
NAMES = tuple(f"{colour} {shape}" for colour, shape in product(COLOURS, SHAPES))
PAPER_BLOCKS = 9
LEAST_WIDTH, LEAST_DEPTH = 1.2, 0.8
SPARE_WIDTH, SPARE_DEPTH = 0.92, 0.56
"""How much larger the table is than the pattern."""
GRID_X, GRID_Y, ROW_SPACING, RING_SPACING = 0.14, 0.12, 0.12, 0.15


def block_names(count: int) -> list[str]:
    """Laid out as a grid, a row has one colour and a column one shape."""
    shapes = SHAPES[: _columns(count)]
    return [f"{colour} {shape}" for colour, shape in product(COLOURS, shapes)][:count]


def _columns(count: int) -> int:
    return min(count, max(3, math.ceil(math.sqrt(count))))


def _grid(count: int) -> list[Point]:
    columns = _columns(count)
    rows = math.ceil(count / columns)
    return [
        (GRID_X * (at % columns - (columns - 1) / 2), GRID_Y * (at // columns - (rows - 1) / 2))
        for at in range(count)
    ]


def _row(count: int) -> list[Point]:
    return [(ROW_SPACING * (at - (count - 1) / 2), 0.0) for at in range(count)]


def _ring(count: int) -> list[Point]:
    radius = RING_SPACING / (2 * math.sin(math.pi / max(count, 4)))
    turns = (2 * math.pi * at / count for at in range(count))
    return [(radius * math.sin(turn), -radius * math.cos(turn)) for turn in turns]


GOALS: Mapping[str, Callable[[int], list[Point]]] = {"grid": _grid, "row": _row, "ring": _ring}
"""Each gives its targets as offsets from the middle of the centre area."""


def pattern_task(
    count: int, goal: str, width: float | None = None, depth: float | None = None
) -> Task:
    """The table is sized to suit unless its size is given. Its far corners are out of reach."""
    offsets = GOALS[goal](count)
    span_x, span_y = (2 * max(map(abs, each)) for each in zip(*offsets, strict=True))
    width = width or max(LEAST_WIDTH, round(span_x + SPARE_WIDTH, 2))
    depth = depth or max(LEAST_DEPTH, round(span_y + SPARE_DEPTH, 2))
    x, y = width / 2, (NEAR_BORDER + depth - FAR_BORDER) / 2
    points = [(tidy(x + across), tidy(y + along)) for across, along in offsets]
    to_centre_corner = math.hypot(x - SIDE_BORDER, depth - FAR_BORDER - BASE_Y)
    reach = round((to_centre_corner + math.hypot(x, depth - BASE_Y)) / 2, 2)
    return Task(dict(zip(block_names(count), points, strict=True)), width, depth, reach)


PAPER = pattern_task(PAPER_BLOCKS, "grid")
TARGETS = PAPER.targets
"""The paper's. A run's own are `table.task.targets`."""


def open_spot(near: Point, others: Sequence[Box], scatter: float = 0.0) -> Point:
    """On the paper's table. For a run's own, call `table.task.open_spot`."""
    return PAPER.open_spot(near, others, scatter)
