"""Forex: the authors' results, and a leak: `python -m tests.benchmarks.bench_forex`."""

import secrets
from statistics import fmean, stdev
from unittest.mock import patch

import numpy as np
import talib

import robosim
from robosim.domains.forex import market
from tests.forex.prices import REFERENCE, rule_alone


def plain_supertrend(high, low, close, length, width):
    """TA-Lib's smooths the true range as Wilder did. The authors take its plain mean."""
    band = width * talib.SMA(talib.TRANGE(high, low, close), length)
    upper, lower, trend = (high + low) / 2 + band, (high + low) / 2 - band, np.ones(len(close))
    for at in range(1, len(close)):
        if close[at] > upper[at - 1] or close[at] < lower[at - 1]:
            trend[at] = 1 if close[at] > upper[at - 1] else -1
        elif trend[at - 1] > 0:
            lower[at] = max(lower[at], lower[at - 1])
        else:
            trend[at], upper[at] = -1, min(upper[at], upper[at - 1])
    return None, trend


def eager_sar(high, low, step, cap):
    """TA-Lib's keeps clear of the last two bars, then looks for a flip. This one looks first."""
    sar, side, rate, extreme = low.copy(), 1, step, high[0]
    for at in range(2, len(sar)):
        ahead, behind = (high, low) if side > 0 else (-low, -high)
        value = side * (sar[at - 1] + rate * (extreme - sar[at - 1]))
        if value > behind[at]:
            sar[at], extreme, side, rate = extreme, side * behind[at], -side, step
            continue
        if ahead[at] > side * extreme:
            extreme, rate = side * ahead[at], min(rate + step, cap)
        sar[at] = side * min(value, behind[at - 1], behind[at - 2])
    return sar


def compare_with_the_authors():
    differing = {name: own for name in REFERENCE if (own := rule_alone(name)) != REFERENCE[name]}
    print(f"2017: {len(REFERENCE) - len(differing)} of {len(REFERENCE)} rules match the authors'")
    market._parsed.cache_clear()
    with patch("talib.SUPERTREND", plain_supertrend), patch("talib.SAR", eager_sar):
        for name, own in differing.items():
            print(f"  {name}: {own}; theirs {REFERENCE[name]}; redefined {rule_alone(name)}")
    market._parsed.cache_clear()


def profit(seeds, **keys):
    scores = [robosim.run(domain="forex", seed=seed, **keys).episode.score for seed in seeds]
    return f"{fmean(scores):.0f} ± {stdev(scores) / len(scores) ** 0.5:.0f}"


def show_a_leak(seeds):
    """The check against leaks can fail: here each signal comes five bars too soon."""
    honest = market.Market.__init__

    def leaking(self, bars):
        honest(self, bars)
        self.signals = np.roll(self.signals, -5, axis=0)

    print(f"random walk, AlegAATr: {profit(seeds, market='random-walk')}")
    with patch.object(market.Market, "__init__", leaking):
        model = robosim.train(domain="forex", market="random-walk", worlds=10, jobs=1)
        leaked = profit(seeds, market="random-walk", models=[model])
    print(f"  trained and tested with a leak of five bars: {leaked}")


def main():
    first = secrets.randbelow(10**9)
    print(f"Seeds from {first}; ± is one standard error")
    compare_with_the_authors()
    show_a_leak(range(first, first + 200))


if __name__ == "__main__":
    main()
