"""The keys that every domain's scenario has."""

from typing import Annotated, Any, ClassVar

from pydantic import Field

from robosim.aat.seeds import MAX_SEED
from robosim.files.schema import Schema, Version, Whole

Seed = Annotated[Whole, Field(ge=0, le=MAX_SEED)]


class BaseScenario(Schema):
    """A pydantic model. Its fields are the keys of scenario files, `--set` and `--vary`.

    Validators get the domain's catalog as their context, or None where it is not at hand.
    """

    paths: ClassVar[tuple[str, ...]] = ()
    """The keys that name files. In a scenario or experiment file, they start from its folder."""
    names_or_paths: ClassVar[tuple[str, ...]] = ()
    """Likewise, the keys whose value is a file only if it ends in .toml."""

    version: Version = 1
    name: Annotated[str, Field(max_length=200)] = ""
    description: Annotated[str, Field(max_length=2000)] = ""
    seed: Seed = 0

    def labels(self) -> dict[str, Any]:
        """The plain values that tell its episodes apart, for `run --json` and a batch's rows."""
        return {}

    def held_files(self) -> dict[str, Any]:
        """The keys that hold what was read from other files. Setting them spares the reading."""
        return {}

    def worlds(self) -> int | None:
        """How many it has, if they are few, as in recorded data. Seeds then cycle through them."""
        return None
