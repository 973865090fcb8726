"""Factors, their levels, and the cells in which levels meet."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator
from pydantic_core import to_jsonable_python

from robosim.core.domain import RANDOM
from robosim.core.settings import flattened
from robosim.domains.table.scenarios.scenario import KindOrPopulation, Pace, TimeLimit
from robosim.files.schema import NameOrPath, Schema
from robosim.study.design.values import Line, Prose, check_distinct

MAX_LEVELS = 12


def _dotted(table: Mapping[str, Any]) -> dict[str, Any]:
    return {key: to_jsonable_python(value) for key, value in flattened(table) if value != {}}


ScenarioKeys = Annotated[dict[str, Any], AfterValidator(_dotted)]


class Treatment(Schema):
    """What some trials have in place of the protocol's own values."""

    selector: Line | None = None
    model: NameOrPath | None = None
    advice: bool | None = None
    side_task: bool | None = None
    instructions: Prose | None = None
    bystander: KindOrPopulation | None = None
    pace: Pace | None = None
    time_limit: TimeLimit | None = None
    set: ScenarioKeys = Field(default_factory=dict)

    def choices(self) -> dict[str, Any]:
        """The values that it gives for the protocol's own keys."""
        return self._given("selector", "model", "advice", "side_task")

    def shortcuts(self) -> dict[str, Any]:
        return self._given("bystander", "pace", "time_limit")

    def _given(self, *keys: str) -> dict[str, Any]:
        return {key: value for key in keys if (value := getattr(self, key)) is not None}


class Practice(Treatment):
    world: NameOrPath = RANDOM


class Level(Treatment):
    name: Line | None = None

    @property
    def label(self) -> str:
        return self.name or self.bystander or self.selector or ""

    @model_validator(mode="after")
    def _is_named(self) -> Self:
        if not self.label:
            raise ValueError("give it a name, a bystander or a selector")
        return self


class Factor(Schema):
    name: Line
    between: bool = False
    """Whether each participant meets one of its levels, rather than all."""
    levels: Annotated[tuple[Level, ...], Field(min_length=1, max_length=MAX_LEVELS)]

    @model_validator(mode="after")
    def _levels_differ(self) -> Self:
        check_distinct((each.label for each in self.levels), "levels")
        return self


@dataclass(frozen=True)
class Cell:
    """One level of each factor, and all that follows for a trial."""

    label: str
    levels: Mapping[str, str]
    """Each factor's level, by their names."""
    treatments: tuple[Treatment, ...]
    """Whose scenario keys are set on the world, in this order."""
    instructions: tuple[str, ...]
    """Shown just before the trial."""
    selector: str
    model: str | None
    advice: bool
    side_task: bool
