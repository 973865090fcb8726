"""What one round of a game is, and where games come from."""

import hashlib
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from robosim.aat.sharing import Shared
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import Number, Schema, Version
from robosim.files.toml import read_toml

Payoffs = tuple[float, float]
Hand = frozenset[tuple[str, int]]
SEATS = (0, 1)
BLOCK_DILEMMA = "block-dilemma"
MAX_ACTIONS = 8
BLOCK_CENTS = {"square": (75, 65, 60), "triangle": (25, 15, 10), "circle": (15, 5, 0)}
BLOCK_COLOURS = ("red", "blue", "purple")


@dataclass(frozen=True, eq=False)
class Stage(Shared):
    """Both seats move at once. In a game of turns, the seat that waits has one nameless action."""

    actions: tuple[tuple[str, ...], tuple[str, ...]]
    after: tuple[tuple["Stage | Payoffs", ...], ...]
    """By the first seat's action, then the second's."""


@dataclass(frozen=True, eq=False)
class Game(Shared):
    name: str
    start: Stage
    matrix: "MatrixFile | None" = None

    def __reduce__(self) -> tuple[Any, ...]:
        """A worker makes its own copy once, and so keeps what it has solved and trained for it."""
        return (matrix_game, (self.name, self.matrix)) if self.matrix else (block_dilemma, ())

    @cached_property
    def stages(self) -> list[Stage]:
        """Each after all that can follow it, as backward induction needs them."""
        found: dict[Stage, None] = {}

        def visit(stage: Stage | Payoffs) -> None:
            if isinstance(stage, Stage) and stage not in found:
                for row in stage.after:
                    for following in row:
                        visit(following)
                found[stage] = None

        visit(self.start)
        return list(found)

    @cached_property
    def endings(self) -> list[Payoffs]:
        return [
            end for at in self.stages for row in at.after for end in row if isinstance(end, tuple)
        ]

    @cached_property
    def bounds(self) -> list[tuple[float, float]]:
        """Each seat's lowest and highest payoff."""
        return [(min(own), max(own)) for own in zip(*self.endings, strict=True)]

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr((len(self.start.after), self.endings)).encode()).hexdigest()[:12]

    def normalise(self, seat: int, payoff: float) -> float:
        lowest, highest = self.bounds[seat]
        return (payoff - lowest) / (highest - lowest)

    def denormalise(self, seat: int, share: float) -> float:
        lowest, highest = self.bounds[seat]
        return lowest + share * (highest - lowest)


Actions = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=40)], ...],
    Field(min_length=2, max_length=MAX_ACTIONS),
]
Payoff = Annotated[Number, Field(ge=-1e12, le=1e12)]


class MatrixFile(Schema):
    version: Version = 1
    rows: Actions
    columns: Actions
    payoffs: tuple[tuple[tuple[Payoff, Payoff], ...], ...]

    @model_validator(mode="after")
    def _check_shape(self) -> Self:
        if [len(row) for row in self.payoffs] != [len(self.columns)] * len(self.rows):
            raise ValueError(
                f"payoffs: should have {len(self.rows)} rows of {len(self.columns)} pairs, "
                "one pair for each row and column"
            )
        for seat, key in enumerate(("rows", "columns")):
            if len(set(getattr(self, key))) < len(getattr(self, key)):
                raise ValueError(f"{key}: two actions have one name; rename one")
            if len({pair[seat] for row in self.payoffs for pair in row}) == 1:
                raise ValueError(
                    f"payoffs: the player of the {key} always gets the same; change one payoff"
                )
        return self


def bundled_games() -> dict[str, Path]:
    folder = Path(str(files("robosim_scenarios"))) / "games"
    return {path.stem: path for path in sorted(folder.glob("*.toml"))}


def load_game(reference: str) -> Game:
    """`reference` is a bundled name or the path of a TOML file."""
    path, bundled = Path(reference), bundled_games()
    if not (path.suffix or len(path.parts) > 1 or path.is_file()):
        try:
            name = match_name(reference, [BLOCK_DILEMMA, *bundled], "game")
        except InputError as error:
            raise InputError(f"{error}; or give the path of a .toml file") from error
        if name == BLOCK_DILEMMA:
            return block_dilemma()
        path = bundled[name]
    return matrix_game(path.stem, read_toml(path, MatrixFile))


@cache
def matrix_game(name: str, matrix: MatrixFile) -> Game:
    return Game(name, Stage((matrix.rows, matrix.columns), matrix.payoffs), matrix)


@cache
def block_dilemma() -> Game:
    """Appendix A.4, in cents."""
    blocks = list(product(BLOCK_CENTS, range(len(BLOCK_COLOURS))))

    def worth(hand: Hand) -> float:
        shapes, colours = (len(set(each)) for each in zip(*hand, strict=True))
        total = sum(BLOCK_CENTS[shape][colour] for shape, colour in hand)
        return float(total) if 1 in (shapes, colours) or shapes == colours == 3 else -total / 4

    @cache
    def stage(first: Hand, second: Hand) -> Stage | Payoffs:
        if len(second) == 3:
            return worth(first), worth(second)
        left = [block for block in blocks if block not in first and block not in second]
        names = tuple(f"{BLOCK_COLOURS[colour]} {shape}" for shape, colour in left)
        if len(first) == len(second):
            return Stage((names, ("",)), tuple((stage(first | {each}, second),) for each in left))
        return Stage((("",), names), (tuple(stage(first, second | {each}) for each in left),))

    start = stage(frozenset(), frozenset())
    assert isinstance(start, Stage)
    return Game(BLOCK_DILEMMA, start)
