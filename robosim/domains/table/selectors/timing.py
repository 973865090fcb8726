"""The robot's estimates of how long its arm and the person will be busy."""

import math

from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Command, Push

# What the robot knows of its arm, at the paper's speed. A test holds these against the real one.
CARRYING_SPEED = 0.1
PUSHING_SPEED = 0.022
RISE_SECONDS = 0.8
TOUCH_SECONDS = 1.4
"""To come down on a block and work the fingers."""

HOLDING_SHARE = 0.55
"""The part of a person's move for which the block is off the table."""
USUAL_PACE = 5.0


def seconds_to_touch(command: Command, gripper: Point, arm_speed: float = 1.0) -> float:
    return (math.dist(gripper, command.source) / CARRYING_SPEED + TOUCH_SECONDS) / arm_speed


def seconds_in_touch(command: Command, arm_speed: float = 1.0) -> float:
    fixed = 0 if isinstance(command, Push) else RISE_SECONDS + TOUCH_SECONDS
    return (fixed + _stroke_seconds(command)) / arm_speed


def arm_busy_for(robot: Knowledge) -> float:
    """How long the arm goes on whatever is chosen."""
    if robot.move is None or not robot.committed:
        return 0.0
    return _seconds_left(robot.move.command, robot.gripper) / robot.table.task.arm_speed


def _seconds_left(command: Command, gripper: Point) -> float:
    length = math.dist(command.source, command.destination)
    covered = min(1.0, math.dist(command.source, gripper) / length) if length else 0.5
    # The arm eases in and out, so the share of the time is not the share of the way.
    elapsed = 0.5 - math.sin(math.asin(1 - 2 * covered) / 3)
    left = (1 - elapsed) * _stroke_seconds(command)
    if isinstance(command, Push):
        return left
    if covered > 1 - 1e-9:
        return TOUCH_SECONDS / 2
    return left + TOUCH_SECONDS + RISE_SECONDS / 2 * (covered == 0)


def seen_pace(robot: Knowledge) -> float:
    held = robot.sightings.carry_seconds
    return held / HOLDING_SHARE if held else USUAL_PACE


def person_busy_for(robot: Knowledge, pace: float) -> float:
    """How long a willing person needs for the move that they have begun."""
    seen = robot.sightings
    if seen.holding:
        ends = seen.lifted_at + HOLDING_SHARE * pace
    elif seen.spoke_until > seen.put_at:
        ends = max(seen.put_at, seen.spoke_from) + pace
    else:
        return 0.0
    return max(0.0, ends - robot.time)


def _stroke_seconds(command: Command) -> float:
    speed = PUSHING_SPEED if isinstance(command, Push) else CARRYING_SPEED
    return math.dist(command.source, command.destination) / speed
