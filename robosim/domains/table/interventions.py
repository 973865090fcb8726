"""What a user can do to the world during a run, by `Run.send`."""

from dataclasses import dataclass
from typing import Literal

from robosim.domains.table.episode import TableEpisode
from robosim.domains.table.rules.layout import TARGETS, Pose
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.scenarios.scenario import BlockEntry, Change
from robosim.files.names import match_name
from robosim.files.schema import validate


@dataclass(frozen=True)
class Lift:
    """Pick a block up. Nothing happens if it is sliding or someone else holds it."""

    block: str
    kind: Literal["lift"] = "lift"

    def apply(self, episode: TableEpisode) -> None:
        episode.world.lift_for_user(match_name(self.block, TARGETS, "block"))
        episode.react()


@dataclass(frozen=True)
class Put:
    """Put a lifted block down, as soon as nothing is sliding. Past the edge it falls."""

    block: str
    x: float
    y: float
    flipped: bool
    kind: Literal["put"] = "put"

    def apply(self, episode: TableEpisode) -> None:
        name = validate(BlockEntry, {"name": self.block, "x": self.x, "y": self.y}, "put").name
        episode.world.put_for_user(episode.tick, Block(name, Pose(self.x, self.y), self.flipped))
        episode.react()


@dataclass(frozen=True)
class ChangeBystander:
    """None keeps the present kind or pace."""

    bystander: str | None = None
    pace: float | None = None
    kind: Literal["change-bystander"] = "change-bystander"

    def apply(self, episode: TableEpisode) -> None:
        typed = {"at": 0, "kind": self.bystander, "pace": self.pace}
        change = validate(Change, typed, "bystander", episode.catalog.bystanders)
        episode.change_bystander(change.kind, change.pace)
