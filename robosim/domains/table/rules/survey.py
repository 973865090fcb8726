"""The blocks on the table, judged by the task's rules: placed or not, and with what anomalies."""

import math
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.layout import (
    HALF,
    TARGETS,
    Box,
    Point,
    Pose,
    bounding_box,
    has_room,
    in_centre,
    in_reach,
    on_table,
    on_target,
)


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

    def __init__(self, blocks: Iterable[SurveyedBlock]) -> None:
        self.blocks = tuple(blocks)
        self.resting = [block for block in self.blocks if not block.held]
        self.flipped = [block for block in self.resting if block.flipped]
        self.outside = [block for block in self.resting if not block.centred]
        self.ungrippable = [block for block in self.resting if not block.grippable]
        """These three leave out lifted blocks, which the counts below keep until they land."""
        self.placed = sum(block.placed for block in self.blocks)
        self.missing = len(TARGETS) - len(self.blocks)
        self.anomalies = self.missing * MISSING_BLOCK_ANOMALIES + sum(
            len(block.anomalies) for block in self.blocks
        )
        self.backlog = len(TARGETS) - self.placed + self.anomalies
        """Work is the fall in this count."""
        self.finished = self.placed == len(self.resting) == len(TARGETS)

    def obstacles(self, moving: SurveyedBlock | None = None) -> list[Box]:
        return [block.box for block in self.resting if block is not moving]

    def block_at(self, point: Point) -> SurveyedBlock | None:
        """The resting block that a gripper closing at `point` would find."""
        found = (block for block in self.resting if math.dist(block.point, point) < HALF / 2)
        return next(found, None)

    def anonymous(self) -> "Survey":
        """As the robot sees it: a flipped block has no name, and the order gives none away."""
        seen = (block._replace(name=None) if block.flipped else block for block in self.blocks)
        return Survey(sorted(seen, key=lambda block: block.point))


def survey(blocks: Iterable[Block]) -> Survey:
    visible = [block for block in blocks if on_table(block.pose.x, block.pose.y)]
    boxes = [bounding_box(block.pose) for block in visible]
    resting = [box for box, block in zip(boxes, visible, strict=True) if not block.held]
    return Survey(_judge(block, box, resting) for block, box in zip(visible, boxes, strict=True))


def _judge(block: Block, box: Box, resting: list[Box]) -> SurveyedBlock:
    name, (x, y, _), flipped, held = block
    if name is not None and not flipped and on_target(name, x, y):
        return SurveyedBlock(*block, (x, y), box, True, True, True, True, ())
    reachable, centred = in_reach(x, y), in_centre(x, y)
    grippable = held or has_room(box, [other for other in resting if other is not box])
    anomalies = (
        (Anomaly.OUT_OF_REACH,) * (not reachable)
        + (Anomaly.UNGRIPPABLE,) * (not grippable)
        + (Anomaly.FLIPPED,) * flipped
        + (Anomaly.OUTSIDE,) * (not centred)
    )
    return SurveyedBlock(*block, (x, y), box, False, reachable, centred, grippable, anomalies)


def nearest(blocks: Iterable[SurveyedBlock], point: Point) -> SurveyedBlock | None:
    return min(blocks, key=lambda block: math.dist(block.point, point), default=None)
