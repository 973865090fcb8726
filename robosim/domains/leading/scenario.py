"""A scenario: the matrix, the teammate's type and the number of rounds."""

from functools import lru_cache
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, Field, TypeAdapter, model_validator

from robosim.aat.seeds import stream
from robosim.core.domain import RANDOM
from robosim.core.scenario import BaseScenario
from robosim.domains.leading.game import Game, Teammate, random_game
from robosim.domains.leading.solver import MAX_MEMORY, longest_memory
from robosim.files.names import plain_name
from robosim.files.schema import Number, Whole

MAX_ACTIONS = 200
USUAL_SIZE = 5
MEMORIES = (1, 2, 3)
EPSILONS = (0.0, 0.2, 0.4)
"""A random teammate is drawn from these, and there is a leader for each pair."""

Payoffs = tuple[tuple[float, ...], ...]
_Row = Annotated[
    tuple[Annotated[Number, Field(ge=-1e9, le=1e9)], ...], Field(max_length=MAX_ACTIONS)
]


def _or_random(number: Any) -> BeforeValidator:
    adapter = TypeAdapter(number)

    def checked(typed: Any) -> Any:
        if isinstance(typed, str) and plain_name(typed) == RANDOM:
            return RANDOM
        return adapter.validate_python(typed)

    return BeforeValidator(checked)


class LeadingScenario(BaseScenario):
    payoffs: Annotated[tuple[_Row, ...], Field(max_length=MAX_ACTIONS)] | None = None
    """A list for each of the leader's rows. None is a random matrix for each seed."""
    size: Annotated[Whole, Field(ge=2, le=MAX_ACTIONS)] | None = None
    """The rows and columns of a random matrix."""
    memory: Annotated[
        int | Literal["random"], _or_random(Annotated[Whole, Field(ge=1, le=MAX_MEMORY)])
    ] = 1
    epsilon: Annotated[
        float | Literal["random"], _or_random(Annotated[Number, Field(ge=0, le=1)])
    ] = 0.0
    history: Annotated[tuple[Annotated[Whole, Field(ge=0)], ...], Field(max_length=MAX_MEMORY)] = ()
    """Rows that the teammate already remembers, oldest first, in place of the opening."""
    rounds: Annotated[Whole, Field(ge=1, le=1000)] = 30

    @model_validator(mode="after")
    def _check(self) -> Self:
        if self.payoffs is not None:
            if self.size is not None:
                raise ValueError("size: is for a random matrix; remove it or the payoffs")
            if not (self.payoffs and self.payoffs[0]):
                raise ValueError("payoffs: is empty; give a list of numbers for each row")
            for number, row in enumerate(self.payoffs):
                if len(row) != len(self.payoffs[0]):
                    raise ValueError(
                        f"payoffs: row a{number} has {len(row)} entries and row a0 has "
                        f"{len(self.payoffs[0])}; give each row one for every column"
                    )
        rows, columns = self.shape
        if max(self.history, default=0) >= rows:
            raise ValueError(f"history: the rows are numbered from 0 to {rows - 1}")
        memory = max(MEMORIES) if isinstance(self.memory, str) else self.memory
        for rounds, mend in ((1, "it"), (self.rounds, "it or the rounds")):
            if memory > (most := longest_memory(rows, columns, rounds)):
                raise ValueError(
                    f"memory: a {rows}×{columns} matrix can be solved for at most {most}, "
                    f"not {memory}; lower {mend}"
                )
        return self

    @property
    def shape(self) -> tuple[int, int]:
        if self.payoffs is None:
            return self.size or USUAL_SIZE, self.size or USUAL_SIZE
        return len(self.payoffs), len(self.payoffs[0])

    @property
    def game(self) -> Game:
        return _drawn(self.shape, self.seed) if self.payoffs is None else _given(self.payoffs)

    @property
    def teammate(self) -> Teammate:
        memory, epsilon = stream(self.seed, "teammate").integers((len(MEMORIES), len(EPSILONS)))
        return Teammate(
            MEMORIES[memory] if isinstance(self.memory, str) else self.memory,
            EPSILONS[epsilon] if isinstance(self.epsilon, str) else self.epsilon,
        )

    def labels(self) -> dict[str, Any]:
        return {"memory": self.memory, "epsilon": self.epsilon, "rounds": self.rounds}


# Solvers are kept by game, so equal scenarios must give one object.
@lru_cache(maxsize=8)
def _given(payoffs: Payoffs) -> Game:
    return Game(np.array(payoffs, float))


@lru_cache(maxsize=8)
def _drawn(shape: tuple[int, int], seed: int) -> Game:
    return random_game(*shape, stream(seed, "matrix"))
