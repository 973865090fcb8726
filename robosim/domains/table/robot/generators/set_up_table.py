"""Set Up Table."""

import math

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import all_or_half_share, not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator, Reason
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.layout import Box, Point, has_room
from robosim.domains.table.rules.messages import Carry
from robosim.domains.table.rules.survey import Anomaly, Survey, SurveyedBlock

NOT_FREE = {
    Anomaly.FLIPPED: "face down",
    Anomaly.OUTSIDE: "outside the centre",
    Anomaly.OUT_OF_REACH: "out of reach",
}


@checker("ST_Unplaced", "A block in the centre is ready to be placed")
def unplaced(robot: Knowledge) -> float:
    return float(any(not (block.placed or block.anomalies) for block in robot.table.resting))


@checker("ST_Middle", "All blocks are in the centre")
def middle(robot: Knowledge) -> float:
    centred = sum([block.centred for block in robot.table.blocks])
    count = len(robot.table.task.targets)
    # Half at most with a block outside: the paper's sixteenths, for its nine blocks.
    return 1.0 if centred == count else centred / max(1, 2 * (count - 1))


@checker("ST_Grip", "All blocks can be gripped")
def grip(robot: Knowledge) -> float:
    return all_or_half_share([block.grippable for block in robot.last_gaze.blocks])


@checker("ST_Reach", "All blocks are within reach")
def reach(robot: Knowledge) -> float:
    return all_or_half_share([block.reachable for block in robot.last_gaze.blocks])


@checker("ST_Up", "All blocks face up")
def up(robot: Knowledge) -> float:
    return all_or_half_share([not block.flipped for block in robot.last_gaze.blocks])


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
        targets, waiting = table.task.targets, _waiting(table)
        waiting.sort(key=lambda block: math.dist(block.point, gripper))
        for block in waiting:
            if table.target_is_free(name := str(block.name), block):
                return Carry(block.point, targets[name])
        for block in waiting:
            wanted = (Box(*targets[str(other.name)]) for other in waiting if other is not block)
            if not has_room(block.box, wanted):
                return Carry(block.point, table.task.open_spot(block.point, table.obstacles(block)))
        return None

    def why_no_work(self, table: Survey) -> Reason:
        unplaced = [block for block in table.resting if not block.placed]
        if not unplaced:
            return Reason("every block that lies on the table is placed")
        if waiting := _waiting(table):
            wanted = [Box(*table.task.targets[str(block.name)]) for block in waiting]
            covering = [b for b in unplaced if b not in waiting and not has_room(b.box, wanted)]
            return Reason("the free blocks' targets are covered", covering)
        found = {anomaly for block in unplaced for anomaly in block.anomalies}
        ways = [words for anomaly, words in NOT_FREE.items() if anomaly in found]
        return Reason(f"the blocks that are left lie {' or '.join(ways)}", unplaced)

    def remaining(self, table: Survey) -> int:
        return len(table.task.targets) - table.placed


def _waiting(table: Survey) -> list[SurveyedBlock]:
    return [
        block
        for block in table.resting
        if block.centred and block.reachable and not (block.placed or block.flipped)
    ]
