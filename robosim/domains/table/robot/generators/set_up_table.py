"""Set Up Table."""

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import all_or_half_share, not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.layout import TARGETS, Box, Point, has_room
from robosim.domains.table.rules.messages import Carry
from robosim.domains.table.rules.spots import open_spot
from robosim.domains.table.rules.survey import Survey, SurveyedBlock, nearest


@checker("ST_Unplaced", "A block in the centre is ready to be placed")
def unplaced(robot: Knowledge) -> float:
    return float(any(not (block.placed or block.anomalies) for block in robot.table.resting))


@checker("ST_Middle", "All blocks are in the centre")
def middle(robot: Knowledge) -> float:
    centred = sum(block.centred for block in robot.table.blocks)
    return 1.0 if centred == len(TARGETS) else centred / 16


@checker("ST_Grip", "All blocks can be gripped")
def grip(robot: Knowledge) -> float:
    return all_or_half_share(block.grippable for block in robot.last_gaze.blocks)


@checker("ST_Reach", "All blocks are within reach")
def reach(robot: Knowledge) -> float:
    return all_or_half_share(block.reachable for block in robot.last_gaze.blocks)


@checker("ST_Up", "All blocks face up")
def up(robot: Knowledge) -> float:
    return all_or_half_share(not block.flipped for block in robot.last_gaze.blocks)


class SetUpTable(ArmGenerator):
    """Blind spot: it never asks whether a block can be gripped, and keeps trying."""

    name = "set-up-table"
    label = "Set Up Table"
    description = "Put the face-up blocks in the centre on their targets"
    checkers = (
        unplaced,
        middle,
        grip,
        reach,
        up,
        not_bad,
        progress("ST_Progress", "Placing has gone at the usual rate", name, 8),
    )

    def plan(self, table: Survey, gripper: Point) -> Carry | None:
        waiting = [
            block
            for block in table.resting
            if block.centred and not (block.placed or block.flipped)
        ]
        placeable = (block for block in waiting if has_room(_target(block), table.obstacles(block)))
        if block := nearest(placeable, gripper):
            return Carry(block.point, TARGETS[str(block.name)])
        in_the_way = (
            block
            for block in waiting
            if not has_room(block.box, [_target(other) for other in waiting if other is not block])
        )
        if block := nearest(in_the_way, gripper):
            return Carry(block.point, open_spot(block.point, table.obstacles(block)))
        return None

    def remaining(self, table: Survey) -> int:
        return len(TARGETS) - table.placed


def _target(block: SurveyedBlock) -> Box:
    return Box(*TARGETS[str(block.name)])
