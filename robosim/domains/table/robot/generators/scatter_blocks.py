"""Scatter Blocks."""

import math

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import not_bad, progress
from robosim.domains.table.robot.generator import ArmGenerator, Reason
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.robot.pushing import best_push, can_push
from robosim.domains.table.rules.layout import BLOCK, HALF, Box, Point, has_room
from robosim.domains.table.rules.messages import Carry, Command
from robosim.domains.table.rules.survey import Survey, nearest

NEIGHBOURHOOD = 1.5 * BLOCK


@checker("SB_Together", "A block is too close to another to grip")
def together(robot: Knowledge) -> float:
    return float(bool(robot.table.ungrippable))


@checker("SB_UnReachable", "Crowded blocks are clear of the edges and the limit of reach")
def clear_of_limits(robot: Knowledge) -> float:
    crowded = [block.box for block in robot.table.ungrippable]
    if not crowded:
        return 1.0
    conjoined = (block for block in robot.table.resting if not has_room(block.box, crowded))
    margin = min(robot.table.task.safety_margin(*block.point) for block in conjoined)
    widths = math.floor(margin / BLOCK)
    return 1.0 if widths > 1 else {1: 0.6, 0: 0.2}.get(widths, 0.0)


class ScatterBlocks(ArmGenerator):
    """It makes no push that could put a block off the table or out of reach."""

    name = "scatter-blocks"
    label = "Scatter Blocks"
    description = "Push apart blocks that are too close together to grip"
    checkers = (
        together,
        clear_of_limits,
        not_bad,
        progress("SB_Progress", "Separating has gone at the usual rate", name, 7),
    )

    def has_work(self, table: Survey) -> bool:
        return bool(table.ungrippable) and (can_push(table) or super().has_work(table))

    def plan(self, table: Survey, gripper: Point) -> Command | None:
        best = best_push(table)
        crowded = [best.block] if best else [each for each in table.ungrippable if each.reachable]
        neighbours = (
            block
            for block in table.resting
            if block.grippable
            and block.reachable
            and not block.placed
            and any(math.dist(block.point, each.point) < NEIGHBOURHOOD for each in crowded)
        )
        if neighbour := nearest(neighbours, gripper):
            # Well away from every crowded block, or it could be carried to and fro for ever.
            keep_out = [Box(*block.point, NEIGHBOURHOOD - HALF) for block in table.ungrippable]
            spot = table.task.open_spot(neighbour.point, table.obstacles(neighbour) + keep_out)
            if has_room(Box(*spot), keep_out):
                return Carry(neighbour.point, spot)
        return best.push if best else None

    def why_no_work(self, table: Survey) -> Reason:
        if not table.ungrippable:
            return Reason("no block is too close to another to grip")
        if not any(block.reachable for block in table.ungrippable):
            return Reason("the crowded blocks are out of reach", table.ungrippable)
        return Reason("no safe push would part the crowded blocks", table.ungrippable)

    def remaining(self, table: Survey) -> int:
        return len(table.ungrippable)
