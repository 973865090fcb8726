"""The blocks on the table, judged by the task's rules: placed or not, and with what anomalies."""

import math
from collections.abc import Iterable
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.layout import GRIP_WITHIN, Box, Point, Pose, bounding_box, has_room
from robosim.domains.table.rules.task import Task


class Anomaly(StrEnum):
    """In the order in which the robot asks about them (the appendix's table 3)."""

    OUT_OF_REACH = "out of reach"
    MISSING = "off the table"
    UNGRIPPABLE = "ungrippable"
    FLIPPED = "flipped"
    OUTSIDE = "outside the centre"


# One more than a block on the table can have, so that a fall is never progress.
MISSING_BLOCK_ANOMALIES = len(Anomaly)


class Block(NamedTuple):
    """A block as it lies. One that is held keeps the pose it was lifted from."""

    name: str | None
    """None when the observer cannot tell."""
    pose: Pose
    flipped: bool = False
    held: bool = False
    berth: float = 0.0
    """The room that an observer who is unsure of the pose leaves around it."""
    doubted: bool = False
    """Whether the observer takes it to be unplaced, wherever it seems to lie."""

    def __deepcopy__(self, memo: object) -> "Block":
        return self


class SurveyedBlock(NamedTuple):
    name: str | None
    pose: Pose
    flipped: bool
    held: bool
    point: Point
    box: Box
    placed: bool
    reachable: bool
    centred: bool
    grippable: bool
    anomalies: tuple[Anomaly, ...]


class Survey(Shared):
    """The blocks on the table or lifted from it. Those on the floor are only counted."""

    def __init__(self, blocks: Iterable[SurveyedBlock], task: Task) -> None:
        self.blocks, self.task, count = tuple(blocks), task, len(task.targets)
        self.resting = [block for block in self.blocks if not block.held]
        self.flipped = [block for block in self.resting if block.flipped]
        self.outside = [block for block in self.resting if not block.centred]
        self.ungrippable = [block for block in self.resting if not block.grippable]
        """These three leave out lifted blocks, which the counts below keep until they land."""
        self.placed = sum(block.placed for block in self.blocks)
        self.missing = count - len(self.blocks)
        self.anomalies = self.missing * MISSING_BLOCK_ANOMALIES + sum(
            len(block.anomalies) for block in self.blocks
        )
        self.backlog = count - self.placed + self.anomalies
        """Work is the fall in this count."""
        self.finished = self.placed == len(self.resting) == count

    def obstacles(self, moving: SurveyedBlock | None = None) -> list[Box]:
        return [block.box for block in self.resting if block is not moving]

    def target_is_free(self, name: str, moving: SurveyedBlock | None = None) -> bool:
        """Whether no unplaced block, other than `moving`, is in the way of that block's target."""
        loose = (block.box for block in self.resting if not (block.placed or block is moving))
        return has_room(Box(*self.task.targets[name]), loose)

    def block_at(self, point: Point) -> SurveyedBlock | None:
        """The resting block that a gripper closing at `point` would find."""
        found = (block for block in self.resting if math.dist(block.point, point) < GRIP_WITHIN)
        return next(found, None)

    def anonymous(self) -> "Survey":
        """As the robot sees it: a flipped block has no name, and the order gives none away."""
        seen = (block._replace(name=None) if block.flipped else block for block in self.blocks)
        return Survey(sorted(seen, key=lambda block: block.point), self.task)


def survey(blocks: Iterable[Block], task: Task) -> Survey:
    visible = [block for block in blocks if task.on_table(block.pose.x, block.pose.y)]
    boxes = [bounding_box(block.pose, block.berth) for block in visible]
    pairs = list(zip(visible, boxes, strict=True))
    resting = [box for block, box in pairs if not block.held]
    return Survey((_judge(block, box, resting, task) for block, box in pairs), task)


def _judge(block: Block, box: Box, resting: list[Box], task: Task) -> SurveyedBlock:
    name, pose, flipped, held, _, doubted = block
    point = x, y = pose.x, pose.y
    if name is not None and not (flipped or doubted) and task.on_target(name, x, y):
        return SurveyedBlock(name, pose, flipped, held, point, box, True, True, True, True, ())
    reachable, centred = task.in_reach(x, y), task.in_centre(x, y)
    grippable = held or has_room(box, [other for other in resting if other is not box])
    anomalies = _anomalies(reachable, grippable, flipped, centred)
    return SurveyedBlock(
        name, pose, flipped, held, point, box, False, reachable, centred, grippable, anomalies
    )


@cache
def _anomalies(
    reachable: bool, grippable: bool, flipped: bool, centred: bool
) -> tuple[Anomaly, ...]:
    found = {
        Anomaly.OUT_OF_REACH: not reachable,
        Anomaly.UNGRIPPABLE: not grippable,
        Anomaly.FLIPPED: flipped,
        Anomaly.OUTSIDE: not centred,
    }
    return tuple(anomaly for anomaly, present in found.items() if present)


def nearest(blocks: Iterable[SurveyedBlock], point: Point) -> SurveyedBlock | None:
    return min(blocks, key=lambda block: math.dist(block.point, point), default=None)
