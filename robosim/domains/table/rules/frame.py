"""Immutable pictures of an episode, for drawing and recording."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from robosim.aat.sharing import Shared
from robosim.core import environment
from robosim.domains.table.rules.survey import Anomaly


class Holder(StrEnum):
    GRIPPER = "gripper"
    HAND = "hand"
    USER = "user"


class LimbPose(NamedTuple):
    x: float
    y: float
    height: float = 1.0
    """0 on the table, 1 raised."""
    opening: float = 1.0
    """0 shut, 0.5 closed on a block, 1 wide open."""


class BlockFrame(NamedTuple):
    name: str
    x: float
    y: float
    angle: float
    flipped: bool
    holder: Holder | None
    placed: bool
    anomalies: tuple[Anomaly, ...]


@dataclass(frozen=True, slots=True)
class Frame(Shared):
    tick: int
    blocks: tuple[BlockFrame, ...]
    """As they truly lie, in the order of the task's targets."""
    gripper: LimbPose
    hand: LimbPose
    generator: str | None
    speech: str
    belief: tuple[BlockFrame, ...] | None = None
    """The blocks as the robot takes them to lie, if its perception is imperfect.

    One that it cannot identify has an empty name.
    """

    @property
    def placed(self) -> int:
        return sum(block.placed for block in self.blocks)

    @property
    def left_undone(self) -> list[str]:
        """Each block that is not placed, with what is wrong with it."""
        return [
            f"{block.name} ({', '.join(block.anomalies) or 'not on its target'})"
            for block in self.blocks
            if not block.placed
        ]


class EventKind(StrEnum):
    SPEECH = environment.SPEECH
    PERSON = environment.PARTNER_MOVE
    FAILED_GRIP = "failed grip"
    FALL = "fall"
