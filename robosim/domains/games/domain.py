"""The paper's first case study (section 4)."""

from functools import cache

from robosim.aat.model import Model
from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind
from robosim.core.catalog import Catalog, Generator
from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.core.environment import SELF
from robosim.core.measures import Metric
from robosim.domains.games import selectors
from robosim.domains.games.alegaatr import implementation_one, implementation_two
from robosim.domains.games.checkers import CHECKERS
from robosim.domains.games.environment import GameEnvironment
from robosim.domains.games.game import Game
from robosim.domains.games.generators import GENERATORS, RANDOM_MOVES, generator_names
from robosim.domains.games.scenario import GameScenario

BULLY = (Generator("bully", GENERATORS["bully"][1]).info,)
SELECTORS = (
    SelectorKind("bbl", "A best response to its belief", selectors.BeliefLearner),
    SelectorKind("eee", "The best mean so far, and at times any", selectors.eee),
    SelectorKind("spp", "S++: keeps what meets its aspiration", selectors.spp),
    SelectorKind("switch", "One generator, then another", selectors.Switch),
    always(BULLY[0]),  # Implementation I has no such generator, but may meet it.
    # The Test group of appendix A.3.
    always(Generator(RANDOM_MOVES, "Any action, with equal chance").info),
    *(
        SelectorKind(name, description, build, brings=BULLY)
        for name, description, build in (
            ("greedy-negative", "Bully while its total is positive", selectors.GreedyNegative),
            ("coop-greedy", "Coop, and Bully one round in four", selectors.CoopGreedy),
            ("round-number", "Coop for half the game, then Bully", selectors.RoundNumber),
        )
    ),
)
TRAINING_PARTNERS = (
    *GENERATORS,
    *GENERATORS,
    *("random", "alegaatr", "bbl", "eee", "spp", "switch"),
    "switch:first=bully-punish:then=bullied:at=8",
    "switch:first=maxmin:then=coop:at=16",
    "switch:first=bullied:then=coop-punish:at=6",
    "switch:first=bully-punish:then=coop-punish:at=5",
    *[SELF] * 8,
)


@cache
def _catalog(game: Game | None, implementation: int) -> Catalog:
    build = implementation_one if implementation == 1 else implementation_two
    own = SelectorKind("alegaatr", "The paper's selector for the implementation", build, Model)
    generators = [
        Generator(name, GENERATORS[name][1], CHECKERS[implementation], GENERATORS[name][0])
        for name in generator_names(implementation)
    ]
    rules = f"games 1 {game and game.fingerprint}"
    return Catalog(generators, (own, *SELECTORS), measure="Û: payoff a round", rules=rules)


def _payoff_bounds(scenario: GameScenario) -> tuple[float, float]:
    lowest, highest = zip(*scenario.game.bounds, strict=True)
    return min(lowest), max(highest)


SHORTCUTS = (
    Shortcut(
        "partner",
        "partner",
        "Any selector, or self for the agent's own.",
        "NAME",
        plural="partners",
        choices=lambda catalog: [*(kind.name for kind in catalog.kinds), SELF],
        names_partner=True,
    ),
    Shortcut("implementation", "implementation", "The paper's I or II.", "1|2", in_window=False),
    Shortcut("rounds", "rounds", "By default 20 in I and 50 in II.", "N", in_window=False),
    Shortcut("seat", "seat", "1 plays the rows; by default a lot decides.", "1|2", in_window=False),
)

DOMAIN = Domain(
    "games",
    "Two players repeat a game, in which each may cooperate with, bully or punish the other.",
    GameScenario,
    GameEnvironment,
    _catalog(None, 2),
    Metric("Payoff a round", column="payoff"),
    catalog_for=lambda scenario: _catalog(scenario.game, scenario.implementation),
    shortcuts=SHORTCUTS,
    bounds_for=_payoff_bounds,
    default_scenario="prisoners-dilemma",
    curriculum={"partner": TRAINING_PARTNERS, "seat": (1, 2)},
    trials=Trials(worlds=300, a_world=5, hold=12),
    trainers={"alegaatr": "robosim.domains.games.training:train"},
    learning=Learning(4000, rate=1e-3, entropy=0.15),
    compared=("alegaatr", "bbl", "eee", "spp"),
    experiment="paper",
    report="robosim.domains.games.report:games_page",
    adaptability="robosim.domains.games.report:ADAPTABILITY",
    view="robosim.gui.views.games.view:GameView",
    user_role="Play the partner",
)
