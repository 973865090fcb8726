"""The blocks: where they lie, who holds them, and the slide under way."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from robosim.aat.sharing import Shared
from robosim.core.environment import Event
from robosim.domains.table.rules.frame import EventKind, Holder
from robosim.domains.table.rules.layout import Point, Pose, overlap
from robosim.domains.table.rules.messages import Cause, Percept
from robosim.domains.table.rules.survey import Block, survey
from robosim.domains.table.rules.task import Task
from robosim.domains.table.world import physics

NUDGE = 0.001  # pymunk finds no direction in which to part two blocks with one centre.


@dataclass(frozen=True)
class Slide(Shared):
    start: int
    end: int
    tracks: physics.Tracks
    result: Mapping[str, Block]
    cause: Holder

    def pose(self, name: str, tick: int) -> Pose:
        track = self.tracks[name]
        return track[min(tick - self.start, len(track) - 1)]


class Tabletop:
    """One slide runs at a time: whoever wants to put a block down waits for the last to end."""

    def __init__(self, blocks: Iterable[Block], task: Task, in_plain_view: bool = True) -> None:
        self.task, self.in_plain_view = task, in_plain_view
        self.blocks = {str(block.name): block for block in blocks}
        self.holders: dict[str, Holder] = {}
        self.survey = survey(self.blocks.values(), self.task)
        self.seen = self.survey.anonymous()
        self.slide: Slide | None = None
        self.events: list[Event] = []
        self.percepts: list[Percept] = []
        """What the robot has yet to take in, if the table is in plain view."""

    def is_free(self, name: str) -> bool:
        return name not in self.holders and (self.slide is None or name not in self.slide.tracks)

    def floor(self) -> list[Block]:
        if not self.survey.missing:
            return []
        lying = (block for block in self.blocks.values() if not block.held)
        return [block for block in lying if not self.task.on_table(*block.pose[:2])]

    def lift(self, name: str, holder: Holder) -> None:
        self.holders[name] = holder
        block = self.blocks[name]
        self.blocks[name] = block._replace(held=True)
        if self.task.on_table(block.pose.x, block.pose.y):
            self._look(holder)

    def put(self, tick: int, name: str, pose: Pose, flipped: bool) -> None:
        """Let go of a held block. It shoves whatever it lands on."""
        cause, resting = self.holders[name], self._resting()
        if any(math.dist(pose[:2], other[:2]) < NUDGE / 2 for other in resting.values()):
            pose = pose._replace(y=pose.y + NUDGE)
        landed = {name: Block(name, pose, flipped)}
        if self.task.on_table(pose.x, pose.y) and any(
            overlap(pose, other) for other in resting.values()
        ):
            tracks = {name: [pose]} | physics.slide(self.task, resting | {name: pose})
            self._begin_slide(tick, tracks, landed, cause)
        else:
            self._settle(tick, landed, cause)

    def push(self, tick: int, path: Sequence[Point]) -> bool:
        """Slide the closed gripper along `path`, a point a tick. False if it meets nothing."""
        tracks = physics.slide(self.task, self._resting(), path)
        if tracks:
            self._begin_slide(tick, tracks, {}, Holder.GRIPPER)
        return bool(tracks)

    def end_slide(self) -> None:
        assert self.slide is not None
        slide, self.slide = self.slide, None
        self._settle(slide.end, slide.result, slide.cause)

    def _resting(self) -> dict[str, Pose]:
        return {str(block.name): block.pose for block in self.survey.resting}

    def _begin_slide(
        self, tick: int, tracks: physics.Tracks, landed: Mapping[str, Block], cause: Holder
    ) -> None:
        blocks = {**self.blocks, **landed}
        result = {name: blocks[name]._replace(pose=track[-1]) for name, track in tracks.items()}
        self.slide = Slide(tick, tick + max(map(len, tracks.values())), tracks, result, cause)

    def _settle(self, tick: int, moved: Mapping[str, Block], cause: Holder) -> None:
        for name, block in moved.items():
            self.holders.pop(name, None)
            self.blocks[name] = block
            if not self.task.on_table(block.pose.x, block.pose.y):
                self.events.append(Event(tick, EventKind.FALL, f"The {name} is on the floor."))
        self._look(cause)

    def _look(self, cause: Holder) -> None:
        self.survey = survey(self.blocks.values(), self.task)
        if self.in_plain_view:
            self.seen = self.survey.anonymous()
            own = cause is Holder.GRIPPER
            self.percepts.append(Percept(self.seen, Cause.ARM if own else Cause.PERSON))
