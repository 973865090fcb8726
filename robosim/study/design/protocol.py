"""The protocol: the file in which a researcher describes a study."""

from collections.abc import Iterable
from importlib.resources import files
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, StringConstraints, model_validator

from robosim.aat.model import Model
from robosim.core.domain import RANDOM
from robosim.domains.table.scenarios.scenario import BystanderKind, Pace, TimeLimit
from robosim.errors import InputError
from robosim.files.disk import check_writable, write_atomically
from robosim.files.names import match_name, plain_name
from robosim.files.schema import NameOrPath, Number, Schema, Version, Whole
from robosim.lab.tables import made_folder

PROTOCOL = "protocol.toml"
PLACEHOLDER = "FILL IN"
AT_ONCE, NEXT_MARK = "at-once", "next-mark"
MAX_PARTICIPANTS = MAX_WORLDS = 2000

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=50_000)]


def _count_or_list(typed: Any) -> Any:
    """A count is short for a list of random worlds."""
    if isinstance(typed, list | tuple):
        return typed
    if isinstance(typed, str) and typed.strip().isdecimal():
        typed = float(typed)
    if isinstance(typed, bool) or typed not in range(1, MAX_WORLDS + 1):
        raise ValueError(
            f"should be a whole number from 1 to {MAX_WORLDS}, or a [list] of scenarios"
        )
    return [RANDOM] * int(typed)


def _check_distinct(names: Iterable[str], field: str) -> None:
    plain = [plain_name(name) for name in names]
    for name in plain:
        if plain.count(name) > 1:
            raise ValueError(f"{field}: two are called {name!r}; give each its own name")


class Condition(Schema):
    name: Line | None = None
    bystander: BystanderKind
    pace: Pace = 4.0

    @property
    def label(self) -> str:
        return self.name or self.bystander


class Practice(Schema):
    world: NameOrPath = RANDOM
    bystander: BystanderKind = "helpful"
    pace: Pace = 4.0
    time_limit: TimeLimit = 300.0


class Question(Schema):
    name: Line
    text: Line
    ends: tuple[Line, Line] | None = None
    """The words at each end of a scale. Without them the answer is free text."""
    points: Annotated[Whole, Field(ge=2, le=11)] = 7


class Protocol(Schema):
    version: Version = 1
    title: Line = "Robot table study"
    participants: Annotated[Whole, Field(ge=1, le=MAX_PARTICIPANTS)] = 12
    worlds: Annotated[
        tuple[NameOrPath, ...], Field(max_length=MAX_WORLDS), BeforeValidator(_count_or_list)
    ] = (RANDOM,) * 12
    seed: Annotated[Whole, Field(ge=0, le=10**12)] = 0
    time_limit: TimeLimit = 600.0
    clicks: Annotated[
        str, AfterValidator(lambda text: match_name(text, (AT_ONCE, NEXT_MARK), "timing"))
    ] = AT_ONCE
    advice: bool = False
    opponent: Line = Model.kind
    model: NameOrPath | None = None
    max_lag: Annotated[Number, Field(ge=0)] = 2.0
    consent: Prose
    instructions: Prose
    debrief: Prose
    practice: Practice | None = None
    conditions: Annotated[tuple[Condition, ...], Field(min_length=1, max_length=12)]
    questions: Annotated[tuple[Question, ...], Field(max_length=30)] = ()

    @model_validator(mode="after")
    def _fits_together(self) -> Self:
        labels = [each.label for each in self.conditions]
        _check_distinct(labels, "conditions")
        _check_distinct((each.name for each in self.questions), "questions")
        if {"all", "practice"}.intersection(map(plain_name, labels)):
            raise ValueError("conditions: the results use 'all' and 'practice'; choose other names")
        if len(self.worlds) < len(labels):
            raise ValueError(f"worlds: give at least {len(labels)}, so that nobody meets one twice")
        return self


def write_default_protocol(folder: Path) -> Path:
    path = made_folder(folder) / PROTOCOL
    if path.exists():
        raise InputError(
            f"{folder}: already holds a study; edit its {PROTOCOL}, or name a new folder"
        )
    check_writable(path)
    write_atomically(path, (files("robosim_scenarios") / "studies" / "paper.toml").read_bytes())
    return path
