"""A situation as numbers for the networks. Each is scaled to lie roughly between 0 and 1."""

import math
from typing import NamedTuple

import numpy as np

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.selectors.guards import NO_WORK, STALLED
from robosim.domains.table.robot.generators.flip_blocks import FlipBlocks
from robosim.domains.table.robot.generators.gather_blocks import GatherBlocks
from robosim.domains.table.robot.generators.scatter_blocks import ScatterBlocks
from robosim.domains.table.robot.generators.set_up_table import SetUpTable
from robosim.domains.table.robot.knowledge import Knowledge, Move
from robosim.domains.table.rules.clock import DECISION_SECONDS
from robosim.domains.table.rules.goals import PAPER, TARGETS
from robosim.domains.table.rules.layout import BLOCK, FINGER_ROOM, Point
from robosim.domains.table.rules.messages import Carry, Push
from robosim.domains.table.rules.survey import SurveyedBlock
from robosim.domains.table.selectors.ask_first import seen_partner, try_then_keep
from robosim.domains.table.selectors.outlook import ARM_GENERATORS, Outlook, after, outlook, places
from robosim.domains.table.selectors.plus.network import Singles
from robosim.domains.table.selectors.solo import REQUESTS
from robosim.domains.table.selectors.teamwork import Partner
from robosim.domains.table.selectors.timing import (
    arm_busy_for,
    person_busy_for,
    seconds_in_touch,
    seconds_to_touch,
)

MIDDLE = TARGETS["blue triangle"]
WOULD_FAIL = "has no move that would work"
STATE_FEATURES, MOVE_FEATURES, CHOICE_FEATURES = 62, 32, 3
_ARM_NAMES = tuple(each.name for each in ARM_GENERATORS)


class Description(NamedTuple):
    state: Singles
    options: Singles
    """A row for each generator: what choosing it would mean."""
    set_aside: dict[str, str]
    scripted: Choice | None
    """What ask-first would do; None if it knows nothing useful."""


def widths(repertoire: Repertoire) -> tuple[int, int]:
    """The length of a state, and of an option."""
    option = len(repertoire.names) + CHOICE_FEATURES + MOVE_FEATURES
    return len(repertoire.checkers) + STATE_FEATURES, option


def with_options(states: Singles, options: Singles) -> Singles:
    """A row for each option, led by its state."""
    repeated = np.broadcast_to(states[..., None, :], (*options.shape[:-1], states.shape[-1]))
    return np.concatenate((repeated, options), axis=-1)


def describe(situation: Situation, repertoire: Repertoire) -> Description:
    robot: Knowledge = situation.view
    ahead, busy, partner = outlook(robot), arm_busy_for(robot), seen_partner(situation)
    scripted = try_then_keep(situation, partner)
    chores = _Chores(ahead)
    moves = {name: chores.of_move(move, busy) for name, move in ahead.moves.items()}
    no_move = [0.0] * MOVE_FEATURES
    state = [
        *situation.veracity,
        *chores.totals(),
        *_arm(robot, ahead, busy),
        *_person(situation, partner),
        *(value for name in _ARM_NAMES for value in moves.get(name, no_move)[:3]),
    ]
    favourite = scripted and scripted.generator
    set_aside = {
        name: why
        for name in repertoire.names
        if name != favourite and (why := _why_not(name, situation, ahead))
    }
    options = [
        [
            *(name == other for other in repertoire.names),
            name in set_aside,
            name == favourite,
            name == situation.active,
            *moves.get(name, no_move),
        ]
        for name in repertoire.names
    ]
    return Description(
        np.array(state, np.float32), np.array(options, np.float32), set_aside, scripted
    )


def _why_not(name: str, situation: Situation, ahead: Outlook) -> str:
    if name in situation.stalled and name not in REQUESTS:
        return STALLED
    if name in ahead.moves or (name == FlipBlocks.name and _dropping(situation.view)):
        return ""
    if name in situation.without_work:
        return NO_WORK
    return WOULD_FAIL if name in _ARM_NAMES else ""


def _dropping(robot: Knowledge) -> bool:
    command = robot.move and robot.move.command
    return robot.committed and isinstance(command, Carry) and command.drop


