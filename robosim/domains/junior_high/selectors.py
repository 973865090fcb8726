"""AlegAATr as the authors set it up here, and two of their bandits."""

import math

from robosim.aat.episode import Situation
from robosim.aat.selectors.baselines import Amount, Share
from robosim.aat.selectors.kinds import Setup
from robosim.aat.selectors.variants import weighted_alegaatr

NEIGHBOURS = 20
SOFTENING = 1.0
"""Games from one state end far apart, so no single sample may decide a prediction."""


ALEGAATR = weighted_alegaatr(NEIGHBOURS, SOFTENING)


class EpsilonGreedy:
    """The best mean so far or, with a chance that decays each round, any generator."""

    def __init__(self, setup: Setup, *, explore: Share = 0.1, decay: Share = 0.99) -> None:
        self._names, self._rng = setup.repertoire.names, setup.rng
        self._explore, self._decay = explore, decay

    def choose(self, situation: Situation) -> str:
        names: list[str] = [self._names[at] for at in self._rng.permutation(len(self._names))]
        if self._rng.random() < self._explore * self._decay**situation.time:
            return names[0]
        return max(names, key=lambda name: situation.earned[name] / max(1, situation.used[name]))


class Ucb:
    """UCB1 (Auer, Cesa-Bianchi and Fischer, 2002). It first tries all, in a random order."""

    def __init__(self, setup: Setup, *, bonus: Amount = 1.0) -> None:
        names = setup.repertoire.names
        self._names: list[str] = [names[at] for at in setup.rng.permutation(len(names))]
        self._bonus = bonus

    def choose(self, situation: Situation) -> str:
        def upper_bound(name: str) -> float:
            if not (used := situation.used[name]):
                return math.inf
            doubt = math.sqrt(2 * math.log(situation.time) / used)
            return situation.share(situation.earned[name] / used) + self._bonus * doubt

        return max(self._names, key=upper_bound)
