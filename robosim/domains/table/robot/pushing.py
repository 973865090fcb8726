"""Choosing a push that frees a crowded block, by the robot's own rough model of chains."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from robosim.domains.table.rules.layout import (
    HALF,
    PUSHER_DEPTH,
    PUSHER_WIDTH,
    Box,
    Point,
    Pose,
    has_room,
)
from robosim.domains.table.rules.messages import Push
from robosim.domains.table.rules.survey import Block, Survey, SurveyedBlock, survey

Way = tuple[int, int]
UP_OR_DOWN = ((0, 1), (0, -1))
SIDEWAYS = ((1, 0), (-1, 0))
RUN_UP = 0.004
CLEARANCE = 0.004
STRIDE = 0.01
SHORTEST_PUSH = 0.04  # Bounding boxes flatter turned blocks, so a shorter one may touch nothing.
LONGEST_PUSH = 0.5
TURNED_HALF = HALF * math.sqrt(2)
LEEWAY = 0.002
HAIR = 0.001

# What the robot minds about a push, in metres of pushing.
COST_OF_UNPLACING = 5.0
COST_OF_STAYING_IN_TOUCH = 3.0  # The least turn jams blocks that touch.
COST_OF_GOING_SIDEWAYS = 2.0
COST_OF_A_FURTHER_MOVE = 0.25
COST_OF_MOVING_A_BLOCK = 0.1


class PlannedPush(NamedTuple):
    cost: float
    block: SurveyedBlock
    push: Push
    outcome: dict[Point, Point]
    """Where the robot expects each block to end, by where it lies now."""
    frees: bool


class _Seen(NamedTuple):
    """A block in the frame of a push."""

    along: float
    across: float
    half: float


@lru_cache(maxsize=4)
def best_push(table: Survey) -> PlannedPush | None:
    """The cheapest safe push that frees a block, or else one that makes such a push possible."""
    plans = list(_safe_pushes(table, UP_OR_DOWN))
    # Blocks jammed in a column travel together when pushed up or down, for ever.
    if not any(plan.frees and plan.cost <= COST_OF_GOING_SIDEWAYS for plan in plans):
        plans += _safe_pushes(table, SIDEWAYS)
    plans.sort(key=lambda plan: (not plan.frees, plan.cost))
    return next((plan for plan in plans if plan.frees or _can_free(_after(table, plan))), None)


@lru_cache(maxsize=4)
def can_push(table: Survey) -> bool:
    """Whether there is a best push, mostly without weighing them all."""
    return _can_free(table) or best_push(table) is not None


def _can_free(table: Survey) -> bool:
    return any(plan.frees for plan in _safe_pushes(table, UP_OR_DOWN + SIDEWAYS))


def _after(table: Survey, plan: PlannedPush) -> Survey:
    moved = (
        Block(block.name, Pose(*plan.outcome[block.point], block.pose.angle), block.flipped)
        for block in table.resting
    )
    return survey(moved, table.task)


def _safe_pushes(table: Survey, ways: tuple[Way, ...]) -> Iterator[PlannedPush]:
    if any(_teeters(block, table) for block in table.outside):
        return iter(())
    crowded = (index for index, b in enumerate(table.resting) if b.reachable and not b.grippable)
    return filter(None, (_plan(table, index, way) for index in crowded for way in ways))


def _teeters(block: SurveyedBlock, table: Survey) -> bool:
    """Blocks in touch ease apart at any push, which is enough to lose one on the very limit."""
    x, y, half = block.box
    return (
        block.reachable
        and table.task.safety_margin(x, y) < HAIR
        and any(
            max(abs(other.x - x), abs(other.y - y)) < half + other.half + HAIR
            for other in table.obstacles(block)
        )
    )


@lru_cache(maxsize=64)
def _plan(table: Survey, chosen: int, way: Way) -> PlannedPush | None:
    """Push the chosen block in the direction `way` as far as it takes to be clear, if safe."""
    blocks, task, (dx, dy) = table.resting, table.task, way
    x, y = blocks[chosen].point
    resting = table.obstacles()
    seen = _in_frame(resting, (x, y), way)
    start = _start(seen, chosen)
    slack = _slack(seen, start)

    def shifted(index: int, length: float) -> Box:
        box, shift = resting[index], length - slack[index]
        return Box(box.x + dx * shift, box.y + dy * shift, box.half)

    def after(length: float) -> list[Box]:
        boxes = resting.copy()
        for index, gap in slack.items():
            if gap < length:
                boxes[index] = shifted(index, length)
        return boxes

    def frees(length: float) -> bool:
        # Blocks of its own chain stay in touch with it, so no clearance is asked of them.
        unmoved = [box for index, box in enumerate(resting) if slack.get(index, length) >= length]
        pushed = shifted(chosen, length)
        return has_room(pushed, unmoved, CLEARANCE) and _is_clear(after(length), chosen)

    def opens_a_lane(length: float) -> bool:
        """Whether a block that this push cannot free could then be pushed crosswise."""
        along, half = length - slack[chosen], seen[chosen].half + CLEARANCE
        unmoved = (each for index, each in enumerate(seen) if slack.get(index, length) >= length)
        return all(abs(each.along - along) > each.half + half for each in unmoved)

    strides = range(round(SHORTEST_PUSH / STRIDE), round(LONGEST_PUSH / STRIDE))
    lengths = [slack[chosen] + STRIDE * stride for stride in strides]
    freeing = next(filter(frees, lengths), None)
    length = freeing or next(filter(opens_a_lane, lengths), lengths[-1])
    source = x + dx * start, y + dy * start
    push = Push(source, (source[0] + dx * length, source[1] + dy * length))
    if not (task.in_reach(*push.source) and task.in_reach(*push.destination)):
        return None
    if not is_safe(table, push):
        return None
    boxes = after(length)
    cost = (
        length
        + _harm(table, boxes)
        + COST_OF_STAYING_IN_TOUCH * (not _is_clear(boxes, chosen, CLEARANCE))
        + COST_OF_GOING_SIDEWAYS * (way in SIDEWAYS)
    )
    outcome = {block.point: (box.x, box.y) for block, box in zip(blocks, boxes, strict=True)}
    return PlannedPush(cost, blocks[chosen], push, outcome, freeing is not None)


def is_safe(table: Survey, push: Push) -> bool:
    """Whether every block stays on the table and within reach, at the worst."""
    (x, y), (end_x, end_y) = push.source, push.destination
    length = math.dist(push.source, push.destination)
    dx, dy = ((end_x - x) / length, (end_y - y) / length) if length else (0.0, 1.0)
    seen = _in_frame(table.obstacles(), push.source, (dx, dy))
    return all(
        table.task.safety_margin(x + along * dx + across * dy, y + along * dy - across * dx) >= 0
        for along, across in _furthest(seen, 0.0, length)
    )


def _in_frame(boxes: list[Box], origin: Point, way: Point) -> list[_Seen]:
    (x, y), (dx, dy) = origin, way
    return [
        _Seen((box.x - x) * dx + (box.y - y) * dy, (box.x - x) * dy - (box.y - y) * dx, box.half)
        for box in boxes
    ]


def _start(seen: list[_Seen], chosen: int) -> float:
    """Where the gripper fits behind the chosen block, or behind the blocks behind it."""
    standoff = PUSHER_DEPTH / 2 + RUN_UP
    start = -seen[chosen].half - standoff
    for along, across, half in sorted(seen, reverse=True):
        if abs(across) < half + PUSHER_WIDTH / 2 and abs(along - start) < half + PUSHER_DEPTH / 2:
            start = along - half - standoff
    return start


def _slack(seen: list[_Seen], start: float) -> dict[int, float]:
    """For each block that the push can move, how far the gripper goes before it does.

    Only sure contacts count: the corner of a turned block's bounding box may be empty.
    """
    slack: dict[int, float] = {}
    for index in sorted(range(len(seen)), key=seen.__getitem__):
        along, across, half = seen[index]
        gaps = [
            gap + max(0.0, along - seen[behind].along - half - seen[behind].half)
            for behind, gap in slack.items()
            if abs(across - seen[behind].across) < 2 * HALF
        ]
        if abs(across) < HALF + PUSHER_WIDTH / 2 and along > start:
            gaps.append(along - start - half - PUSHER_DEPTH / 2)
        if gaps:
            slack[index] = min(gaps)
    return slack


def _furthest(seen: list[_Seen], start: float, length: float) -> Iterator[Point]:
    """The corners of the area in which each block that the push may touch can end.

    Unlike `_slack`, this assumes the worst: a block that is not met squarely may turn, be taken
    all the way, or slip aside until it is clear of what pushes it.
    """
    gripper = PUSHER_WIDTH / 2
    movers = [(_Seen(start, 0.0, gripper), length, 0.0)]
    untouched = sorted(seen)
    waiting = untouched.copy()
    while waiting:
        along, across, half = block = waiting.pop(0)
        shifts, slips = [], []
        for mover, shift, slip in movers:
            offset = abs(across - mover.across)
            overlap = mover.half + slip + half - offset
            ahead = mover.along + mover.half + shift + half - along
            if min(overlap, ahead, along + half + mover.half - mover.along) > 0:
                square = max(offset, slip, half - HALF) < LEEWAY and along > start
                shifts.append(ahead)
                slips.append(0.0 if square else min(overlap, ahead))
        if shifts:
            shift, slip = min(max(shifts), length + STRIDE), max(slips)
            movers.append((_Seen(along, across, min(TURNED_HALF, half + slip)), shift, slip))
            untouched.remove(block)
            # A block that slips may also jostle those beside it, which were passed over.
            waiting = untouched.copy() if slip else waiting
    recoil = 0.0  # A block that pushes another aside is itself pushed the other way.
    for (along, across, _), shift, slip in reversed(movers[1:]):
        recoil = min(HALF, max(recoil, slip))
        aside = max(slip, recoil) + LEEWAY
        ends = along - STRIDE * (along < start), along + shift + LEEWAY
        yield from product(ends, (across - aside, across + aside))


def _is_clear(boxes: list[Box], index: int, margin: float = 0.0) -> bool:
    return has_room(boxes[index], boxes[:index] + boxes[index + 1 :], margin)


def _harm(table: Survey, boxes: list[Box]) -> float:
    harm, blocks, in_centre = 0.0, table.resting, table.task.in_centre
    for index, (block, box) in enumerate(zip(blocks, boxes, strict=True)):
        if box is not block.box:
            harm += COST_OF_MOVING_A_BLOCK
            harm += COST_OF_UNPLACING * block.placed
            harm += COST_OF_A_FURTHER_MOVE * (block.centred and not in_centre(box.x, box.y))
        if not (block.placed or _is_clear(boxes, index)):
            harm += COST_OF_A_FURTHER_MOVE / 2
    return harm
