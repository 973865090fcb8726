"""The 14 trading rules of Pedersen and Crandall, each as the bars at whose close it would buy.

Each sells where it would buy if the prices were turned upside down.
"""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.aat.model import Floats
from robosim.domains.forex.bars import Flags
lazy from robosim.domains.forex.indicators import Indicators

NEVER_TRADE = "never-trade"


class Rule(NamedTuple):
    label: str
    description: str
    setup: Callable[[Indicators], Flags]
    needs_trend: bool = True

    def buys(self, at: Indicators) -> Flags:
        trend = at.close > at.averages["SMMA200"]
        return self.setup(at) & trend if self.needs_trend else self.setup(at)


def _before(flags: Flags) -> Flags:
    return np.append(False, flags[:-1])


def _latest(flags: Flags) -> NDArray[np.intp]:
    """For each bar, the last one so far at which `flags` held, or -1."""
    return np.maximum.accumulate(np.where(flags, np.arange(len(flags)), -1))


def _since(flags: Flags) -> NDArray[np.intp]:
    return np.arange(len(flags)) - _latest(flags)


def _crosses(line: Floats, other: Floats, below: float = np.inf) -> Flags:
    low = np.maximum(line, other) < below
    crossed: Flags = _before(low & (line < other)) & low & (line > other)
    return crossed


def _bar_movement(at: Indicators) -> Flags:
    bodies = at.close - at.open
    totals, bar = np.append(0, bodies.cumsum()), np.arange(len(bodies))
    run = np.minimum(_since(bodies <= 0), 12)
    moved: Flags = totals[bar + 1] - totals[bar + 1 - run] >= 2 * at.mean_atr
    return at.near_level & moved


def _beep_boop(at: Indicators) -> Flags:
    return _since(~((at.macd > at.macd_signal) & (at.low > at.averages["EMA50"]))) >= 9


def _change_of_character(at: Indicators) -> Flags:
    above: Flags = at.close > at.resistance
    return at.near_level & above & _before(_latest(at.close < at.support) > _latest(above))


def _macd(at: Indicators) -> Flags:
    return _crosses(at.macd, at.macd_signal, below=0)


def _stochastic(at: Indicators) -> Flags:
    return _crosses(at.stochastic, at.slow_stochastic, below=20)


def _squeeze_pro(at: Indicators) -> Flags:
    """The Bollinger bands are inside the Keltner channel of width 1 (red), 1.5 or 2 (black)."""
    red, yellow, squeezed = (2 * at.deviation < width * at.channel for width in (1, 1.5, 2))
    returns = squeezed & ~yellow & _before(~squeezed) & (at.momentum <= 0)
    ended, released = _latest(squeezed), _latest(~squeezed)
    for bar in np.flatnonzero(returns):
        end = ended[bar - 1]
        returns[bar] = red[max(released[end] + 1, bar - 49, 0) : end + 1].sum() >= 3
    return returns


RULES = {
    "bar-movement": Rule("Bar movement", "Follows a strong run near a round price", _bar_movement),
    "beep-boop": Rule("Beep boop", "Follows nine bars on which MACD and EMA50 agree", _beep_boop),
    "bollinger": Rule(
        "Bollinger",
        "Bets on a return from beyond a Bollinger band",
        lambda at: at.close < at.middle - 2 * at.deviation,
    ),
    "change-of-character": Rule(
        "Change of character",
        "Follows a break of resistance after one of support, or the reverse",
        _change_of_character,
    ),
    "keltner": Rule(
        "Keltner",
        "Bets on a return from beyond the Keltner channel",
        lambda at: at.close < at.middle - 2 * at.channel,
    ),
    "ma-crossover": Rule(
        "MA crossover",
        "Follows SMMA100 as it crosses SMMA200",
        lambda at: _crosses(at.averages["SMMA100"], at.averages["SMMA200"]),
        needs_trend=False,
    ),
    "macd": Rule("MACD", "Follows MACD as it crosses its signal towards zero", _macd),
    "macd-key-level": Rule(
        "MACD key level", "MACD, near a round price", lambda at: _macd(at) & at.near_level
    ),
    "macd-stochastic": Rule(
        "MACD stochastic",
        "MACD, within 12 bars of Stochastic",
        lambda at: _macd(at) & (_since(_stochastic(at)) < 12),
    ),
    "psar": Rule(
        "PSAR",
        "Follows a flip of the parabolic SAR",
        lambda at: _before(at.sar > at.high) & (at.sar < at.low),
    ),
    "rsi": Rule("RSI", "Buys at an RSI under 20, and sells over 80", lambda at: at.rsi < 20),
    "squeeze-pro": Rule("Squeeze pro", "Trades as a tight squeeze comes back", _squeeze_pro),
    "stochastic": Rule("Stochastic", "Follows %K as it crosses %D at an extreme", _stochastic),
    "supertrend": Rule(
        "Supertrend",
        "Follows a flip of the Supertrend",
        lambda at: _before(~at.supertrend_up) & at.supertrend_up,
    ),
}
