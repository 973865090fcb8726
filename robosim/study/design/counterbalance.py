"""Which group each slot is in, and which condition and world it meets in each position."""

from hashlib import sha256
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


def passes(slot: int, conditions: int, worlds: int, repeats: int) -> list[Assignment]:
    """`assignments` several times over. Each pass has the next order, and worlds of its own."""
    orders, share = order_count(conditions), worlds // repeats
    first = slot - (slot - 1) % orders
    return [
        Assignment(condition, lap * share + world)
        for lap in range(repeats)
        for condition, world in assignments(first + (slot - 1 + lap) % orders, conditions, share)
    ]


def allocation(slot: int, groups: int, seed: int) -> tuple[int, int]:
    """The slot's group from zero, and its slot within that group.

    Each block of slots holds every group once, in a shuffled order. A hash does the shuffling,
    as no new version of a library can change it in mid-study.
    """
    block, place = divmod(slot - 1, groups)
    order = sorted(range(groups), key=lambda g: sha256(f"{seed} {block} {g}".encode()).digest())
    return order[place], block + 1
