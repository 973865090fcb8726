"""The robot's knowledge as named numbers, in blocks, metres and seconds. See docs/task.md.

The table is described as it will be once the arm has finished the move that it must.
"""

import math
from collections.abc import Iterable

from robosim.domains.table.robot.generators.flip_blocks import FlipBlocks
from robosim.domains.table.robot.generators.gather_blocks import GatherBlocks
from robosim.domains.table.robot.generators.scatter_blocks import ScatterBlocks
from robosim.domains.table.robot.generators.set_up_table import SetUpTable
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.rules.layout import BLOCK, FINGER_ROOM, Point
from robosim.domains.table.rules.messages import Carry, Push
from robosim.domains.table.rules.survey import SurveyedBlock
from robosim.domains.table.rules.task import Task
from robosim.domains.table.selectors.outlook import ARM_GENERATORS, Outlook, outlook, places
from robosim.domains.table.selectors.timing import (
    arm_busy_for,
    person_busy_for,
    seconds_in_touch,
    seconds_to_touch,
    seen_pace,
)

SLOWEST_PACE = 20
LONGEST_SILENCE = 40
FADING = {"harm": 30, "a move": 15, "speech": 20}
"""The seconds in which the memory of each falls to 1/e."""
OF_A_MOVE = (
    "has a move",
    "seconds to reach",
    "seconds to move",
    "seconds until the grip",
    "grips in this period",
    "seconds idle after",
    "ends in two periods",
    "places a block",
    "pushes",
    "targets uncovered",
    "blocks freed",
    "jobs",
    "last job",
    "metres on to a block",
    "metres on to a placeable block",
)
_MOVE_NAMES = {each.name: [f"{each.name}: {what}" for what in OF_A_MOVE] for each in ARM_GENERATORS}
_NO_MOVE = (0.0,) * len(OF_A_MOVE)


def features(view: Knowledge) -> dict[str, float]:
    ahead, busy = outlook(view), arm_busy_for(view)
    chores = Chores(ahead)
    named = chores.totals() | _arm(view, ahead, busy) | _person(view)
    for generator, names in _MOVE_NAMES.items():
        move = ahead.moves.get(generator)
        named.update(zip(names, chores.of_move(move, busy) if move else _NO_MOVE, strict=True))
    return named


class Chores:
    """The blocks still to be dealt with."""

    def __init__(self, ahead: Outlook) -> None:
        self._ahead, table = ahead, ahead.table
        self._left = [block for block in table.blocks if not block.placed]
        lying = [block for block in self._left if not block.held]
        self._covers = {block.point: targets_covered(block, table.task) for block in lying}
        covered = {name for names in self._covers.values() for name in names}
        self._ready = [block for block in lying if not block.anomalies]
        self._placeable = [block for block in self._ready if block.name not in covered]
        self._jobs = {
            ScatterBlocks.name: len(table.ungrippable) // 2,
            FlipBlocks.name: sum(block.centred for block in table.flipped),
            GatherBlocks.name: len(table.outside),
            SetUpTable.name: len(self._placeable),
        }

    def totals(self) -> dict[str, float]:
        table, left, task = self._ahead.table, self._left, self._ahead.table.task
        covering = [block for block in left if self._covers.get(block.point)]
        flipped = [block for block in left if block.flipped]
        middle, targets, drop_spots = _middle(task), task.targets, task.drop_spots[::3]
        return {
            "blocks": len(targets),
            "unplaced": len(left),
            "flipped": len(flipped),
            "outside": len(table.outside),
            "ungrippable": len(table.ungrippable),
            "out of reach": sum(not block.reachable for block in left),
            "missing": table.missing,
            "anomalies": table.anomalies,
            "with an anomaly": sum(bool(block.anomalies) for block in left),
            "flipped and outside": sum(block.flipped for block in table.outside),
            "flipped and ungrippable": sum(block.flipped for block in table.ungrippable),
            "ready": len(self._ready),
            "placeable": len(self._placeable),
            "covering a target": len(covering),
            "covering and flipped": sum(block.flipped for block in covering),
            "covering and not placeable": sum(block not in self._placeable for block in covering),
            "metres to targets": sum(
                math.dist(block.point, targets.get(block.name or "", middle)) for block in left
            ),
            "metres to the middle": sum(math.dist(block.point, middle) for block in left),
            "metres to gather": sum(_nearest(each.point, task.spots) for each in table.outside),
            "metres to drop": sum(_nearest(block.point, drop_spots) for block in flipped),
        }

    def of_move(self, move: Move, busy: float) -> tuple[float, ...]:
        """In the order of OF_A_MOVE."""
        command, task = move.command, self._ahead.table.task
        reach = seconds_to_touch(command, self._ahead.gripper, task.arm_speed)
        touch, period = seconds_in_touch(command, task.arm_speed), task.decision_period
        grips = busy + reach
        uncovered, jobs = self._covers.get(command.source, ()), self._jobs[move.generator]

        def onward(blocks: Iterable[SurveyedBlock]) -> float:
            others = (block.point for block in blocks if block.point != command.source)
            return _nearest(command.destination, others)

        return (
            1.0,
            reach,
            touch,
            min(grips, 2 * period),
            grips < period,
            -(grips + touch) % period,
            grips + touch < 2 * period,
            places(move),
            isinstance(command, Push),
            len(uncovered),
            sum(block.name in uncovered for block in self._ready),
            jobs,
            jobs <= 1,
            onward(self._left),
            onward(self._placeable),
        )


