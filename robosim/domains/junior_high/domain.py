"""The Junior High Game, as Pedersen and Crandall use it to train AATention."""

from collections.abc import Sequence
from typing import Any

from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind
from robosim.core.catalog import Catalog, Generator
from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.core.environment import SELF
from robosim.core.measures import Metric
from robosim.domains.junior_high.checkers import CHECKERS
from robosim.domains.junior_high.environment import JuniorHighEnvironment
from robosim.domains.junior_high.genes import DESCRIPTIONS
from robosim.domains.junior_high.scenario import SOCIETIES, STARTS, JuniorHighScenario
from robosim.domains.junior_high.scripted import RANDOM_GENES, SCRIPTS
from robosim.domains.junior_high.selectors import ALEGAATR, EpsilonGreedy, Ucb

OTHERS = {
    RANDOM_GENES: "The community-based agent with random genes",
    **{name: description for name, (_, description) in SCRIPTS.items()},
}

CATALOG = Catalog(
    [Generator(name, description, CHECKERS[name]) for name, description in DESCRIPTIONS.items()],
    [
        ALEGAATR,
        SelectorKind("epsilon-greedy", "A bandit that explores ever less", EpsilonGreedy),
        SelectorKind("ucb", "A bandit that follows the highest upper bound", Ucb),
        *(always(Generator(name, description).info) for name, description in OTHERS.items()),
    ],
    measure="Û: popularity gained a round",
    rules="junior-high 1",
)

SHORTCUTS = (
    Shortcut(
        "society",
        "society",
        "A pool or a selector for the other seats, or several with commas.",
        "KIND",
        plural="societies",
        choices=lambda catalog: [*SOCIETIES, *OTHERS, *DESCRIPTIONS, SELF],
    ),
    Shortcut("assassins", "assassins", "How many of the others are assassins.", "N"),
    Shortcut("players", "players", "From 2 to 30; by default 10.", "N"),
    Shortcut("rounds", "rounds", "By default 30.", "N", in_window=False),
    Shortcut("start", "start", f"One of {', '.join(STARTS)}; or a list.", "KIND", in_window=False),
)

CURRICULUM: dict[str, Sequence[Any]] = {
    "players": (5, 5, 6, 8, 10),
    "start": ("equal", "random"),
    "assassins": (0, 0, 1),
    "society": (
        *["cabs"] * 3,
        *(RANDOM_GENES, "random-player", "epsilon-greedy", "mixed", "mixed", "ally"),
        *(SELF, f"cabs,{SELF}", f"ally,{SELF}"),
    ),
}

DOMAIN = Domain(
    "junior-high",
    "Players give, keep and steal tokens each round, and form groups to become popular.",
    JuniorHighScenario,
    JuniorHighEnvironment,
    CATALOG,
    Metric("Final popularity", decimals=1, bounds=(0, None)),
    shortcuts=SHORTCUTS,
    curriculum=CURRICULUM,
    trials=Trials(worlds=100, a_world=3, hold=12),
    trainers={"alegaatr": "robosim.domains.junior_high.training:train"},
    learning=Learning(800, hold=18),
    trains_when_needed=False,
    compared=("alegaatr", "epsilon-greedy", "eee", "ucb", "spp", "linucb"),
    experiment="societies",
    report="robosim.domains.junior_high.report:ADAPTABILITY.page",
    view="robosim.gui.views.junior_high:NetworkView",
)
