"""The selector: the best predicted score to come, under a watchdog."""

from collections.abc import Sequence
from dataclasses import replace

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import SelectorKind, Setup
from robosim.core.observation import Observer
from robosim.errors import MissingModelError
from robosim.learning.plus.model import PlusModel
from robosim.learning.plus.watchdog import Watchdog

OBSERVES = "all"


def only_choice(situation: Situation, names: Sequence[str]) -> str | None:
    """The generator with work, if there is just one. The network is then not asked."""
    idle = situation.without_work
    return next(each for each in names if each not in idle) if len(names) - len(idle) == 1 else None


class Plus:
    def __init__(self, setup: Setup) -> None:
        self._model = setup.model
        self._observer = Observer(setup.repertoire, setup.features, OBSERVES)
        self._watchdog = Watchdog(setup.repertoire, self._model.patience)
        self._check_inputs(setup)

    def forecast(self, situation: Situation) -> Forecast:
        if only_choice(situation, self._model.repertoire.names):  # Training skips such states.
            return Forecast({}, self._model.target.measure, self._model.target.is_cost)
        return self._model.forecast(self._observer.peek(situation))  # type: ignore[no-any-return]

    def choose(self, situation: Situation) -> Choice:
        if only := only_choice(situation, self._model.repertoire.names):
            return Choice(only, reason="no other has anything to do")
        forecast = self._foresee(situation)
        values = forecast.values
        ranking = sorted(values, key=values.__getitem__, reverse=not forecast.minimise)
        choice = self._watchdog.overrule(situation, ranking) or self._pick(situation, ranking)
        return replace(choice, forecast=forecast)

    def _foresee(self, situation: Situation) -> Forecast:
        """The forecast at a decision, which the observer remembers."""
        return self._model.forecast(self._observer.observe(situation))  # type: ignore[no-any-return]

    def _pick(self, situation: Situation, ranking: Sequence[str]) -> Choice:
        return Choice(ranking[0])

    def _check_inputs(self, setup: Setup) -> None:
        if tuple(self._observer.names(setup.view)) != tuple(self._model.inputs):
            raise MissingModelError(
                f"this model of {PlusModel.kind} was trained on another observation; "
                f"make a new one with train --selector {PlusModel.kind}"
            )


KIND = SelectorKind(
    PlusModel.kind, "Follows the best predicted score to come, by a learned policy", Plus, PlusModel
)
KINDS = (KIND,)
