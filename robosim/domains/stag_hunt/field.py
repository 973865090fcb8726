"""Where everyone stands, and what a catch pays."""

from typing import NamedTuple

from robosim.grid.torus import Board, Cell, Torus

HARE, STAG = "hare", "stag"
HUNTERS = 3
WORTH = {HARE: 10.0, STAG: 60.0}


class Field(NamedTuple):
    torus: Torus
    hare: Cell
    stag: Cell
    hunters: tuple[Cell, ...]

    @property
    def cells(self) -> tuple[Cell, ...]:
        return (self.hare, self.stag, *self.hunters)

    def cell_of(self, prey: str) -> Cell:
        return self.hare if prey == HARE else self.stag

    def distance(self, hunter: int, prey: str) -> int:
        return self.torus.distance(self.hunters[hunter], self.cell_of(prey))

    def board(self, prey: str) -> Board:
        """As a hunter of `prey` sees it: the other animal is only in the way."""
        other = self.stag if prey == HARE else self.hare
        return Board(self.torus, self.cell_of(prey), self.hunters, (other,))

    def catch(self) -> tuple[str, list[float]]:
        """The prey that is caught, or "", and each hunter's reward. The stag comes first."""
        for prey, needed in ((STAG, HUNTERS), (HARE, 1)):
            around = self.torus.around[self.cell_of(prey)]
            beside = [cell in around for cell in self.hunters]
            if sum(beside) >= needed:
                return prey, [WORTH[prey] * each / sum(beside) for each in beside]
        return "", [0.0] * HUNTERS
