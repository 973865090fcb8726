"""What a hunter sees, and the same as numbers."""

from functools import lru_cache
from typing import NamedTuple

from robosim.domains.stag_hunt.field import HARE, HUNTERS, STAG, Field

MEMORY = 6
"""The steps that a hunter remembers."""
Approaches = dict[tuple[int, str], int]
"""By hunter and prey: 1 for a step towards the prey or beside it, and −1 for a step away."""


class Sight(NamedTuple):
    seat: int
    fields: tuple[Field, ...]
    """The latest few, the present one last."""

    @property
    def field(self) -> Field:
        return self.fields[-1]

    @property
    def partners(self) -> list[int]:
        return [hunter for hunter in range(HUNTERS) if hunter != self.seat]

    @property
    def approaches(self) -> list[Approaches]:
        """Of each remembered step."""
        return list(map(_approaches, self.fields, self.fields[1:], strict=False))


@lru_cache(maxsize=4 * MEMORY)
def _approaches(before: Field, after: Field) -> Approaches:
    """To where the prey stood when the hunter chose, so the prey's own move does not count."""
    signs = {}
    for prey, cell in ((HARE, before.hare), (STAG, before.stag)):
        for hunter, (start, end) in enumerate(zip(before.hunters, after.hunters, strict=True)):
            now = before.torus.distance(end, cell)
            signs[hunter, prey] = 1 if now <= 1 else before.torus.distance(start, cell) - now
    return signs


def features(view: Sight) -> dict[str, float]:
    """The paper's 14 numbers, then how each hunter has moved, which those leave out."""
    field, seat = view.field, view.seat
    height, width = field.torus.height, field.torus.width
    named = {"height": float(height), "width": float(width)}
    for name, (column, row) in (
        ("own", field.hunters[seat]),
        (HARE, field.hare),
        (STAG, field.stag),
    ):
        named |= {f"{name} row": row / height, f"{name} column": column / width}
    partners = {f"partner {number}": each for number, each in enumerate(view.partners, 1)}
    for hunters in ({"own": seat}, partners):
        for prey in (HARE, STAG):
            for name, hunter in hunters.items():
                named[f"{name} distance to {prey}"] = field.distance(hunter, prey) / height / width
    steps = view.approaches
    for name, hunter in {"own": seat, **partners}.items():
        for prey in (HARE, STAG):
            signs = [step[hunter, prey] for step in steps]
            named[f"{name} last step to {prey}"] = float(sum(signs[-1:]))
            named[f"{name} recent steps to {prey}"] = sum(signs) / MEMORY
    return named | {"steps remembered": (len(view.fields) - 1) / MEMORY}
