"""A script that does the work itself, and asks only when the robot can do nothing."""

import math
from enum import Enum

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.domains.table.robot.generators.request_help import RequestHelp
from robosim.domains.table.robot.generators.request_setup import RequestSetup
from robosim.domains.table.robot.generators.set_up_table import SetUpTable
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.rules.clock import DECISION_SECONDS
from robosim.domains.table.rules.messages import Carry
from robosim.domains.table.selectors.outlook import outlook, places

REQUESTS = (RequestHelp.name, RequestSetup.name)


class Placing(Enum):
    """When to put blocks on their targets. The value is added to such a move's distance."""

    FIRST = -2.0
    WHEN_NEAREST = 0.0
    LAST = 2.0


class Solo:
    def __init__(self, setup: Setup) -> None:
        self._guards = Guards(setup.repertoire)

    def choose(self, situation: Situation) -> Choice:
        return own_work(situation) or self.without_own_work(situation)

    def without_own_work(self, situation: Situation) -> Choice:
        if situation.view.committed:
            return Choice(SetUpTable.name, reason="it waits to see where the block lands")
        set_aside = self._guards.set_aside(situation)
        for request in REQUESTS:
            if request not in set_aside and not situation.view.sightings.holding:
                return Choice(request, reason="the robot can do nothing more itself")
        if any(block.held for block in situation.view.table.blocks):
            return Choice(SetUpTable.name, reason="it waits for the person to put a block down")
        return self._guards.choose(situation, lambda left: left[0])


def own_work(situation: Situation, placing: Placing = Placing.WHEN_NEAREST) -> Choice | None:
    """The arm generator whose next move is most worth making, if any has one that will work."""
    robot: Knowledge = situation.view
    ahead = outlook(robot)

    def distance(move: Move) -> float:
        return math.dist(ahead.gripper, move.command.source) + placing.value * places(move)

    moves = [move for name, move in ahead.moves.items() if name not in situation.stalled]
    # Deciding more often than in the paper, the arm could turn back and forth between two moves.
    hasty = robot.table.task.decision_period < DECISION_SECONDS
    if hasty and robot.move is not None and robot.move in moves and not robot.committed:
        return Choice(robot.move.generator, reason="the arm is on its way to a useful move")
    if moves:
        return Choice(min(moves, key=distance).generator, reason="it has the nearest useful move")
    move = robot.move
    if move is not None and isinstance(move.command, Carry) and move.command.drop:
        return Choice(move.generator, reason="the block may land face down again")
    return None
