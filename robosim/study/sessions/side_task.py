"""A bystander's own work: sums, each with three answers to choose from."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from robosim.aat.seeds import stream
from robosim.study.data.store import Row

CHOICES = 3
SLIPS = (-10, -2, -1, 1, 2, 10)
"""How far off a wrong answer can be. The last digit alone does not always give the right one."""


class Sum(NamedTuple):
    problem: str
    choices: tuple[int, ...]
    right: int


def sums(seed: int) -> Iterator[Sum]:
    """The same for all who meet the world."""
    rng = stream(seed, "side task")
    while True:
        first, second = rng.integers(11, 50, 2).tolist()
        offsets = rng.choice(SLIPS, CHOICES, replace=False)
        # Any of the three can be the right one, so their pattern does not give it away.
        choices = sorted((first + second + offsets - rng.choice(offsets)).tolist())
        yield Sum(f"{first} + {second}", tuple(choices), first + second)


def side_results(answers: Sequence[Row]) -> dict[str, int]:
    """A wrong answer costs a point, so guessing loses."""
    right = sum(each["correct"] for each in answers)
    wrong = len(answers) - right
    return {"side_right": right, "side_wrong": wrong, "side_score": right - wrong}
