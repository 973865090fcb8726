"""The five checkers of appendix B.2 and the time stamp of B.4, each brought into [0, 1]."""

from collections.abc import Sequence

from robosim.aat.repertoire import CheckerInfo
from robosim.domains.pursuit.predators import greedy_moves, team_aware_moves
from robosim.domains.pursuit.torus import Board, Cell

AGENT = 0
"""The predator that the selector steers."""

CHECKERS = (
    CheckerInfo("greedy", "The teammates move as Greedy would"),
    CheckerInfo("planner", "The teammates move as Team Aware would"),
    CheckerInfo("collective-distance", "The team is far from the prey"),
    CheckerInfo("moving-closer", "The team is closing in"),
    CheckerInfo("collisions", "Predators block each other"),
    CheckerInfo("own-distance", "The agent is far from the prey"),
)


def collective_gap(board: Board) -> int:
    return sum(map(board.gap, range(len(board.predators))))


def check(before: Board, after: Board) -> tuple[float, ...]:
    """Before the first step, give the starting board as both."""
    area, team = len(after.torus.cells), len(after.predators)
    gap, gap_before = collective_gap(after), collective_gap(before)
    planned = team_aware_moves(before)
    greedy = planner = 0.0
    for mate in range(AGENT + 1, team):
        start, end = before.predators[mate], after.predators[mate]
        greedy += _match(
            start, end, greedy_moves(before, mate) if mate in planned else [before.prey]
        )
        planner += _match(start, end, [planned.get(mate, before.prey)])
    stuck = sum(before.predators[index] == after.predators[index] for index in after.chasers)
    return (
        greedy / (team - 1),
        planner / (team - 1),
        min(1.0, gap / area),
        gap_before / (gap_before + gap) if gap else 1.0,
        0.0 if before is after else stuck / team,
        after.gap(AGENT) / area,
    )


def _match(start: Cell, end: Cell, moves: Sequence[Cell]) -> float:
    """The exact mean that the paper estimates from 30 simulations."""
    share = moves.count(end) / len(moves)
    return share + (1 - share) * 0.5 * (start == end)
