"""Questionnaires: the kinds of question, and what their answers are worth."""

import json
import math
import re
import tomllib
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from statistics import fmean
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from robosim.files.names import match_name, plain_name
from robosim.files.schema import Number, Schema, Whole, one_of, validate
from robosim.study.design.values import Line, check_distinct

BEFORE, BETWEEN, AFTER = "before", "between", "after"
"""Before the instructions, after each trial, and after the last."""
SCALE, SINGLE, MULTIPLE, NUMBER, TEXT = "scale", "single", "multiple", "number", "text"
KEYS_OF_KIND = {
    SCALE: ("ends", "points", "reverse", "subscale"),
    SINGLE: ("options",),
    MULTIPLE: ("options",),
    NUMBER: ("min", "max"),
    TEXT: (),
}
"""A kind that has keys needs the first of them, unless it is a number."""
MAX_QUESTIONS = 200

When = Annotated[str, one_of("time", BEFORE, BETWEEN, AFTER)]


def _as_texts(typed: Any) -> Any:
    """A lone value is a list of one, and a number stands for its digits."""
    values = typed if isinstance(typed, list | tuple) else [typed]
    return [str(each) if type(each) in (int, float) else each for each in values]


Texts = Annotated[tuple[Line, ...], Field(min_length=1, max_length=50), BeforeValidator(_as_texts)]


def _evident_kind(keys: Mapping[str, Any]) -> str:
    for kind, own in KEYS_OF_KIND.items():
        if any(keys[key] is not None for key in own if key not in ("points", "reverse")):
            return kind
    return TEXT


class Question(Schema):
    name: Line
    text: Line
    when: When = BETWEEN
    ends: tuple[Line, Line] | None = None
    """The words at each end of a scale."""
    points: Annotated[Whole, Field(ge=2, le=11)] = 7
    reverse: bool = False
    subscale: Line | None = None
    options: Texts | None = None
    min: Number | None = None
    max: Number | None = None
    kind: Annotated[str, one_of("kind", *KEYS_OF_KIND)] = Field(default_factory=_evident_kind)
    expected: Texts | None = None
    """Makes it an attention check. Any of these passes; a multiple choice needs just these."""
    required: bool = False

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        foreign = {key for own in KEYS_OF_KIND.values() for key in own} - {"points"}
        for key in sorted(foreign.difference(KEYS_OF_KIND[self.kind])):
            if getattr(self, key) != Question.model_fields[key].default:
                raise ValueError(f"{key}: is not for a question of the kind {self.kind}; remove it")
        if self.kind == SCALE and not self.ends:
            raise ValueError('ends: is missing; add the words at each end, as ["Low", "High"]')
        if self.kind in (SINGLE, MULTIPLE) and len(self.options or ()) < 2:
            raise ValueError("options: give at least two")
        check_distinct(self.options or (), "options")
        if self.min is not None and self.max is not None and self.min > self.max:
            raise ValueError("min: is above max; swap them")
        if self.expected and self.subscale:
            raise ValueError("subscale: an attention check is not scored; remove one of the two")
        for each in self.expected or ():
            if self.offered:
                match_name(each, self.offered, "expected answer")
            elif self.kind == NUMBER and self.read_number(each) is None:
                raise ValueError(f"expected: {each!r} is not a number that the question allows")
        return self

    @property
    def offered(self) -> tuple[str, ...]:
        """The points or options to choose among, if it has any."""
        if self.kind == SCALE:
            return tuple(map(str, range(1, self.points + 1)))
        return self.options or ()

    def read_number(self, typed: str) -> float | None:
        """None unless it is clear and in range. 3,5 is 3.5, but 3,500 could be either."""
        parts = re.fullmatch(r"([-−+]?)(\d*)(?:[.\u066b](\d*)|,(\d{1,2}|\d{4,}))?", typed.strip())
        if parts is None or not any(parts.groups()[1:]):
            return None
        value = float(f"{parts[1].replace('−', '-')}{parts[2]}.{parts[3] or parts[4] or ''}")
        low, high = (value if end is None else end for end in (self.min, self.max))
        return value if math.isfinite(value) and low <= value <= high else None

    def stored(self, chosen: Sequence[str]) -> str:
        """The stored answer, from the points or options chosen. Empty for none."""
        if self.kind == MULTIPLE and chosen:
            return json.dumps(list(chosen), ensure_ascii=False)
        return "".join(chosen)

    def chosen(self, answer: str) -> list[str]:
        """The reverse of `stored`."""
        if not answer:
            return []
        return list(json.loads(answer)) if self.kind == MULTIPLE else [answer]

    def score(self, answer: str) -> float | None:
        """A reversed scale counts from its other end. Choices and text have no score."""
        if self.kind not in (SCALE, NUMBER) or not answer:
            return None
        return self.points + 1 - float(answer) if self.reverse else float(answer)

    def passes(self, answer: str) -> bool:
        """Whether it is what an attention check expects."""
        if self.kind == NUMBER:
            return self.score(answer) in map(self.read_number, self.expected or ())
        given, wanted = (
            set(map(plain_name, e)) for e in (self.chosen(answer), self.expected or ())
        )
        return given == wanted if self.kind == MULTIPLE else bool(given & wanted)


@cache
def stock_questionnaires() -> dict[str, list[dict[str, Any]]]:
    text = (files("robosim_assets") / "study" / "questionnaires.toml").read_text(encoding="utf-8")
    return tomllib.loads(text)


class _Stock(Schema):
    stock: Line
    when: When = BETWEEN
    required: bool = False


def _with_stock_spelled_out(typed: Any) -> Any:
    """Stored settings then hold the wording that was used, whatever later versions ship."""
    if not isinstance(typed, list):
        return typed
    questions = []
    for number, entry in enumerate(typed, 1):
        if isinstance(entry, dict) and "stock" in map(plain_name, entry):
            stock, known = validate(_Stock, entry, f"entry {number}"), stock_questionnaires()
            items = known[match_name(stock.stock, known, "stock questionnaire")]
            questions += [{**each, **stock.model_dump(exclude={"stock"})} for each in items]
        else:
            questions.append(entry)
    return questions


Questions = Annotated[
    tuple[Question, ...], Field(max_length=MAX_QUESTIONS), BeforeValidator(_with_stock_spelled_out)
]


def subscales_of(questions: Iterable[Question]) -> dict[str, list[Question]]:
    subscales: dict[str, list[Question]] = {}
    spellings: dict[str, str] = {}
    for each in questions:
        if each.subscale:
            name = spellings.setdefault(plain_name(each.subscale), each.subscale)
            subscales.setdefault(name, []).append(each)
    return subscales


def subscale_score(items: Sequence[Question], answers: Mapping[str, str]) -> float | None:
    """The mean of the items, if at least half of them were answered."""
    scores = [score for e in items if (score := e.score(answers.get(e.name, ""))) is not None]
    return fmean(scores) if 2 * len(scores) >= len(items) else None
