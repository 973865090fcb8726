"""Validation of typed-in data, with refusals that name the field and the mend."""

import reprlib
from pathlib import PurePath
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    StringConstraints,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from robosim.errors import InputError
from robosim.files.names import match_name


def _not_true_or_false(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"should be a number, not {str(value).lower()}")
    return value


Number = Annotated[float, BeforeValidator(_not_true_or_false)]
Whole = Annotated[int, BeforeValidator(_not_true_or_false)]


def _readable(version: int) -> int:
    if version != 1:
        raise ValueError(f"this robosim reads version 1, not {version}; upgrade it")
    return version


Version = Annotated[Whole, AfterValidator(_readable)]


def _possible_path(text: str) -> str:
    parts = PurePath(text).parts
    if "\0" in text or len(text) > 1000 or any(len(each.encode()) > 255 for each in parts):
        raise ValueError(f"{reprlib.repr(text)} cannot be the name of a file; check it")
    return text


NameOrPath = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1),
    BeforeValidator(lambda given: str(given) if isinstance(given, PurePath) else given),
    AfterValidator(_possible_path),
]


def one_of(what: str, *known: str) -> AfterValidator:
    return AfterValidator(lambda text: match_name(text, known, what))


class Schema(BaseModel):
    """A table of a user's file. Its keys may be typed in any case, with spaces or hyphens."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, defer_build=True)

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, typed: Any) -> Any:
        if not isinstance(typed, dict) or cls.model_config.get("extra") == "allow":
            return typed
        matched, fields = {}, cls.model_fields
        for key, value in typed.items():
            field = key if key in fields else match_name(key, fields, "key")
            if field in matched:
                raise ValueError(f"the key {field!r} is given twice; remove one")
            matched[field] = value
        return matched


def validate[ModelT: BaseModel](
    schema: type[ModelT], data: object, source: object, context: object = None
) -> ModelT:
    """`data` as `schema`, or an InputError that starts with `source`."""
    try:
        return schema.model_validate(data, context=context)
    except ValidationError as error:
        raise InputError(f"{source}: {describe(error.errors()[0])}") from error


def describe(fault: ErrorDetails) -> str:
    """One fault as `field: what to do`. List entries count from one, as their authors do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in fault["loc"])
    field = "".join(parts).removeprefix(".")
    found = reprlib.repr(fault["input"])
    match fault["type"]:
        case "value_error":
            advice = str(fault["ctx"]["error"])
        case "missing":
            advice = "is missing; add it"
        case "model_type" | "dict_type":
            advice = f"should be a table of keys, such as [{field}], not {found}"
        case "tuple_type" | "list_type":
            advice = f"should be a list ([[{field}]] for a list of tables), not {found}"
        case "too_long":
            advice = f"should have at most {fault['ctx']['max_length']} entries; remove some"
        case _:
            advice = f"{fault['msg'].removeprefix('Input ')}, not {found}"
    return f"{field}: {advice}" if field else advice
