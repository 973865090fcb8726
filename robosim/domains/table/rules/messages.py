"""All that passes between the robot and the world."""

import math
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.layout import Point, Pose
from robosim.domains.table.rules.survey import Anomaly, Survey


@dataclass(frozen=True, slots=True)
class Carry(Shared):
    """Grip what lies at `source`; set it down square at `destination`, or drop it there."""

    source: Point
    destination: Point
    drop: bool = False


@dataclass(frozen=True, slots=True)
class Push(Shared):
    """Lower the closed gripper at `source` and slide it to `destination`."""

    source: Point
    destination: Point


Command = Carry | Push


@dataclass(frozen=True, slots=True)
class Request(Shared):
    """The meaning of what the robot says: resolve `anomaly`, or with None, set the table."""

    anomaly: Anomaly | None = None


class Outcome(Enum):
    """How a move of the arm ended."""

    DONE = auto()
    FAILED = auto()
    MISAIMED = auto()
    """It failed, but the robot has since corrected its belief, so another try may work."""


class Cause(Enum):
    """What the robot puts a change down to."""

    ARM = auto()
    LAST_MOVE = auto()
    """The arm's last move, though the change was seen only later."""
    PERSON = auto()
    CORRECTION = auto()
    """Nothing has moved; the robot has seen better."""


class Percept(NamedTuple):
    """What the robot takes the table to be after a change."""

    table: Survey
    cause: Cause
    outcome: Outcome | None = None


class Detection(NamedTuple):
    """A block in one look of an imperfect sensor."""

    name: str | None
    """None if it lies face down."""
    pose: Pose


class Touch(Enum):
    """What the arm feels, whatever the sensor sees."""

    GRIPPED = auto()
    RELEASED = auto()
    PUSHING = auto()


@dataclass(frozen=True, slots=True)
class SensorErrors(Shared):
    """The robot knows these rates, as it would from calibrating its camera."""

    noise: float = 0.0
    """The standard deviation of each coordinate, in metres."""
    misses: float = 0.0
    mistakes: float = 0.0
    """The chances that a look misses a block, and that it takes a block for another."""


class Profile(NamedTuple):
    """The truth about the person at one moment, which only a privileged selector is told."""

    acts_as: str
    """One of the paper's four kinds."""
    pace: float
    asking_needed: float = 0.0
    """The seconds for which they must still be asked before they act so."""
    chance: float = 1.0
    """That they are listening."""
    moves_left: float = math.inf
