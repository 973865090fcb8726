"""AlegAATr as Pedersen and Crandall trade with it, and its training."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.model import Floats, Model, Samples
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.aat.sharing import Shared
from robosim.aat.training import Observation, fit_model
from robosim.aat.working import Weighed, Working
from robosim.core.simulator import Simulator
from robosim.domains.forex.bars import YEAR
from robosim.domains.forex.generators import NEVER_TRADE, RULES
from robosim.domains.forex.scenario import ForexScenario
from robosim.domains.forex.trading import RISK, START_BALANCE, Account
from robosim.errors import InputError
lazy from robosim.core.training import Training

YEARS = 40
STAKE = RISK * START_BALANCE


class Neighbours(Shared):
    """Finds the ⌊√n⌋ nearest of a generator's n samples, and those that tie with them."""

    def __init__(self, samples: Samples, columns: Sequence[int]) -> None:
        self._columns, self._points = list(columns), samples.veracity.astype(np.float32)
        self._lengths = np.square(self._points).sum(axis=1)
        self._samples, self._outcomes = samples, samples.correction * samples.baseline

    def nearest(self, veracity: Floats) -> Floats:
        return self._outcomes[self._are_nearest(veracity)]

    def working(self, veracity: Floats) -> Working:
        samples, near = self._samples, self._are_nearest(veracity)
        weighed = Weighed(samples.veracity[near], samples.correction[near], np.ones(near.sum()))
        return Working(float(weighed.correction.mean()), samples.baseline, weighed=weighed)

    def _are_nearest(self, veracity: Floats) -> NDArray[np.bool_]:
        # The squared distance, less a part that is the same for all samples.
        distance = self._lengths - self._points @ (2 * veracity[self._columns].astype(np.float32))
        last = math.isqrt(len(distance)) - 1
        return np.asarray(distance <= np.partition(distance, last)[last])


@lru_cache(maxsize=16)
def _fitted(model: Model) -> tuple[Neighbours, ...]:
    return tuple(map(Neighbours, model.samples, model.repertoire.columns, strict=True))


class Trader:
    """It predicts only for the trades that it could open now, as its samples are of those."""

    def __init__(self, setup: Setup, *, has_work: bool = True) -> None:
        self._repertoire, self._has_work = setup.repertoire, has_work
        self._guards, self._neighbours = Guards(setup.repertoire, has_work), _fitted(setup.model)

    def forecast(self, situation: Situation) -> Forecast:
        veracity, values, support = np.array(situation.veracity), {}, {}
        for name, neighbours in zip(self._repertoire.names, self._neighbours, strict=True):
            idle = situation.view.side or (self._has_work and name in situation.without_work)
            if name == NEVER_TRADE or not idle:
                outcomes = neighbours.nearest(veracity)
                values[name], support[name] = float(outcomes.mean()), len(outcomes)
        return Forecast(values, self._repertoire.measure, support=support)

    def working(self, situation: Situation, generator: str) -> Working:
        neighbours = self._neighbours[self._repertoire.names.index(generator)]
        return neighbours.working(np.array(situation.veracity))

    def choose(self, situation: Situation) -> Choice:
        left = [name for name in self._repertoire.names if name not in situation.without_work]
        if situation.view.side:
            return Choice(left[0], reason="its trade is open")
        if self._has_work and len(left) == 1:
            return Choice(left[0], reason="no other generator has a signal")
        forecast = self.forecast(situation)
        best = max(forecast.values, key=forecast.values.__getitem__)
        return Choice(best, forecast, self._guards.set_aside(situation))


def train(training: Training) -> Model:
    """On `worlds` simulated years, or on all of a price file's earlier bars."""
    scenario = training.scenario
    if scenario.prices:
        if training.vary or training.worlds not in (None, 1):
            raise InputError("a price file is one world; train without --worlds and --vary")
        worlds, bars = 1, None
    else:
        worlds, bars = training.worlds or YEARS, scenario.bars or YEAR
    training = replace(training, scenario=scenario.model_copy(update={"bars": bars}))
    tasks = [(training.simulator, training.world(n, with_curriculum=False)) for n in range(worlds)]
    repertoire, seen = training.catalog.repertoire, list(training.map(observe, tasks))
    # Never trading earns nothing, and so does a rule that gave no signal.
    idle = set(repertoire.names) - {each.generator for each in seen}
    seen += [
        Observation(name, (0.0,) * len(repertoire.checkers), 0.0, baseline=STAKE) for name in idle
    ]
    return fit_model(repertoire, seen, {"worlds": worlds, "seed": training.seed})


def observe(simulator: Simulator, scenario: ForexScenario) -> Iterator[Observation]:
    """Each rule trades alone. A sample is a trade, and its η the profit over the amount risked."""
    run = simulator.start(scenario, None).finish()
    market, period = run.episode.environment.market, run.episode.environment.period
    for name, signals in zip(RULES, market.signals.T.tolist(), strict=True):
        account = Account(scenario, market)
        for bar in period:
            if trade := account.trade(bar, name, signals[bar - 1]):
                veracity = run.decisions[trade.opened - period.start].situation.veracity
                yield Observation(name, veracity, trade.profit, baseline=STAKE)
                account.balance = START_BALANCE  # So that every trade risks the same.
