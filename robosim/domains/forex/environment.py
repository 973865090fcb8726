"""A period of trading. A tick is a bar, and each decision is taken before its bar opens."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from robosim.aat.run import Decision
from robosim.core.catalog import Catalog
from robosim.core.environment import OUTCOME, Credit, Environment, Event, Obstacle
from robosim.core.measures import Clock, Metric, Span
from robosim.domains.forex.bars import PIP, POINTS
from robosim.domains.forex.checkers import Sight
from robosim.domains.forex.generators import NEVER_TRADE, RULES
from robosim.domains.forex.market import open_market
from robosim.domains.forex.patterns import PATTERNS
from robosim.domains.forex.scenario import RANDOM_WALK, SIMULATED, ForexScenario
from robosim.domains.forex.trading import START_BALANCE, WIDEST_SPREAD, Account, Trade

PROFIT = Metric("Profit", decimals=0, column="profit")
CHART_BARS = 120
MARKETS = {
    SIMULATED: "Simulated market with planted patterns",
    RANDOM_WALK: "Simulated random walk",
    **{name: f"Simulated {name} market" for name in PATTERNS},
}
NO_EVIDENCE = "This is a test bed: no result here is evidence that trading would make money."

_COLUMN = {name: at for at, name in enumerate(RULES)}
_NO_SIGNAL = Obstacle("it has no signal")
_ALL_RULES = frozenset(RULES)
_ALL_BUT = {name: frozenset((NEVER_TRADE, *RULES)) - {name} for name in RULES}


def source_of(scenario: ForexScenario) -> str:
    return MARKETS.get(scenario.market) or Path(str(scenario.prices)).name


class ForexEnvironment(Environment[ForexScenario]):
    """A trade runs to its stop or target, whichever generator is followed meanwhile."""

    clock = Clock("bar", seconds=0.1)
    predicts = Span.STINT

    def __init__(self, scenario: ForexScenario, catalog: Catalog) -> None:
        super().__init__(scenario, catalog)
        self.market, self.period = open_market(scenario)
        self.limit = len(self.period)
        self.account = Account(scenario, self.market)
        self._earned = dict.fromkeys(catalog.repertoire.names, 0.0)
        self._used = dict(self._earned)

    @property
    def bar(self) -> int:
        """The last that has closed."""
        return self.period.start + self.tick - 1

    def view(self, seat: int) -> Sight:
        market, bar, held = self.market, self.bar, self.account.position
        return Sight(
            tuple(market.conditions[bar].tolist()),
            market.measures[bar].copy(),
            market.measure_names,
            tuple(market.signals[bar].tolist()),
            held.side if held else 0,
            self.account.balance,
        )

    @staticmethod
    def features(view: Sight) -> dict[str, float]:
        return {
            **dict(zip(view.measure_names, view.measures.tolist(), strict=True)),
            **{
                f"{name}: signal": float(each)
                for name, each in zip(RULES, view.signals, strict=True)
            },
            "side": float(view.side),
            "balance": view.balance / START_BALANCE,
        }

    def bounds(self, seat: int) -> tuple[float, float]:
        """A lost and a won trade, each spread over 20 bars."""
        return -10.0, 15.0

    def credit(self, seat: int) -> Credit:
        """A trade's profit and time are due to the generator that opened it."""
        return dict(self._earned), dict(self._used)

    def guards(self, seat: int) -> tuple[frozenset[str], frozenset[str]]:
        if held := self.account.position:
            return _ALL_BUT[held.generator], frozenset()
        signals = self.market.signals[self.bar].tolist()
        if not any(signals):
            return _ALL_RULES, frozenset()
        return frozenset(name for name, at in _COLUMN.items() if not signals[at]), frozenset()

    def obstacles(self, seat: int) -> dict[str, Obstacle]:
        """Only at bars with a choice to make. At every bar, they would swell a recording."""
        idle = self.guards(seat)[0]
        if len(idle) == len(RULES):
            return {}
        return {name: _NO_SIGNAL for name in RULES if name in idle}

    def step(self, generators: Sequence[str | None]) -> Sequence[float]:
        name, account = generators[0] or NEVER_TRADE, self.account
        side = int(self.market.signals[self.bar, _COLUMN[name]]) if name in _COLUMN else 0
        self._used[account.position.generator if account.position else name] += 1
        closed = account.trade(self.bar + 1, name, side)
        if closed is None:
            return [0.0]
        self._earned[closed.generator] += closed.profit
        deal, end = "buy" if closed.side > 0 else "sell", "target" if closed.won else "stop"
        text = f"The {deal} reached its {end}: {PROFIT.show(closed.profit)}"
        self.events.append(Event(self.tick + 1, OUTCOME, text))
        return [closed.profit]

    def frame(self) -> dict[str, Any]:
        """`bars` ends at `bar`. Each has its open, high, low, close and SMMA200, in points."""
        market, bar, account = self.market, self.bar, self.account
        shown = slice(bar + 1 - CHART_BARS, bar + 1)
        return {
            "bar": bar,
            "date": market.when(bar) if self.scenario.prices else "",
            "close": self._price(market.prices[bar, 3]),
            "balance": round(account.balance, 2),
            "period": [self.period.start, self.period.stop],
            "bars": market.chart[shown].tolist(),
            "position": list(account.position or ()),
            "trades": account.trades,
        }

    def results(self) -> dict[str, Any]:
        trades, scenario = self.account.trades, self.scenario
        found = {
            "profit": self.score,
            "trades": len(trades),
            "wins": sum(each.won for each in trades),
            "fees_paid": sum(each.fee for each in trades),
            "simulated": not scenario.prices,
        }
        if not scenario.prices:
            return found
        first, last = (self.market.when(self.period[at]) for at in (0, -1))
        return found | {"checksum": scenario.checksum, "first_bar": first, "last_bar": last}

    def details(self, decisions: Sequence[Decision]) -> dict[str, Any]:
        return {"never_trade": 0.0, "trade_list": list(map(self._described, self.account.trades))}

    def conclusion(self) -> list[str]:
        found, where = self.results(), source_of(self.scenario)
        if self.scenario.prices:
            where += f", from {found['first_bar']} to {found['last_bar']}"
        lines = [
            f"{where}: {self.clock.amount(self.tick)}, closed trades {found['trades']}, "
            f"won {found['wins']}.",
            f"Profit: {PROFIT.show(self.score)}. Never trade: 0.",
        ]
        if self.scenario.spread > WIDEST_SPREAD:
            lines.append(f"No trade opens while the spread is over {WIDEST_SPREAD} pips.")
        return [*lines, NO_EVIDENCE]

    def _described(self, trade: Trade) -> dict[str, Any]:
        """`opened` and `closed` count bars as the decisions do."""
        before = self.period.start - 1
        return {
            "generator": trade.generator,
            "side": "buy" if trade.side > 0 else "sell",
            "opened": trade.opened - before,
            "closed": (trade.closed or 0) - before,
            "entry": self._price(trade.entry),
            "exit": self._price(trade.target if trade.won else trade.stop),
            "units": trade.units,
            "fee": round(trade.fee, 2),
            "profit": round(trade.profit, 2),
        }

    def _price(self, points: float) -> float:
        return round(float(points) * (self.scenario.pip or PIP) / POINTS, 12)
