"""The keys of a scenario that an edit of its blocks or targets changes."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cache
from itertools import product
from typing import Any

from robosim.core.domain import Domain
from robosim.core.settings import load_scenario, scenario_names
from robosim.domains.table.rules.goals import NAMES, TARGETS
from robosim.domains.table.rules.layout import BLOCK, HALF, Box, Point, bounding_box, has_room
from robosim.domains.table.rules.survey import Block
from robosim.domains.table.rules.task import steps, tidy
from robosim.domains.table.scenarios.scenario import BlockEntry, Scenario
from robosim.domains.table.scenarios.task_plan import target_faults
from robosim.errors import InputError

EDITED = {"name": "Edited table", "description": ""}


def retitled(old: Scenario, new: Scenario, domain: Domain) -> Scenario:
    """A bundled scenario's title does not pass to another world. The user's own title stays."""
    words = set(EDITED)
    changed = new.model_dump(exclude=words) != old.model_dump(exclude=words)
    return new.model_copy(update=EDITED) if changed and new.name in _titles(domain) else new


@cache
def _titles(domain: Domain) -> frozenset[str]:
    return frozenset(load_scenario(domain, name).name for name in scenario_names(domain))


def with_blocks(scenario: Scenario, blocks: Iterable[Block]) -> dict[str, Any]:
    """Entries keep their order, and what has not moved stays as the user's file has it."""
    entries = {each.name: each for each in scenario.blocks}
    unmoved = scenario.starting_blocks() if entries else ()
    for block in blocks:
        if block not in unmoved:
            new = BlockEntry.of(block)
            old = entries.get(new.name, new)
            angle = old.angle if math.isclose(old.angle, new.angle) else new.angle
            entries[new.name] = new.model_copy(update={"angle": angle})
    return {"blocks": tuple(entries.values()), "needs_help": False}


def with_targets(scenario: Scenario, targets: Mapping[str, Point]) -> dict[str, Any]:
    """The table keeps its size, and a listed layout does not turn into a random one."""
    if not targets:
        raise InputError("a task needs at least one target")
    task, blocks = scenario.build_task(), [e for e in scenario.blocks if e.name in targets]
    if scenario.blocks and not blocks:
        blocks = [BlockEntry(name=next(iter(targets)))]
    return {
        "task": dict(scenario.task) | {"blocks": None, "width": task.width, "depth": task.depth},
        "targets": [{"name": name, "x": x, "y": y} for name, (x, y) in targets.items()],
        "blocks": blocks,
    }


def new_target(scenario: Scenario) -> tuple[str, Point]:
    """The next unused block, at the free place nearest to the middle of the centre area."""
    task = scenario.build_task()
    name = next((each for each in (*TARGETS, *NAMES) if each not in task.targets), None)
    if name is None:
        raise InputError(f"a task has at most {len(NAMES)} blocks")
    taken = [Box(*each) for each in task.targets.values()]
    if scenario.blocks:
        taken += [bounding_box(each.pose) for each in scenario.starting_blocks()]
    middle = sum(task.centre_x) / 2, sum(task.centre_y) / 2
    places = product(*(steps(BLOCK, size - BLOCK, 0.02) for size in (task.width, task.depth)))
    for x, y in sorted(places, key=lambda each: math.dist(each, middle)):
        alone = replace(task, targets={name: (x, y)})
        if has_room(Box(x, y), taken, HALF) and not any(target_faults(alone)):
            return name, (tidy(x), tidy(y))
    raise InputError("there is no free place for another target; make the table larger")
