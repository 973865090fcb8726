"""All that one player knows: the public network, and its own dealings."""

from dataclasses import dataclass, field
from functools import cached_property
from itertools import zip_longest
from typing import Any

import numpy as np

from robosim.aat.model import Floats
from robosim.aat.sharing import Shared
from robosim.domains.junior_high.engine import ratio
from robosim.domains.junior_high.network import Network

MAX_PLAYERS = 30
_OF_EACH = ("present", "popularity", "received", "sent", "influence in", "influence out", "keeps")
_FEATURES = (
    *("1 / players", "1 / round", "popularity", "growth", "kept", "own influence"),
    *(f"other {rank} {what}" for rank in range(1, MAX_PLAYERS) for what in _OF_EACH),
)


@dataclass(frozen=True, eq=False)
class Knowledge(Shared):
    seat: int
    network: Network
    popularity: Floats
    """Everyone's, at the start and after each round."""
    sent: Floats
    """Its own shares in each round."""
    received: Floats
    """The shares that each player spent on it in each round."""
    luck: Floats
    """Three rows of uniform draws, one for each player, for the random choices of this round."""
    cache: dict[str, Any] = field(default_factory=dict)
    """What the checkers have worked out from the rest."""

    @cached_property
    def robbed(self) -> Floats:
        """For each round, the thefts aimed at it, each weighed by the thief's popularity."""
        return np.asarray((np.maximum(-self.received, 0) * self.popularity[:-1]).sum(axis=1))

    @cached_property
    def usual_gift(self) -> float:
        """The mean of its gifts, as a share. Before any, it is all that it has."""
        given = self.sent > 0
        given[:, self.seat] = False
        gifts = self.sent[given]
        return float(gifts.sum()) / len(gifts) if len(gifts) else 1.0

    @property
    def last_dealings(self) -> tuple[Floats, Floats]:
        """What it received and sent in the last round; zeros before the first."""
        return self.received[-1:].sum(axis=0), self.sent[-1:].sum(axis=0)

    @property
    def growth(self) -> float:
        """Its last change in popularity, as a share of the mean."""
        recent = self.popularity[-2:]
        return float(ratio(recent[-1, self.seat] - recent[0, self.seat], recent.mean()))


def features(view: Knowledge) -> dict[str, float]:
    """The others come from the most popular down, then zeros. Amounts are in mean popularities."""
    network, seat, (received, sent) = view.network, view.seat, view.last_dealings
    players, mean = len(sent), network.popularity.mean()
    popularity, influence = ratio(network.popularity, mean), ratio(network.influence, mean)
    columns = (np.ones(players), popularity, received, sent, influence[:, seat], influence[seat])
    order = np.argsort(-popularity, kind="stable")
    others = np.array((*columns, network.keeping)).T[order[order != seat]]
    own = map(float, (popularity[seat], view.growth, sent[seat], influence[seat, seat]))
    numbers = [1 / players, 1 / (network.round + 1), *own, *others.ravel().tolist()]
    return dict(zip_longest(_FEATURES, numbers, fillvalue=0.0))  # type: ignore[arg-type]
