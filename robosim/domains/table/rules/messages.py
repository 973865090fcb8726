"""All that passes between the robot and the world."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.layout import Point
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


class Percept(NamedTuple):
    """What the robot sees after a change."""

    table: Survey
    own: bool
    """Whether its gripper was at work. Any other change it puts down to the person."""
    outcome: Outcome | None = None
