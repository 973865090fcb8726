"""The five checkers of appendix B.2 and the time stamp of B.4, each brought into [0, 1]."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from robosim.core.checkers import checker
from robosim.grid.predators import greedy_moves, team_aware_move
from robosim.grid.torus import Board, Cell


class Sight(NamedTuple):
    """What a predator has seen of the last step. Before the first, both boards are one."""

    seat: int
    before: Board
    board: Board


def _as_expected(sight: Sight, moves_of: Callable[[int], Sequence[Cell]]) -> float:
    """The exact mean that the paper estimates from 30 simulations. Standing still counts half."""
    seat, before, after = sight
    chasers, total = before.chasers, 0.0
    for mate, (start, end) in enumerate(zip(before.predators, after.predators, strict=True)):
        if mate != seat:
            moves = moves_of(mate) if mate in chasers else [before.prey]
            share = moves.count(end) / len(moves)
            total += share + (1 - share) * 0.5 * (start == end)
    return total / (len(after.predators) - 1)


@checker("greedy", "The teammates move as Greedy would")
def greedy(sight: Sight) -> float:
    return _as_expected(sight, lambda mate: greedy_moves(sight.before, mate))


@checker("planner", "The teammates move as Team Aware would")
def planner(sight: Sight) -> float:
    return _as_expected(sight, lambda mate: [team_aware_move(sight.before, mate)])


@checker("collective-distance", "The team is far from the prey")
def collective_distance(sight: Sight) -> float:
    return min(1.0, sight.board.collective_gap / len(sight.board.torus.cells))


@checker("moving-closer", "The team is closing in")
def moving_closer(sight: Sight) -> float:
    before, now = sight.before.collective_gap, sight.board.collective_gap
    return before / (before + now) if now else 1.0


@checker("collisions", "Predators block each other")
def collisions(sight: Sight) -> float:
    _, before, after = sight
    stuck = sum(before.predators[index] == after.predators[index] for index in after.chasers)
    return 0.0 if before is after else stuck / len(after.predators)


@checker("own-distance", "The agent is far from the prey")
def own_distance(sight: Sight) -> float:
    return sight.board.gap(sight.seat) / len(sight.board.torus.cells)


CHECKERS = (greedy, planner, collective_distance, moving_closer, collisions, own_distance)
