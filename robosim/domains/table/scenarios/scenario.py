"""A scenario: the starting table, the bystander, the seed and the time limit."""

import math
from itertools import combinations
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from robosim.core.scenario import BaseScenario
from robosim.domains.table.rules.layout import BLOCK, DEPTH, TARGETS, WIDTH, Pose, on_table, overlap
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.scenarios.random_world import random_blocks
from robosim.files.names import match_name, plain_name
from robosim.files.schema import Number, Schema

MAX_SECONDS = 36_000
FLOOR = 1.0
"""How far from the table a block may lie."""


def _bystander_kind(text: str, info: ValidationInfo) -> str:
    return text if info.context is None else match_name(text, info.context.partners, "bystander")


def _near_table(size: float) -> AfterValidator:
    def check(metres: float) -> float:
        if not -FLOOR <= metres <= size + FLOOR:
            raise ValueError(f"{metres:g} is far off the table; give metres, from 0 to {size:g}")
        return metres

    return AfterValidator(check)


def _move_count(typed: Any) -> Any:
    if isinstance(typed, str) and plain_name(typed) == "unlimited":
        return "unlimited"
    if isinstance(typed, bool) or not isinstance(typed, int | float) or typed < 0 or typed % 1:
        raise ValueError(f'should be a whole number from 0 up, or "unlimited", not {typed!r}')
    return typed


BystanderKind = Annotated[str, AfterValidator(_bystander_kind)]
Pace = Annotated[Number, Field(ge=0.1, le=600)]
TimeLimit = Annotated[Number, Field(ge=1, le=MAX_SECONDS)]


class Change(Schema):
    at: Annotated[Number, Field(ge=0, le=MAX_SECONDS)]
    kind: BystanderKind | None = None
    pace: Pace | None = None

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if self.kind is None and self.pace is None:
            raise ValueError("changes nothing; add a kind or a pace")
        return self


class BystanderPlan(Schema):
    kind: BystanderKind = "unresponsive"
    pace: Pace = 4.0
    max_moves: Annotated[int | Literal["unlimited"], BeforeValidator(_move_count)] = 6
    within_reach: bool = True
    changes: Annotated[tuple[Change, ...], Field(max_length=1000)] = ()

    @property
    def move_limit(self) -> float:
        return math.inf if self.max_moves == "unlimited" else self.max_moves


class BlockEntry(Schema):
    name: Annotated[str, AfterValidator(lambda text: match_name(text, TARGETS, "block"))]
    x: Annotated[Number, _near_table(WIDTH)] | None = None
    y: Annotated[Number, _near_table(DEPTH)] | None = None
    angle: Annotated[Number, Field(ge=-360, le=360)] = 0.0
    """In degrees, anticlockwise."""
    flipped: bool = False

    @classmethod
    def of(cls, block: Block) -> Self:
        name, (x, y, angle), flipped, _ = block
        return cls(name=str(name), x=x, y=y, angle=math.degrees(angle), flipped=flipped)

    def block(self) -> Block:
        target_x, target_y = TARGETS[self.name]
        x, y = target_x if self.x is None else self.x, target_y if self.y is None else self.y
        return Block(self.name, Pose(x, y, math.radians(self.angle)), self.flipped)


def _on_their_targets_unless_listed(entries: tuple[BlockEntry, ...]) -> tuple[Block, ...]:
    listed = {entry.name: entry.block() for entry in entries}
    return tuple(listed.get(name) or Block(name, Pose(*at)) for name, at in TARGETS.items())


def _distinct_and_apart(entries: tuple[BlockEntry, ...]) -> tuple[BlockEntry, ...]:
    names = [entry.name for entry in entries]
    for name in TARGETS:
        if names.count(name) > 1:
            raise ValueError(f"the {name} is listed more than once; keep one entry")
    lying = [each for each in _on_their_targets_unless_listed(entries) if on_table(*each.pose[:2])]
    for pair in combinations(lying, 2):
        if overlap(pair[0].pose, pair[1].pose):
            first, second = (
                f"the {each.name}"
                + ("" if each.name in names else " (not listed, so on its target)")
                for each in pair
            )
            raise ValueError(f"{first} overlaps {second}; move one, as each is {BLOCK} m wide")
    return entries


class Scenario(BaseScenario):
    time_limit: TimeLimit = 600.0
    needs_help: bool = False
    """Whether a random world also has blocks out of reach or on the floor."""
    bystander: BystanderPlan = Field(default_factory=BystanderPlan)
    blocks: Annotated[tuple[BlockEntry, ...], AfterValidator(_distinct_and_apart)] = ()

    @model_validator(mode="after")
    def _help_is_for_random_worlds(self) -> Self:
        if self.needs_help and self.blocks:
            raise ValueError("needs_help: applies only to random worlds; drop it or the blocks")
        return self

    def labels(self) -> dict[str, Any]:
        """No --bystander repeats one who changes during the episode, so that column is empty."""
        person = self.bystander
        kind = "" if person.changes else person.kind
        return {"bystander": kind, "pace": person.pace, "time_limit_s": self.time_limit}

    def starting_blocks(self) -> tuple[Block, ...]:
        if self.blocks:
            return _on_their_targets_unless_listed(self.blocks)
        return random_blocks(self.seed, self.needs_help)
