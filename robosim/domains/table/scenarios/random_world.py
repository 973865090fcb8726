"""Starting tables drawn from a seed."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np

from robosim.aat.seeds import stream
from robosim.domains.table.rules.goals import PAPER, PAPER_BLOCKS
from robosim.domains.table.rules.layout import BLOCK, FINGER_ROOM, HALF, Box, Point, Pose, has_room
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.rules.task import CLEARANCE, Task
from robosim.errors import InputError

# For every nine blocks. Each count is drawn evenly from its range, ends included.
FLIPPED = (1, 2)
OUTSIDE = (1, 3)
CROWDED = (2, 3)
BEYOND_THE_ROBOT = (1, 3)
TRIES = 2000
LAYOUTS = 50


@lru_cache(maxsize=256)
def random_blocks(seed: int, needs_help: bool = False, task: Task = PAPER) -> tuple[Block, ...]:
    """Unplaced blocks: some flipped, some outside the centre, and crowded rows inside it."""
    rng = stream(seed, "layout")
    for _ in range(LAYOUTS):
        if blocks := _Layout(task, rng).draw(needs_help):
            return blocks
    raise InputError("task: there is no room to scatter the blocks; give a larger table or reach")


class _Layout:
    def __init__(self, task: Task, rng: np.random.Generator) -> None:
        self._task, self._rng = task, rng
        self._share = len(task.targets) / PAPER_BLOCKS
        self._taken: list[Box] = []

    def draw(self, needs_help: bool) -> tuple[Block, ...] | None:
        """None if a block found no place."""
        task, rng, count = self._task, self._rng, len(self._task.targets)
        flipped, outside = self._count(FLIPPED), self._count(OUTSIDE)
        rows = [int(rng.integers(*CROWDED, endpoint=True)) for _ in range(self._rows())]
        beyond = max(1, self._count(BEYOND_THE_ROBOT))
        beyond = beyond if needs_help else 0
        for length in rows:
            self._add_row(min(length, count - beyond - len(self._taken)))
        outside = min(outside, count - beyond - len(self._taken))
        draws = [self._outside] * outside + [self._beyond_the_robot] * beyond
        draws += [self._inside] * (count - len(self._taken) - len(draws))
        if not all(map(self._add, draws)):
            return None
        for _ in range(TRIES):
            points = (self._taken[at][:2] for at in rng.permutation(count))
            named = dict(zip(task.targets, points, strict=True))
            if not any(task.on_target(name, *point) for name, point in named.items()):
                face_down = rng.permutation(count)[:flipped]
                return tuple(
                    Block(name, Pose(*point), index in face_down)
                    for index, (name, point) in enumerate(named.items())
                )
        return None

    def _count(self, usual: tuple[int, int]) -> int:
        low, high = (round(each * self._share) for each in usual)
        return int(self._rng.integers(low, max(1, high), endpoint=True))

    def _rows(self) -> int:
        whole, part = divmod(self._share, 1)
        return int(whole) + bool(part and self._rng.random() < part)

    def _add_row(self, length: int) -> None:
        """With room around it to push it apart. A table that has none gets no row."""
        task, rng, widest = self._task, self._rng, BLOCK + FINGER_ROOM
        (left, right), (near, far) = task.centre_x, task.centre_y
        for _ in range(TRIES if length > 1 else 0):
            x = rng.uniform(left, right - widest * (length - 1))
            y = rng.uniform(near + HALF, far - HALF)
            row = []
            for _ in range(length):
                row.append(Box(x, y + rng.uniform(-HALF / 2, HALF / 2)))
                x += BLOCK + FINGER_ROOM * rng.uniform(0.1, 0.8)
            if all(
                task.safety_margin(box.x, box.y) > 2 * BLOCK and has_room(box, self._taken, BLOCK)
                for box in row
            ):
                self._taken += row
                return

    def _add(self, draw: Callable[[], Point | None]) -> bool:
        for _ in range(TRIES):
            if (point := draw()) and has_room(Box(*point), self._taken, CLEARANCE):
                self._taken.append(Box(*point))
                return True
        return False

    def _inside(self) -> Point | None:
        task = self._task
        point = self._rng.uniform(*task.centre_x), self._rng.uniform(*task.centre_y)
        return point if task.safety_margin(*point) > HALF else None

    def _outside(self) -> Point | None:
        task = self._task
        return self._where(
            lambda x, y: not task.in_centre(x, y) and task.safety_margin(x, y) > HALF
        )

    def _beyond_the_robot(self) -> Point:
        task, rng = self._task, self._rng
        if rng.random() < 0.5 and (point := self._where(lambda x, y: not task.in_reach(x, y))):
            return point
        x = -BLOCK if rng.random() < 0.5 else task.width + BLOCK
        return x, rng.uniform(HALF, task.depth - HALF)

    def _where(self, wanted: Callable[[float, float], bool]) -> Point | None:
        task, rng = self._task, self._rng
        for _ in range(TRIES):
            point = rng.uniform(HALF, task.width - HALF), rng.uniform(HALF, task.depth - HALF)
            if wanted(*point):
                return point
        return None
