"""A population: a file of simulated people, of whom each world draws one."""

import os
from pathlib import Path
from typing import Annotated, Any

import tomlkit
from pydantic import AfterValidator, Field, field_validator

from robosim.aat.seeds import stream
from robosim.domains.table.world.fitted import Person
from robosim.files.disk import write_atomically
from robosim.files.names import match_name
from robosim.files.schema import Schema, Version, validate
from robosim.files.toml import read_keys

MAX_PEOPLE = 2000
MAX_BYTES = 500_000
SCRIPTED, PARTICIPANTS, NOBODY = "scripted participants", "participants", "nobody"
HEADER = """\
# Simulated people, fitted by `robosim study fit` to the recordings of {fitted_to}.
# Give this file as the bystander: robosim batch --bystander {name}
"""


class Population(Schema):
    version: Version = 1
    fitted_to: Annotated[
        str,
        AfterValidator(lambda text: match_name(text, (PARTICIPANTS, SCRIPTED, NOBODY), "source")),
    ] = NOBODY
    people: Annotated[tuple[Person, ...], Field(max_length=MAX_PEOPLE)]

    @field_validator("people")
    @classmethod
    def _has_someone(cls, people: tuple[Person, ...]) -> tuple[Person, ...]:
        if not people:
            raise ValueError("is empty; add a person")
        return people

    def drawn(self, seed: int) -> int:
        """The place in `people` of the one whom that world meets."""
        return int(stream(seed, "population").integers(len(self.people)))

    def save(self, path: Path) -> None:
        """A line for each person, so that the file reads as a table."""
        people = tomlkit.array().multiline(True)
        for each in self.people:
            people.append(entry := tomlkit.inline_table())
            entry.update(each.model_dump(exclude_none=True))
        keys = {"version": self.version, "fitted_to": self.fitted_to, "people": people}
        header = HEADER.format(fitted_to=self.fitted_to, name=path.name)
        write_atomically(path, (header + tomlkit.dumps(keys)).encode())


class HeldPopulation(Population):
    """As a scenario holds it, so that nothing made from the scenario needs the file again."""

    file: str


def names_population(kind: Any) -> bool:
    return isinstance(kind, str) and kind.strip().lower().endswith(".toml")


def read_population(typed: str) -> HeldPopulation:
    path = Path(os.path.abspath(os.path.expanduser(typed.strip())))  # noqa: PTH100, PTH111
    return HeldPopulation(
        file=str(path), **dict(validate(Population, read_keys(path, MAX_BYTES), path))
    )
