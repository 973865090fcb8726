"""The scenario keys of a hunt: the size of the grid, and the names of the other hunters."""

import re
from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BeforeValidator

from robosim.core.catalog import Catalog
from robosim.files.names import match_name, plain_name

SIDES = range(3, 501)


def _size(typed: Any) -> str:
    text = str(typed).removesuffix(".0")
    sides = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×]\s*(\d{1,9})\s*)?", text, re.IGNORECASE)
    width, height = map(int, sides.groups(sides[1])) if sides else (0, 0)
    if width not in SIDES or height not in SIDES:
        raise ValueError(
            f"give N or WIDTHxHEIGHT, each from {SIDES[0]} to {SIDES[-1]}, not {text[:40]!r}"
        )
    return f"{width}x{height}"


Size = Annotated[str, BeforeValidator(_size)]


def sides_of(size: str) -> tuple[int, int]:
    width, height = map(int, size.split("x"))
    return width, height


def spelled_selector(typed: str, catalog: Catalog, others: Sequence[str], what: str) -> str:
    """The one spelling of a selector with its options, or of one of the names `others`."""
    if plain_name(typed) in others:
        return plain_name(typed)
    match_name(typed.partition(":")[0], [*others, *(kind.name for kind in catalog.kinds)], what)
    return str(catalog.selector(typed))
