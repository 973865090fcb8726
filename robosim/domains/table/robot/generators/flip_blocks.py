"""Flip Blocks."""

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import all_some_none, not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator, Reason
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.layout import DROP_SCATTER, Point
from robosim.domains.table.rules.messages import Carry
from robosim.domains.table.rules.survey import Survey, nearest


@checker("FB_Flipped", "A block is face down")
def flipped(robot: Knowledge) -> float:
    return float(bool(robot.table.flipped))


@checker("FB_Reachable", "Flipped blocks are within reach")
def reachable(robot: Knowledge) -> float:
    return all_some_none([block.reachable for block in robot.table.flipped])


@checker("FB_Grippable", "Flipped blocks can be gripped")
def grippable(robot: Knowledge) -> float:
    return all_some_none([block.grippable for block in robot.table.flipped])


@checker("FB_Middle", "Flipped blocks are in the centre")
def middle(robot: Knowledge) -> float:
    return all_some_none([block.centred for block in robot.table.flipped])


class FlipBlocks(ArmGenerator):
    """It starts with the blocks that it can grip, and then tries the others in vain."""

    name = "flip-blocks"
    label = "Flip Blocks"
    description = "Drop face-down blocks in the centre until they land face up"
    checkers = (
        flipped,
        reachable,
        grippable,
        middle,
        not_bad,
        progress("FB_Progress", "Flipping has gone at the usual rate", name, 8),
    )

    def has_work(self, table: Survey) -> bool:
        return any(block.centred and block.reachable for block in table.flipped)

    def plan(self, table: Survey, gripper: Point) -> Carry | None:
        waiting = [block for block in table.flipped if block.centred and block.reachable]
        block = nearest([block for block in waiting if block.grippable] or waiting, gripper)
        if block is None:
            return None
        spot = table.task.open_spot(block.point, table.obstacles(block), DROP_SCATTER)
        return Carry(block.point, spot, drop=True)

    def why_no_work(self, table: Survey) -> Reason:
        if not table.flipped:
            return Reason("no block lies face down")
        where = "out of reach" if all(b.centred for b in table.flipped) else "outside the centre"
        return Reason(f"the face-down blocks lie {where}", table.flipped)

    def remaining(self, table: Survey) -> int:
        return sum(block.flipped for block in table.blocks)
