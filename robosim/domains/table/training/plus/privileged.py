"""What the robot cannot see. The critic gets it, to tell luck from the effect of a choice."""

import copy

import numpy as np

from robosim.aat.episode import Situation
from robosim.domains.table.environment import TableEnvironment
from robosim.domains.table.world.arm import FACE_UP_CHANCE
from robosim.domains.table.world.bystanders import Malicious
from robosim.domains.table.world.people import usual_kinds

DROPS_FORESEEN = 40


def privileged_features(table: TableEnvironment, situation: Situation) -> list[float]:
    person, kinds = table.scenario.bystander, usual_kinds(table.catalog)
    coming = next((change for change in person.changes if change.at > situation.time), None)
    present = [kind == table.bystander_kind for kind in kinds]
    return [
        *present,
        *(is_it * min(situation.view.sightings.moves, person.move_limit) / 4 for is_it in present),
        *(coming is not None and kind == coming.kind for kind in kinds),
        0.0 if coming is None else (coming.at - situation.time) / 50,
        person.pace / 8,
        2 / person.pace,
        table.world.hand.move is not None,
        *_wasted_drops(table),
        *_mischief(table),
    ]


def _mischief(table: TableEnvironment) -> list[float]:
    """A saboteur's moves left, how long until the next, and whether the one in hand will spoil."""
    person, move = table.world.bystander, table.world.hand.move
    if not isinstance(person, Malicious):
        return [0.0] * 5
    left = min(person.temperament.max_moves - person.moves, 10)
    wait = max(person.patience, 0) / 20 * (left > 0)
    return [left / 4, left > 0, wait, move is not None, move is not None and move.flipped]


def _wasted_drops(table: TableEnvironment) -> list[float]:
    """How many drops will land face down: for the flipped blocks, and for one and two more."""
    sides = copy.deepcopy(table.world.arm.drops).random((DROPS_FORESEEN, 3))[:, 2]
    lucky = sides < FACE_UP_CHANCE
    turned_before = np.cumsum(lucky)[~lucky]
    flipped = sum(block.flipped for block in table.world.tabletop.survey.blocks)
    return [np.count_nonzero(turned_before < flipped + more) / 3 for more in range(3)]
