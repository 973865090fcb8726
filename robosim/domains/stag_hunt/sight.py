"""What a hunter sees, and the same as numbers."""

from typing import NamedTuple

from robosim.domains.stag_hunt.field import HARE, HUNTERS, STAG, Field

MEMORY = 6
"""The steps that a hunter remembers."""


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

    def approaches(self, hunter: int, prey: str) -> list[int]:
        """For each remembered step, 1 if the hunter went towards the prey, and −1 if away.

        It is measured to where the prey stood when the hunter chose, so the prey's own move does
        not count. Keeping beside the prey is 1 too.
        """
        signs = []
        for before, after in zip(self.fields, self.fields[1:], strict=False):
            was = before.distance(hunter, prey)
            now = before.torus.distance(after.hunters[hunter], before.cell_of(prey))
            signs.append(1 if now <= 1 else was - now)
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
    for name, hunter in {"own": seat, **partners}.items():
        for prey in (HARE, STAG):
            signs = view.approaches(hunter, prey)
            named[f"{name} last step to {prey}"] = float(sum(signs[-1:]))
            named[f"{name} recent steps to {prey}"] = sum(signs) / MEMORY
    return named | {"steps remembered": (len(view.fields) - 1) / MEMORY}
