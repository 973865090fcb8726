"""A scenario: the grid, the agent's two partners and, if it is not left to chance, the start."""

from typing import Annotated, Any, Self

import pydantic
from pydantic import AfterValidator, BeforeValidator, ValidationInfo, model_validator

from robosim.core.environment import SELF
from robosim.core.scenario import BaseScenario
from robosim.core.settings import Typed
from robosim.domains.stag_hunt.field import HUNTERS, Field
from robosim.files.schema import Schema, Whole
from robosim.grid.keys import Size, sides_of, spelled_selector
from robosim.grid.torus import Torus, torus

PARTNERS = HUNTERS - 1
Place = tuple[Whole, Whole]
"""Row and column, from 0."""


def _joined(typed: Any) -> Any:
    if isinstance(typed, str) and typed.startswith("["):  # A list typed after `--set`.
        typed = Typed(typed).value()
    is_list = isinstance(typed, list | tuple) and all(isinstance(each, str) for each in typed)
    return ",".join(typed) if is_list else typed


def _partners(typed: str, info: ValidationInfo) -> str:
    names = [each.strip() for each in typed.split(",") if each.strip()]
    if len(names) not in (1, PARTNERS):
        raise ValueError(f"names {len(names)} hunters; give one name for both, or two")
    if info.context is not None:
        names = [spelled_selector(name, info.context, [SELF], "partner") for name in names]
    return ",".join(dict.fromkeys(names))


class Start(Schema):
    hare: Place
    stag: Place
    hunters: tuple[Place, Place, Place]
    """The agent first."""

    def field(self, grid: Torus) -> Field:
        places = (self.hare, self.stag, *self.hunters)
        hare, stag, *hunters = ((column, row) for row, column in places)
        return Field(grid, hare, stag, tuple(hunters))


class StagHuntScenario(BaseScenario):
    size: Size = "15x15"
    partners: Annotated[str, BeforeValidator(_joined), AfterValidator(_partners)] = (
        "team-aware-stag"
    )
    """One selector for both partners, or two: as a list, or with a comma."""
    start: Start | None = None
    step_limit: Annotated[Whole, pydantic.Field(ge=1, le=100_000)] = 1000

    @model_validator(mode="after")
    def _check_start(self) -> Self:
        if self.start is not None:
            grid = self.grid
            field = self.start.field(grid)
            if not all(cell in grid.around for cell in field.cells):
                raise ValueError(
                    f"start: a place is off the grid; give [row, column], with rows from 0 to "
                    f"{grid.height - 1} and columns from 0 to {grid.width - 1}"
                )
            if len(set(field.cells)) < len(field.cells):
                raise ValueError("start: two stand in one place; move one")
            if prey := field.catch()[0]:
                raise ValueError(f"start: the {prey} is caught already; move a hunter away")
        return self

    @property
    def sides(self) -> tuple[int, int]:
        return sides_of(self.size)

    @property
    def grid(self) -> Torus:
        return torus(*self.sides)

    def partner_names(self) -> list[str]:
        return (self.partners.split(",") * PARTNERS)[:PARTNERS]

    def labels(self) -> dict[str, Any]:
        return {"size": self.size, "partners": self.partners}
