"""A script that does the work itself, and asks only when the robot can do nothing."""

import math

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.table.layout import TARGETS, Point, Pose
from robosim.table.messages import Carry, Command, Push
from robosim.table.robot.generator import ArmGenerator
from robosim.table.robot.generators.flip_blocks import FlipBlocks
from robosim.table.robot.generators.gather_blocks import GatherBlocks
from robosim.table.robot.generators.request_help import RequestHelp
from robosim.table.robot.generators.request_setup import RequestSetup
from robosim.table.robot.generators.scatter_blocks import ScatterBlocks
from robosim.table.robot.generators.set_up_table import SetUpTable
from robosim.table.robot.knowledge import Knowledge, Move
from robosim.table.robot.pushing import best_push
from robosim.table.survey import Block, Survey, survey

SCATTER = ScatterBlocks()
CARRIERS = (FlipBlocks(), GatherBlocks(), SetUpTable())
REQUESTS = (RequestHelp.name, RequestSetup.name)


class Solo:
    def __init__(self, setup: Setup) -> None:
        self._guards = Guards(setup.repertoire)

    def choose(self, situation: Situation) -> Choice:
        own = own_work(situation)
        if own is not None:
            return own
        if any(block.held for block in situation.view.table.blocks) or situation.view.committed:
            return Choice(SetUpTable.name, reason="it waits to see where the block lands")
        set_aside = self._guards.set_aside(situation)
        for request in REQUESTS:
            if request not in set_aside:
                return Choice(request, reason="the robot can do nothing more itself")
        return self._guards.choose(situation, lambda left: left[0])


def own_work(situation: Situation) -> Choice | None:
    """The arm generator whose next move is most worth making, if any has one that will work."""
    robot: Knowledge = situation.view
    table, gripper, move = robot.table, robot.gripper, robot.move
    if move is not None and robot.committed:
        table, gripper = _after(move, table), move.command.destination
    elif move is not None and _will_work(move.command, table) and not _only_makes_room(move):
        return Choice(move.generator, reason="its move is under way")
    # Pushing comes first, while there are few placed blocks to get in its way.
    if SCATTER.name not in situation.stalled and SCATTER.has_work(table):
        return Choice(SCATTER.name, reason="crowded blocks come first")
    moves = [each for generator in CARRIERS if (each := _workable(generator, table, gripper))]
    if moves:
        best = min(
            moves,
            key=lambda each: (_only_makes_room(each), math.dist(gripper, each.command.source)),
        )
        return Choice(best.generator, reason="it has the nearest useful move")
    if move is not None and isinstance(move.command, Carry) and move.command.drop:
        return Choice(move.generator, reason="the block may land face down again")
    return None


def _workable(generator: ArmGenerator, table: Survey, gripper: Point) -> Move | None:
    command = generator.plan(table, gripper)
    return Move(generator.name, command, table) if command and _will_work(command, table) else None


def _will_work(command: Command, table: Survey) -> bool:
    if isinstance(command, Push):
        return bool(table.ungrippable)
    block = table.block_at(command.source)
    return block is not None and block.grippable


def _only_makes_room(move: Move) -> bool:
    return move.generator == SetUpTable.name and move.command.destination not in TARGETS.values()


def _after(move: Move, table: Survey) -> Survey:
    """The table as the robot expects it once its move is done."""
    command = move.command
    planned = best_push(move.planned_on) if isinstance(command, Push) else None
    pushed = {} if planned is None else planned.outcome
    blocks = []
    for name, pose, flipped, held, point, *_ in table.blocks:
        if isinstance(command, Carry) and held and point == command.source:
            # Which way up a dropped block lands is unknown, so no plan may count on it.
            blocks.append(Block(name, Pose(*command.destination), flipped, held=command.drop))
        else:
            blocks.append(Block(name, Pose(*pushed.get(point, point), pose.angle), flipped, held))
    return survey(blocks)
