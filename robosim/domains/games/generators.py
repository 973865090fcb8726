"""The generators of appendices A.1.1 and A.2.1, solved from the game."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from statistics import mean
from typing import NamedTuple

from robosim.aat.sharing import Shared
from robosim.domains.games.game import SEATS, Game, Payoffs, Stage
from robosim.domains.games.solving import (
    Policy,
    bargains,
    equilibrium,
    exact_share,
    joint_plan,
    maximin,
)

GENERATORS = {
    "coop": ("Coop", "Plays its part of the fair bargain"),
    "coop-punish": ("Coop-Punish", "Coop, and attacks a partner who deviates"),
    "bully": ("Bully", "Plays its part of the bargain that is best for itself"),
    "bully-punish": ("Bully-Punish", "Bully, and attacks a partner who deviates"),
    "bullied": ("Bullied", "Plays its part of the bargain that favours the partner"),
    "maxmin": ("Maxmin", "Secures the most it can against the worst partner"),
    "cfr": ("CFR", "Plays its part of a one-shot Nash equilibrium"),
}
ATTACK = "attack"
RANDOM_MOVES = "random-moves"
BULLIED_WEIGHT = Fraction(1, 5)
Moves = tuple[tuple[Stage, tuple[int, int]], ...]
"""Each stage of a round, with both seats' actions."""


def generator_names(implementation: int) -> tuple[str, ...]:
    return tuple(name for name in GENERATORS if implementation == 2 or name != "bully")


class Round(NamedTuple):
    number: int
    """From zero."""
    moves: Moves
    payoffs: Payoffs

    def followed(self, seat: int, policy: Policy) -> bool:
        return seat not in deviators(policy, self.moves)

    def actions(self, seat: int) -> list[str]:
        return [name for stage, joint in self.moves if (name := stage.actions[seat][joint[seat]])]

    def __deepcopy__(self, memo: object) -> Round:
        return self


@lru_cache(maxsize=4096)
def deviators(policy: Policy, moves: Moves) -> tuple[int, ...]:
    """The seats that did not play their part."""
    return tuple(
        seat
        for seat in SEATS
        if not all(policy.followed(stage, seat, joint[seat]) for stage, joint in moves)
    )


@dataclass(frozen=True)
class Strategy(Shared):
    cycle: tuple[Policy, ...]
    """Taken in turn by the round's number, so both players agree whenever they take it up."""
    punishes: bool = False

    def plan(self, number: int) -> Policy:
        return self.cycle[number % len(self.cycle)]

    def value(self, seat: int) -> float:
        """U: the payoff a round when its assumptions hold."""
        return sum(policy.value[seat] for policy in self.cycle) / len(self.cycle)


@cache
def strategies(game: Game, implementation: int, seat: int) -> dict[str, Strategy]:
    """Every generator, and two behaviours that only scripts and checkers use."""
    offers, other = bargains(game), 1 - seat
    floors = [exact_share(game, each, maximin(game, each).value[each]) for each in SEATS]
    shares = {
        cycle: [mean(exact_share(game, each, end[each]) for end in cycle) for each in SEATS]
        for cycle in offers
    }

    def least_gain(cycle: tuple[Payoffs, ...]) -> Fraction:
        return min(share - floor for share, floor in zip(shares[cycle], floors, strict=True))

    def fairness(cycle: tuple[Payoffs, ...]) -> tuple[Fraction | int, ...]:
        first, second = (max(Fraction(), shares[cycle][each] - floors[each]) for each in SEATS)
        total = sum(shares[cycle]) if implementation == 2 else 0
        return total, first * second, least_gain(cycle)

    def favouring(winner: int, weight: Fraction | int = 0) -> tuple[Policy, ...]:
        """The best bargain for `winner`, with `weight` given to the other's payoff."""
        open_to = offers
        if implementation == 1:
            open_to = [each for each in offers if least_gain(each) > 0] or [fair]
        best = max(
            open_to,
            key=lambda cycle: (
                (1 - weight) * shares[cycle][winner] + weight * shares[cycle][1 - winner]
            ),
        )
        return plans(best, winner)

    def plans(cycle: tuple[Payoffs, ...], first: int) -> tuple[Policy, ...]:
        return tuple(joint_plan(game, end) for end in sorted(cycle, key=lambda end: -end[first]))

    fair = max(offers, key=fairness)
    coop, bully = plans(fair, 0), favouring(seat)
    return {
        "coop": Strategy(coop),
        "coop-punish": Strategy(coop, punishes=True),
        "bully": Strategy(bully),
        "bully-punish": Strategy(bully, punishes=True),
        "bullied": Strategy(favouring(other, BULLIED_WEIGHT if implementation == 2 else 0)),
        "maxmin": Strategy((maximin(game, seat),)),
        "cfr": Strategy((equilibrium(game),)),
        ATTACK: Strategy((maximin(game, other),)),
        RANDOM_MOVES: Strategy((_uniform(game),)),
    }


@cache
def _uniform(game: Game) -> Policy:
    def even(actions: tuple[str, ...]) -> list[float]:
        return [1 / len(actions)] * len(actions)

    return Policy(game, {at: (even(at.actions[0]), even(at.actions[1])) for at in game.stages}, {})
