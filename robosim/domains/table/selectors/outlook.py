"""The moves that the arm could make next, once it has finished the one that it must."""

import math
from functools import lru_cache
from typing import NamedTuple

from robosim.domains.table.robot.generators.flip_blocks import FlipBlocks
from robosim.domains.table.robot.generators.gather_blocks import GatherBlocks
from robosim.domains.table.robot.generators.scatter_blocks import ScatterBlocks
from robosim.domains.table.robot.generators.set_up_table import SetUpTable
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.robot.pushing import best_push
from robosim.domains.table.rules.layout import GRIP_WITHIN, Point, Pose
from robosim.domains.table.rules.messages import Carry, Command, Push
from robosim.domains.table.rules.survey import Block, Survey, survey

ARM_GENERATORS = (ScatterBlocks(), FlipBlocks(), GatherBlocks(), SetUpTable())


class Outlook(NamedTuple):
    table: Survey
    gripper: Point
    moves: dict[str, Move]
    """By generator, leaving out moves that would fail."""


def outlook(robot: Knowledge) -> Outlook:
    move = robot.move
    if move is not None and robot.committed:
        return after(move, robot.table, begun=True)
    ahead = _from(robot.table, robot.gripper)
    if move is None:
        return ahead
    # A generator does not plan again while it is on its way to a block.
    moves = {name: each for name, each in ahead.moves.items() if name != move.generator}
    if _will_work(move.command, robot.table):
        moves[move.generator] = move
    return ahead._replace(moves=moves)


def places(move: Move) -> bool:
    return move.command.destination in move.planned_on.task.targets.values()


@lru_cache(maxsize=8)
def _from(table: Survey, gripper: Point) -> Outlook:
    plans = ((each.name, each.plan(table, gripper)) for each in ARM_GENERATORS)
    moves = {
        name: Move(name, command, table)
        for name, command in plans
        if command is not None and _will_work(command, table)
    }
    return Outlook(table, gripper, moves)


def _will_work(command: Command, table: Survey) -> bool:
    if isinstance(command, Push):
        return bool(table.ungrippable)
    block = table.block_at(command.source)
    return block is not None and block.grippable


def _is_source(point: Point, command: Carry) -> bool:
    """The robot may have corrected its belief since it planned the move."""
    return math.dist(point, command.source) < GRIP_WITHIN


@lru_cache(maxsize=16)
def after(move: Move, table: Survey, *, begun: bool = False) -> Outlook:
    """Where `move` will leave things, if it goes as planned."""
    command = move.command
    planned = best_push(move.planned_on) if isinstance(command, Push) else None
    pushed = {} if planned is None else planned.outcome
    blocks = []
    for name, pose, flipped, held, point, *_ in table.blocks:
        if isinstance(command, Carry) and held == begun and _is_source(point, command):
            # Which way up a dropped block lands is unknown, so no plan may count on it.
            blocks.append(Block(name, Pose(*command.destination), flipped, held=command.drop))
        else:
            blocks.append(Block(name, Pose(*pushed.get(point, point), pose.angle), flipped, held))
    return _from(survey(blocks, table.task), command.destination)
