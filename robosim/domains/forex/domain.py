"""The currency market of the AATention paper."""

import hashlib
from dataclasses import replace
from functools import cache

from robosim.aat.model import Model
from robosim.aat.selectors.kinds import SelectorKind
from robosim.core.catalog import Catalog, Generator
from robosim.core.domain import Domain, Learning, Shortcut, Trials
from robosim.domains.forex.alegaatr import Trader, train
from robosim.domains.forex.checkers import CHECKERS
from robosim.domains.forex.environment import MARKETS, PROFIT, ForexEnvironment
from robosim.domains.forex.generators import NEVER_TRADE, RULES
from robosim.domains.forex.scenario import FILE, RANDOM_WALK, SIMULATED, ForexScenario

CATALOG = Catalog(
    [
        # It comes first, so that it wins ties.
        Generator(NEVER_TRADE, "Stays out of the market", CHECKERS, "Never trade"),
        *(Generator(name, each.description, CHECKERS, each.label) for name, each in RULES.items()),
    ],
    [SelectorKind("alegaatr", "The paper's selector (kNN, k = √n), guarded", Trader, Model)],
    measure="Û: profit of a trade that risks 200",
    rules="forex 1",
)


def _catalog_for(scenario: ForexScenario) -> Catalog:
    """A price file has a model of its own, which fits no other bars or split of them."""
    if not scenario.prices:
        return CATALOG
    keys = scenario.model_dump_json(exclude={"name", "description", "seed", "bars", "prices"})
    return _with_rules(f"{scenario.checksum} {hashlib.sha256(keys.encode()).hexdigest()[:8]}")


@cache
def _with_rules(rules: str) -> Catalog:
    return replace(CATALOG, rules=f"{CATALOG.rules} {rules}")


SHORTCUTS = (
    Shortcut(
        "market",
        "market",
        "All are simulated: the first has trending, reverting and patternless spells.",
        "KIND",
        plural="markets",
        usual=(SIMULATED, RANDOM_WALK),
        choices=lambda catalog: tuple(MARKETS),
        applies=lambda scenario: not scenario.prices,
    ),
    Shortcut("spread", "spread", "From bid to ask (1).", "PIPS", plural="spreads"),
    Shortcut(
        "prices",
        "prices",
        "In place of a simulated market: a table with time, open, high, low and close.",
        "FILE",
        in_window=False,
        resets={"checksum": "", "market": FILE},
    ),
)

DOMAIN = Domain(
    "forex",
    "A trader follows one of 14 technical rules or stays out of a currency market, which is "
    "simulated by default.",
    ForexScenario,
    ForexEnvironment,
    CATALOG,
    PROFIT,
    catalog_for=_catalog_for,
    shortcuts=SHORTCUTS,
    curriculum={"market": (*[SIMULATED] * 3, RANDOM_WALK)},
    trials=Trials(worlds=100, a_world=100),
    trainers={"alegaatr": train},
    learning=Learning(800, rate=5e-4, entropy=0.02, trace=0.0),
    compared=("alegaatr", "random", "eee"),
    always_compared=(NEVER_TRADE,),
    report="robosim.domains.forex.report:forex_page",
    view="robosim.gui.views.forex:ForexView",
    film="robosim.domains.forex.film:ChartFilm",
)
