"""An arm or a hand: a queue of timed steps, so that its pose is a function of time."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from robosim.domains.table.rules.clock import NEVER
from robosim.domains.table.rules.frame import LimbPose

SHUT, HOLDING, OPEN = 0.0, 0.5, 1.0


class Action(Enum):
    GRIP = auto()
    RELEASE = auto()
    PUSH = auto()
    FINISH = auto()


class Step(NamedTuple):
    ticks: int
    to: LimbPose
    then: Action | None = None

    def __deepcopy__(self, memo: object) -> Step:
        return self


def eased(share: float) -> float:
    return share * share * (3 - 2 * share)


class Limb:
    """It stops at each step that has an action, and goes on when the world has carried that out."""

    def __init__(self, pose: LimbPose) -> None:
        self.due = NEVER
        """The tick of the next action."""
        self._origin = pose
        self._started = 0
        self._steps: Sequence[Step] = ()
        self._stop = -1

    def start(self, tick: int, steps: Sequence[Step]) -> None:
        """Drop whatever was queued and go through `steps` from the present pose."""
        self._queue(tick, self.pose(tick), steps)

    def arrive(self, tick: int) -> Action | None:
        """Take the action that is due off the queue, and set off on the steps after it."""
        step = self._steps[self._stop]
        self._queue(tick, step.to, self._steps[self._stop + 1 :])
        return step.then

    def pose(self, tick: int) -> LimbPose:
        origin, elapsed = self._origin, tick - self._started
        for ticks, to, then in self._steps:
            if elapsed < ticks:
                share = eased(elapsed / ticks)
                x, y, height, opening = origin
                return LimbPose(
                    x + (to.x - x) * share,
                    y + (to.y - y) * share,
                    height + (to.height - height) * share,
                    opening + (to.opening - opening) * share,
                )
            if then is not None:
                return to
            origin, elapsed = to, elapsed - ticks
        return origin

    def _queue(self, tick: int, origin: LimbPose, steps: Sequence[Step]) -> None:
        self._origin, self._started, self._steps = origin, tick, steps
        self.due = NEVER
        for index, step in enumerate(steps):
            tick += step.ticks
            if step.then is not None:
                self._stop, self.due = index, tick
                return
