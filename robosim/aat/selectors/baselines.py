"""The baselines that can be picked by name in any domain."""

from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import SelectorKind, Setup


class RandomChoice:
    def __init__(self, setup: Setup) -> None:
        self._names, self._rng = setup.repertoire.names, setup.rng

    def choose(self, situation: Situation) -> str:
        return self._names[self._rng.integers(len(self._names))]


BASELINE_KINDS = (SelectorKind("random", "Any generator, with equal chance", RandomChoice),)
