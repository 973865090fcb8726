"""How the scripts share the work with a person, given what they take that person to be."""

from typing import NamedTuple

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.domains.table.robot.generators.request_help import RequestHelp
from robosim.domains.table.robot.generators.request_setup import RequestSetup
from robosim.domains.table.robot.generators.set_up_table import SetUpTable
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.selectors.outlook import Outlook, outlook, places
from robosim.domains.table.selectors.solo import Placing, own_work
from robosim.domains.table.selectors.timing import (
    arm_busy_for,
    person_busy_for,
    seconds_in_touch,
    seconds_to_touch,
)

# Each was tuned for the least mean time, on worlds that no reported figure uses.
BUSY_ENOUGH_TO_ASK = 0.4
"""Periods of carrying left, from which talking costs the arm little."""
IDLE_MOVES_FOR_A_BLOCK = 0.6
IDLE_MOVES_FOR_ANY_WORK = 0.2
"""How much of a move the person may lose, so that the arm can be set going."""
LATEST_GRIP = 0.9
"""In periods."""
ARM_SECONDS_A_JOB = 8.0


class Partner(NamedTuple):
    pace: float
    helps: bool = False
    sets_table: bool = False
    mischief_left: bool = False
    """Whether they are a saboteur who will tire, and has not yet."""


def teamwork(situation: Situation, partner: Partner) -> Choice | None:
    """None if the arm has nothing to do and asking is no use."""
    quick_enough = partner.pace < arm_seconds_alone(situation.view)
    if partner.sets_table and quick_enough and RequestSetup.name not in situation.stalled:
        return with_a_setter(situation, partner.pace)
    if partner.helps and quick_enough and RequestHelp.name not in situation.stalled:
        return _with_a_helper(situation, partner.pace)
    return _with_a_saboteur(situation) if partner.mischief_left else own_work(situation)


def arm_seconds_alone(robot: Knowledge) -> float:
    return ARM_SECONDS_A_JOB * robot.table.task.move_scale * robot.table.backlog


def anomalies_ahead(ahead: Outlook) -> bool:
    return bool(ahead.table.missing) or any(block.anomalies for block in ahead.table.resting)


def with_a_setter(situation: Situation, pace: float) -> Choice:
    """Keep the person going, and use the arm in the periods that they are busy anyway."""
    robot: Knowledge = situation.view
    ahead, busy = outlook(robot), person_busy_for(situation.view, pace)
    task = robot.table.task
    period, speed = task.decision_period, task.arm_speed
    idle_moves = (period - busy) / pace
    move = ahead.moves.get(SetUpTable.name)
    if move is not None and places(move) and idle_moves < IDLE_MOVES_FOR_A_BLOCK:
        grips = arm_busy_for(robot) + seconds_to_touch(move.command, ahead.gripper, speed)
        person_alone = busy + pace * (len(task.targets) - ahead.table.placed - (busy > 0) - 0.5)
        ends = grips + seconds_in_touch(move.command, speed)
        if grips < LATEST_GRIP * period and ends < person_alone:
            return Choice(move.generator, reason="the arm can place one while the person is busy")
    if idle_moves < IDLE_MOVES_FOR_ANY_WORK and (own := own_work(situation, Placing.FIRST)):
        return own
    return Choice(RequestSetup.name, reason="the person sets the table when asked")


def _with_a_helper(situation: Situation, pace: float) -> Choice | None:
    """The arm places, the person clears the way, and the talking is done while the arm carries."""
    robot: Knowledge = situation.view
    ahead, period = outlook(robot), robot.table.task.decision_period
    if anomalies_ahead(ahead) and person_busy_for(situation.view, pace) < period:
        can_place = any(map(places, ahead.moves.values()))
        if arm_busy_for(robot) >= BUSY_ENOUGH_TO_ASK * period or not can_place:
            return Choice(RequestHelp.name, reason="the person helps when asked")
    return own_work(situation, Placing.FIRST)


def _with_a_saboteur(situation: Situation) -> Choice | None:
    """Talk provokes them, so let them tire while there is no placed block to spoil."""
    robot: Knowledge = situation.view
    tempting = any(not block.anomalies for block in robot.table.resting)
    if robot.committed and tempting and not (robot.table.placed or robot.sightings.holding):
        return Choice(RequestSetup.name, reason="it draws the saboteur out while nothing is placed")
    return own_work(situation, Placing.LAST)
