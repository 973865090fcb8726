"""The robot's arm, which turns commands into motion and contact."""

import math

import numpy as np

from robosim.core.environment import Event
from robosim.domains.table.rules.clock import ticks
from robosim.domains.table.rules.frame import EventKind, Holder, LimbPose
from robosim.domains.table.rules.layout import DROP_SCATTER, Point, Pose, between, has_room
from robosim.domains.table.rules.messages import (
    Carry,
    Cause,
    Command,
    Outcome,
    Percept,
    Push,
    Touch,
)
from robosim.domains.table.rules.task import Task
from robosim.domains.table.world.costs import Costs
from robosim.domains.table.world.limb import HOLDING, OPEN, SHUT, Action, Limb, Step, eased
from robosim.domains.table.world.tabletop import Tabletop

TRAVEL_SPEED = 0.1
PUSH_SPEED = 0.022
LIFT_SECONDS = 0.8
FINGER_SECONDS = 0.6
DROP_HEIGHT = 0.6
FACE_UP_CHANCE = 0.5


def home(task: Task) -> LimbPose:
    return LimbPose(task.base[0], 0.2)


class Arm:
    def __init__(self, tabletop: Tabletop, costs: Costs, drops: np.random.Generator) -> None:
        self.limb = Limb(home(tabletop.task))
        self.command: Command | None = None
        self.committed = False
        """Whether it holds or pushes a block, and so must finish its move."""
        self.felt: list[tuple[Touch | Outcome, Command]] = []
        """What the robot has yet to take in, if the table is not in plain view."""
        self._tabletop, self._task, self._costs = tabletop, tabletop.task, costs
        self.drops = drops
        self._lift_ticks, self._finger_ticks = map(self._ticks, (LIFT_SECONDS, FINGER_SECONDS))
        self._held = ""
        self._outcome = Outcome.DONE

    @property
    def has_failed(self) -> bool:
        """Whether the present move has, and is only letting go."""
        return self._outcome is Outcome.FAILED

    def begin(self, tick: int, command: Command) -> None:
        """Start a move, giving up one that has not yet touched a block."""
        assert not self.committed
        self.command, self._outcome = command, Outcome.DONE
        self._costs.arm_works(tick, True)
        source, destination = map(self._task.within_reach, (command.source, command.destination))
        opening = SHUT if isinstance(command, Push) else OPEN
        pose = self.limb.pose(tick)
        approach = [
            self._rise(pose),
            self._travel((pose.x, pose.y), source, opening),
            Step(self._lift_ticks, LimbPose(*source, 0, opening)),
        ]
        if isinstance(command, Push):
            work = self._push_steps(source, destination)
        else:
            work = self._carry_steps(source, destination, DROP_HEIGHT if command.drop else 0)
        self.limb.start(tick, approach + work)

    def rest(self, tick: int) -> None:
        self.command, self.committed = None, False
        self._costs.arm_works(tick, False)
        self.limb.start(tick, [self._rise(self.limb.pose(tick))])

    def act(self, tick: int) -> None:
        """Carry out the action that is due."""
        action = self.limb.arrive(tick)
        x, y, *_ = self.limb.pose(tick)
        match action, self.command:
            case Action.GRIP, _:
                self._grip(tick, (x, y))
            case Action.RELEASE, Carry(drop=drop):
                self._release(tick, (x, y), drop)
            case Action.PUSH, Push(destination=destination):
                self._push(tick, (x, y), self._task.within_reach(destination))
            case _:
                if self._tabletop.in_plain_view:
                    ended = Percept(self._tabletop.seen, Cause.ARM, self._outcome)
                    self._tabletop.percepts.append(ended)
                self._feel(self._outcome)
                self.rest(tick)

    def _feel(self, what: Touch | Outcome) -> None:
        if self.command is not None and not self._tabletop.in_plain_view:
            self.felt.append((what, self.command))

    def _grip(self, tick: int, point: Point) -> None:
        table = self._tabletop.survey
        block = table.block_at(point)
        if block is not None and block.reachable and has_room(block.box, table.obstacles(block)):
            self._held, self.committed = str(block.name), True
            self._tabletop.lift(self._held, Holder.GRIPPER)
            self._feel(Touch.GRIPPED)
            return
        what = "thin air" if block is None else f"the {block.name}"
        self._tabletop.events.append(Event(tick, EventKind.FAILED_GRIP, f"No grip on {what}."))
        self._outcome = Outcome.FAILED
        let_go = Step(self._finger_ticks, LimbPose(*point, 0, OPEN), Action.FINISH)
        self.limb.start(tick, [let_go])

    def _release(self, tick: int, point: Point, drop: bool) -> None:
        (x, y), flipped = point, self._tabletop.blocks[self._held].flipped
        if drop:
            across, along, side = self.drops.random(3).tolist()
            x += DROP_SCATTER * (2 * across - 1)
            y += DROP_SCATTER * (2 * along - 1)
            flipped = side >= FACE_UP_CHANCE
        self._tabletop.put(tick, self._held, Pose(x, y), flipped)
        self._feel(Touch.RELEASED)

    def _push(self, tick: int, source: Point, destination: Point) -> None:
        self.committed = True
        self._feel(Touch.PUSHING)
        duration = self._push_ticks(source, destination)
        path = [between(source, destination, eased(at / duration)) for at in range(duration + 1)]
        if not self._tabletop.push(tick, path):
            self._outcome = Outcome.FAILED

    def _ticks(self, seconds: float) -> int:
        return ticks(seconds / self._task.arm_speed)

    def _rise(self, pose: LimbPose) -> Step:
        return Step(
            self._ticks(LIFT_SECONDS * (1 - pose.height)), LimbPose(pose.x, pose.y, 1, pose.opening)
        )

    def _travel(self, start: Point, end: Point, opening: float) -> Step:
        return Step(self._ticks(math.dist(start, end) / TRAVEL_SPEED), LimbPose(*end, 1, opening))

    def _carry_steps(self, source: Point, destination: Point, height: float) -> list[Step]:
        lift, fingers = self._lift_ticks, self._finger_ticks
        released = LimbPose(*destination, height, OPEN)
        return [
            Step(fingers, LimbPose(*source, 0, HOLDING), Action.GRIP),
            Step(lift, LimbPose(*source, 1, HOLDING)),
            self._travel(source, destination, HOLDING),
            Step(lift, LimbPose(*destination, height, HOLDING)),
            Step(fingers, released, Action.RELEASE),
            Step(0, released, Action.FINISH),
        ]

    def _push_ticks(self, source: Point, destination: Point) -> int:
        return max(1, self._ticks(math.dist(source, destination) / PUSH_SPEED))

    def _push_steps(self, source: Point, destination: Point) -> list[Step]:
        return [
            Step(self._finger_ticks, LimbPose(*source, 0, SHUT), Action.PUSH),
            Step(
                self._push_ticks(source, destination),
                LimbPose(*destination, 0, SHUT),
                Action.FINISH,
            ),
        ]
