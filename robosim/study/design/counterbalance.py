"""Which condition and world each slot meets in each position."""

from typing import NamedTuple


class Assignment(NamedTuple):
    condition: int
    world: int


def order_count(conditions: int) -> int:
    """An odd number of conditions needs a second, mirrored square to balance what follows what."""
    return conditions * (2 if conditions % 2 and conditions > 1 else 1)


def assignments(slot: int, conditions: int, worlds: int) -> list[Assignment]:
    """The trials of `slot`, counted from one, in the order in which they are played.

    The orders are the rows of Williams's balanced Latin square: for three conditions, all six.
    Each square takes the next few worlds, and puts each of them once under each condition.
    """
    square, row = divmod(slot - 1, conditions)
    zigzag = [(at + 1) // 2 if at % 2 else -(at // 2) for at in range(conditions)]
    order = [(step + row) % conditions for step in zigzag]
    if conditions % 2 and square % 2:
        order.reverse()
    lap, first = divmod(square * conditions, worlds)
    return [Assignment(each, (first + (each + row + lap) % conditions) % worlds) for each in order]
