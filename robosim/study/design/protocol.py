"""The protocol: the file in which a researcher describes a study."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from math import prod
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    ValidationInfo,
    field_validator,
    model_validator,
)

from robosim.aat.model import Model
from robosim.core.domain import MAIN_DOMAIN, RANDOM
from robosim.domains.table.scenarios.scenario import PAPER_LIMIT, TimeLimit
from robosim.files.names import match_name, plain_name
from robosim.files.schema import NameOrPath, Number, Schema, Whole, one_of, validate
from robosim.study.design import counterbalance
from robosim.study.design.factors import (
    MAX_LEVELS,
    Cell,
    Factor,
    Level,
    Practice,
    ScenarioKeys,
    Treatment,
)
from robosim.study.design.questions import Question, Questions, subscales_of
from robosim.study.design.scripts import Scripts, Traits
from robosim.study.design.values import Line, Prose, check_distinct

PROTOCOL = "protocol.toml"
FORMAT_VERSION = 2
PLACEHOLDER = "FILL IN"
OPERATOR, BYSTANDER, PARTNER = "operator", "bystander", "partner"
AT_ONCE, NEXT_MARK = "at-once", "next-mark"
CONDITION, PRACTICE, STANDARD = "condition", "practice", "standard"
"""The factor that `[[conditions]]` make, and the cells of practice and of a study with none."""
MAX_PARTICIPANTS = MAX_WORLDS = 2000
MAX_CROSSED = 36
"""Groups, and likewise cells for one participant."""
USUAL_PACE = 4.0


def _readable(version: int) -> int:
    if not 1 <= version <= FORMAT_VERSION:
        raise ValueError(
            f"this robosim reads versions 1 to {FORMAT_VERSION}, not {version}; upgrade it"
        )
    return version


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


def _usual_title(keys: Mapping[str, Any]) -> str:
    return "Game study" if keys.get("role") == PARTNER else "Robot table study"


class Protocol(Schema):
    version: Annotated[Whole, AfterValidator(_readable)] = 1
    role: Annotated[str, one_of("role", OPERATOR, BYSTANDER, PARTNER)] = OPERATOR
    title: Line = Field(default_factory=_usual_title)
    domain: Annotated[Line, AfterValidator(plain_name)] = MAIN_DOMAIN
    participants: Annotated[Whole, Field(ge=1, le=MAX_PARTICIPANTS)] = 12
    scenario: NameOrPath | None = None
    """The one whose seeds are the random worlds. None is the domain's default."""
    worlds: Annotated[
        tuple[NameOrPath, ...], Field(max_length=MAX_WORLDS), BeforeValidator(_count_or_list)
    ] = (RANDOM,) * 12
    seed: Annotated[Whole, Field(ge=0, le=10**12)] = 0
    repeats: Annotated[Whole, Field(ge=1, le=20)] = 1
    time_limit: TimeLimit = PAPER_LIMIT
    set: ScenarioKeys = Field(default_factory=dict)
    clicks: Annotated[str, one_of("timing", AT_ONCE, NEXT_MARK)] = AT_ONCE
    advice: bool = False
    side_task: bool = False
    selector: Line = Model.kind
    """An operator's opponent and adviser, a bystander's robot, or a partner's agent."""
    model: NameOrPath | None = None
    max_lag: Annotated[Number, Field(ge=0)] = 2.0
    max_failed_checks: Annotated[Whole, Field(ge=0)] | None = None
    consent: Prose
    instructions: Prose
    debrief: Prose
    right_to_left: bool = False
    words: dict[Line, Line] = Field(default_factory=dict)
    factors: Annotated[tuple[Factor, ...], Field(max_length=6)] = ()
    conditions: Annotated[tuple[Level, ...], Field(max_length=MAX_LEVELS)] = ()
    practice: Practice | None = None
    questions: Questions = ()
    rehearsal: Scripts = Field(default_factory=Scripts, exclude=True)
    """No person meets it, so it is neither stored nor frozen."""

    @model_validator(mode="before")
    @classmethod
    def _opponent_is_selector(cls, typed: Any) -> Any:
        if not isinstance(typed, dict):
            return typed
        names = ["selector" if plain_name(key) == "opponent" else key for key in typed]
        if names.count("selector") > 1:
            raise ValueError("opponent: is another word for selector; remove one of the two")
        return dict(zip(names, typed.values(), strict=True))

    @field_validator("conditions", "practice")
    @classmethod
    def _with_defaults_of_version_1(cls, given: Any, info: ValidationInfo) -> Any:
        """There a missing key has a default, where later versions keep the world's own value."""
        keys = info.data
        if not given or keys.get("version") != 1 or keys.get("role") != OPERATOR:
            return given
        if isinstance(given, Practice):
            return _filled(given, bystander="helpful", pace=USUAL_PACE, time_limit=300.0)
        if keys.get("factors"):
            return given
        return tuple(_filled(each, pace=USUAL_PACE) if each.bystander else each for each in given)

    @model_validator(mode="after")
    def _design_fits(self) -> Self:
        check_distinct((each.label for each in self.conditions), "conditions")
        check_distinct((each.name for each in self.all_factors), "factors")
        for between, what in ((True, "groups"), (False, "cells for each participant")):
            if (count := self._count(between)) > MAX_CROSSED:
                raise ValueError(f"factors: they make {count} {what}; the most is {MAX_CROSSED}")
        check_distinct((self._cell(each).label for each in self._crossed()), "conditions")
        if {"all", PRACTICE}.intersection(map(plain_name, self.cells)):
            raise ValueError("conditions: the results use 'all' and 'practice'; choose other names")
        if len(self.worlds) < self.trial_count:
            raise ValueError(
                f"worlds: give at least {self.trial_count}, so that nobody meets one twice"
            )
        return self

    @model_validator(mode="after")
    def _role_fits(self) -> Self:
        if self.role != PARTNER and self.domain != MAIN_DOMAIN:
            raise ValueError(f'role: outside the table the only role is "{PARTNER}"; set that')
        treatments = [self.practice or Practice(), *self.levels]
        for key, role in (("advice", OPERATOR), ("side_task", BYSTANDER), ("bystander", OPERATOR)):
            if self.role != role and any(getattr(e, key, None) for e in (self, *treatments)):
                raise ValueError(f"{key}: is only for the role {role}; remove it")
        if self.role != OPERATOR and self.clicks != AT_ONCE:
            raise ValueError(f"clicks: is only for the role {OPERATOR}; remove it")
        if self.role == PARTNER and self.time_limit != PAPER_LIMIT:
            raise ValueError("time_limit: a partner has no clock; give the rounds under [set]")
        return self

    @model_validator(mode="after")
    def _questions_fit(self) -> Self:
        check_distinct((each.name for each in self.questions), "questions")
        for name, items in self.subscales.items():
            if len({(each.when, each.points) for each in items}) > 1:
                raise ValueError(f"questions: give the items of {name!r} one `when` and `points`")
        return self

    @model_validator(mode="after")
    def _effects_fit(self) -> Self:
        for each in self.rehearsal.effects:
            match_name(each.level, (level.label for level in self.levels), "level in [rehearsal]")
        for cell in self.cells.values():
            traits = self.rehearsal.planted(cell.levels.values())
            validate(Traits, traits, f"rehearsal: with the effects in {cell.label!r}")
        return self

    @cached_property
    def all_factors(self) -> tuple[Factor, ...]:
        listed = [Factor(name=CONDITION, levels=self.conditions)] if self.conditions else []
        return (*listed, *self.factors)

    @property
    def levels(self) -> list[Level]:
        return [level for factor in self.all_factors for level in factor.levels]

    @cached_property
    def cells(self) -> dict[str, Cell]:
        """By label."""
        return {cell.label: cell for cell in map(self._cell, self._crossed())}

    @property
    def group_count(self) -> int:
        return self._count(between=True)

    @property
    def trial_count(self) -> int:
        """For one participant, without the practice."""
        return self._count(between=False) * self.repeats

    @property
    def order_count(self) -> int:
        """Within one group."""
        return counterbalance.order_count(self._count(between=False))

    @cached_property
    def subscales(self) -> dict[str, list[Question]]:
        return subscales_of(self.questions)

    def questions_at(self, when: str) -> list[Question]:
        return [each for each in self.questions if each.when == when]

    def group(self, slot: int) -> dict[str, str]:
        """The slot's level of each factor that varies between participants."""
        return {name: level.label for name, level in self._group(slot).items()}

    def instructions_for(self, slot: int) -> str:
        added = (each.instructions for each in self._group(slot).values())
        return "\n\n".join(filter(None, (self.instructions, *added)))

    def cell(self, label: str, slot: int) -> Cell:
        """The practice has the levels of the slot's group, unless it says otherwise."""
        if label != PRACTICE:
            return self.cells[label]
        practice = self.practice or Practice()
        treatments = (*self._group(slot).values(), practice)
        return self._treated(PRACTICE, {}, treatments, [practice])

    def schedule(self, slot: int) -> list[tuple[Cell, int]]:
        """The slot's cells in the order of play, each with the place of its world in the list."""
        group = self.group(slot).items()
        cells = [each for each in self.cells.values() if group <= each.levels.items()]
        _, place = counterbalance.allocation(slot, self.group_count, self.seed)
        assigned = counterbalance.passes(place, len(cells), len(self.worlds), self.repeats)
        return [(cells[which], world) for which, world in assigned]

    def _count(self, between: bool) -> int:
        return prod(len(each.levels) for each in self.all_factors if each.between == between)

    def _group(self, slot: int) -> dict[str, Level]:
        which, _ = counterbalance.allocation(slot, self.group_count, self.seed)
        return self._crossed([each for each in self.all_factors if each.between])[which]

    def _crossed(self, factors: Sequence[Factor] | None = None) -> list[dict[str, Level]]:
        factors = self.all_factors if factors is None else factors
        names = [each.name for each in factors]
        crossing = product(*(each.levels for each in factors))
        return [dict(zip(names, levels, strict=True)) for levels in crossing]

    def _cell(self, met: Mapping[str, Level]) -> Cell:
        levels = {name: level.label for name, level in met.items()}
        chosen = [key for level in met.values() for key in level.choices()]
        for key in chosen:
            if chosen.count(key) > 1:
                raise ValueError(f"factors: two of them set {key}; keep it in one")
        within = (met[each.name] for each in self.all_factors if not each.between)
        return self._treated(" / ".join(levels.values()) or STANDARD, levels, met.values(), within)

    def _treated(
        self,
        label: str,
        levels: Mapping[str, str],
        treatments: Iterable[Treatment],
        announced: Iterable[Treatment],
    ) -> Cell:
        treatments = tuple(treatments)
        choices = {key: getattr(self, key) for key in ("selector", "model", "advice", "side_task")}
        for each in treatments:
            choices |= each.choices()
        texts = tuple(each.instructions for each in announced if each.instructions)
        return Cell(label, levels, treatments, texts, **choices)


def _filled(treatment: Treatment, **defaults: Any) -> Any:
    return treatment.model_copy(update=defaults | treatment.shortcuts())
