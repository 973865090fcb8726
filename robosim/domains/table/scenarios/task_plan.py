"""The scenario keys that say what the task is, and why a task cannot be done."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, product
from typing import Annotated

from pydantic import AfterValidator, Field

from robosim.domains.table.rules.clock import DECISION_SECONDS
from robosim.domains.table.rules.goals import GOALS, NAMES, PAPER_BLOCKS, pattern_task
from robosim.domains.table.rules.layout import (
    BLOCK,
    FINGER_ROOM,
    HALF,
    PLACED_WITHIN,
    Box,
    Pose,
    has_room,
    overlap,
)
from robosim.domains.table.rules.messages import SensorErrors
from robosim.domains.table.rules.task import CLEARANCE, Task, steps
from robosim.files.names import match_name
from robosim.files.schema import Number, Schema, Whole

MAX_WIDTH, MAX_DEPTH = 4.0, 2.0
FLOOR = 1.0
"""How far from the table a block may lie."""
AREA_A_BLOCK = 0.018
"""Square metres of the centre area, in reach, without which blocks cannot be scattered apart."""

BlockName = Annotated[str, AfterValidator(lambda text: match_name(text, NAMES, "block"))]


class TaskPlan(Schema):
    """A key that is left out suits the others."""

    blocks: Annotated[Whole, Field(ge=1, le=len(NAMES))] | None = None
    goal: Annotated[str, AfterValidator(lambda text: match_name(text, GOALS, "goal"))] = "grid"
    width: Annotated[Number, Field(ge=0.8, le=MAX_WIDTH)] | None = None
    depth: Annotated[Number, Field(ge=0.5, le=MAX_DEPTH)] | None = None
    reach: Annotated[Number, Field(ge=0.3, le=5)] | None = None
    arm_speed: Annotated[Number, Field(ge=0.1, le=10)] = 1.0
    decision_period: Annotated[Number, Field(ge=0.5, le=60)] = float(DECISION_SECONDS)


class TargetEntry(Schema):
    name: BlockName
    x: Number
    y: Number


class Perception(Schema):
    noise: Annotated[Number, Field(ge=0, le=0.05)] = 0.0
    misses: Annotated[Number, Field(ge=0, le=0.8)] = 0.0
    mistakes: Annotated[Number, Field(ge=0, le=0.5)] = 0.0

    def errors(self) -> SensorErrors | None:
        """None if it is perfect."""
        rates = self.noise, self.misses, self.mistakes
        return SensorErrors(*rates) if any(rates) else None


@lru_cache(maxsize=256)
def build_task(plan: TaskPlan, targets: tuple[TargetEntry, ...]) -> Task:
    """Listed targets lie on the table that the goal would have for as many blocks."""
    count = len(targets) or plan.blocks or PAPER_BLOCKS
    usual = pattern_task(count, plan.goal, plan.width, plan.depth)
    return replace(
        usual,
        targets={each.name: (each.x, each.y) for each in targets} or usual.targets,
        reach=plan.reach or usual.reach,
        arm_speed=plan.arm_speed,
        decision_period=plan.decision_period,
    )


@lru_cache(maxsize=256)
def task_fault(plan: TaskPlan, targets: tuple[TargetEntry, ...]) -> str | None:
    """Why the task cannot be done, if it cannot."""
    names = [each.name for each in targets]
    if twice := next((name for name in names if names.count(name) > 1), None):
        return f"targets: the {twice} is listed more than once; keep one entry"
    if targets and plan.blocks not in (None, len(targets)):
        return f"task.blocks: is {plan.blocks}, but {len(targets)} targets are listed; drop one"
    task = build_task(plan, targets)
    if fault := next(target_faults(task), None):
        return f"{'targets' if targets else 'task'}: {fault[1]}"
    if not _has_room_to_work(task):
        return (
            "task: there is no room to work, as too little of the centre area is in reach and "
            "clear of the targets; give a longer task.reach, or a larger task.width or task.depth"
        )
    return None


def target_faults(task: Task) -> Iterator[tuple[tuple[str, ...], str]]:
    """The targets that no block could be put on, each time with the reason."""
    for name, (x, y) in task.targets.items():
        what = f"the {name}'s target at ({x:g}, {y:g})"
        needed = math.dist((x, y), task.base) + PLACED_WITHIN
        if not (HALF <= x <= task.width - HALF and HALF <= y <= task.depth - HALF):
            size = f"{task.width:g} × {task.depth:g} m"
            yield (name,), f"{what} is off the {size} table; move it, or set task.width and depth"
        elif needed > task.reach:
            advice = f"it needs a task.reach of {math.ceil(needed * 100) / 100:g}"
            yield (name,), f"{what} is out of the robot's reach of {task.reach:g} m; {advice}"
    for (first, here), (second, there) in combinations(task.targets.items(), 2):
        if not has_room(Box(*here), [Box(*there)], CLEARANCE):
            touch = overlap(Pose(*here), Pose(*there))
            yield (
                (first, second),
                f"the targets of the {first} and the {second} "
                f"{'overlap' if touch else 'leave no room for the fingers'}; keep them "
                f"{BLOCK + FINGER_ROOM + CLEARANCE:g} m apart in x or {BLOCK + CLEARANCE:g} m in y",
            )


def _has_room_to_work(task: Task) -> bool:
    """To scatter the blocks in a random world, to drop one, and to set a few aside."""
    cells = list(product(steps(*task.centre_x, HALF), steps(*task.centre_y, HALF)))
    in_reach = sum(task.safety_margin(*cell) > HALF for cell in cells) * HALF**2
    aside: list[Box] = []
    for spot in task.spots:
        if len(aside) < 3 and has_room(Box(*spot), aside, CLEARANCE):
            aside.append(Box(*spot))
    count = len(task.targets)
    return (
        in_reach >= AREA_A_BLOCK * count and bool(task.drop_spots) and len(aside) >= min(3, count)
    )
