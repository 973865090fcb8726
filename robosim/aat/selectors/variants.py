"""The forms of AlegAATr that can be picked by name."""

from typing import Annotated

from pydantic import Field

from robosim.aat.correction import NEIGHBOURS, NearestNeighbours, WeightedNeighbours
from robosim.aat.model import Model
from robosim.aat.predictor import fitted_predictor
from robosim.aat.selectors.alegaatr import AatExploration, AatSelection
from robosim.aat.selectors.guards import Guards
from robosim.aat.selectors.kinds import SelectorKind, Setup


def _mixture(setup: Setup, *, has_work: bool = True, stalled: bool = True) -> AatSelection:
    return AatSelection(fitted_predictor(setup.model), Guards(setup.repertoire, has_work, stalled))


def _knn(
    setup: Setup,
    *,
    k: Annotated[int, Field(ge=1)] = NEIGHBOURS,
    has_work: bool = True,
    stalled: bool = True,
) -> AatSelection:
    predictor = fitted_predictor(setup.model, NearestNeighbours, k)
    return AatSelection(predictor, Guards(setup.repertoire, has_work, stalled))


def _explore(
    setup: Setup,
    *,
    decay: Annotated[float, Field(gt=0, lt=1)] = 0.95,
    has_work: bool = True,
    stalled: bool = True,
) -> AatExploration:
    guards = Guards(setup.repertoire, has_work, stalled)
    return AatExploration(fitted_predictor(setup.model), setup.rng, decay, guards=guards)


ALEGAATR_KINDS = (
    SelectorKind("alegaatr", "The paper's selector (mixture, eq. 4), guarded", _mixture, Model),
    SelectorKind("alegaatr-knn", "AlegAATr with k nearest neighbours", _knn, Model),
    SelectorKind("alegaatr-explore", "AlegAATr with AAT exploration (eq. 5)", _explore, Model),
)


def weighted_alegaatr(
    neighbours: int, softening: float, selection: type[AatSelection] = AatSelection
) -> SelectorKind:
    """A domain's `alegaatr`, by distance-weighted kNN. `neighbours` is its option k's default."""

    def build(setup: Setup, *, k: Annotated[int, Field(ge=1)] = neighbours) -> AatSelection:
        return selection(fitted_predictor(setup.model, WeightedNeighbours, k, softening))

    return SelectorKind(Model.kind, "The paper's selector (kNN, eq. 4)", build, Model)
