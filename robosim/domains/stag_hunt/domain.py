"""The Grid Stag Hunt of Pedersen and Crandall's AATention paper."""

from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.selectors.variants import weighted_alegaatr
from robosim.core.catalog import Catalog, Generator
from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.core.environment import SELF
from robosim.core.measures import Metric
from robosim.domains.stag_hunt.checkers import CHECKERS
from robosim.domains.stag_hunt.environment import StagHuntEnvironment
from robosim.domains.stag_hunt.hunters import (
    GENERATORS,
    HALF_SELF_PLAY,
    STRANGERS,
    TEST_PARTNERS,
    Recent,
)
from robosim.domains.stag_hunt.scenario import StagHuntScenario

NEIGHBOURS = 200
SOFTENING = 1.0
"""A hunt pays all or nothing, so a prediction needs many samples, and no single one may decide."""


CATALOG = Catalog(
    [Generator(name, each.description, CHECKERS) for name, each in GENERATORS.items()],
    [
        weighted_alegaatr(NEIGHBOURS, SOFTENING),
        SelectorKind("recent", "Any generator, those used lately more often", Recent),
        *(always(Generator(name, each.description).info) for name, each in STRANGERS.items()),
    ],
    measure="Û: reward at the catch",
    rules="stag-hunt 1",
)

SHORTCUTS = (
    Shortcut("size", "size", "The grid.", "N|WxH", plural="sizes", usual=(9, 12, 15)),
    Shortcut(
        "partners",
        "partners",
        "A selector for both, or two with a comma. self is the agent's own.",
        "NAME",
        usual=(*TEST_PARTNERS, HALF_SELF_PLAY),
        choices=lambda catalog: [*(kind.name for kind in catalog.kinds), SELF],
    ),
)

TRAINING_PARTNERS = (
    *GENERATORS,
    *("team-aware-stag", "greedy-hare", "recent", "random", "alegaatr"),
    *("planner-stag,team-aware-stag", "team-aware-stag,greedy-hare", "planner-stag,planner-hare"),
    *(SELF, SELF, SELF, f"team-aware-stag,{SELF}"),
)

DOMAIN = Domain(
    "stag-hunt",
    "Three hunters on a torus choose between a hare that one can catch and a stag that needs all.",
    StagHuntScenario,
    StagHuntEnvironment,
    CATALOG,
    Metric("Reward", column="reward", bounds=(0, None)),
    shortcuts=SHORTCUTS,
    curriculum={"size": (7, 10, 13, 15), "partners": TRAINING_PARTNERS},
    trials=Trials(worlds=1500, a_world=4),
    trainers={"alegaatr": "robosim.domains.stag_hunt.training:train"},
    learning=Learning(20_000, rate=5e-4, entropy=0.02),
    report="robosim.domains.stag_hunt.report:stag_hunt_page",
    adaptability="robosim.domains.stag_hunt.report:ADAPTABILITY",
    view="robosim.gui.views.stag_hunt:StagHuntView",
    user_role="Be a hunter",
)
