"""The paper's second case study (section 5)."""

from typing import Annotated

from pydantic import Field

from robosim.aat.correction import NEIGHBOURS, WeightedNeighbours
from robosim.aat.model import Model
from robosim.aat.predictor import fitted_predictor
from robosim.aat.selectors.alegaatr import AatExploration
from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind, Setup
from robosim.core.catalog import Catalog, Generator
from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.core.environment import SELF
from robosim.core.measures import Metric
from robosim.domains.pursuit.checkers import CHECKERS
from robosim.domains.pursuit.environment import PursuitEnvironment
from robosim.domains.pursuit.scenario import TEAMS, PursuitScenario
from robosim.grid.predators import PREDATORS

RECORD_LENGTH = 3
SOFTENING = 1.0
"""Hunts from one state vary widely in length, so no single sample may decide a prediction."""


def _alegaatr(
    setup: Setup,
    *,
    k: Annotated[int, Field(ge=1)] = NEIGHBOURS,
    decay: Annotated[float, Field(gt=0, lt=1)] = 0.95,
) -> AatExploration:
    """Section 5.1."""
    names, rng = setup.repertoire.names, setup.rng
    predictor = fitted_predictor(setup.model, WeightedNeighbours, k, SOFTENING)
    opening = [names[rng.integers(len(names))]] * 2
    return AatExploration(predictor, rng, decay, RECORD_LENGTH, opening=opening)


CATALOG = Catalog(
    [
        Generator(name, PREDATORS[name].description, CHECKERS)
        for name in ("greedy", "team-aware", "greedy-probabilistic")
    ],
    [
        SelectorKind("alegaatr", "The paper's selector (kNN, eq. 5)", _alegaatr, Model),
        *(always(Generator(name, each.description).info) for name, each in PREDATORS.items()),
    ],
    measure="Û: steps to capture",
    to_finish=True,
    rules="pursuit 1",
)

SHORTCUTS = (
    Shortcut("size", "size", "The grid.", "N|WxH", plural="sizes", usual=(5, 10, 15)),
    Shortcut(
        "team",
        "team",
        "A kind of team, one predator for all, or three with commas.",
        "KIND",
        plural="teams",
        usual=tuple(TEAMS),
        choices=lambda catalog: [*TEAMS, *PREDATORS, SELF],
    ),
    Shortcut("step_limit", "step_limit", "When an unfinished hunt ends.", "N", in_window=False),
)

TRAINING_TEAMS = (
    *("greedy", "team-aware", "greedy-probabilistic", "greedy-planner", "random"),
    "greedy,team-aware,greedy-probabilistic",
    "team-aware,team-aware,greedy",
    "greedy-probabilistic,greedy-planner,team-aware",
    "greedy,greedy-probabilistic,greedy-probabilistic",
    *(SELF, SELF, f"{SELF},team-aware,greedy-probabilistic"),
)

DOMAIN = Domain(
    "pursuit",
    "Four predators on a torus must surround a prey that moves at random, in few steps.",
    PursuitScenario,
    PursuitEnvironment,
    CATALOG,
    Metric(
        "Steps to capture", True, 0, "steps", column="steps", finished="captured", bounds=(0, None)
    ),
    shortcuts=SHORTCUTS,
    curriculum={"size": (5, 5, 7, 7, 10), "team": TRAINING_TEAMS},
    trials=Trials(worlds=400, a_world=5, hold=30),
    trainers={"alegaatr": "robosim.domains.pursuit.training:train"},
    learning=Learning(12_000, rate=5e-4, entropy=0.02, trace=0.6),
    compared=("alegaatr", *PREDATORS),
    report="robosim.domains.pursuit.report:pursuit_page",
    view="robosim.gui.views.pursuit:PursuitView",
)
