"""What a user can do to the world during a run, by `Run.send`."""

from dataclasses import dataclass
from typing import ClassVar, Literal

from robosim.core.episode import DomainEpisode
from robosim.domains.table.rules.layout import Pose
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.rules.task import Task
from robosim.domains.table.scenarios.scenario import BlockEntry, Change
from robosim.domains.table.world.bystanders import HandMove
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import validate


@dataclass(frozen=True)
class Lift:
    """Pick a block up. Nothing happens if it is sliding or someone else holds it."""

    block: str
    kind: Literal["lift"] = "lift"

    def apply(self, episode: DomainEpisode) -> None:
        table = episode.intervene()
        table.world.lift_for_user(table.tick, match_name(self.block, table.task.targets, "block"))
        table.react()


@dataclass(frozen=True)
class Put:
    """Put a lifted block down, as soon as nothing is sliding. Past the edge it falls."""

    block: str
    x: float
    y: float
    flipped: bool
    kind: Literal["put"] = "put"

    def apply(self, episode: DomainEpisode) -> None:
        table = episode.intervene()
        name = _checked_block(self, table.task)
        table.world.put_for_user(table.tick, Block(name, Pose(self.x, self.y), self.flipped))
        table.react()


@dataclass(frozen=True)
class Reach:
    """Have the bystander's hand move a block, at the bystander's pace.

    While the hand is busy the move waits, unless a later one takes its place.
    """

    block: str
    x: float
    y: float
    flipped: bool
    kind: Literal["reach"] = "reach"

    def apply(self, episode: DomainEpisode) -> None:
        table = episode.intervene()
        move = HandMove(_checked_block(self, table.task), (self.x, self.y), self.flipped)
        table.world.direct_hand(table.tick, move)


def _checked_block(move: Put | Reach, task: Task) -> str:
    """Its name, once the block and its new place are known to fit the task."""
    name = match_name(move.block, task.targets, "block")
    entry = validate(BlockEntry, {"name": name, "x": move.x, "y": move.y}, move.kind)
    if fault := entry.fault(task):
        raise InputError(f"{move.kind}: {fault}")
    return name


@dataclass(frozen=True)
class ChangeBystander:
    """None keeps the present kind or pace."""

    changes_scenario: ClassVar[bool] = True
    bystander: str | None = None
    pace: float | None = None
    kind: Literal["change-bystander"] = "change-bystander"

    def apply(self, episode: DomainEpisode) -> None:
        typed = {"at": 0, "kind": self.bystander, "pace": self.pace}
        change = validate(Change, typed, "bystander", episode.environment.catalog)
        episode.intervene().change_bystander(change.kind, change.pace)
