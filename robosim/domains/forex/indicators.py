"""Technical indicators, a value a bar. Each value depends on that bar and earlier ones only."""

import math

import numpy as np
import pandas as pd
import talib

from robosim.aat.model import Floats
from robosim.domains.forex.bars import POINTS, Flags

ROUND_NUMBER = 100 * POINTS
PIVOT = 50
"""A low is a support if it is the lowest for this many bars on each side."""


class Indicators:
    """NaN stands where there are too few bars yet.

    Only the side that favours buying is here. The other is the same on prices turned upside down.
    """

    def __init__(self, prices: Floats) -> None:
        self.open, high, low, close = np.ascontiguousarray(prices.T)
        self.high, self.low, self.close = high, low, close
        true_range = talib.TRANGE(high, low, close)
        self.atr = talib.SMA(true_range, 14)
        self.mean_atr = talib.SMA(self.atr, 12)
        self.averages = {
            f"{name}{length}": average(close, length)
            for name, average in (("EMA", talib.EMA), ("SMMA", talib.RMA))
            for length in (50, 100, 200)
        }
        self.rsi = talib.RSI(close, 14)
        self.mean_rsi = talib.SMA(self.rsi, 50)
        self.macd, self.macd_signal, _ = talib.MACD(close, 12, 26, 9)
        self.stochastic, self.slow_stochastic = talib.STOCHF(high, low, close, 14, 3)
        self.sar = talib.SAR(high, low, 0.02, 0.2)
        self.supertrend_up = talib.SUPERTREND(high, low, close, 10, 3)[1] > 0
        self.adx = talib.ADX(high, low, close, 14)
        self.choppiness = talib.CHOP(high, low, close, 14)
        self.long_choppiness = talib.CHOP(high, low, close, 200)
        self.efficiency = talib.ER(close, 200)
        self.middle = talib.SMA(close, 20)
        self.deviation = talib.STDDEV(close, 20)
        self.channel = talib.SMA(true_range, 20)
        self.momentum = talib.LINEARREG(
            close - (self.middle + talib.MIDPRICE(high, low, 20)) / 2, 20
        )
        self.support, self.resistance = _support(low), -_support(-high)
        self.near_level: Flags = (
            abs(close - np.round(close / ROUND_NUMBER) * ROUND_NUMBER) < self.atr
        )
        self.qqe_up = _qqe_up(close)

    def measures(self) -> dict[str, Floats]:
        """Numbers near 1 in size, whatever the level of prices. Distances are in ATRs."""
        levels = {
            "open": self.open,
            "high": self.high,
            "low": self.low,
            **self.averages,
            "SMA20": self.middle,
            "SAR": self.sar,
            "support": self.support,
            "resistance": self.resistance,
        }
        distances = {
            **{f"close − {name}": self.close - level for name, level in levels.items()},
            "MACD": self.macd,
            "MACD signal": self.macd_signal,
            "momentum": self.momentum,
            "deviation": self.deviation,
            "Keltner width": self.channel,
        }
        percentages = {
            "RSI": self.rsi,
            "mean RSI": self.mean_rsi,
            "%K": self.stochastic,
            "%D": self.slow_stochastic,
            "ADX": self.adx,
            "choppiness": self.choppiness,
            "200-bar choppiness": self.long_choppiness,
        }
        return {
            **{name: each / np.maximum(self.atr, 1) for name, each in distances.items()},
            **{name: each / 100 for name, each in percentages.items()},
            "200-bar efficiency × 10": 10 * self.efficiency,
            "ATR / 10 pips": self.atr / (10 * POINTS),
            "Supertrend up": self.supertrend_up.astype(float),
        }


def _support(low: Floats) -> Floats:
    """It is known only once the bars after it have closed."""
    candidate = pd.Series(low).shift(PIVOT)
    return candidate.where(candidate == talib.MIN(low, 2 * PIVOT + 1)).ffill().to_numpy(float)


def _qqe_up(close: Floats) -> Flags:
    """A smoothed RSI is above a band about the line that trails it."""
    strength = talib.EMA(talib.RSI(close, 6), 5) - 50
    gaps = 3 * talib.EMA(talib.EMA(abs(talib.MOM(strength, 1)), 11), 11)
    trail, line, rising = [], np.nan, True
    for value, gap in zip(strength.tolist(), gaps.tolist(), strict=True):
        if math.isnan(line) or rising != (value >= line):
            rising = not value < line
            line = value - gap if rising else value + gap
        else:
            line = max(line, value - gap) if rising else min(line, value + gap)
        trail.append(line)
    band = talib.BBANDS(np.array(trail), 50, 0.35, 0.35)[0]
    return (strength > 3) & (strength > band)
