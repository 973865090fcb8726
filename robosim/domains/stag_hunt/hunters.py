"""The ways to hunt: each is one of the grid's predators, set on one of the prey."""

from typing import NamedTuple

import numpy as np

from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import Setup
from robosim.core.environment import SELF
from robosim.domains.stag_hunt.field import HARE, STAG
from robosim.grid import predators


class Behaviour(NamedTuple):
    prey: str
    predator: type[predators.Predator]

    @property
    def description(self) -> str:
        how = self.predator.description.replace("the prey", "it")
        return f"Hunts the {self.prey}. {how}"


GENERATORS = {
    "greedy-hare": Behaviour(HARE, predators.Greedy),
    "planner-hare": Behaviour(HARE, predators.GreedyPlanner),
    "planner-stag": Behaviour(STAG, predators.GreedyPlanner),
    "team-aware-stag": Behaviour(STAG, predators.TeamAware),
}
STRANGERS = {
    "probabilistic-hare": Behaviour(HARE, predators.GreedyProbabilistic),
    "destinations-hare": Behaviour(HARE, predators.ProbabilisticDestinations),
    "greedy-stag": Behaviour(STAG, predators.Greedy),
    "modeller-stag": Behaviour(STAG, predators.Modeller),
}
"""Partners that are none of the agent's generators, and that it never meets in training."""
BEHAVIOURS = GENERATORS | STRANGERS
TEST_PARTNERS = (*BEHAVIOURS, SELF)
HALF_SELF_PLAY = f"greedy-stag,{SELF}"
"""The one pair that only the adaptability score needs."""
CHANGE_EVERY = 5


class Recent:
    """A training partner. A generator's chance is in proportion to 1 / the steps since its use."""

    def __init__(self, setup: Setup) -> None:
        self._names, self._rng = setup.repertoire.names, setup.rng
        self._since_use = np.ones(len(self._names))

    def choose(self, situation: Situation) -> str:
        weights = 1 / self._since_use
        if situation.active is not None and situation.time % CHANGE_EVERY == 0:
            weights[self._names.index(situation.active)] = 0
        chosen = int(self._rng.choice(len(weights), p=weights / weights.sum()))
        self._since_use += 1
        self._since_use[chosen] = 1
        return self._names[chosen]
