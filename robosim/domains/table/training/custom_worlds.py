"""The five custom training worlds. Each holds what random worlds seldom do."""

from collections.abc import Iterable

from robosim.domains.table.rules.goals import PAPER, TARGETS
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.scenarios.scenario import BlockEntry

NAMES = list(TARGETS)
SHUFFLED_TARGETS = [TARGETS[NAMES[(4 * index + 1) % 9]] for index in range(9)]
AT_THE_SIDES = [(x, y) for x in (0.33, 0.87) for y in (0.18, 0.27, 0.36, 0.45, 0.54)][:9]


def _blocks(points: Iterable[Point], flipped: Iterable[int] = ()) -> tuple[BlockEntry, ...]:
    face_down = set(flipped)
    return tuple(
        BlockEntry(name=name, x=x, y=y, flipped=index in face_down)
        for index, (name, (x, y)) in enumerate(zip(NAMES, points, strict=True))
    )


CUSTOM_WORLDS = {
    "nothing in the way": _blocks(AT_THE_SIDES),
    "mostly face down": _blocks(SHUFFLED_TARGETS, flipped=range(1, 8)),
    "round the edges": _blocks(
        [(x, y) for x in (0.1, 1.1) for y in (0.1, 0.25, 0.4, 0.55)] + [(0.6, 0.72)]
    ),
    "tight rows": _blocks(
        [
            (left + 0.07 * step, y)
            for left, y in ((0.35, 0.2), (0.7, 0.32), (0.4, 0.5))
            for step in range(3)
        ]
    ),
    "beyond the robot": _blocks(
        [
            (0.04, 0.75),
            (1.15, 0.76),
            (PAPER.width + 0.06, 0.3),
            (0.1, 0.04),
            (0.17, 0.05),
            *AT_THE_SIDES[:4],
        ],
        flipped=(0, 6),
    ),
}
