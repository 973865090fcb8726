"""The generators, bystanders and selectors that a run can use. Everything else derives from it."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from robosim.aat.repertoire import CheckerInfo, GeneratorInfo, Repertoire
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.sharing import Shared
from robosim.domains.table.robot import memory
from robosim.domains.table.robot.checkers import Checker
from robosim.domains.table.robot.generator import Generator, RequestGenerator
from robosim.domains.table.rules import clock, layout
from robosim.domains.table.world import arm, hand
from robosim.domains.table.world.bystanders import Bystander

# Raise this with any change of behaviour that the constants below do not show.
# A test that retrains part of the shipped model catches a change that was missed.
RULES_REVISION = 1


def rules_fingerprint() -> str:
    rules = (
        RULES_REVISION,
        (clock.TICKS_PER_SECOND, clock.DECISION_SECONDS, clock.HORIZON_SECONDS),
        (layout.WIDTH, layout.DEPTH, layout.BASE, layout.REACH, layout.CENTRE_X, layout.CENTRE_Y),
        (layout.BLOCK, layout.FINGER_ROOM, layout.PLACED_WITHIN, layout.DROP_SCATTER),
        layout.TARGETS,
        (arm.TRAVEL_SPEED, arm.PUSH_SPEED, arm.LIFT_SECONDS, arm.FINGER_SECONDS),
        (arm.FACE_UP_CHANCE, hand.JITTER, memory.GOODWILL_RATE, memory.PATIENCE_SECONDS),
    )
    return hashlib.sha256(repr(rules).encode()).hexdigest()[:12]


@dataclass(frozen=True, eq=False)
class Catalog(Shared):
    generators: tuple[Generator, ...]
    bystanders: Mapping[str, type[Bystander]]
    selectors: tuple[SelectorKind, ...]

    @property
    def plugin_files(self) -> dict[str, str]:
        """The digest of each plug-in file behind it, by path."""
        return {}

    @cached_property
    def checkers(self) -> tuple[Checker, ...]:
        """Each once, though several generators may share it."""
        return tuple(dict.fromkeys(each for g in self.generators for each in g.checkers))

    @cached_property
    def repertoire(self) -> Repertoire:
        return Repertoire(
            generators=tuple(
                GeneratorInfo(
                    generator.name,
                    generator.label,
                    generator.description,
                    tuple(checker.name for checker in generator.checkers),
                    retry_first=isinstance(generator, RequestGenerator),
                )
                for generator in self.generators
            ),
            checkers=tuple(CheckerInfo(each.name, each.assumption) for each in self.checkers),
            rules=rules_fingerprint(),
            horizon=clock.HORIZON_SECONDS,
            measure=f"Û: work in the next {clock.HORIZON_SECONDS} s",
        )
