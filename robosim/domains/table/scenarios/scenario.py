"""A scenario: the task, the starting table, the bystander, the seed and the time limit."""

import math
import os
from collections.abc import Iterable
from itertools import combinations
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo, model_validator

from robosim.core.scenario import BaseScenario
from robosim.domains.table.rules.goals import NAMES, PAPER_BLOCKS
from robosim.domains.table.rules.layout import BLOCK, Pose, overlap
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.rules.task import Task
from robosim.domains.table.scenarios.population import (
    HeldPopulation,
    names_population,
    read_population,
)
from robosim.domains.table.scenarios.random_world import random_blocks
from robosim.domains.table.scenarios.task_plan import (
    FLOOR,
    BlockName,
    Perception,
    TargetEntry,
    TaskPlan,
    build_task,
    task_fault,
)
from robosim.domains.table.world.fitted import Pace as Pace
from robosim.domains.table.world.fitted import Person
from robosim.domains.table.world.people import parse_bystander
from robosim.files.names import plain_name
from robosim.files.schema import Number, Schema

MAX_SECONDS = 36_000
PAPER_LIMIT = 600.0


def _bystander_kind(text: str, info: ValidationInfo) -> str:
    if names_population(text):
        raise ValueError("a population can only be the bystander with whom an episode starts")
    return text if info.context is None else str(parse_bystander(text, info.context))


def _kind_or_population(text: str, info: ValidationInfo) -> str:
    return text if names_population(text) else _bystander_kind(text, info)


def _as_text(typed: Any) -> Any:
    return os.fspath(typed) if isinstance(typed, os.PathLike) else typed


def _not_a_path(typed: Any) -> Any:
    if isinstance(_as_text(typed), str):
        raise ValueError("is filled in by robosim; give the file as the bystander's kind")
    return typed


def _optional(default: Any) -> Any:
    """A key that is not written out at its default, so that digests of scenarios never change."""
    return Field(default, exclude_if=lambda value: value == default)


def _move_count(typed: Any) -> Any:
    if isinstance(typed, str) and plain_name(typed) == "unlimited":
        return "unlimited"
    if isinstance(typed, bool) or not isinstance(typed, int | float) or typed < 0 or typed % 1:
        raise ValueError(f'should be a whole number from 0 up, or "unlimited", not {typed!r}')
    return typed


BystanderKind = Annotated[str, AfterValidator(_bystander_kind)]
KindOrPopulation = Annotated[str, BeforeValidator(_as_text), AfterValidator(_kind_or_population)]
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
    kind: KindOrPopulation = "unresponsive"
    pace: Pace = 4.0
    max_moves: Annotated[int | Literal["unlimited"], BeforeValidator(_move_count)] = 6
    within_reach: bool = True
    changes: Annotated[tuple[Change, ...], Field(max_length=1000)] = ()
    population: Annotated[HeldPopulation | None, BeforeValidator(_not_a_path)] = _optional(None)
    """The content of the file that `kind` names. It is read once, when the kind is set."""

    @model_validator(mode="after")
    def _with_population(self, info: ValidationInfo) -> Self:
        """A recording is opened with no context, and so reads no other file."""
        if not names_population(self.kind):
            vars(self)["population"] = None
        elif info.context and not (self.population and self.population.file == self.kind):
            population = read_population(self.kind)
            vars(self).update(kind=population.file, population=population)
        return self

    def person(self, seed: int) -> Person | None:
        """The one of the population whom that world meets."""
        population = self.population
        return None if population is None else population.people[population.drawn(seed)]

    @property
    def move_limit(self) -> float:
        return math.inf if self.max_moves == "unlimited" else self.max_moves


