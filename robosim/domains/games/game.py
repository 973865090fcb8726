"""What one round of a game is."""

import hashlib
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise, product

from robosim.aat.sharing import Shared

Payoffs = tuple[float, float]
Block = tuple[str, int]
"""Its shape, and the number of its colour."""
Hand = frozenset[Block]
SEATS = (0, 1)
BLOCK_DILEMMA = "block-dilemma"
BLOCK_CENTS = {"square": (75, 65, 60), "triangle": (25, 15, 10), "circle": (15, 5, 0)}
BLOCK_COLOURS = ("red", "blue", "purple")
BLOCKS = {
    f"{BLOCK_COLOURS[colour]} {shape}": (shape, colour)
    for shape, colour in product(BLOCK_CENTS, range(len(BLOCK_COLOURS)))
}


@dataclass(frozen=True, eq=False)
class Stage(Shared):
    """Both seats move at once. In a game of turns, the seat that waits has one nameless action."""

    actions: tuple[tuple[str, ...], tuple[str, ...]]
    after: tuple[tuple[Stage | Payoffs, ...], ...]
    """By the first seat's action, then the second's."""


@dataclass(frozen=True, eq=False)
class Game(Shared):
    start: Stage
    turns: int = 1
    """Stages in a round."""

    @cached_property
    def stages(self) -> list[Stage]:
        """Each after all that can follow it, as backward induction needs them."""
        found: dict[Stage, None] = {}

        def visit(stage: Stage | Payoffs) -> None:
            if isinstance(stage, Stage) and stage not in found:
                for row in stage.after:
                    for following in row:
                        visit(following)
                found[stage] = None

        visit(self.start)
        return list(found)

    @cached_property
    def endings(self) -> list[Payoffs]:
        return [
            end for at in self.stages for row in at.after for end in row if isinstance(end, tuple)
        ]

    @cached_property
    def bounds(self) -> list[tuple[float, float]]:
        """Each seat's lowest and highest payoff."""
        return [(min(own), max(own)) for own in zip(*self.endings, strict=True)]

    @cached_property
    def shares(self) -> dict[Payoffs, Payoffs]:
        """Each ending, normalised."""
        return {end: (self.normalise(0, end[0]), self.normalise(1, end[1])) for end in self.endings}

    @cached_property
    def fingerprint(self) -> str:
        return hashlib.sha256(repr((len(self.start.after), self.endings)).encode()).hexdigest()[:12]

    @cached_property
    def slack(self) -> float:
        """Shares closer than this count as equal. One huge payoff crowds the others together."""
        steps = [
            (higher - lower) / (high - low)
            for own, (low, high) in zip(zip(*self.endings, strict=True), self.bounds, strict=True)
            for lower, higher in pairwise(sorted(set(own)))
        ]
        return max(1e-15, min(1e-9, min(steps) / 1000))

    def normalise(self, seat: int, payoff: float) -> float:
        lowest, highest = self.bounds[seat]
        return (payoff - lowest) / (highest - lowest)

    def denormalise(self, seat: int, share: float) -> float:
        lowest, highest = self.bounds[seat]
        return lowest + share * (highest - lowest)


@cache
def matrix_game(
    rows: tuple[str, ...], columns: tuple[str, ...], payoffs: tuple[tuple[Payoffs, ...], ...]
) -> Game:
    return Game(Stage((rows, columns), payoffs))


def cents(block: Block) -> int:
    return BLOCK_CENTS[block[0]][block[1]]


def hand_rule(hand: Collection[Block]) -> str:
    """The rule by which three blocks earn their sum. With none, they lose a quarter of it."""
    shapes, colours = (len(set(each)) for each in zip(*hand, strict=True))
    if 1 in (shapes, colours):
        return "one shape" if shapes == 1 else "one colour"
    return "all different" if shapes == colours == 3 else ""


@cache
def block_dilemma() -> Game:
    """Appendix A.4, in cents."""

    def worth(hand: Hand) -> float:
        total = sum(map(cents, hand))
        return float(total) if hand_rule(hand) else -total / 4

    @cache
    def stage(first: Hand, second: Hand) -> Stage | Payoffs:
        if len(second) == 3:
            return worth(first), worth(second)
        names = tuple(name for name, block in BLOCKS.items() if block not in first | second)
        left = [BLOCKS[name] for name in names]
        if len(first) == len(second):
            return Stage((names, ("",)), tuple((stage(first | {each}, second),) for each in left))
        return Stage((("",), names), (tuple(stage(first, second | {each}) for each in left),))

    start = stage(frozenset(), frozenset())
    assert isinstance(start, Stage)
    return Game(start, turns=6)
