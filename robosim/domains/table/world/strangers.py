"""People whom no shipped model meets in training. The benchmark holds them out."""

from dataclasses import replace
from typing import Annotated

import numpy as np
from pydantic import Field

from robosim.domains.table.rules.messages import Request
from robosim.domains.table.world.bystanders import FullyResponsive, HandMove, Scene, Temperament

Seconds = Annotated[float, Field(ge=1, le=36_000)]


class Stranger(FullyResponsive):
    def would_answer(self, time: float) -> bool:
        """Whether a request made now would be met. A privileged selector is told."""
        return True


class Independent(Stranger):
    """Takes no orders, but lends a hand unasked, after pauses of about `pause` seconds."""

    name = "independent"

    def __init__(
        self, temperament: Temperament, rng: np.random.Generator, *, pause: Seconds = 15.0
    ) -> None:
        super().__init__(temperament, rng)
        self._pause, self._due = pause, pause * rng.uniform(0.5, 1.5)

    def would_answer(self, time: float) -> bool:
        return False

    def next_move(self, scene: Scene) -> HandMove | None:
        if scene.time < self._due:
            return None
        self._due = scene.time + self.temperament.pace + self._pause * self.rng.uniform(0.5, 1.5)
        return super().next_move(replace(scene, request=Request()))


class Reciprocal(Stranger):
    """Returns favours: `moves` moves at first, and as many for each block that the robot places."""

    name = "reciprocal"

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        moves: Annotated[int, Field(ge=1, le=1000)] = 2,
    ) -> None:
        super().__init__(temperament, rng)
        self._favour = self._owed = moves
        self._counted: set[str | None] | None = None
        """The blocks for which nothing more is owed."""

    def would_answer(self, time: float) -> bool:
        return self._owed > 0

    def next_move(self, scene: Scene) -> HandMove | None:
        placed = {block.name for block in scene.table.resting if block.placed}
        counted = placed if self._counted is None else self._counted
        self._owed += self._favour * len(placed - counted)
        self._counted = counted | placed
        move = super().next_move(scene) if self._owed else None
        if move is not None:
            self._owed -= 1
            if scene.table.task.on_target(move.block, *move.to):
                self._counted.add(move.block)
        return move


class Irritable(Stranger):
    """Resents being nagged: after `limit` seconds of requests, ignores them for `sulk` seconds.

    Each second of quiet makes up for a second of requests.
    """

    name = "irritable"
    USUAL_LIMIT = (10, 20)

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        limit: Seconds | None = None,
        sulk: Seconds = 30.0,
    ) -> None:
        super().__init__(temperament, rng)
        self._limit, self._sulk = limit or rng.uniform(*self.USUAL_LIMIT), sulk
        self._annoyance = self._sulks_until = 0.0
        self._last_look: tuple[float, bool] | None = None

    def would_answer(self, time: float) -> bool:
        return time >= self._sulks_until

    def next_move(self, scene: Scene) -> HandMove | None:
        looked, was_asked = self._last_look or (scene.time, False)
        self._last_look = scene.time, scene.request is not None
        passed = scene.time - looked
        self._annoyance = max(0.0, self._annoyance + (passed if was_asked else -passed))
        if self._annoyance >= self._limit:
            self._annoyance, self._sulks_until = 0.0, scene.time + self._sulk
        return super().next_move(scene) if self.would_answer(scene.time) else None


class Clumsy(Stranger):
    """Means well, but by `chance` a move ends face down, or at an open spot beside its aim."""

    name = "clumsy"

    def __init__(
        self,
        temperament: Temperament,
        rng: np.random.Generator,
        *,
        chance: Annotated[float, Field(ge=0, le=1)] = 0.4,
    ) -> None:
        super().__init__(temperament, rng)
        self._chance = chance

    def next_move(self, scene: Scene) -> HandMove | None:
        move = super().next_move(scene)
        if move is None or self.rng.random() >= self._chance:
            return move
        if self.rng.random() < 0.5:
            return replace(move, flipped=True)
        return replace(move, to=scene.table.task.open_spot(move.to, scene.obstacles()))


STRANGERS = (Independent, Reciprocal, Irritable, Clumsy)
