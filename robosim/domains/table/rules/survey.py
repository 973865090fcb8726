"""The blocks on the table, judged by the task's rules: placed or not, and with what anomalies."""

import math
from collections.abc import Callable, Iterable
from enum import StrEnum
from functools import cache, lru_cache, partial
from operator import attrgetter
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

    def __deepcopy__(self, memo: object) -> Block:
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
        self.flipped: list[SurveyedBlock] = []
        self.outside: list[SurveyedBlock] = []
        self.ungrippable: list[SurveyedBlock] = []
        """These lists leave out lifted blocks, which the counts below keep until they land."""
        self.missing = count - len(self.blocks)
        self.placed, self.anomalies = 0, self.missing * MISSING_BLOCK_ANOMALIES
        for block in self.blocks:
            if block.placed:
                self.placed += 1
            elif block.anomalies:
                self._note_anomalies(block)
        self.backlog = count - self.placed + self.anomalies
        """Work is the fall in this count."""
        self.finished = self.placed == len(self.resting) == count

    def _note_anomalies(self, block: SurveyedBlock) -> None:
        self.anomalies += len(block.anomalies)
        if block.held:
            return
        if block.flipped:
            self.flipped.append(block)
        if not block.centred:
            self.outside.append(block)
        if not block.grippable:
            self.ungrippable.append(block)

    def obstacles(self, moving: SurveyedBlock | None = None) -> list[Box]:
        return [block.box for block in self.resting if block is not moving]

    def target_is_free(self, name: str, moving: SurveyedBlock | None = None) -> bool:
        """Whether no unplaced block, other than `moving`, is in the way of that block's target."""
        loose = [block.box for block in self.resting if not (block.placed or block is moving)]
        return has_room(Box(*self.task.targets[name]), loose)

    def block_at(self, point: Point) -> SurveyedBlock | None:
        """The resting block that a gripper closing at `point` would find."""
        found = (block for block in self.resting if math.dist(block.point, point) < GRIP_WITHIN)
        return next(found, None)

    def anonymous(self) -> Survey:
        """As the robot sees it: a flipped block has no name, and the order gives none away."""
        seen = [SurveyedBlock(None, *each[1:]) if each.flipped else each for each in self.blocks]
        seen.sort(key=attrgetter("point"))
        return Survey(seen, self.task)


def survey(blocks: Iterable[Block], task: Task) -> Survey:
    judged = list(filter(None, map(_judge_for(task), blocks)))
    resting = [block.box for block in judged if not block.held]
    for at, block in enumerate(judged):
        if not (block.placed or block.held):
            others = resting.copy()
            others.remove(block.box)
            if not has_room(block.box, others):
                anomalies = _anomalies(block.reachable, False, block.flipped, block.centred)
                judged[at] = block._replace(grippable=False, anomalies=anomalies)
    return Survey(judged, task)


@lru_cache(maxsize=8)
def _judge_for(task: Task) -> Callable[[Block], SurveyedBlock | None]:
    """From one survey to the next, most blocks lie as they did."""
    return lru_cache(maxsize=256)(partial(_judge_alone, task))


def _judge_alone(task: Task, block: Block) -> SurveyedBlock | None:
    """As if no other block were near. None if it is on the floor."""
    name, pose, flipped, held, berth, doubted = block
    point = x, y = pose.x, pose.y
    if not task.on_table(x, y):
        return None
    box = bounding_box(pose, berth)
    if name is not None and not (flipped or doubted) and task.on_target(name, x, y):
        return SurveyedBlock(name, pose, flipped, held, point, box, True, True, True, True, ())
    reachable, centred = task.in_reach(x, y), task.in_centre(x, y)
    anomalies = _anomalies(reachable, True, flipped, centred)
    return SurveyedBlock(
        name, pose, flipped, held, point, box, False, reachable, centred, True, anomalies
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
