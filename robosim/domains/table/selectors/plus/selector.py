"""The selector: the least predicted time to finish, under a watchdog."""

import math
from dataclasses import replace

import numpy as np

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import Setup
from robosim.domains.table.rules.goals import PAPER
from robosim.domains.table.selectors.plus.features import Description, describe, with_options
from robosim.domains.table.selectors.plus.model import PlusModel
from robosim.domains.table.selectors.plus.watchdog import Watchdog
from robosim.domains.table.selectors.solo import REQUESTS, Solo
from robosim.errors import InputError

MEASURE = "Seconds left to finish"
LONGEST_LOGARITHM = math.log(36_000)
ASKING_MARGIN = 0.5
"""Seconds to be gained before overruling the script on a request. Less seldom comes true."""


class Plus:
    """Each option hands one kind of decision back to ask-first, to show what learning it gains."""

    def __init__(self, setup: Setup, *, when_to_ask: bool = True, arm_order: bool = True) -> None:
        if setup.view is not None and setup.view.table.task != PAPER:
            raise InputError(
                "alegaatr-plus knows only the paper's task; leave out [task] and [[targets]], "
                "or choose another selector"
            )
        self._model: PlusModel = setup.model
        self._repertoire = setup.repertoire
        self._when_to_ask, self._arm_order = when_to_ask, arm_order
        self._solo = Solo(setup)
        self._watchdog = Watchdog(setup.repertoire)

    def forecast(self, situation: Situation) -> Forecast:
        return self._forecast(situation, describe(situation, self._repertoire))

    def choose(self, situation: Situation) -> Choice:
        return self.choose_from(situation, describe(situation, self._repertoire))

    def choose_from(self, situation: Situation, description: Description) -> Choice:
        forecast = self._forecast(situation, description)
        scripted = description.scripted or self._solo.without_own_work(situation)
        choice = self._watchdog.overrule(situation, scripted, description.set_aside)
        if choice is None and description.scripted is not None:
            choice = self._quickest(description, forecast, scripted.generator)
        choice = choice or scripted
        set_aside = {
            name: why for name, why in description.set_aside.items() if name != choice.generator
        }
        return replace(choice, forecast=forecast, set_aside=set_aside)

    def _forecast(self, situation: Situation, description: Description) -> Forecast:
        logarithms = sorted(self._model.time_left(description.state).tolist())
        low, middle, high = (math.exp(min(each, LONGEST_LOGARITHM)) for each in logarithms)
        delays = dict(zip(self._repertoire.names, self._cautious_delays(description), strict=True))
        running = [delay for name, delay in delays.items() if name not in description.set_aside]
        least = min(running or delays.values())
        values = {name: max(0.0, middle + delay - least) for name, delay in delays.items()}
        time_left = None if _needs_absent_help(situation, description) else (low, middle, high)
        return Forecast(values, MEASURE, minimise=True, time_left=time_left)

    def _cautious_delays(self, description: Description) -> list[float]:
        """Behind the script's choice. A gain that the networks disagree on is probably luck."""
        inputs = with_options(description.state, description.options)
        delays = np.hstack([network(inputs) for network in self._model.delays])
        if description.scripted is None:
            delays -= delays.mean(axis=0)
        else:
            names, scripted = self._repertoire.names, description.scripted.generator
            delays -= delays[names.index(scripted)]
            delays[[_about_asking(scripted, name) for name in names]] += ASKING_MARGIN
        return [float(each) for each in delays.mean(axis=1) + delays.std(axis=1)]

    def _quickest(self, description: Description, forecast: Forecast, favourite: str) -> Choice:
        seconds = forecast.values
        ranking = sorted(seconds, key=lambda name: (seconds[name], name != favourite))
        running = [name for name in ranking if name not in description.set_aside]
        best = next(name for name in running if self._may_replace(favourite, name))
        if best == running[0]:
            return Choice(best)
        return Choice(best, reason="an option of this selector rules out the quickest")

    def _may_replace(self, favourite: str, name: str) -> bool:
        allowed = self._when_to_ask if _about_asking(favourite, name) else self._arm_order
        return name == favourite or allowed


def _about_asking(scripted: str, instead: str) -> bool:
    return instead != scripted and (scripted in REQUESTS or instead in REQUESTS)


def _needs_absent_help(situation: Situation, description: Description) -> bool:
    """Then the end depends on when somebody turns up, which nothing in sight foretells."""
    at_a_loss = description.scripted is None and not situation.view.committed
    return at_a_loss and situation.stalled.issuperset(REQUESTS)
