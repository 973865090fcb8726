"""The kinds of value that several of a protocol's tables hold."""

from collections import Counter
from collections.abc import Iterable
from typing import Annotated

from pydantic import StringConstraints

from robosim.files.names import plain_name

Line = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=300)]
Prose = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=50_000)]


def check_distinct(names: Iterable[str], field: str) -> None:
    for name, count in Counter(map(plain_name, names)).items():
        if count > 1:
            raise ValueError(f"{field}: two are called {name!r}; give each its own name")
