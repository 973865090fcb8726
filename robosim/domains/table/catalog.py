"""The table's generators, bystanders and selectors."""

import hashlib

from robosim.aat.selectors.kinds import SelectorKind
from robosim.core.catalog import Catalog
from robosim.domains.table.robot import memory
from robosim.domains.table.robot.generators import GENERATORS
from robosim.domains.table.rules import clock, layout
from robosim.domains.table.rules.goals import PAPER
from robosim.domains.table.selectors.ask_first import AskFirst
from robosim.domains.table.selectors.informed import Informed
from robosim.domains.table.selectors.plus import PLUS
from robosim.domains.table.selectors.solo import Solo
from robosim.domains.table.world import arm, hand
from robosim.domains.table.world.people import BYSTANDERS

# Raise this with any change of behaviour that the constants below do not show.
# A test that retrains part of the shipped model catches a change that was missed.
RULES_REVISION = 1


def rules_fingerprint() -> str:
    """The same for every task, so that one model serves them all."""
    rules = (
        RULES_REVISION,
        (clock.TICKS_PER_SECOND, clock.DECISION_SECONDS, clock.HORIZON_SECONDS),
        (PAPER.width, PAPER.depth, PAPER.base, PAPER.reach, PAPER.centre_x, PAPER.centre_y),
        (layout.BLOCK, layout.FINGER_ROOM, layout.PLACED_WITHIN, layout.DROP_SCATTER),
        PAPER.targets,
        (arm.TRAVEL_SPEED, arm.PUSH_SPEED, arm.LIFT_SECONDS, arm.FINGER_SECONDS),
        (arm.FACE_UP_CHANCE, hand.JITTER, memory.GOODWILL_RATE, memory.PATIENCE_SECONDS),
    )
    return hashlib.sha256(repr(rules).encode()).hexdigest()[:12]


SELECTORS = (
    PLUS,
    SelectorKind("solo", "A script that asks only when the robot can do nothing itself", Solo),
    SelectorKind("ask-first", "A script that tries each request and keeps what works", AskFirst),
    SelectorKind(
        "informed", "A script told the truth about the bystander", Informed, privileged=True
    ),
)

CATALOG = Catalog(
    GENERATORS,
    SELECTORS,
    BYSTANDERS,
    horizon=clock.HORIZON_SECONDS,
    measure=f"Û: work in the next {clock.HORIZON_SECONDS} s",
    rules=rules_fingerprint(),
    fixed_selectors=False,
)
