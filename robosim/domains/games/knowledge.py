"""What a player knows after some rounds: all that its checkers and selector are given."""

from collections.abc import Mapping
from typing import NamedTuple

from robosim.domains.games.generators import Round
from robosim.domains.games.player import Seat

WINDOW = 5
"""The rounds that count as recent."""


class Knowledge(NamedTuple):
    """Payoffs here are shares, from the seat's lowest (0) to its highest (1)."""

    seat: Seat
    rounds: int
    played: int = 0
    last: Round | None = None
    generator: str = ""
    """Its own in the last round."""
    punished: bool = False
    """Whether that generator was then attacking the partner."""
    punisher: str | None = None
    """The generator that attacked in the round before the last, if one did."""
    total: float = 0.0
    records: Mapping[str, tuple[float, int]] = {}
    """Payoff and rounds, by generator."""
    recent: tuple[tuple[float, float], ...] = ()
    """Its own payoff and the partner's, latest last."""

    def after(self, last: Round, generator: str, punished: bool) -> Knowledge:
        shares, index = self.seat.game.shares[last.payoffs], self.seat.index
        own, partners = shares[index], shares[1 - index]
        earned, used = self.records.get(generator, (0.0, 0))
        return Knowledge(
            self.seat,
            self.rounds,
            self.played + 1,
            last,
            generator,
            punished,
            self.generator if self.punished else None,
            self.total + own,
            {**self.records, generator: (earned + own, used + 1)},
            (*self.recent[1 - WINDOW :], (own, partners)),
        )

    def __deepcopy__(self, memo: object) -> Knowledge:
        return self


def features(view: Knowledge) -> dict[str, float]:
    named = {
        "time": view.played / view.rounds,
        "seat": float(view.seat.index),
        "mean payoff": view.total / max(1, view.played),
        "punished": float(view.punished),
    }
    for ago in range(1, WINDOW + 1):
        own, partners = view.recent[-ago] if ago <= view.played else (0.0, 0.0)
        named |= {f"payoff {ago} ago": own, f"partner's payoff {ago} ago": partners}
    for name in ("coop", "bully", "bullied"):
        named[f"partner went along with {name}"] = float(went_along(view, name))
    return named


def went_along(view: Knowledge, generator: str) -> bool:
    """Whether the partner played its part of that generator's bargain in the last round."""
    if view.last is None:
        return False
    plan = view.seat.strategies[generator].plan(view.last.number)
    return view.last.followed(1 - view.seat.index, plan)
