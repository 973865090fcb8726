"""The bystander's hand, which turns a decided move into motion."""

import numpy as np

from robosim.core.environment import Event
from robosim.domains.table.rules.clock import ticks
from robosim.domains.table.rules.frame import EventKind, Holder, LimbPose
from robosim.domains.table.rules.layout import Pose
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.rules.task import Task, tidy
from robosim.domains.table.world.bystanders import HandMove
from robosim.domains.table.world.costs import Costs
from robosim.domains.table.world.limb import HOLDING, OPEN, Action, Limb, Step
from robosim.domains.table.world.tabletop import Tabletop

JITTER = 0.25
WITHDRAW_SECONDS = 1.2
TRAVEL, SHORT = 0.35, 0.1
"""The shares of a move that crossing the table takes, and that lowering or raising does."""
SHARE_CARRYING = TRAVEL + 2 * SHORT


def resting(task: Task) -> LimbPose:
    return LimbPose(tidy(task.base[0] + 0.18), task.depth + 0.04, 0.0)


class Hand:
    def __init__(self, tabletop: Tabletop, costs: Costs, jitter: np.random.Generator) -> None:
        self.limb = Limb(resting(tabletop.task))
        self.move: HandMove | None = None
        self._tabletop, self._costs = tabletop, costs
        self._jitter = jitter
        self._reached_for = Pose(0, 0)

    def begin(self, tick: int, move: HandMove, pace: float) -> None:
        self.move = move
        self._costs.person_begins(tick, Holder.HAND, move.is_useful(self._tabletop.survey))
        self._reached_for = x, y, _ = self._tabletop.blocks[move.block].pose
        seconds = pace * self._jitter.uniform(1 - JITTER, 1 + JITTER)
        travel, short = max(1, ticks(TRAVEL * seconds)), ticks(SHORT * seconds)
        steps = [
            Step(travel, LimbPose(x, y, 1, OPEN)),
            Step(short, LimbPose(x, y, 0, HOLDING), Action.GRIP),
            Step(short, LimbPose(x, y, 1, HOLDING)),
            Step(travel, LimbPose(*move.to, 1, HOLDING)),
            Step(short, LimbPose(*move.to, 0, HOLDING), Action.RELEASE),
            Step(0, LimbPose(*move.to, 0, OPEN), Action.FINISH),
        ]
        self.limb.start(tick, steps)

    def act(self, tick: int) -> None:
        """Carry out the action that is due."""
        assert self.move is not None
        tabletop, name = self._tabletop, self.move.block
        action = self.limb.arrive(tick)
        still_there = tabletop.is_free(name) and tabletop.blocks[name].pose == self._reached_for
        if action is Action.GRIP and still_there:
            tabletop.lift(name, Holder.HAND)
        elif action is Action.RELEASE:
            put_by_person(tabletop, tick, Block(name, Pose(*self.move.to), self.move.flipped))
        else:
            self.move = None
            self._costs.person_ends(tick, Holder.HAND)
            self.limb.start(tick, [Step(ticks(WITHDRAW_SECONDS), resting(tabletop.task))])


def put_by_person(tabletop: Tabletop, tick: int, block: Block) -> None:
    name, (x, y, _) = str(block.name), block.pose
    if not tabletop.task.on_table(x, y):
        deed = "removed"
    elif tabletop.task.on_target(name, x, y) and not block.flipped:
        deed = "placed"
    elif block.flipped != tabletop.blocks[name].flipped:
        deed = "flipped" if block.flipped else "turned up"
    else:
        deed = "moved"
    tabletop.events.append(Event(tick, EventKind.PERSON, f"The person {deed} the {name}."))
    tabletop.put(tick, name, block.pose, block.flipped)
