"""An account, which holds one trade at a time."""

import math
from typing import NamedTuple

from robosim.aat.seeds import stream
from robosim.domains.forex.bars import PIP, POINTS
from robosim.domains.forex.market import Market
from robosim.domains.forex.scenario import ForexScenario

START_BALANCE = 10_000.0
RISK = 0.02
"""The share of the balance that a trade loses at its stop."""
WIDEST_SPREAD = 5


class Trade(NamedTuple):
    """Prices are in points."""

    generator: str
    side: int
    """1 for a buy, −1 for a sell."""
    opened: int
    """The bar."""
    entry: float
    stop: float
    target: float
    units: int
    closed: int | None = None
    won: bool = False
    fee: float = 0.0
    profit: float = 0.0
    """After the fee."""


class Account:
    def __init__(self, scenario: ForexScenario, market: Market) -> None:
        self._scenario, self._market = scenario, market
        self._half_spread = scenario.spread * POINTS / 2
        self.balance = START_BALANCE
        self.position: Trade | None = None
        self.trades: tuple[Trade, ...] = ()
        """Those that are closed."""

    def trade(self, bar: int, generator: str, side: int) -> Trade | None:
        """Go through a bar, with an order unless `side` is 0. Gives the trade that it closes."""
        if side and self.position is None:
            self._open(bar, generator, side)
        if (held := self.position) is None:
            return None
        _, high, low, _ = self._market.prices[bar].tolist()
        worst, best = (low, high) if held.side > 0 else (high, low)
        # A bar does not say which came first, so the stop is taken to.
        if held.side * (worst - held.stop) <= self._half_spread:
            return self._close(held, bar, won=False)
        if held.side * (best - held.target) >= self._half_spread:
            return self._close(held, bar, won=True)
        return None

    def _open(self, bar: int, generator: str, side: int) -> None:
        scenario = self._scenario
        units = math.floor(round(RISK * self.balance / (scenario.stop * PIP), 6))
        if units > 0 and scenario.spread <= WIDEST_SPREAD:
            entry = float(self._market.prices[bar, 0]) + side * self._half_spread
            stop, target = (
                entry + side * POINTS * pips for pips in (-scenario.stop, scenario.target)
            )
            self.position = Trade(generator, side, bar, entry, stop, target, units)

    def _close(self, held: Trade, bar: int, won: bool) -> Trade:
        scenario, day = self._scenario, self._market.business_day
        # Drawn for the bar, so that the same trade costs every selector the same.
        rate = scenario.fees[
            stream(scenario.seed, f"fee {held.opened}").integers(len(scenario.fees))
        ]
        fee = held.units * PIP * rate * int(day[bar] - day[held.opened])
        profit = held.units * PIP * (scenario.target if won else -scenario.stop) - fee
        closed = held._replace(closed=bar, won=won, fee=fee, profit=profit)
        self.balance += profit
        self.position, self.trades = None, (*self.trades, closed)
        return closed
