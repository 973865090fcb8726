"""Choosing a push that frees a crowded block, by the robot's own rough model of chains."""

from functools import lru_cache
from typing import NamedTuple

from robosim.domains.table.rules.layout import (
    HALF,
    PUSHER_DEPTH,
    PUSHER_WIDTH,
    Box,
    Point,
    has_room,
    in_centre,
    in_reach,
    safety_margin,
)
from robosim.domains.table.rules.messages import Push
from robosim.domains.table.rules.survey import Survey, SurveyedBlock

UP_OR_DOWN = ((0, 1), (0, -1))
SIDEWAYS = ((1, 0), (-1, 0))
RUN_UP = 0.004
CLEARANCE = 0.004
STRIDE = 0.01
SHORTEST_PUSH = 0.04  # Bounding boxes flatter turned blocks, so a shorter one may touch nothing.
LONGEST_PUSH = 0.5

# What the robot minds about a push, in metres of pushing.
COST_OF_OVERREACHING = 200.0
COST_OF_LOSING_A_BLOCK = 100.0
COST_OF_NOT_FREEING = 60.0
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


class _Seen(NamedTuple):
    """A block in the frame of a push."""

    along: float
    across: float
    half: float


@lru_cache(maxsize=4)
def best_push(table: Survey) -> PlannedPush | None:
    crowded = [index for index, b in enumerate(table.resting) if b.reachable and not b.grippable]
    if not crowded:
        return None
    plans = [_plan(table.resting, index, way) for index in crowded for way in UP_OR_DOWN]
    # Blocks jammed in a column travel together when pushed up or down, for ever.
    if min(plan.cost for plan in plans) > COST_OF_GOING_SIDEWAYS:
        plans += [_plan(table.resting, index, way) for index in crowded for way in SIDEWAYS]
    return min(plans, key=lambda plan: plan.cost)


def _plan(blocks: list[SurveyedBlock], chosen: int, way: tuple[int, int]) -> PlannedPush:
    """Push the chosen block in the direction `way`, as far as it takes to be clear."""
    dx, dy = way
    x, y = blocks[chosen].point
    seen = [
        _Seen((box.x - x) * dx + (box.y - y) * dy, (box.x - x) * dy - (box.y - y) * dx, box.half)
        for box in (block.box for block in blocks)
    ]
    start = _start(seen, chosen)
    slack = _slack(seen, start)

    def after(length: float) -> list[Box]:
        boxes = [block.box for block in blocks]
        for index, gap in slack.items():
            if gap < length:
                box, shift = boxes[index], length - gap
                boxes[index] = Box(box.x + dx * shift, box.y + dy * shift, box.half)
        return boxes

    def frees(length: float) -> bool:
        boxes = after(length)
        # Blocks of its own chain stay in touch with it, so no clearance is asked of them.
        unmoved = [box for box, block in zip(boxes, blocks, strict=True) if box is block.box]
        return has_room(boxes[chosen], unmoved, CLEARANCE) and _is_clear(boxes, chosen)

    def opens_a_lane(length: float) -> bool:
        """Whether a block that this push cannot free could then be pushed crosswise."""
        along, half = length - slack[chosen], seen[chosen].half + CLEARANCE
        unmoved = (each for index, each in enumerate(seen) if slack.get(index, length) >= length)
        return all(abs(each.along - along) > each.half + half for each in unmoved)

    strides = range(round(SHORTEST_PUSH / STRIDE), round(LONGEST_PUSH / STRIDE))
    lengths = [slack[chosen] + STRIDE * stride for stride in strides]
    freeing = next(filter(frees, lengths), None)
    length = freeing or next(filter(opens_a_lane, lengths), lengths[-1])
    boxes = after(length)
    source = x + dx * start, y + dy * start
    push = Push(source, (source[0] + dx * length, source[1] + dy * length))
    cost = (
        length
        + _harm(blocks, boxes)
        + COST_OF_NOT_FREEING * (freeing is None)
        + COST_OF_STAYING_IN_TOUCH * (not _is_clear(boxes, chosen, CLEARANCE))
        + COST_OF_GOING_SIDEWAYS * (way in SIDEWAYS)
        + COST_OF_OVERREACHING * (not (in_reach(*push.source) and in_reach(*push.destination)))
    )
    outcome = {block.point: (box.x, box.y) for block, box in zip(blocks, boxes, strict=True)}
    return PlannedPush(cost, blocks[chosen], push, outcome)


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


def _is_clear(boxes: list[Box], index: int, margin: float = 0.0) -> bool:
    return has_room(boxes[index], boxes[:index] + boxes[index + 1 :], margin)


def _harm(blocks: list[SurveyedBlock], boxes: list[Box]) -> float:
    harm = 0.0
    for index, (block, box) in enumerate(zip(blocks, boxes, strict=True)):
        if box is not block.box:
            harm += COST_OF_LOSING_A_BLOCK * (safety_margin(box.x, box.y) < STRIDE)
            harm += COST_OF_MOVING_A_BLOCK
            harm += COST_OF_UNPLACING * block.placed
            harm += COST_OF_A_FURTHER_MOVE * (block.centred and not in_centre(box.x, box.y))
        if not (block.placed or _is_clear(boxes, index)):
            harm += COST_OF_A_FURTHER_MOVE / 2
    return harm
