"""AlegAATr with learned checkers. It reads the domain's features, the ledger and the guards."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache, partial

import numpy as np
from numpy.typing import NDArray

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.learned import LearnedCheckers, Mover
from robosim.aat.selectors.baselines import Amount
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import SelectorKind, Setup
from robosim.aat.sharing import Shared
from robosim.core.observation import Observer
from robosim.errors import MissingModelError
from robosim.learning.aatention.model import FrozenModel, TunedModel
from robosim.learning.aatention.vectors import UNCHECKED, Source
from robosim.learning.layers import Singles

OBSERVES = "unchecked"
NO_CHOICE = "no other generator has work"
UNTRIED = "it has not been tried, and may do much better than is predicted"
OPTIMISM = 2.0


@dataclass(frozen=True)
class _Predictor(Shared):
    model: FrozenModel
    source: Source
    returns: Callable[[Singles, list[int]], Singles]
    columns: NDArray[np.intp]
    """Where the model's inputs stand in the observation."""

    def inputs(self, observation: Singles) -> Singles:
        return self.model.examples.scale(observation[self.columns])

    def vectors(self, inputs: Singles) -> Singles:
        return self.model.vectors(self.source)(inputs)

    def forecast(self, observation: Singles, situation: Situation) -> Forecast:
        """For the generators that have work, as the examples are of those."""
        repertoire = self.model.repertoire
        names = [name for name in repertoire.names if name not in situation.without_work]
        names = names or list(repertoire.names)
        vectors = self.vectors(self.inputs(observation)[None])[0]
        returns = self.returns(vectors, list(map(repertoire.names.index, names))).tolist()
        values = dict(zip(names, returns, strict=True))
        return Forecast(values, repertoire.measure, repertoire.minimise)


class Aatention:
    def __init__(self, setup: Setup, source: Source, by_head: bool, optimism: float) -> None:
        model: FrozenModel = setup.model
        self._observer = Observer(setup.repertoire, setup.features, OBSERVES)
        columns = _columns(model, tuple(self._observer.names(setup.view)))
        returns = model.head if by_head else model.neighbours(source)
        self._predictor = _Predictor(model, source, returns, columns)
        self._guards = Guards(setup.repertoire)
        self._optimism = optimism
        self._last: Singles | None = None
        """The observation at the last decision that it made predictions for."""

    def forecast(self, situation: Situation) -> Forecast:
        return self._predictor.forecast(self._observer.peek(situation), situation)

    def choose(self, situation: Situation) -> Choice:
        names, guards = self._predictor.model.repertoire.names, self._guards
        if len(left := [name for name in names if name not in situation.without_work]) == 1:
            self._observer.note(situation)
            return Choice(left[0], None, guards.set_aside(situation), NO_CHOICE)
        self._last = self._observer.observe(situation)
        forecast = self._predictor.forecast(self._last, situation)
        sign, doubts = -1 if forecast.minimise else 1, self._predictor.model.examples.doubts

        def merit(name: str, optimism: float = self._optimism) -> float:
            untried = not situation.used[name]
            return sign * forecast.values[name] + (optimism * doubts[name] if untried else 0)

        choice = guards.choose(situation, partial(max, key=merit), forecast)
        rivals = [merit(name, 0) for name in forecast.values if name not in choice.set_aside]
        hopeful = rivals and merit(choice.generator, 0) < max(rivals)
        return replace(choice, reason=UNTRIED) if hopeful else choice

    def checkers_behind(self, generator: str) -> list[float] | None:
        predictor, names = self._predictor, self._predictor.model.repertoire.names
        if self._last is None or predictor.source in UNCHECKED:
            return None
        vectors = predictor.vectors(predictor.inputs(self._last)[None])
        return list(vectors[0, names.index(generator)].tolist())

    def learned_checkers(self, situation: Situation, generator: str) -> LearnedCheckers | None:
        """Each input that has changed is put back alone, to see how far it moved the checkers."""
        predictor, model = self._predictor, self._predictor.model
        if predictor.source in UNCHECKED:
            return None
        observation = self._observer.peek(situation)
        earlier = model.examples.scale.mean if self._last is None else self._last[predictor.columns]
        now, before = predictor.inputs(observation), model.examples.scale(earlier)
        changed = np.flatnonzero(now != before)
        undone = np.where(np.arange(len(now)) == changed[:, None], before, now)
        vectors = predictor.vectors(np.vstack([now, before, undone]))
        values, were, *others = vectors[:, model.repertoire.names.index(generator)]
        present = observation[predictor.columns]
        movers = [
            Mover(model.examples.names[at], float(earlier[at]), float(present[at]), effect.tolist())
            for at, effect in zip(changed.tolist(), (values - each for each in others), strict=True)
        ]
        return LearnedCheckers(values.tolist(), were.tolist(), movers, self._last is None)


@lru_cache(maxsize=32)
def _columns(model: FrozenModel, observed: tuple[str, ...]) -> NDArray[np.intp]:
    places = {name: at for at, name in enumerate(observed)}
    if missing := [name for name in model.examples.names if name not in places]:
        raise MissingModelError(
            f"this model of {model.kind} reads {missing[0][:80]!r}, which the domain does not "
            f"observe here; make a new one with train --selector {model.kind}"
        )
    return np.array([places[name] for name in model.examples.names])


def _frozen(
    setup: Setup, *, checkers: Source = Source.LEARNED, optimism: Amount = OPTIMISM
) -> Aatention:
    return Aatention(setup, checkers, by_head=False, optimism=optimism)


def _tuned(setup: Setup, *, optimism: Amount = OPTIMISM) -> Aatention:
    return Aatention(setup, Source.LEARNED, by_head=False, optimism=optimism)


def _single_model(setup: Setup, *, optimism: Amount = OPTIMISM) -> Aatention:
    return Aatention(setup, Source.LEARNED, by_head=True, optimism=optimism)


_kind = partial(SelectorKind, learns_checkers=True)
KINDS = (
    _kind("alegaaatr", "AlegAATr with checkers from the AATention network", _frozen, FrozenModel),
    _kind("alegaaattr", "AlegAATr with checkers from that network, tuned here", _tuned, TunedModel),
    _kind(
        "smalegaaatr", "The tuned network, with a head that predicts Û", _single_model, TunedModel
    ),
)
