"""AlegAATr: follow the generator with the best expected performance (eq. 3)."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.predictor import Predictor
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.ledger import Ledger
from robosim.aat.working import Working

OPENING, NOT_DUE = "it is the opening", "no decision is due"


class AatSelection:
    """Eq. 4: expected performance is the prediction Û."""

    def __init__(self, predictor: Predictor, guards: Guards | None = None) -> None:
        self._predictor = predictor
        self._guards = guards or Guards(predictor.repertoire)

    def forecast(self, situation: Situation) -> Forecast:
        return self._predictor.forecast(situation)

    def working(self, situation: Situation, generator: str) -> Working:
        return self._predictor.working(situation, generator)

    def choose(self, situation: Situation) -> Choice:
        forecast = self.forecast(situation)
        return self._best(situation, forecast, forecast.values)

    def _best(
        self, situation: Situation, forecast: Forecast, expected: Mapping[str, float]
    ) -> Choice:
        best = min if forecast.minimise else max
        return self._guards.choose(
            situation, lambda left: best(left, key=expected.__getitem__), forecast
        )


class AatExploration(AatSelection):
    """Eq. 5: a generator last used n decisions ago is judged by its record with probability λⁿ.

    It decides at one call in `every`, and its first decisions are `opening`.
    """

    def __init__(
        self,
        predictor: Predictor,
        rng: np.random.Generator,
        decay: float,
        memory: int | None = None,
        guards: Guards | None = None,
        opening: Sequence[str] = (),
        every: int = 1,
    ) -> None:
        super().__init__(predictor, guards)
        self._opening, self._every = opening, every
        self._calls = 0
        self._rng = rng
        self._decay = decay
        self._ledger = Ledger(predictor.repertoire, memory)
        self._decisions_since_use = dict.fromkeys(predictor.repertoire.names, math.inf)

    def choose(self, situation: Situation) -> Choice:
        turn, between = divmod(self._calls, self._every)
        self._calls += 1
        if between and situation.active is not None:
            return Choice(situation.active, reason=NOT_DUE)
        self._ledger.update(situation)
        since_use = self._decisions_since_use
        for name in since_use:
            since_use[name] = 0 if name == situation.active else since_use[name] + 1
        if turn < len(self._opening):
            return Choice(self._opening[turn], self.forecast(situation), reason=OPENING)
        return self._weigh(situation)

    def _weigh(self, situation: Situation) -> Choice:
        forecast, since_use = self.forecast(situation), self._decisions_since_use
        draws = self._rng.random(len(since_use))
        records = {
            name: self._ledger.record(name, situation, forecast.values[name])
            for name, draw in zip(since_use, draws, strict=True)
            if draw < self._decay ** since_use[name]
        }
        choice = self._best(situation, forecast, {**forecast.values, **records})
        return replace(choice, records=records) if records else choice
