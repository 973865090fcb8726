"""Û = η·U (eq. 2)."""

from collections.abc import Callable
from functools import lru_cache

from robosim.aat.choice import Forecast
from robosim.aat.correction import Correction, KeepsSamples, Mixture
from robosim.aat.episode import Situation
from robosim.aat.model import Model
from robosim.aat.sharing import Shared
from robosim.aat.working import Working


class Predictor(Shared):
    def __init__(self, model: Model, correction: Correction) -> None:
        self.repertoire = model.repertoire
        self._baselines = tuple(samples.baseline for samples in model.samples)
        self._correction = correction

    def forecast(self, situation: Situation) -> Forecast:
        repertoire = self.repertoire
        corrections, support = self._correction(situation.veracity)
        baselines, floor = situation.baselines or self._baselines, self._floor(situation)
        values = {
            name: floor + correction * (baseline - floor)
            for name, correction, baseline in zip(
                repertoire.names, corrections, baselines, strict=True
            )
        }
        supported = dict(zip(repertoire.names, support, strict=False))
        return Forecast(values, repertoire.measure, repertoire.minimise, supported)

    def working(self, situation: Situation, generator: str) -> Working:
        index, correction = self.repertoire.names.index(generator), self._correction
        veracity = situation.veracity
        return Working(
            correction(veracity)[0][index],
            (situation.baselines or self._baselines)[index],
            self._floor(situation),
            correction.weighed(index, veracity) if isinstance(correction, KeepsSamples) else None,
        )

    def _floor(self, situation: Situation) -> float:
        """A known U may be zero or negative, so η is then a ratio of gains over a poor reward."""
        return situation.bounds[0] * self.repertoire.horizon if situation.baselines else 0.0


@lru_cache(maxsize=16)
def fitted_predictor(
    model: Model, fit: Callable[..., Correction] = Mixture, *args: object
) -> Predictor:
    """The predictor with `fit(model, *args)` as its correction, fitted once for many episodes."""
    return Predictor(model, fit(model, *args))
