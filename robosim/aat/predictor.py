"""Û = η·U (eq. 2)."""

from collections.abc import Callable
from functools import lru_cache

from robosim.aat.choice import Forecast
from robosim.aat.correction import Correction, Mixture
from robosim.aat.episode import Situation
from robosim.aat.model import Model
from robosim.aat.sharing import Shared


class Predictor(Shared):
    def __init__(self, model: Model, correction: Correction) -> None:
        self.repertoire = model.repertoire
        self._baselines = tuple(samples.baseline for samples in model.samples)
        self._correction = correction

    def forecast(self, situation: Situation) -> Forecast:
        repertoire = self.repertoire
        corrections, support = self._correction(situation.veracity)
        baselines = situation.baselines or self._baselines
        # A known U may be zero or negative, so then η is a ratio of gains over the poorest reward.
        floor = situation.bounds[0] * repertoire.horizon if situation.baselines else 0.0
        values = {
            name: floor + correction * (baseline - floor)
            for name, correction, baseline in zip(
                repertoire.names, corrections, baselines, strict=True
            )
        }
        supported = dict(zip(repertoire.names, support, strict=False))
        return Forecast(values, repertoire.measure, repertoire.minimise, supported)


@lru_cache(maxsize=16)
def fitted_predictor(
    model: Model, fit: Callable[..., Correction] = Mixture, *args: object
) -> Predictor:
    """The predictor with `fit(model, *args)` as its correction, fitted once for many episodes."""
    return Predictor(model, fit(model, *args))
