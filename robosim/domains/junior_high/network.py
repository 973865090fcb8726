"""What all players see after a round, and what anyone can work out from it."""

from collections import defaultdict
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats
from robosim.aat.sharing import Shared
from robosim.domains.junior_high.engine import GIVE, KEEP, STEAL, TINY, ratio
from robosim.domains.junior_high.louvain import Graph, louvain

Flags = NDArray[np.bool_]
WEIGHT_STEPS = 10**6
"""Louvain gets whole weights, so that rounding cannot make it swap equal groups for ever."""


class Groups(NamedTuple):
    together: Flags
    """Whether two players are in one group."""
    worth: Floats
    """What each pair adds to the signed modularity by being in one group."""
    alpha: float


class Network(Shared):
    """In each matrix, a row's player acts on a column's."""

    def __init__(
        self, popularity: Floats, influence: Floats, before: Network | None = None
    ) -> None:
        self.popularity, self.influence = popularity, influence
        self.round: int = before.round + 1 if before else 0
        """How many have been played."""
        others = influence - np.diag(influence.diagonal())
        self.help, self.harm = np.maximum(others, 0), np.maximum(-others, 0)
        given, stolen = self.help.sum(axis=1), self.harm.sum(axis=1)
        net = influence.diagonal() - stolen
        kept = np.maximum(net, 0) / KEEP
        spent, got = given / GIVE + stolen / STEAL, self.help.sum(axis=0)
        self.keeping = 1 - ratio(spent, spent + kept)
        """The share that each seems to keep. A theft that was blocked leaves no trace."""
        self.reciprocity = 1 - ratio(got - given + stolen, got).clip(0, 1)
        """How much of what each was given it passed on."""
        self.givers: Flags = given > TINY
        """Those who have ever given."""
        self.aggressors: Flags = stolen > TINY
        """Those who have ever harmed someone who was no aggressor."""
        if before:
            self.givers |= before.givers
            self.aggressors = before.aggressors | (self.harm @ ~before.aggressors > TINY)
        self._hostile = bool(self.harm.any())
        self._groups: dict[float, Groups] = {}

    def groups(self, alpha: float) -> Groups:
        """`alpha`, from 0 to 1, is how much friendship counts against enmity."""
        # In quarters, so that players can share a search. Without enmity, all alphas agree.
        alpha = min(max(round(4 * alpha) / 4, 0.05), 0.95) if self._hostile else 1.0
        if alpha not in self._groups:
            worth = alpha * self._friendship - (1 - alpha) * self._enmity
            self._groups[alpha] = Groups(_together(worth), worth, alpha)
        return self._groups[alpha]

    def friends(self) -> Flags:
        """The groups by friendship alone. In `groups`, a common enemy also unites."""
        return _together(self._friendship)

    @cached_property
    def _enmity(self) -> Floats:
        return _modularity(np.maximum(self.harm, self.harm.T))

    @cached_property
    def _friendship(self) -> Floats:
        mutual = np.minimum(self.help, self.help.T)
        return _modularity(((self.help + self.help.T) / 2 + mutual) / 2)


def _modularity(ties: Floats) -> Floats:
    shares = ratio(ties, ties.sum())
    degree = shares.sum(axis=0)
    by_chance: Floats = degree[:, None] * degree
    return shares - by_chance


def _together(worth: Floats) -> Flags:
    """Whether two players are in one group, when the groups' inner worth is maximised."""
    graph: Graph = defaultdict(dict)
    for player, row in enumerate(np.rint(worth * WEIGHT_STEPS).astype(int).tolist()):
        for other in range(player + 1, len(row)):
            if weight := row[other]:
                graph[player][other] = graph[other][player] = weight
    graph.setdefault(0, {})  # The order of visits depends on the nodes, and player 0 is always one.
    found = louvain(graph)
    labels = np.array([found.get(player, player) for player in range(len(worth))])
    return np.asarray(labels[:, None] == labels)
