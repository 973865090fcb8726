"""A scenario: the players, their first popularity, and any rounds that are played as given."""

from typing import Annotated, Any, Self

import numpy as np
from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationInfo,
    model_validator,
)

from robosim.aat.model import Floats
from robosim.aat.seeds import stream
from robosim.core.environment import SELF
from robosim.core.scenario import BaseScenario
from robosim.domains.junior_high.genes import GENE_SETS
from robosim.domains.junior_high.knowledge import MAX_PLAYERS
from robosim.domains.junior_high.scripted import RANDOM_GENES
from robosim.files.names import match_name, plain_name
from robosim.files.schema import Number, Whole

USUAL_PLAYERS, USUAL_ROUNDS, MAX_ROUNDS = 10, 30, 500
MEAN_START = 100
STARTS = ("equal", "random", "step", "power", "high-low")
SOCIETIES = {
    "cabs": tuple(GENE_SETS),
    "mixed": (*GENE_SETS, *(RANDOM_GENES, "random-player", "epsilon-greedy") * 3),
    "bandits": ("epsilon-greedy", "eee", "ucb"),
}
"""Each other seat is drawn from the pool."""


def _society(typed: str, info: ValidationInfo) -> str:
    names = [each.strip() for each in typed.split(",")]
    if (catalog := info.context) is None:
        return typed
    pools = [SELF, *SOCIETIES]
    known = [*pools, *(kind.name for kind in catalog.kinds)]
    for at, name in enumerate(names):
        match_name(name.partition(":")[0], known, "society")
        names[at] = plain_name(name) if plain_name(name) in pools else str(catalog.selector(name))
    return ",".join(names)


Amount = Annotated[Number, Field(ge=-1e9, le=1e9, allow_inf_nan=False)]
Row = Annotated[tuple[Amount, ...], Field(max_length=MAX_PLAYERS)]
Move = Annotated[tuple[Row, ...], Field(max_length=MAX_PLAYERS)]


def _start(typed: Any) -> Any:
    """Left to itself, pydantic would say of a faulty list that it should be text."""
    if isinstance(typed, str):
        return match_name(typed, STARTS, "start")
    return TypeAdapter(Row).validate_python(typed)


class JuniorHighScenario(BaseScenario):
    players: Annotated[Whole, Field(ge=2, le=MAX_PLAYERS)] | None = None
    """None is as many as `start` or `moves` has, or else ten."""
    rounds: Annotated[Whole, Field(ge=1, le=MAX_ROUNDS)] | None = None
    """None is as many as `moves` has, or else thirty."""
    start: Annotated[str | Row, BeforeValidator(_start)] = "equal"
    society: Annotated[str, Field(max_length=2000), AfterValidator(_society)] = "cabs"
    """Pools or selectors, with commas, which fill the other seats in turn."""
    assassins: Annotated[Whole, Field(ge=0)] = 0
    """They take the first seats."""
    moves: Annotated[tuple[Move, ...], Field(max_length=MAX_ROUNDS)] = ()
    """The tokens that i spends on j in a round: kept on the diagonal, and stolen if negative."""

    @model_validator(mode="after")
    def _check_sizes(self) -> Self:
        size = self.size
        if size < 2:
            raise ValueError(f"{'moves' if self.moves else 'start'}: needs at least two players")
        if not isinstance(self.start, str):
            if len(self.start) != size:
                raise ValueError(f"start: has {len(self.start)} numbers; give {size}, one a player")
            if min(self.start) < 0 or max(self.start) < 0.001:
                raise ValueError("start: none may be negative, and one must be at least 0.001")
        if self.assassins >= size:
            raise ValueError(f"assassins: there are only {size - 1} other seats")
        if (named := self.society.count(",") + 1) > max(1, size - 1 - self.assassins):
            raise ValueError(f"society: names {named}, more than there are seats; drop some")
        for number, move in enumerate(self.moves, 1):
            if [len(row) for row in move] != [size] * size:
                raise ValueError(f"moves[{number}]: should have {size} rows of {size} numbers")
            for seat, row in enumerate(move):
                where = f"moves[{number}][{seat + 1}]"
                if row[seat] < 0:
                    raise ValueError(f"{where}: a player cannot rob itself; keep 0 or more")
                if not any(row):
                    raise ValueError(f"{where}: spends no tokens; to pass, keep them")
        return self

    @property
    def size(self) -> int:
        if self.players is not None:
            return self.players
        if not isinstance(self.start, str):
            return len(self.start)
        return len(self.moves[0]) if self.moves else USUAL_PLAYERS

    @property
    def length(self) -> int:
        return self.rounds or len(self.moves) or USUAL_ROUNDS

    def first_popularity(self) -> Floats:
        """A list is taken as it is. Named starts have a mean of 100."""
        if not isinstance(self.start, str):
            return np.array(self.start, float)
        rng, size = stream(self.seed, "start"), self.size
        ranks = rng.permutation(size) + 1.0
        drawn = {
            "equal": np.ones(size),
            "random": rng.choice(199, size, replace=False) + 1.0,
            "step": ranks,
            "power": ranks**-0.7,
            "high-low": rng.choice(50, size, replace=False) + 1.0 + 150 * (ranks <= size // 2),
        }[self.start]
        return np.asarray(drawn * MEAN_START / drawn.mean())

    def others(self) -> list[str]:
        """The selector in each seat but the last, which is the agent's."""
        rng, names = stream(self.seed, "society"), self.society.split(",")
        seated = ["assassin"] * self.assassins
        for turn in range(self.size - 1 - self.assassins):
            pool = SOCIETIES.get(name := names[turn % len(names)], (name,))
            seated.append(pool[rng.integers(len(pool))])
        return seated

    def labels(self) -> dict[str, Any]:
        start = self.start if isinstance(self.start, str) else str(list(self.start))
        keys = {"players": self.size, "rounds": self.length, "start": start}
        return {"society": self.society, "assassins": self.assassins, **keys}
