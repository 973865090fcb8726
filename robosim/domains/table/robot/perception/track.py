"""What the robot believes about one block."""

import math
from dataclasses import dataclass, field
from enum import Enum, auto

from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Cause

MEMORY_LOOKS = 40
"""A block that lies still is placed by about this many of its latest looks."""
DRIFT_RATE = 0.25
DRIFT_LIMIT = 4.5 * math.sqrt(DRIFT_RATE / (2 - DRIFT_RATE))
"""In standard deviations of a look. Noise alone passes it about once in 25,000 looks."""
VOTE_DECAY = 0.85


class Whereabouts(Enum):
    TABLE = auto()
    GRIPPER = auto()
    HAND = auto()
    LOST = auto()


@dataclass(slots=True, eq=False)
class Track:
    """A Kalman filter for a block that lies still, with a vote on which block it is."""

    where: Whereabouts = Whereabouts.LOST
    x: float = 0.0
    y: float = 0.0
    variance: float = 0.0
    """Of each coordinate."""
    angle: float = 0.0
    flipped: bool = False
    name: str | None = None
    votes: dict[str, float] = field(default_factory=dict)
    unseen: int = 0
    """Looks in a row."""
    drift: Point = (0.0, 0.0)
    """The fading mean of the latest errors, which shows a nudge too small for one look."""
    disturbed: bool = False
    """Whether the arm may have moved it since it was last seen."""
    failed_grips: int = 0
    """Those that the robot expected to work, since it last moved."""
    doubted: bool = False
    """Whether it is taken to be off its target, although it seems to be on it."""
    changed_by: Cause | None = None
    """Set until the change has been reported."""

    @property
    def point(self) -> Point:
        return self.x, self.y

    def put(self, point: Point, variance: float) -> None:
        """Start afresh at a new place."""
        (self.x, self.y), self.variance = point, variance
        self.where, self.unseen, self.drift = Whereabouts.TABLE, 0, (0.0, 0.0)
        self.failed_grips, self.doubted = 0, False

    def refine(self, x: float, y: float, look_variance: float) -> None:
        dx, dy = x - self.x, y - self.y
        variance = self.variance + look_variance / MEMORY_LOOKS**2
        gain = variance / (variance + look_variance)
        self.x, self.y, self.variance = self.x + gain * dx, self.y + gain * dy, gain * look_variance
        across, along = self.drift
        across += DRIFT_RATE * (dx * (1 - gain) - across)
        along += DRIFT_RATE * (dy * (1 - gain) - along)
        self.drift = across, along
        if across * across + along * along > DRIFT_LIMIT**2 * look_variance:
            self.put((self.x + across, self.y + along), look_variance / 2)

    def vote(self, name: str) -> None:
        votes = self.votes
        for each in votes:
            votes[each] *= VOTE_DECAY
        votes[name] = votes.get(name, 0.0) + 1
