"""The inputs of such a model: the table's observation, scaled, and what ask-first would do."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.selectors.guards import NO_WORK, STALLED
from robosim.domains.table.observation import features, is_dropping, targets_covered
from robosim.domains.table.robot.generators.flip_blocks import FlipBlocks
from robosim.domains.table.robot.knowledge import Move
from robosim.domains.table.selectors.ask_first import seen_partner, try_then_keep
from robosim.domains.table.selectors.outlook import ARM_GENERATORS, Outlook, after, outlook, places
from robosim.domains.table.selectors.solo import REQUESTS
from robosim.domains.table.selectors.timing import seconds_to_touch
from robosim.learning.layers import Singles

WOULD_FAIL = "has no move that would work"
STATE_FEATURES, MOVE_FEATURES, CHOICE_FEATURES = 62, 32, 3
_ARM_NAMES = tuple(each.name for each in ARM_GENERATORS)
_ANY = np.inf

# Each input is a name in the observation, its divisor, and the most that is read of it.
_REQUEST = (("tried", 1, 1), ("ever answered", 1, 1), ("seconds unanswered", 10, 20))
_STATE = (
    ("unplaced", 6, _ANY),
    ("unplaced", 3, 3),
    ("flipped", 2, _ANY),
    ("outside", 2, _ANY),
    ("ungrippable", 3, _ANY),
    ("out of reach", 1, _ANY),
    ("missing", 1, _ANY),
    ("anomalies", 8, _ANY),
    ("with an anomaly", 4, _ANY),
    ("flipped and outside", 1, _ANY),
    ("flipped and ungrippable", 1, _ANY),
    ("ready", 5, _ANY),
    ("placeable", 4, _ANY),
    ("covering a target", 3, _ANY),
    ("covering and flipped", 1, _ANY),
    ("covering and not placeable", 3, _ANY),
    ("metres to targets", 2, _ANY),
    ("metres to the middle", 2, _ANY),
    ("metres to gather", 0.5, _ANY),
    ("metres to drop", 0.5, _ANY),
    ("arm committed", 1, 1),
    ("arm busy for", 5, _ANY),
    ("arm busy in this period", 5, _ANY),
    ("arm dropping", 1, 1),
    ("arm at rest", 1, 1),
    ("gripper from the middle", 0.25, _ANY),
    ("any placed now", 1, 1),
    ("any placed", 1, 1),
    ("helps", 1, 1),
    ("sets_table", 1, 1),
    ("mischief_left", 1, 1),
    ("pace seen", 1, 1),
    ("pace", 8, _ANY),
    ("moves a second", 0.5, 1),
    ("person holding", 1, 1),
    ("person busy for", 8, _ANY),
    ("person busy in this period", 5, _ANY),
    ("ever harmed", 1, 1),
    ("saboteur's moves", 4, 7),
    ("memory of harm", 1, 1),
    ("memory of a move", 1, 1),
    ("memory of speech", 1, 1),
    ("time", 40, 40),
    ("at the start", 1, 1),
    *((f"{name}: {what}", by, most) for name in REQUESTS for what, by, most in _REQUEST),
)
_MOVE = (
    ("has a move", 1, 1),
    ("seconds to reach", 5, _ANY),
    ("seconds to move", 5, _ANY),
    ("grips in this period", 1, 1),
    ("seconds until the grip", 5, _ANY),
    ("seconds idle after", 5, _ANY),
    ("ends in two periods", 1, 1),
    ("places a block", 1, 1),
    ("pushes", 1, 1),
    ("targets uncovered", 1, _ANY),
    ("blocks freed", 1, _ANY),
    ("jobs", 3, 4),
    ("last job", 1, 1),
    ("metres on to a block", 0.25, _ANY),
    ("metres on to a placeable block", 0.25, _ANY),
)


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


def describe(situation: Situation, repertoire: Repertoire) -> Description:
    ahead, partner = outlook(situation.view), seen_partner(situation)
    scripted, seen = try_then_keep(situation, partner), features(situation.view)
    seen = partner._asdict() | seen
    seen |= {"moves a second": 1 / seen["pace"], "time": situation.time}
    seen["at the start"] = situation.time == 0
    moves = {name: [0.0] * MOVE_FEATURES for name in repertoire.names}
    for name, move in ahead.moves.items():
        sequel = _sequel(move, ahead, seen[f"{name}: seconds idle after"])
        moves[name] = [*_scaled(seen, _MOVE, f"{name}: "), *sequel]
    state = [*situation.veracity, *_scaled(seen, _STATE)]
    state += [value for name in _ARM_NAMES for value in moves[name][:3]]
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
            *moves[name],
        ]
        for name in repertoire.names
    ]
    return Description(
        np.array(state, np.float32), np.array(options, np.float32), set_aside, scripted
    )


def _scaled(
    seen: Mapping[str, float], inputs: Iterable[tuple[str, float, float]], prefix: str = ""
) -> list[float]:
    return [min(seen[prefix + name], most) / divisor for name, divisor, most in inputs]


def _why_not(name: str, situation: Situation, ahead: Outlook) -> str:
    if name in situation.stalled and name not in REQUESTS:
        return STALLED
    if name in ahead.moves or (name == FlipBlocks.name and is_dropping(situation.view)):
        return ""
    if name in situation.without_work:
        return NO_WORK
    return WOULD_FAIL if name in _ARM_NAMES else ""


def _sequel(move: Move, ahead: Outlook, wait: float) -> list[float]:
    """What the move would leave, and how soon the arm could go on."""
    table, then = ahead.table, after(move, ahead.table)
    reaches = {
        name: seconds_to_touch(each.command, then.gripper) for name, each in then.moves.items()
    }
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
        len({name for block in left for name in targets_covered(block, table.task)}) / 4,
        sum(not block.anomalies for block in left) / 5,
    ]