def targets_covered(block: SurveyedBlock, task: Task) -> list[str]:
    x, y = block.point
    return [
        name
        for name, (target_x, target_y) in task.targets.items()
        if abs(y - target_y) < BLOCK
        and abs(x - target_x) < BLOCK + FINGER_ROOM
        and name != block.name
    ]


def is_dropping(robot: Knowledge) -> bool:
    command = robot.move and robot.move.command
    return robot.committed and isinstance(command, Carry) and command.drop


def _middle(task: Task) -> Point:
    return sum(task.centre_x) / 2, sum(task.centre_y) / 2


def _nearest(point: Point, others: Iterable[Point]) -> float:
    return min([math.dist(point, other) for other in others], default=0.0)


def _arm(robot: Knowledge, ahead: Outlook, busy: float) -> dict[str, float]:
    task = robot.table.task
    return {
        "arm committed": robot.committed,
        "arm busy for": busy,
        "arm busy in this period": min(busy, task.decision_period),
        "arm dropping": is_dropping(robot),
        "arm at rest": robot.move is None,
        "gripper from the middle": math.dist(ahead.gripper, _middle(task)),
        "any placed now": robot.table.placed > 0,
        "any placed": ahead.table.placed > 0,
    }


def _person(robot: Knowledge) -> dict[str, float]:
    seen, pace = robot.sightings, min(seen_pace(robot), SLOWEST_PACE)
    busy = person_busy_for(robot, pace)
    latest = zip(FADING.items(), (seen.harmed_at, seen.put_at, seen.spoke_until), strict=True)
    named: dict[str, float] = {
        "pace seen": seen.carry_seconds is not None,
        "pace": pace,
        "person holding": seen.holding,
        "person busy for": busy,
        "person busy in this period": min(busy, robot.table.task.decision_period),
        "person's moves": seen.moves,
        "helped": robot.helped,
        "harmed": robot.harmed,
        "ever harmed": robot.harmed > 0,
        "saboteur's moves": seen.moves if robot.harmed else 0,
        **{f"memory of {what}": math.exp((at - robot.time) / fade) for (what, fade), at in latest},
    }
    for request, silence in robot.unanswered.items():
        named[f"{request}: tried"] = robot.used[request] > 0
        named[f"{request}: ever answered"] = robot.achieved[request] > 0
        named[f"{request}: seconds unanswered"] = min(silence, LONGEST_SILENCE)
    return named
