"""A scenario: the game, the partner, and which of the paper's implementations plays it."""

from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, model_validator

from robosim.core.scenario import BaseScenario
from robosim.domains.games.game import BLOCK_DILEMMA, Game, block_dilemma, matrix_game
from robosim.files.names import match_name
from robosim.files.schema import Number, Whole

MATRIX = "matrix"
MAX_ACTIONS = 8
PAPER_ROUNDS = {1: 20, 2: 50}
"""By implementation."""

Actions = Annotated[
    tuple[Annotated[str, Field(min_length=1, max_length=40)], ...], Field(max_length=MAX_ACTIONS)
]
Payoff = Annotated[Number, Field(ge=-1e12, le=1e12)]
OneOrTwo = Annotated[Whole, Field(ge=1, le=2)]


class GameScenario(BaseScenario):
    rules: Annotated[
        str, AfterValidator(lambda text: match_name(text, (MATRIX, BLOCK_DILEMMA), "rules"))
    ] = MATRIX
    rows: Actions = ()
    columns: Actions = ()
    payoffs: tuple[tuple[tuple[Payoff, Payoff], ...], ...] = ()
    partner: Annotated[str, Field(max_length=200)] = "coop-punish"
    """Any selector, or `self` for the agent's own."""
    implementation: OneOrTwo = 2
    rounds: Annotated[Whole, Field(ge=1, le=10_000)] | None = None
    """None is the paper's number for the implementation."""
    seat: OneOrTwo | None = None
    """1 plays the rows, or picks first. None draws lots."""

    @model_validator(mode="after")
    def _check_matrix(self) -> Self:
        if self.rules == BLOCK_DILEMMA:
            if self.rows or self.columns or self.payoffs:
                raise ValueError("rules: the Block Dilemma has no matrix; remove one of the two")
            return self
        for key in ("rows", "columns"):
            if len(actions := getattr(self, key)) < 2:
                raise ValueError(f"{key}: should name at least two actions; add them")
            if len(set(actions)) < len(actions):
                raise ValueError(f"{key}: two actions have one name; rename one")
        if [len(row) for row in self.payoffs] != [len(self.columns)] * len(self.rows):
            raise ValueError(
                f"payoffs: should have {len(self.rows)} rows of {len(self.columns)} pairs, "
                "one pair for each row and column"
            )
        for seat, key in enumerate(("rows", "columns")):
            if len({pair[seat] for row in self.payoffs for pair in row}) == 1:
                raise ValueError(
                    f"payoffs: the player of the {key} always gets the same; change one payoff"
                )
        return self

    @property
    def game(self) -> Game:
        if self.rules == BLOCK_DILEMMA:
            return block_dilemma()
        return matrix_game(self.rows, self.columns, self.payoffs)

    def labels(self) -> dict[str, Any]:
        return {"game": self.name, "implementation": self.implementation, "partner": self.partner}
