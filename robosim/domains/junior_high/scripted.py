"""Players with a fixed script. Each gives the tokens that it spends on each player."""

from collections.abc import Callable

import numpy as np

from robosim.aat.model import Floats
from robosim.domains.junior_high.engine import ALPHA, STEAL, ratio
from robosim.domains.junior_high.knowledge import Knowledge

MOST_SPENT = 0.9
RECENT_ROUNDS = 3
LEAST_KEPT = 0.1
WELL_AHEAD = 1.25


def keeper(view: Knowledge) -> Floats:
    return np.asarray(np.eye(len(view.network.popularity))[view.seat])


def thief(view: Knowledge) -> Floats:
    return np.asarray(2 * keeper(view) - 1)


def random_player(view: Knowledge) -> Floats:
    either_sign = 2 * view.luck[0] - 1
    shares = np.where(keeper(view), view.luck[0], either_sign)
    return np.asarray(shares)


def assassin(view: Knowledge) -> Floats:
    """It takes all who have never given for assassins, and shares the work with those who rob."""
    network, tokens = view.network, keeper(view)
    popularity, own = network.popularity, network.popularity[view.seat]
    prey = np.flatnonzero(network.givers & (popularity > 0) & (tokens == 0))
    if not prey.size:
        return tokens
    budget = MOST_SPENT * max(0.0, 1 - float(ratio(view.robbed[-RECENT_ROUNDS:].mean(), own)))
    crew = popularity[(network.aggressors & ~network.givers) | (tokens > 0)].sum()
    power = STEAL * ALPHA * budget * crew
    worthwhile = prey[popularity[prey] > power / 2]
    victim = min(worthwhile, key=popularity.item, default=max(prey, key=popularity.item))
    to_ruin = popularity[victim] * (1 / (STEAL * ALPHA) + network.keeping[victim])
    spent = min(budget, float(ratio(to_ruin, crew)))
    tokens[view.seat], tokens[victim] = 1 - spent, -spent
    return tokens


def reciprocator(view: Knowledge) -> Floats:
    """Tit for tat. It opens with even gifts, and keeps what it has no one to spend on."""
    if not view.network.round:
        return np.ones(len(view.network.popularity))
    returned = view.last_dealings[0] * (1 - keeper(view))
    return np.asarray(returned + keeper(view) * max(LEAST_KEPT, 1 - np.abs(returned).sum()))


def flatterer(view: Knowledge) -> Floats:
    tokens = LEAST_KEPT * keeper(view)
    tokens[_others_by_popularity(view)[-2:]] = (1 - LEAST_KEPT) / 2
    return tokens


def leveller(view: Knowledge) -> Floats:
    """It robs the most popular only once that player is well ahead."""
    tokens, ranked, popularity = keeper(view), _others_by_popularity(view), view.network.popularity
    tokens[ranked[:2]] = 1
    if popularity[ranked[-1]] > WELL_AHEAD * popularity.mean():
        tokens[ranked[-1]] = -1
    return tokens


def _others_by_popularity(view: Knowledge) -> list[int]:
    """From the least popular up. Luck breaks ties."""
    ranked = np.lexsort((view.luck[0], view.network.popularity)).tolist()
    return [seat for seat in ranked if seat != view.seat]


SCRIPTS: dict[str, tuple[Callable[[Knowledge], Floats], str]] = {
    "assassin": (assassin, "Never gives, and joins other assassins in ruining the weakest"),
    "keeper": (keeper, "Keeps everything"),
    "thief": (thief, "Spends as much on robbing each other player as on keeping"),
    "random-player": (random_player, "Gives, keeps and steals at random"),
    "reciprocator": (reciprocator, "Returns each player's last gift or theft"),
    "flatterer": (flatterer, "Gives to the two most popular"),
    "leveller": (leveller, "Gives to the two least popular, and robs whoever is well ahead"),
}
RANDOM_GENES = "random-genes"
"""The community-based agent with genes drawn for its seat."""
