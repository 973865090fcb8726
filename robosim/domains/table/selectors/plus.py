"""alegaatr-plus at the table, where ask-first can take back some of its decisions."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.selectors.kinds import Setup
from robosim.domains.table.rules.goals import PAPER
from robosim.domains.table.selectors.ask_first import AskFirst
from robosim.domains.table.selectors.plus_v1.features import describe
from robosim.domains.table.selectors.plus_v1.model import PlusModelV1, about_asking
from robosim.errors import InputError
from robosim.files.archive import Arrays
from robosim.learning.plus.model import PlusModel
from robosim.learning.plus.selector import KIND, Plus


class TablePlus(Plus):
    """Each option hands one kind of decision to ask-first, to show what learning it gains."""

    def __init__(self, setup: Setup, *, when_to_ask: bool = True, arm_order: bool = True) -> None:
        super().__init__(setup)
        self._when_to_ask, self._arm_order = when_to_ask, arm_order
        self._script = AskFirst(setup)

    def _pick(self, situation: Situation, ranking: Sequence[str]) -> Choice:
        if self._when_to_ask and self._arm_order:
            return Choice(ranking[0])
        scripted = self._script.choose(situation).generator

        def may_follow(name: str) -> bool:
            free = self._when_to_ask if about_asking(scripted, name) else self._arm_order
            return free or name == scripted

        best = next(filter(may_follow, ranking), scripted)
        reason = "" if best == ranking[0] else "an option of this selector rules out the quickest"
        return Choice(best, reason=reason)


class TablePlusV1(TablePlus):
    def forecast(self, situation: Situation) -> Forecast:
        model: PlusModelV1 = self._model
        return model.forecast(describe(situation, model.repertoire))

    _foresee = forecast

    def _pick(self, situation: Situation, ranking: Sequence[str]) -> Choice:
        _, _, set_aside, scripted = describe(situation, self._model.repertoire)
        if scripted is None:
            return self._script.without_own_work(situation)
        running = [name for name in ranking if name not in set_aside]
        return replace(super()._pick(situation, running), set_aside=set_aside)

    def _check_inputs(self, setup: Setup) -> None:
        if setup.view.table.task != PAPER:
            raise InputError(
                "this model is from robosim 0.1.0, and knows only the paper's task; "
                "leave out [task] and [[targets]], or train a new one"
            )


def _build(setup: Setup, *, when_to_ask: bool = True, arm_order: bool = True) -> TablePlus:
    selector = TablePlusV1 if isinstance(setup.model, PlusModelV1) else TablePlus
    return selector(setup, when_to_ask=when_to_ask, arm_order=arm_order)


class _EitherModel(PlusModel):
    @classmethod
    def from_arrays(cls, header: Mapping[str, Any], arrays: Arrays, repertoire: Repertoire) -> Any:
        form = PlusModelV1 if "delays" in header else PlusModel
        return form.from_arrays(header, arrays, repertoire)


PLUS = replace(KIND, build=_build, model=_EitherModel)
