"""The core's AlegAATr with the design choices of sections 4.1.1 and 4.2.1."""

from functools import lru_cache
from typing import Annotated

from pydantic import Field

from robosim.aat.correction import NEIGHBOURS, Mixture, WeightedNeighbours
from robosim.aat.model import Model
from robosim.aat.predictor import Predictor, fitted_predictor
from robosim.aat.selectors.alegaatr import AatExploration, AatSelection
from robosim.aat.selectors.kinds import Setup
from robosim.domains.games.scenario import PAPER_ROUNDS

TIME_WEIGHT = 0.2
FOREIGN_WEIGHT = 0.25
RECORD_LENGTH = 3


@lru_cache(maxsize=32)
def _mixture(model: Model) -> Predictor:
    """Appendix A.1.4. Time is a share of the game, so games of any length can use the model."""

    def weight(generator: str, checker: str) -> float:
        if checker == "time":
            return TIME_WEIGHT * PAPER_ROUNDS[1]
        return 1.0 if checker.startswith(f"{generator}.") else FOREIGN_WEIGHT

    scales = [[weight(g.name, each) for each in g.checkers] for g in model.repertoire.generators]
    return Predictor(model, Mixture(model, scales, least_weight=0.0))


def implementation_one(setup: Setup) -> AatSelection:
    return AatSelection(_mixture(setup.model))


def implementation_two(
    setup: Setup,
    *,
    k: Annotated[int, Field(ge=1)] = NEIGHBOURS,
    decay: Annotated[float, Field(gt=0, lt=1)] = 0.99,
) -> AatExploration:
    predictor = fitted_predictor(setup.model, WeightedNeighbours, k)
    return AatExploration(predictor, setup.rng, decay, RECORD_LENGTH, opening=["coop"], every=2)
