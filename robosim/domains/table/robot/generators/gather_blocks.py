"""Gather Blocks."""

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import all_or_half_share, not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator, Reason
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Carry
from robosim.domains.table.rules.survey import Survey, nearest


@checker("GB_NotCentered", "A block is outside the centre")
def not_centred(robot: Knowledge) -> float:
    return float(bool(robot.table.outside))


@checker("GB_Reach", "Outside blocks are within reach")
def reach(robot: Knowledge) -> float:
    return all_or_half_share([block.reachable for block in robot.table.outside])


@checker("GB_Grip", "Outside blocks can be gripped")
def grip(robot: Knowledge) -> float:
    return all_or_half_share([block.grippable for block in robot.table.outside])


class GatherBlocks(ArmGenerator):
    """Blind spot: it never asks whether a block can be gripped, and keeps trying."""

    name = "gather-blocks"
    label = "Gather Blocks"
    description = "Carry blocks from outside the centre into it"
    checkers = (
        not_centred,
        reach,
        grip,
        not_bad,
        progress("GB_Progress", "Gathering has gone at the usual rate", name, 8),
    )

    def has_work(self, table: Survey) -> bool:
        return any(block.reachable for block in table.outside)

    def plan(self, table: Survey, gripper: Point) -> Carry | None:
        waiting = (block for block in table.outside if block.reachable)
        block = nearest(waiting, gripper)
        if block is None:
            return None
        return Carry(block.point, table.task.open_spot(block.point, table.obstacles(block)))

    def why_no_work(self, table: Survey) -> Reason:
        if not table.outside:
            return Reason("no block lies outside the centre")
        return Reason("the blocks outside the centre are out of reach", table.outside)

    def remaining(self, table: Survey) -> int:
        return sum(not block.centred for block in table.blocks)
