"""For a domain whose solver knows the best move: its yardstick, and training by regret.

A move's regret is how much less is to be expected with it than with the best move, when play is
optimal afterwards. An episode's regrets add up to an estimate of its loss with little luck in it.
Such an environment gives `regret` and `move_of`, and its baselines are all its good reward.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from robosim.aat.choice import Choice, Forecast
from robosim.aat.episode import Situation
from robosim.aat.model import Model
from robosim.aat.repertoire import GeneratorInfo
from robosim.aat.seeds import stream
from robosim.aat.selectors.alegaatr import AatSelection
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.selectors.variants import weighted_alegaatr
from robosim.aat.training import Observation, fit_model
from robosim.core.scenario import BaseScenario
from robosim.core.settings import dotted_key
from robosim.core.simulator import Simulator
from robosim.core.training import SWITCH_CHANCE, Training

OPTIMAL = GeneratorInfo("optimal", "Optimal", "The best play for the teammate's true type", ())
MEASURE = "Û: best payoff less regret"
SOFTENING = 0.3
AGREED_SAMPLES = 0.2
"""The mean number kept, from a world, of the decisions at which no choice matters."""


@dataclass(frozen=True)
class Told:
    teammate: object

    def choose(self, situation: Situation) -> Choice:
        return Choice(OPTIMAL.name, reason=f"it is told the teammate's type ({self.teammate})")


class _TrueAssumptionsFirst(AatSelection):
    """Generators that make one move are predicted alike. Of those it follows the likeliest."""

    def _best(
        self, situation: Situation, forecast: Forecast, expected: Mapping[str, float]
    ) -> Choice:
        repertoire = self._predictor.repertoire
        columns = dict(zip(repertoire.names, repertoire.columns, strict=True))

        def merit(name: str) -> tuple[float, float]:
            likelihood = math.prod(situation.veracity[at] for at in columns[name])
            return round(situation.share(expected[name]), 9), likelihood

        return self._guards.choose(situation, lambda left: max(left, key=merit), forecast)


def alegaatr(neighbours: int) -> SelectorKind:
    return weighted_alegaatr(neighbours, SOFTENING, _TrueAssumptionsFirst)


TOLD = SelectorKind(
    OPTIMAL.name,
    OPTIMAL.description,
    lambda setup: Told(setup.briefing),
    privileged=True,
    brings=(OPTIMAL,),
)


def train_by_regret(training: Training, worlds: int, vary: Mapping[str, Sequence[Any]]) -> Model:
    """`worlds` and `vary` are the defaults. The solver labels samples, and is no input."""
    given = {dotted_key(training.simulator.domain, key) for key in training.vary}
    vary = {**{key: each for key, each in vary.items() if key not in given}, **training.vary}
    training, worlds = replace(training, vary=vary), training.worlds or worlds
    tasks = [(training.simulator, training.world(n), n == 0) for n in range(worlds)]
    seen = training.map(_observe, tasks)
    return fit_model(training.catalog.repertoire, seen, {"worlds": worlds, "seed": training.seed})


def _observe(simulator: Simulator, scenario: BaseScenario, whole: bool) -> Iterator[Observation]:
    """Unless `whole`, it keeps few of the decisions at which all generators make one move."""
    run, rng = simulator.start(scenario, None), stream(scenario.seed, "training")
    episode, names = run.episode, run.episode.repertoire.names
    solved = episode.environment
    while not episode.over:
        situation, moves = episode.situation(), [solved.move_of(name) for name in names]
        lucky = rng.random() < AGREED_SAMPLES / episode.environment.limit
        if whole or lucky or len(set(moves)) > 1:
            one_each = dict(zip(moves, names, strict=True))
            regrets = {move: solved.regret(name) for move, name in one_each.items()}
            # Rounded, a model is a third of the size.
            veracity = tuple(round(each, 2) for each in situation.veracity)
            for name, move in zip(names, moves, strict=True):
                share = situation.share(situation.bounds[1] - regrets[move])
                yield Observation(name, veracity, round(share, 3), baseline=1.0)
        stays = situation.active is not None and rng.random() >= SWITCH_CHANCE
        run.step(situation.active if stays else names[rng.integers(len(names))])
