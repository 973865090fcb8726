"""What a predator sees, as named numbers."""

from itertools import permutations

from robosim.domains.pursuit.checkers import Sight
from robosim.grid.predators import greedy_moves, team_aware_goals
from robosim.grid.torus import Board, Cell


def features(view: Sight) -> dict[str, float]:
    """Where each predator is from the prey, the seat's own first; then the seat's next moves."""
    board, seat, named = view.board, view.seat, {}
    grid, team = board.torus, board.predators
    for number, cell in enumerate(team[seat:] + team[:seat]):
        across, down = grid.offset(board.prey, cell)
        named[f"predator {number} across"] = 2 * across / grid.width
        named[f"predator {number} down"] = 2 * down / grid.height
        named[f"predator {number} beside"] = float(abs(across) + abs(down) == 1)
    greedy = planned = team[seat]
    if board.gap(seat):
        greedy = greedy_moves(board, seat)[0]
        planned = board.step_to(seat, team_aware_goals(board)[seat])
    sides = grid.around[board.prey]
    mates = [
        [grid.distance(cell, side) for side in sides] for cell in team[:seat] + team[seat + 1 :]
    ]
    walks = _longest_walks(mates)
    now = _prospects(board, seat, team[seat], walks)
    for name, cell in (("greedy", greedy), ("team-aware", planned)):
        after = _prospects(board, seat, cell, walks)
        named |= {f"{name}: change in {what}": after[what] - now[what] for what in now}
    named["same move"] = float(greedy == planned)
    return named | now | {"1 / width": 1 / grid.width, "1 / height": 1 / grid.height}


def _longest_walks(mates: list[list[int]]) -> list[int]:
    """For each side of the prey, the steps in which the teammates could take the other three."""
    first, second, third = mates
    walks = [max(map(max, mates))] * 4
    for a, b, c, left in permutations(range(4)):
        walks[left] = min(walks[left], max(first[a], second[b], third[c]))
    return walks


def _prospects(board: Board, seat: int, cell: Cell, walks: list[int]) -> dict[str, float]:
    """If the seat stood on `cell`, and the prey stood still."""
    grid = board.torus
    own = [grid.distance(cell, side) for side in grid.around[board.prey]]
    others = board.predators[:seat] + board.predators[seat + 1 :]
    return {
        "steps to the prey": min(own),
        "steps to surround": min(map(max, own, walks, strict=True)),
        "steps to the hardest side": own[walks.index(min(walks))],
        "teammates near": sum(grid.distance(cell, other) <= 2 for other in others),
    }
