"""What a user's selector is written on."""

from abc import ABC, abstractmethod
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

from robosim.aat.choice import Choice
from robosim.aat.correction import Regression
from robosim.aat.episode import Situation
from robosim.aat.model import Model
from robosim.aat.predictor import fitted_predictor
from robosim.aat.selectors.alegaatr import AatSelection
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import Setup


class Selector(ABC):
    """One is made for each episode. Keyword-only parameters of `__init__` become its options."""

    name: ClassVar[str]
    description: ClassVar[str] = "A selector from a plug-in"
    model: ClassVar[type | None] = None
    """Set it to `Model` to be given the trained model as `setup.model`."""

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

    @abstractmethod
    def act(self, observation: NDArray[np.float32], action_mask: NDArray[np.int8]) -> int: ...

    def choose(self, situation: Situation) -> str:
        names = self.setup.repertoire.names
        action = self.act(observation(situation), action_mask(situation, names))
        return names[int(action)]


def observation(situation: Situation) -> NDArray[np.float32]:
    return np.array(situation.veracity, dtype=np.float32)


def action_mask(situation: Situation, names: tuple[str, ...]) -> NDArray[np.int8]:
    """1 for each generator that the guards leave or, if they leave none, that has work."""
    idle, stalled = situation.without_work, situation.stalled
    mask = [name not in idle and name not in stalled for name in names]
    return np.array(mask if any(mask) else [name not in idle for name in names], dtype=np.int8)
