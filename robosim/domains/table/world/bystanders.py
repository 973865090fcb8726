"""What each of the paper's bystanders decides to do. The hand carries it out."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.layout import BLOCK, Box, Point, has_room
from robosim.domains.table.rules.messages import Request
from robosim.domains.table.rules.survey import Anomaly, Block, Survey, SurveyedBlock


@dataclass(frozen=True)
class HandMove(Shared):
    block: str
    to: Point
    flipped: bool = False

    def is_useful(self, table: Survey) -> bool:
        """Whether it places a block, works on an anomaly, or clears a target."""
        task = table.task
        block = next((each for each in table.blocks if each.name == self.block), None)
        if block is None or not task.on_table(*self.to):
            return task.on_table(*self.to)
        if block.placed or (self.flipped and not block.flipped):
            return False
        if block.anomalies or task.on_target(self.block, *self.to):
            return True
        targets = [Box(*each) for each in task.targets.values()]
        aside = task.in_centre(*self.to) and has_room(Box(*self.to), targets)
        return aside and not has_room(block.box, targets)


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
    heard_at: float | None = None
    """When the robot last spoke, or chose not to. None before its first decision."""

    def obstacles(self, moving: SurveyedBlock | None = None) -> list[Box]:
        return [*self.table.obstacles(moving), *self.claimed]

    def target_is_free(self, name: str, moving: SurveyedBlock | None = None) -> bool:
        unclaimed = has_room(Box(*self.table.task.targets[name]), self.claimed)
        return unclaimed and self.table.target_is_free(name, moving)


@dataclass(frozen=True)
class Temperament(Shared):
    pace: float
    max_moves: float
    within_reach: bool


class Bystander:
    """Does nothing. The other kinds override `next_move`.

    The keyword-only parameters of a kind's `__init__` are its options.
    """

    name: ClassVar[str] = "unresponsive"

    def __init__(self, temperament: Temperament, rng: np.random.Generator) -> None:
        self.temperament = temperament
        self.rng = rng

    @property
    def move_seconds(self) -> float:
        """The hand's mean time for a move."""
        return self.temperament.pace

    def next_move(self, scene: Scene) -> HandMove | None:
        """Asked whenever the hand is free: each second, after a move, and when spoken to."""
        return None


class Helpful(Bystander):
    """Resolves the anomaly that the robot asks about, and ignores requests to set the table."""

    name = "helpful"

    def next_move(self, scene: Scene) -> HandMove | None:
        anomaly = scene.request and scene.request.anomaly
        if anomaly is Anomaly.MISSING and scene.floor:
            fallen = scene.floor[0]
            spot = scene.table.task.open_spot(fallen.pose[:2], scene.obstacles())
            return HandMove(str(fallen.name), spot, fallen.flipped)
        if anomaly is None:
            return None
        block = next(_nearest_first(scene, lambda each: anomaly in each.anomalies), None)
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
        targets = scene.table.task.targets
        unplaced = list(_nearest_first(scene, lambda block: not block.placed))
        for block in unplaced:
            if scene.target_is_free(name := str(block.name), block):
                return HandMove(name, targets[name])
        for name in (str(block.name) for block in scene.floor):
            if scene.target_is_free(name):
                return HandMove(name, targets[name])
        names = [block.name for block in unplaced] + [block.name for block in scene.floor]
        wanted = [Box(*targets[str(name)]) for name in names]
        in_the_way = next((block for block in unplaced if not has_room(block.box, wanted)), None)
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
        return HandMove(str(victim.name), self._any_free_spot(scene))

    def _new_patience(self) -> float:
        return self.temperament.pace * self.PACES_BETWEEN_MOVES * self.rng.uniform(0.5, 1.5)

    def _any_free_spot(self, scene: Scene) -> Point:
        task, obstacles = scene.table.task, scene.obstacles()
        least_margin = self.SAFE_MARGIN if self.temperament.within_reach else -math.inf
        while True:
            x, y = self.rng.uniform(-BLOCK, (task.width + BLOCK, task.depth + BLOCK)).tolist()
            if task.safety_margin(x, y) >= least_margin and has_room(Box(x, y), obstacles):
                return x, y


def _nearest_first(
    scene: Scene, wanted: Callable[[SurveyedBlock], bool]
) -> Iterator[SurveyedBlock]:
    """People start with what is nearest to them, across the table from the robot."""
    task = scene.table.task
    stands = task.base[0], task.depth
    blocks = filter(wanted, scene.table.resting)
    return iter(sorted(blocks, key=lambda block: math.dist(block.point, stands)))


def _aside(block: SurveyedBlock, scene: Scene) -> HandMove:
    spot = scene.table.task.open_spot(block.point, scene.obstacles(block))
    return HandMove(str(block.name), spot, block.flipped)
