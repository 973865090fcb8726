"""What each kind of bystander decides to do. The hand carries it out."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.layout import (
    BASE,
    BLOCK,
    DEPTH,
    TARGETS,
    WIDTH,
    Box,
    Point,
    has_room,
    safety_margin,
)
from robosim.domains.table.rules.messages import Request
from robosim.domains.table.rules.spots import open_spot
from robosim.domains.table.rules.survey import Anomaly, Block, Survey, SurveyedBlock, nearest


@dataclass(frozen=True)
class HandMove(Shared):
    block: str
    to: Point
    flipped: bool = False


@dataclass(frozen=True)
class Scene:
    """What a bystander sees and hears."""

    time: float
    request: Request | None
    """What the robot is asking for now."""
    table: Survey
    floor: Sequence[Block]
    claimed: Sequence[Box]
    """Where the arm is taking a block."""

    def obstacles(self, moving: SurveyedBlock | None = None) -> list[Box]:
        return [*self.table.obstacles(moving), *self.claimed]


@dataclass(frozen=True)
class Temperament(Shared):
    pace: float
    max_moves: float
    within_reach: bool


class Bystander:
    """Does nothing. The other kinds override `next_move`."""

    name: ClassVar[str] = "unresponsive"

    def __init__(self, temperament: Temperament, rng: np.random.Generator) -> None:
        self.temperament = temperament
        self.rng = rng

    def next_move(self, scene: Scene) -> HandMove | None:
        """Asked whenever the hand is free: each second, after a move, and when spoken to."""
        return None


class Helpful(Bystander):
    """Resolves the anomaly that the robot asks about, and ignores requests to set the table."""

    name = "helpful"

    def next_move(self, scene: Scene) -> HandMove | None:
        anomaly = scene.request and scene.request.anomaly
        if anomaly is Anomaly.MISSING and scene.floor:
            name, (x, y, _), flipped, _ = scene.floor[0]
            return HandMove(str(name), open_spot((x, y), scene.obstacles()), flipped)
        block = _closest([each for each in scene.table.resting if anomaly in each.anomalies])
        if block is None:
            return None
        if anomaly is Anomaly.FLIPPED:
            return HandMove(str(block.name), block.point)
        return _aside(block, scene)


class FullyResponsive(Helpful):
    """Resolves anomalies, and sets the table when asked to."""

    name = "fully-responsive"

    def next_move(self, scene: Scene) -> HandMove | None:
        if scene.request != Request():
            return super().next_move(scene)
        unplaced = [block for block in scene.table.resting if not block.placed]
        placeable = _closest(
            [
                block
                for block in unplaced
                if has_room(Box(*TARGETS[str(block.name)]), scene.obstacles(block))
            ]
        )
        if placeable is not None:
            return HandMove(str(placeable.name), TARGETS[str(placeable.name)])
        for name in (str(block.name) for block in scene.floor):
            if has_room(Box(*TARGETS[name]), scene.obstacles()):
                return HandMove(name, TARGETS[name])
        names = [block.name for block in unplaced] + [block.name for block in scene.floor]
        wanted = [Box(*TARGETS[str(name)]) for name in names]
        in_the_way = _closest([block for block in unplaced if not has_room(block.box, wanted)])
        return None if in_the_way is None else _aside(in_the_way, scene)


class Malicious(Bystander):
    """Undoes progress, sooner when spoken to, until it tires."""

    name = "malicious"

    PACES_BETWEEN_MOVES = 5.0
    PROVOCATION = 4.0
    FLIP_CHANCE = 1 / 3
    SAFE_MARGIN = 1.5 * BLOCK

    def __init__(self, temperament: Temperament, rng: np.random.Generator) -> None:
        super().__init__(temperament, rng)
        self.moves = 0
        self._last_look: float | None = None
        self.patience = self._new_patience()

    def next_move(self, scene: Scene) -> HandMove | None:
        if self.moves >= self.temperament.max_moves:
            return None
        if self._last_look is not None:
            waited = scene.time - self._last_look
            self.patience -= waited * (1 if scene.request is None else self.PROVOCATION)
        self._last_look = scene.time
        if self.patience > 0:
            return None
        sound = [block for block in scene.table.resting if not block.anomalies]
        victims = [block for block in sound if block.placed] or sound
        if not victims:
            return None
        self.moves += 1
        self._last_look, self.patience = None, self._new_patience()
        victim = victims[int(self.rng.random() * len(victims))]
        if self.rng.random() < self.FLIP_CHANCE:
            return HandMove(str(victim.name), victim.point, flipped=True)
        return HandMove(str(victim.name), self._any_free_spot(scene.obstacles()))

    def _new_patience(self) -> float:
        return self.temperament.pace * self.PACES_BETWEEN_MOVES * self.rng.uniform(0.5, 1.5)

    def _any_free_spot(self, obstacles: list[Box]) -> Point:
        least_margin = self.SAFE_MARGIN if self.temperament.within_reach else -math.inf
        while True:
            x, y = self.rng.uniform(-BLOCK, (WIDTH + BLOCK, DEPTH + BLOCK)).tolist()
            if safety_margin(x, y) >= least_margin and has_room(Box(x, y), obstacles):
                return x, y


def _closest(blocks: list[SurveyedBlock]) -> SurveyedBlock | None:
    """People start with what is nearest to them, across the table from the robot."""
    return nearest(blocks, (BASE[0], DEPTH))


def _aside(block: SurveyedBlock, scene: Scene) -> HandMove:
    return HandMove(str(block.name), open_spot(block.point, scene.obstacles(block)), block.flipped)


BYSTANDERS: Mapping[str, type[Bystander]] = {
    kind.name: kind for kind in (Bystander, Helpful, FullyResponsive, Malicious)
}
