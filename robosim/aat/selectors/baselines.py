"""The baselines that can be picked by name in any domain.

The bandits' defaults are the best found for the table: see docs/batch.md.
"""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.bandits import Eee, LinUcb, Spp
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import SelectorKind, Setup

Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=1_000_000)]
Amount = Annotated[float, Field(ge=0, le=1e6)]


class RandomChoice:
    def __init__(self, setup: Setup, *, guards: bool = False) -> None:
        self._names, self._rng = setup.repertoire.names, setup.rng
        self._guards = Guards(setup.repertoire) if guards else None

    def choose(self, situation: Situation) -> Choice | str:
        if self._guards is None:
            return self._any(self._names)
        return self._guards.choose(situation, self._any)

    def _any(self, names: Sequence[str]) -> str:
        return names[int(self._rng.integers(len(names)))]


def _eee(
    setup: Setup,
    *,
    explore: Share = 0.0,
    shortest: Count = 1,
    longest: Count = 1,
    try_all: bool = True,
    memory: Count = 6,
    guards: bool = True,
) -> Eee:
    rules = Guards(setup.repertoire, guards, guards)
    return Eee(setup, explore, shortest, longest, try_all, memory, rules)


def _spp(
    setup: Setup,
    *,
    aspiration: Amount = 2.0,
    decay: Share = 0.99,
    epoch: Count = 2,
    guards: bool = True,
) -> Spp:
    return Spp(setup, aspiration, decay, epoch, guards=Guards(setup.repertoire, guards, guards))


def _linucb(
    setup: Setup,
    *,
    alpha: Amount = 1.0,
    ridge: Annotated[float, Field(ge=1e-4, le=1e6)] = 1.0,
    all_checkers: bool = False,
    guards: bool = True,
) -> LinUcb:
    return LinUcb(setup, alpha, ridge, all_checkers, Guards(setup.repertoire, guards, guards))


BASELINE_KINDS = (
    SelectorKind("random", "Any generator, with equal chance", RandomChoice),
    SelectorKind("eee", "A bandit that follows the best mean so far, and at times explores", _eee),
    SelectorKind("spp", "S++, a bandit that keeps what meets its aspiration", _spp),
    SelectorKind("linucb", "A contextual bandit on the checkers' values", _linucb),
)
