"""Eighteen checkers for each generator, from the six families of the authors' 59.

A shared checker reads the player's knowledge. A generator's own read the move that it would make.
"""

from collections.abc import Callable

import numpy as np

from robosim.aat.model import Floats
from robosim.core.checkers import Checker
from robosim.domains.junior_high.cab import Plans
from robosim.domains.junior_high.engine import BEST_GROWTH, STEAL, ratio
from robosim.domains.junior_high.genes import GENE_SETS, GENE_TABLE
from robosim.domains.junior_high.knowledge import Knowledge
from robosim.domains.junior_high.network import Flags

CHECKERS: dict[str, list[Checker]] = {name: [] for name in GENE_SETS}
HALF_AT = 10
"""The number of rounds, or of players, that reads as one half."""

SharedCheck = Callable[[Knowledge], float | Floats]
OwnCheck = Callable[[Plans], Floats]


def _veracity(value: float | Floats) -> float:
    return round(min(1.0, max(0.0, float(value))), 3)


def shared(assumption: str, context: bool = False) -> Callable[[SharedCheck], None]:
    def add(check: SharedCheck) -> None:
        made = Checker(check.__name__, assumption, lambda v: _veracity(check(v)), context=context)
        for checkers in CHECKERS.values():
            checkers.append(made)

    return add


def own(assumption: str) -> Callable[[OwnCheck], None]:
    def add(check: OwnCheck) -> None:
        def for_row(row: int) -> Callable[[Knowledge], float]:
            return lambda view: _for_all_generators(check, view)[row]

        for row, (name, checkers) in enumerate(CHECKERS.items()):
            checkers.append(Checker(f"{name}.{check.__name__}", assumption, for_row(row)))

    return add


def _for_all_generators(check: OwnCheck, view: Knowledge) -> list[float]:
    """Planning for eight costs little more than for one, so it is done once for a view."""
    cache = view.cache
    if "plans" not in cache:
        cache["plans"] = Plans([view] * len(GENE_TABLE), GENE_TABLE)
    if check.__name__ not in cache:
        cache[check.__name__] = list(map(_veracity, check(cache["plans"]).tolist()))
    return cache[check.__name__]  # type: ignore[no-any-return]


def _share_of_others(view: Knowledge, which: Flags) -> Floats:
    """By popularity."""
    others = view.network.popularity.copy()
    others[view.seat] = 0
    return ratio(others @ which, others.sum())


# Progress


@shared("The game is well under way", context=True)
def time(view: Knowledge) -> float:
    return view.network.round / (view.network.round + HALF_AT)


@shared("There are many players", context=True)
def size(view: Knowledge) -> float:
    players = len(view.network.popularity)
    return players / (players + HALF_AT)


@shared("The agent is more popular than most")
def standing(view: Knowledge) -> Floats:
    popularity = view.network.popularity
    return ratio(popularity[view.seat], popularity[view.seat] + popularity.mean())


@shared("Everyone's popularity is growing")
def prospering(view: Knowledge) -> Floats:
    totals = view.popularity[-2:].sum(axis=1)
    return 0.5 + 0.5 * ratio(totals[-1] - totals[0], totals[0]) / BEST_GROWTH


# Groups


@shared("Friendships are mutual")
def mutual(view: Knowledge) -> Floats:
    gifts = view.network.help
    return ratio(np.minimum(gifts, gifts.T).sum(), gifts.sum())


@shared("The players have split into groups")
def modular(view: Knowledge) -> Floats:
    groups = view.network.groups(0.25)
    return np.asarray((groups.worth * groups.together).sum() / groups.alpha)


@shared("The others start no fights")
def peaceful(view: Knowledge) -> Floats:
    return 1 - _share_of_others(view, view.network.aggressors)


# The wanted group


@own("The group that it wants is strong")
def strength(plans: Plans) -> Floats:
    return ratio(plans.wanted @ plans.network.popularity, plans.network.popularity.sum())


@own("The group that it wants has formed")
def formed(plans: Plans) -> Floats:
    both, either = plans.wanted & plans.group, plans.wanted | plans.group
    return ratio(both.sum(axis=1, dtype=float), either.sum(axis=1, dtype=float))


# Keeping


@shared("Thefts from the agent are small")
def safe(view: Knowledge) -> Floats:
    return 1 - ratio(view.robbed[-2:].sum() / 2, view.network.popularity[view.seat])


@shared("Few are attacking the agent")
def unopposed(view: Knowledge) -> Floats:
    return 1 - _share_of_others(view, view.last_dealings[0] < 0)


@own("It need not keep much")
def spending(plans: Plans) -> Floats:
    return 1 - plans.kept[:, 0]


# Attacking


@shared("The agent has started no fight")
def innocent(view: Knowledge) -> float:
    return float(not view.network.aggressors[view.seat])


@own("It need not attack")
def restraint(plans: Plans) -> Floats:
    return np.asarray(1 - plans.thefts.sum(axis=1))


@own("Its attack would bring loot")
def loot(plans: Plans) -> Floats:
    network = plans.network
    force = plans.thefts * plans.own + ~plans.me @ network.harm / STEAL
    unblocked = np.maximum(1 - ratio(network.keeping * network.popularity, force), 0)
    return np.asarray((plans.thefts * unblocked).sum(axis=1))


# Giving


@shared("The agent's popularity comes from gifts")
def liked(view: Knowledge) -> Floats:
    network = view.network
    return ratio(network.help[:, view.seat].sum(), abs(network.influence[:, view.seat]).sum())


@shared("The agent's gifts have been returned")
def repaid(view: Knowledge) -> Floats:
    given, got = view.network.help[view.seat], view.network.help[:, view.seat]
    return ratio(np.minimum(given, got).sum(), given.sum())


@own("It would give to those who give back")
def reciprocal(plans: Plans) -> Floats:
    return np.asarray((plans.gifts * ratio(plans.help_in, plans.help_out).clip(max=1)).sum(axis=1))