class BlockEntry(Schema):
    name: BlockName
    x: Number | None = None
    y: Number | None = None
    angle: Annotated[Number, Field(ge=-360, le=360)] = 0.0
    """In degrees, anticlockwise."""
    flipped: bool = False

    @classmethod
    def of(cls, block: Block) -> Self:
        x, y, angle = block.pose
        return cls(name=str(block.name), x=x, y=y, angle=math.degrees(angle), flipped=block.flipped)

    def block(self, task: Task) -> Block:
        target_x, target_y = task.targets[self.name]
        x, y = target_x if self.x is None else self.x, target_y if self.y is None else self.y
        return Block(self.name, Pose(x, y, math.radians(self.angle)), self.flipped)

    def fault(self, task: Task) -> str | None:
        """The key that does not fit the task, if there is one, and why."""
        if self.name not in task.targets:
            return (
                f"name: unknown block {self.name!r} in this task; give it one of the [[targets]], "
                f"or use one of: {', '.join(task.targets)}"
            )
        for key, metres, size in (("x", self.x, task.width), ("y", self.y, task.depth)):
            if metres is not None and not -FLOOR <= metres <= size + FLOOR:
                return f"{key}: {metres:g} is far off the table; give metres, from 0 to {size:g}"
        return None


def on_their_targets_unless_listed(entries: Iterable[BlockEntry], task: Task) -> tuple[Block, ...]:
    listed = {entry.name: entry.block(task) for entry in entries}
    return tuple(listed.get(name) or Block(name, Pose(*at)) for name, at in task.targets.items())


def _check_blocks(entries: tuple[BlockEntry, ...], task: Task) -> None:
    names = [entry.name for entry in entries]
    for number, entry in enumerate(entries, 1):
        if fault := entry.fault(task):
            raise ValueError(f"blocks[{number}].{fault}")
        if names.count(entry.name) > 1:
            raise ValueError(f"blocks: the {entry.name} is listed more than once; keep one entry")
    blocks = on_their_targets_unless_listed(entries, task)
    for pair in combinations([each for each in blocks if task.on_table(*each.pose[:2])], 2):
        if overlap(pair[0].pose, pair[1].pose):
            first, second = (
                f"the {each.name}"
                + ("" if each.name in names else " (not listed, so on its target)")
                for each in pair
            )
            raise ValueError(
                f"blocks: {first} overlaps {second}; move one, as each is {BLOCK} m wide"
            )


def usual_time_limit(task: Task) -> float:
    """The paper's, raised in whole minutes for more blocks, longer moves and a long period."""
    work = len(task.targets) / PAPER_BLOCKS * max(task.move_scale, task.decision_period / 10)
    return min(float(MAX_SECONDS), max(PAPER_LIMIT, 60.0 * math.ceil(work * PAPER_LIMIT / 60)))


class Scenario(BaseScenario):
    names_or_paths: ClassVar[tuple[str, ...]] = ("bystander.kind",)

    task: TaskPlan = _optional(TaskPlan())
    targets: Annotated[tuple[TargetEntry, ...], Field(max_length=len(NAMES))] = _optional(())
    perception: Perception = _optional(Perception())
    time_limit: TimeLimit = Field(
        default_factory=lambda keys: usual_time_limit(build_task(keys["task"], keys["targets"]))
    )
    needs_help: bool = False
    """Whether a random world also has blocks out of reach or on the floor."""
    bystander: BystanderPlan = Field(default_factory=BystanderPlan)
    blocks: tuple[BlockEntry, ...] = ()

    @model_validator(mode="after")
    def _can_be_done(self) -> Self:
        if fault := task_fault(self.task, self.targets):
            raise ValueError(fault)
        if self.blocks:
            _check_blocks(self.blocks, self.build_task())
        return self

    @model_validator(mode="after")
    def _help_is_for_random_worlds(self) -> Self:
        if self.needs_help and self.blocks:
            raise ValueError("needs_help: applies only to random worlds; drop it or the blocks")
        return self

    def labels(self) -> dict[str, Any]:
        """No --bystander repeats one who changes during the episode, so that column is empty."""
        person = self.bystander
        kind = "" if person.changes else person.kind
        if person.population is not None:  # Each of its people has their own pace.
            fitted_to = person.population.fitted_to
            return {"bystander": kind, "fitted_to": fitted_to, "time_limit_s": self.time_limit}
        return {"bystander": kind, "pace": person.pace, "time_limit_s": self.time_limit}

    def held_files(self) -> dict[str, Any]:
        population = self.bystander.population
        return {} if population is None else {"bystander.population": population.model_dump()}

    def build_task(self) -> Task:
        return build_task(self.task, self.targets)

    def starting_blocks(self) -> tuple[Block, ...]:
        if self.blocks:
            return on_their_targets_unless_listed(self.blocks, self.build_task())
        return random_blocks(self.seed, self.needs_help, self.build_task())
