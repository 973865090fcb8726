"""The task as a value: a table, a robot, and a target for each block."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product

from robosim.aat.sharing import Shared
from robosim.domains.table.rules.clock import DECISION_SECONDS
from robosim.domains.table.rules.layout import (
    BLOCK,
    DROP_SCATTER,
    HALF,
    PLACED_WITHIN,
    SLACK,
    Box,
    Point,
    between,
    has_room,
)

SIDE_BORDER, NEAR_BORDER, FAR_BORDER = 0.3, 0.15, 0.2
"""Between the table's edges and the centre area."""
BASE_Y = -0.1
CLEARANCE = 0.005
SPOT_SPACING, SIDE_SPOT_SPACING = 0.07, 0.038
TRAVEL_SHARE = 0.45
"""The part of a pick-and-place, on the paper's table, that is spent travelling."""
PAPER_SPAN = 1.05
"""The width plus the depth of the paper's centre area."""


@dataclass(frozen=True)
class Task(Shared):
    """Lengths are in metres from the robot's near left corner."""

    targets: Mapping[str, Point] = field(hash=False)
    """By the name of the block that belongs there."""
    width: float
    depth: float
    reach: float
    arm_speed: float = 1.0
    """As a multiple of the paper's."""
    decision_period: float = DECISION_SECONDS

    @cached_property
    def base(self) -> Point:
        return self.width / 2, BASE_Y

    @cached_property
    def centre_x(self) -> tuple[float, float]:
        return SIDE_BORDER, tidy(self.width - SIDE_BORDER)

    @cached_property
    def centre_y(self) -> tuple[float, float]:
        return NEAR_BORDER, tidy(self.depth - FAR_BORDER)

    @cached_property
    def move_scale(self) -> float:
        """How long the arm's usual move takes, as a multiple of one in the paper's task."""
        span = sum(high - low for low, high in (self.centre_x, self.centre_y))
        return tidy((1 - TRAVEL_SHARE + TRAVEL_SHARE * span / PAPER_SPAN) / self.arm_speed)

    def on_table(self, x: float, y: float) -> bool:
        return 0 <= x <= self.width and 0 <= y <= self.depth

    def in_centre(self, x: float, y: float) -> bool:
        (left, right), (near, far) = self.centre_x, self.centre_y
        return left <= x <= right and near <= y <= far

    def in_reach(self, x: float, y: float) -> bool:
        return math.dist((x, y), self.base) <= self.reach + SLACK

    def on_target(self, name: str, x: float, y: float) -> bool:
        return math.dist((x, y), self.targets[name]) <= PLACED_WITHIN + SLACK

    def safety_margin(self, x: float, y: float) -> float:
        """How far a block can go before it falls or is out of reach; negative if it has."""
        to_reach = self.reach - math.dist((x, y), self.base)
        return min(x, self.width - x, y, self.depth - y, to_reach)

    def within_reach(self, point: Point) -> Point:
        """The nearest point that the arm can reach."""
        share = self.reach / max(self.reach, math.dist(point, self.base))
        return point if share == 1 else between(self.base, point, share)

    @cached_property
    def drop_spots(self) -> tuple[Point, ...]:
        """Places in the centre area where a block is in no target's way, though it lands off."""
        (left, right), (near, far) = self.centre_x, self.centre_y
        sides = product(
            (tidy(left + 0.033), tidy(right - 0.033)),
            steps(near + 0.035, far - 0.035, SIDE_SPOT_SPACING),
        )
        inside = product(
            steps(left + 0.035 + SPOT_SPACING, right - 0.035 - SPOT_SPACING, SPOT_SPACING),
            steps(near + 0.035, far - 0.035, SPOT_SPACING),
        )
        return self._clear(sides, DROP_SCATTER) + self._clear(inside, DROP_SCATTER + PLACED_WITHIN)

    @cached_property
    def spots(self) -> tuple[Point, ...]:
        """Places in the centre area where a block that is set down is in no target's way."""
        (left, right), (near, far) = self.centre_x, self.centre_y
        ends = (
            (x, y)
            for y in (tidy(near + 0.025), tidy(far - 0.025))
            for x in steps(left + 0.09, right - 0.09, SPOT_SPACING)
        )
        return self.drop_spots + self._clear(ends, CLEARANCE)

    def open_spot(self, near: Point, others: Sequence[Box], scatter: float = 0.0) -> Point:
        """The spot nearest to `near` where a block stays grippable, if it lands `scatter` off."""
        spots = self.drop_spots if scatter else self.spots
        nearest_first = sorted(spots, key=partial(math.dist, near))
        for spot in nearest_first:
            if has_room(Box(*spot), others, scatter + CLEARANCE):
                return spot
        # On a table this full the block may land on another, and shove it.
        return min(
            nearest_first,
            key=lambda spot: (
                self._shoves_out(Box(spot[0], spot[1], HALF + scatter), others),
                not has_room(Box(*spot), others),
            ),
        )

    def _clear(self, points: Iterator[Point], margin: float) -> tuple[Point, ...]:
        targets = [Box(*each) for each in self.targets.values()]
        return tuple(
            point
            for point in points
            if self.safety_margin(*point) >= BLOCK and has_room(Box(*point), targets, margin)
        )

    def _shoves_out(self, box: Box, others: Sequence[Box]) -> bool:
        """Whether a chain of near blocks leads from `box` to an edge or the limit of reach."""
        chain, rest = [box], list(others)
        for link in chain:
            near = [
                other
                for other in rest
                if max(abs(other.x - link.x), abs(other.y - link.y)) < link.half + other.half + HALF
            ]
            if any(self.safety_margin(each.x, each.y) < BLOCK for each in near):
                return True
            chain += near
            rest = [other for other in rest if other not in near]
        return False


def tidy(metres: float) -> float:
    """Without the rounding error of a sum, so that it equals the same length typed."""
    return round(metres, 6)


def steps(first: float, last: float, spacing: float) -> list[float]:
    count = math.floor((last - first) / spacing + 1e-6) + 1
    return [tidy(first) + spacing * step for step in range(count)]
