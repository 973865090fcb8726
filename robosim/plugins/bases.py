"""What a user's selector is written on."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from robosim.aat.choice import Choice
from robosim.aat.correction import Regression
from robosim.aat.episode import Situation
from robosim.aat.model import Model, TrainedModel
from robosim.aat.predictor import fitted_predictor
from robosim.aat.selectors.alegaatr import AatSelection
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup
from robosim.core.observation import Observer, action_mask


class Selector(ABC):
    """One is made for each episode. Keyword-only parameters of `__init__` become its options."""

    name: ClassVar[str]
    description: ClassVar[str] = "A selector from a plug-in"
    model: ClassVar[type[TrainedModel] | None] = None
    """The class of model that it cannot do without, which a batch then loads before it starts."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @abstractmethod
    def choose(self, situation: Situation) -> Choice | str:
        """The generator to follow until the next decision."""


class RegressorSelector(AatSelection, Selector):
    """AlegAATr with any scikit-learn `regressor` as its correction model."""

    model = Model
    regressor: ClassVar[Any]

    def __init__(self, setup: Setup, *, has_work: bool = True, stalled: bool = True) -> None:
        predictor = fitted_predictor(setup.model, _regression, type(self))
        super().__init__(predictor, Guards(setup.repertoire, has_work, stalled))


def _regression(model: Model, selector: type[RegressorSelector]) -> Regression:
    return Regression(model, selector.regressor)


class PolicySelector(Selector):
    """A policy from the Gymnasium environment, with the same observations and actions."""

    observes: ClassVar[str | None] = None
    """The environment's option `observation`."""

    @abstractmethod
    def act(self, observation: NDArray[np.float32], action_mask: NDArray[np.int8]) -> int: ...

    def choose(self, situation: Situation) -> str:
        names = self.setup.repertoire.names
        action = self.act(self._observer.observe(situation), action_mask(situation, names))
        return names[int(action)]

    @cached_property
    def _observer(self) -> Observer:
        return Observer(self.setup.repertoire, self.setup.features, self.observes)