class _Chores:
    """The blocks still to be dealt with, once the arm has finished the move that it must."""

    def __init__(self, ahead: Outlook) -> None:
        self._ahead, table = ahead, ahead.table
        self._left = [block for block in table.blocks if not block.placed]
        lying = [block for block in self._left if not block.held]
        self._covers = {block.point: _targets_covered(block) for block in lying}
        covered = {name for names in self._covers.values() for name in names}
        self._ready = [block for block in lying if not block.anomalies]
        self._placeable = [block for block in self._ready if block.name not in covered]
        self._jobs = {
            ScatterBlocks.name: len(table.ungrippable) // 2,
            FlipBlocks.name: sum(block.centred for block in table.flipped),
            GatherBlocks.name: len(table.outside),
            SetUpTable.name: len(self._placeable),
        }

    def totals(self) -> list[float]:
        table, left = self._ahead.table, self._left
        covering = [block for block in left if self._covers.get(block.point)]
        flipped = [block for block in left if block.flipped]
        return [
            len(left) / 6,
            min(len(left), 3) / 3,
            len(flipped) / 2,
            len(table.outside) / 2,
            len(table.ungrippable) / 3,
            sum(not block.reachable for block in left),
            table.missing,
            table.anomalies / 8,
            sum(bool(block.anomalies) for block in left) / 4,
            sum(block.flipped for block in table.outside),
            sum(block.flipped for block in table.ungrippable),
            len(self._ready) / 5,
            len(self._placeable) / 4,
            len(covering) / 3,
            sum(block.flipped for block in covering),
            sum(block not in self._placeable for block in covering) / 3,
            sum(math.dist(block.point, TARGETS.get(block.name or "", MIDDLE)) for block in left)
            / 2,
            sum(math.dist(block.point, MIDDLE) for block in left) / 2,
            sum(_nearest(block.point, PAPER.spots) for block in table.outside) * 2,
            sum(_nearest(block.point, PAPER.drop_spots[::3]) for block in flipped) * 2,
        ]

    def of_move(self, move: Move, busy: float) -> list[float]:
        command = move.command
        grips = busy + seconds_to_touch(command, self._ahead.gripper)
        ends = grips + seconds_in_touch(command)
        others = [block for block in self._left if block.point != command.source]
        placeable = [block for block in self._placeable if block.point != command.source]
        uncovered = self._covers.get(command.source, ())
        jobs = self._jobs[move.generator]
        return [
            1.0,
            (grips - busy) / 5,
            (ends - grips) / 5,
            grips < DECISION_SECONDS,
            min(grips, 10) / 5,
            -ends % DECISION_SECONDS / DECISION_SECONDS,
            ends < 2 * DECISION_SECONDS,
            places(move),
            isinstance(command, Push),
            len(uncovered),
            sum(block.name in uncovered for block in self._ready),
            min(jobs, 4) / 3,
            jobs <= 1,
            _nearest(command.destination, [block.point for block in others]) * 4,
            _nearest(command.destination, [block.point for block in placeable]) * 4,
            *self._sequel(move, ends),
        ]

    def _sequel(self, move: Move, ends: float) -> list[float]:
        """What the move would leave, and how soon the arm could go on."""
        table, then = self._ahead.table, after(move, self._ahead.table)
        reaches = {
            name: seconds_to_touch(each.command, then.gripper) for name, each in then.moves.items()
        }
        wait = -ends % DECISION_SECONDS
        delays = [reach + wait * (name != move.generator) for name, reach in reaches.items()]
        left = [block for block in then.table.resting if not block.placed]
        return [
            *(name in reaches for name in _ARM_NAMES),
            *(reaches.get(name, 0.0) / 5 for name in _ARM_NAMES),
            move.generator in reaches,
            reaches.get(move.generator, 0.0) / 5,
            min(delays, default=0.0) / 5,
            not reaches,
            any(map(places, then.moves.values())),
            (len(table.ungrippable) - len(then.table.ungrippable)) / 2,
            (table.backlog - then.table.backlog) / 2,
            len({name for block in left for name in _targets_covered(block)}) / 4,
            sum(not block.anomalies for block in left) / 5,
        ]


def _targets_covered(block: SurveyedBlock) -> list[str]:
    x, y = block.point
    return [
        name
        for name, (target_x, target_y) in TARGETS.items()
        if abs(y - target_y) < BLOCK
        and abs(x - target_x) < BLOCK + FINGER_ROOM
        and name != block.name
    ]


def _nearest(point: Point, others: tuple[Point, ...] | list[Point]) -> float:
    return min([math.dist(point, other) for other in others], default=0.0)


def _arm(robot: Knowledge, ahead: Outlook, busy: float) -> list[float]:
    return [
        robot.committed,
        busy / 5,
        min(busy, DECISION_SECONDS) / 5,
        _dropping(robot),
        robot.move is None,
        math.dist(ahead.gripper, MIDDLE) * 4,
        robot.table.placed > 0,
        ahead.table.placed > 0,
    ]


def _person(situation: Situation, partner: Partner) -> list[float]:
    robot: Knowledge = situation.view
    seen, now, pace = robot.sightings, situation.time, min(partner.pace, 20)
    busy = person_busy_for(situation, pace)
    features = [
        partner.helps,
        partner.sets_table,
        partner.mischief_left,
        seen.carry_seconds is not None,
        pace / 8,
        min(2 / pace, 2),
        seen.holding,
        busy / 8,
        min(busy, DECISION_SECONDS) / 5,
        robot.harmed > 0,
        (robot.harmed > 0) * min(seen.moves, 7) / 4,
        math.exp((seen.harmed_at - now) / 30),
        math.exp((seen.put_at - now) / 15),
        math.exp((seen.spoke_until - now) / 20),
        min(now, 40) / 40,
        now == 0,
    ]
    for request in REQUESTS:
        unanswered = min(robot.unanswered[request], 20) / 10
        features += [robot.used[request] > 0, robot.achieved[request] > 0, unanswered]
    return features
