"""Implementation II's checkers (A.2.2): how likely the last payoff was, by the partner's play."""

import math
from collections import Counter
from collections.abc import Callable
from functools import lru_cache

from robosim.core.checkers import Checker
from robosim.domains.games.generators import ATTACK
from robosim.domains.games.knowledge import WINDOW, Knowledge
from robosim.domains.games.player import Seat, simulate

BANDWIDTH = 0.1
"""Of the kernel density estimate, as a share of the range of payoffs."""


def _average(name: str, assumption: str, read: Callable[[Knowledge], float]) -> Checker:
    """An exponential moving average, which the first round sets outright."""

    def check(view: Knowledge, last: float) -> float:
        rate = 2 / (WINDOW + 1) if view.played > 1 else 1.0
        return last + rate * (read(view) - last)

    return Checker(name, assumption, check, start=0.5)


def _likely(index: int) -> Callable[[Knowledge], float]:
    return lambda view: _likelihoods(view.seat, view.generator, view.recent[-1][0])[index]


def _fair(view: Knowledge) -> float:
    own, partners = map(sum, zip(*view.recent, strict=True))
    return own / (own + partners) if own + partners else 0.5


CHECKERS = (
    _average("efficient", "The partner cooperates", _likely(0)),
    _average("vengeful", "The partner attacks", _likely(1)),
    _average("bully", "The partner bullies", _likely(2)),
    _average("pushover", "The partner can be bullied", _likely(3)),
    _average(
        "understands",
        "The partner gives the reply that the agent's generator calls for",
        _likely(4),
    ),
    _average("fair", "The agent earns more than the partner (0.5 is even)", _fair),
)


@lru_cache(maxsize=50_000)
def _likelihoods(seat: Seat, generator: str, share: float) -> tuple[float, ...]:
    efficient, vengeful, bully, pushover = (
        _likelihood(share, Counter(simulate(seat, generator, partner)))
        for partner in ("coop", ATTACK, "bully", "bullied")
    )
    called_for = {"bully-punish": pushover, "bully": vengeful, "coop-punish": efficient, "cfr": 0.0}
    return efficient, vengeful, bully, pushover, called_for.get(generator, bully)


def _likelihood(share: float, simulated: Counter[float]) -> float:
    """The kernel density at `share`, over that at the likeliest simulated payoff."""

    def density(at: float) -> float:
        return sum(n * math.exp(-(((at - x) / BANDWIDTH) ** 2) / 2) for x, n in simulated.items())

    return min(1.0, density(share) / max(map(density, simulated)))
