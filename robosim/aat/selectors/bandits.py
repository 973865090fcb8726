"""Bandit baselines. They learn within one episode, and have the same guards as AlegAATr."""

import math
from collections.abc import Callable, Hashable, Sequence

import numpy as np

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.aat.selectors.ledger import Ledger


class Eee:
    """Exploration-exploitation experts (de Farias and Megiddo, 2004).

    It follows one generator for a phase of `shortest` to `longest` decisions: a random one with
    probability `explore`, otherwise the one with the best mean. With `try_all`, an untried
    generator counts as the best.
    """

    def __init__(
        self,
        setup: Setup,
        explore: float = 0.1,
        shortest: int = 3,
        longest: int = 6,
        try_all: bool = False,
        memory: int | None = None,
        guards: Guards | None = None,
    ) -> None:
        self._rng, self._explore, self._try_all = setup.rng, explore, try_all
        self._lengths = sorted((shortest, longest))
        self._ledger = Ledger(setup.repertoire, memory)
        self._guards = guards or Guards(setup.repertoire)
        self._decisions_left = 0

    def choose(self, situation: Situation) -> Choice:
        self._ledger.update(situation)
        self._decisions_left -= 1
        return self._guards.choose(situation, lambda left: self._pick(situation, left))

    def _pick(self, situation: Situation, left: Sequence[str]) -> str:
        if self._decisions_left > 0 and situation.active in left:
            return str(situation.active)
        shortest, longest = self._lengths
        self._decisions_left = int(self._rng.integers(shortest, longest + 1))
        shuffled = [left[at] for at in self._rng.permutation(len(left)).tolist()]
        if self._rng.random() < self._explore:
            return shuffled[0]
        return max(shuffled, key=lambda name: self._worth(situation, name))

    def _worth(self, situation: Situation, name: str) -> float:
        if self._try_all and not situation.used[name]:
            return math.inf
        return self._ledger.mean(name, situation)


class Spp:
    """S++ (Crandall, 2014): keep a generator while it meets an aspiration that follows the rewards.

    An epoch ends when `repeats` gives a value a second time, or else after `epoch` decisions.
    The aspiration is on the scale of `Situation.share`, over one horizon. Potentials are the
    situation's baselines; where it has none, every generator may meet the aspiration.
    """

    def __init__(
        self,
        setup: Setup,
        aspiration: float,
        decay: float = 0.99,
        epoch: int = 1,
        repeats: Callable[[Situation], Hashable] | None = None,
        guards: Guards | None = None,
    ) -> None:
        self._repertoire, self._rng = setup.repertoire, setup.rng
        self._aspiration, self._decay = aspiration, decay
        self._epoch, self._repeats = epoch, repeats
        self._ledger = Ledger(setup.repertoire)
        self._guards = guards or Guards(setup.repertoire)
        self._seen: list[Hashable] = []
        self._reward = self._time = 0.0

    def choose(self, situation: Situation) -> Choice:
        content = self._review(situation)
        return self._guards.choose(situation, lambda left: self._pick(situation, left, content))

    def _review(self, situation: Situation) -> bool:
        """Book the last period, and say whether to stay with the active generator."""
        for reward, time in self._ledger.update(situation).values():
            self._reward += reward
            self._time += time
        if not self._time:
            return True
        state = self._repeats(situation) if self._repeats else None
        ended = state in self._seen if self._repeats else len(self._seen) + 1 >= self._epoch
        self._seen.append(state)
        if not ended:
            return True
        rounds = len(self._seen)
        mean = situation.share(self._reward / self._time) * self._repertoire.horizon
        self._seen, self._reward, self._time = [], 0.0, 0.0
        self._aspiration += (1 - self._decay**rounds) * (mean - self._aspiration)
        return bool(self._rng.random() < self._satisfaction(mean) ** rounds)

    def _satisfaction(self, performance: float) -> float:
        got, wanted = max(performance, 0.0), max(self._aspiration, 0.0)
        return 1.0 if got >= wanted else got / wanted

    def _pick(self, situation: Situation, left: Sequence[str], content: bool) -> str:
        if content and situation.active in left:
            return str(situation.active)
        if situation.baselines and not self._repertoire.minimise:
            horizon = self._repertoire.horizon
            shares = (situation.share(each / horizon) * horizon for each in situation.baselines)
            potentials = dict(zip(self._repertoire.names, shares, strict=False))
            left = [name for name in left if self._satisfaction(potentials[name]) >= 1] or left
        return left[int(self._rng.integers(len(left)))]


class LinUcb:
    """LinUCB (Li, Chu, Langford and Schapire, 2010): a ridge regression for each generator.

    The context is a constant and the generator's own checkers, or with `all_checkers` all of them.
    """

    def __init__(
        self,
        setup: Setup,
        alpha: float = 1.0,
        ridge: float = 1.0,
        all_checkers: bool = False,
        guards: Guards | None = None,
    ) -> None:
        repertoire = self._repertoire = setup.repertoire
        self._alpha = alpha
        self._ledger = Ledger(repertoire)
        self._guards = guards or Guards(repertoire)
        self._columns = {
            name: range(len(repertoire.checkers)) if all_checkers else own
            for name, own in zip(repertoire.names, repertoire.columns, strict=True)
        }
        self._inverses = {name: np.eye(len(at) + 1) / ridge for name, at in self._columns.items()}
        self._sums = {name: np.zeros(len(at) + 1) for name, at in self._columns.items()}
        self._contexts: dict[str, np.ndarray] = {}

    def choose(self, situation: Situation) -> Choice:
        horizon = self._repertoire.horizon
        for name, (reward, time) in self._ledger.update(situation).items():
            if time and self._contexts:
                self._learn(name, self._contexts[name], situation.share(reward / time) * horizon)
        self._contexts = {
            name: np.array([1.0, *(situation.veracity[at] for at in columns)])
            for name, columns in self._columns.items()
        }
        return self._guards.choose(situation, lambda left: max(left, key=self._upper_bound))

    def _learn(self, name: str, context: np.ndarray, reward: float) -> None:
        spread = self._inverses[name] @ context
        self._inverses[name] -= np.outer(spread, spread) / (1 + context @ spread)
        self._sums[name] += reward * context

    def _upper_bound(self, name: str) -> float:
        context = self._contexts[name]
        spread = self._inverses[name] @ context
        return float(self._sums[name] @ spread + self._alpha * math.sqrt(context @ spread))
