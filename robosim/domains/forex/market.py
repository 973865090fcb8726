"""A scenario's bars, with all that follows from the prices alone, worked out once."""

from functools import lru_cache

import numpy as np

from robosim.aat.seeds import MAX_SEED
from robosim.aat.sharing import Shared
from robosim.domains.forex.bars import WARM_UP, Bars, simulate, spells
from robosim.domains.forex.checkers import CONDITIONS
from robosim.domains.forex.generators import RULES
from robosim.domains.forex.patterns import PATTERNS
from robosim.domains.forex.scenario import QUARTER, SIMULATED, ForexScenario
from robosim.errors import InputError
lazy from robosim.domains.forex.indicators import Indicators
lazy from robosim.domains.forex.price_file import read_bars

FEWEST_TRAINING_BARS = 100


class Market(Shared):
    """`bars` has mid prices. Each array has a row a bar."""

    def __init__(self, bars: Bars) -> None:
        self.time, self.prices = bars
        upright, upside_down = Indicators(self.prices), Indicators(-self.prices[:, [0, 2, 1, 3]])
        self.signals = np.column_stack(
            [rule.buys(upright).astype(np.int8) - rule.buys(upside_down) for rule in RULES.values()]
        )
        self.conditions = np.column_stack(
            [each.holds(upside_down if each.upside_down else upright) for each in CONDITIONS]
        )
        measures = upright.measures()
        self.measure_names = tuple(measures)
        self.measures = np.nan_to_num(np.column_stack(list(measures.values())))
        self.chart = np.column_stack(
            (self.prices, np.nan_to_num(upright.averages["SMMA200"]).round())
        )
        self.business_day = np.busday_count("1970-01-01", self.time.astype("datetime64[D]"))

    def when(self, bar: int) -> str:
        return str(np.datetime_as_string(self.time[bar], "m")).replace("T", " ")


def open_market(scenario: ForexScenario) -> tuple[Market, range]:
    """With the bars to be traded. Only a training seed gives a file's earlier bars."""
    if not scenario.prices:
        count = WARM_UP + (scenario.bars or QUARTER)
        return _simulated(scenario.seed, count, scenario.market), range(WARM_UP, count)
    market = _of_file(scenario)
    found = periods(scenario, training=scenario.seed > MAX_SEED)
    return market, found[scenario.seed % len(found)]


def periods(scenario: ForexScenario, training: bool = False) -> list[range]:
    """The bars of each episode that a price file has room for. No two share a bar."""
    market, source = _of_file(scenario), scenario.prices
    count = len(market.time)
    if count < WARM_UP + 2:
        raise InputError(
            f"{source}: has too few bars ({count}); the indicators alone need {WARM_UP}"
        )
    split = (WARM_UP + count) // 2
    if scenario.test_from is not None:
        split = int(np.searchsorted(market.time, np.datetime64(scenario.test_from)))
        if not WARM_UP <= split < count:
            raise InputError(
                f"{source}: set test_from between {market.when(WARM_UP)} and {market.when(-1)}"
            )
    part = range(WARM_UP, split) if training else range(split, count)
    if training and len(part) < FEWEST_TRAINING_BARS:
        raise InputError(
            f"{source}: training needs {WARM_UP + FEWEST_TRAINING_BARS} bars before the test, "
            f"and there are {split}; set test_from later, or give a longer file"
        )
    length = scenario.bars or len(part)
    if length > len(part) and not training:
        raise InputError(
            f"{source}: has {len(part)} test bars; set bars to no more, or leave it out"
        )
    return [part[at : at + length] for at in range(0, len(part) - length + 1, length)] or [part]


@lru_cache(maxsize=4)
def _simulated(seed: int, count: int, market: str) -> Market:
    return Market(simulate(seed, count, {SIMULATED: spells, **PATTERNS}.get(market)))


def _of_file(scenario: ForexScenario) -> Market:
    content = scenario.price_file()
    return _parsed(content, scenario.model_copy(update={"seed": 0, "bars": None, "name": ""}))


@lru_cache(maxsize=4)
def _parsed(content: bytes, scenario: ForexScenario) -> Market:
    return Market(read_bars(content, scenario))
