"""Forex: its results, its rules beside the authors', and a check against leaks."""

from unittest.mock import patch

import numpy as np
import talib

import robosim
from robosim.domains.forex import market
from tests.forex.prices import EUR_USD_2017, REFERENCE, rule_alone
from tests.results.pages import FIRST_SEED, episodes, estimate, with_error, write

MARKETS = {"simulated": "Simulated, with planted patterns", "random-walk": "Random walk"}
LEAK_EPISODES = 60


def selectors(folder):
    simulated = episodes(folder, "forex batch")
    real = episodes(folder, "forex batch --set quote=ask --set bars=500", "--prices", EUR_USD_2017)
    markets = {label: simulated[simulated.market == name] for name, label in MARKETS.items()}
    markets["EUR/USD, July to December 2017"] = real
    table = (
        {"Selector": name}
        | {label: estimate(rows[rows.selector == name].score, 0) for label, rows in markets.items()}
        for name in simulated.selector.unique()
    )
    write("forex", "selectors", table)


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


def _record(wins, losses, profit):
    return f"{wins} wins, {losses} losses"


def rules(folder):
    differing = {name: own for name in REFERENCE if (own := rule_alone(name)) != REFERENCE[name]}
    market._parsed.cache_clear()
    with patch("talib.SUPERTREND", plain_supertrend), patch("talib.SAR", eager_sar):
        table = [
            {"Rule": name, "robosim": _record(*own), "The authors'": _record(*REFERENCE[name])}
            | {"robosim, with their definition": _record(*rule_alone(name))}
            for name, own in differing.items()
        ]
    market._parsed.cache_clear()
    same = len(REFERENCE) - len(differing)
    note = f"The other {same} rules give the authors' wins, losses and profit exactly."
    write("replications", "rules", table, note)


def profit(**keys):
    seeds = range(FIRST_SEED, FIRST_SEED + LEAK_EPISODES)
    runs = (robosim.run(domain="forex", market="random-walk", seed=seed, **keys) for seed in seeds)
    return with_error((run.episode.score for run in runs), 0)


def leak(folder):
    """The check against leaks can fail: here each signal comes five bars too soon."""
    honest = market.Market.__init__

    def leaking(self, bars):
        honest(self, bars)
        self.signals = np.roll(self.signals, -5, axis=0)

    row = {"As it is": profit()}
    with patch.object(market.Market, "__init__", leaking):
        model = robosim.train(domain="forex", market="random-walk", worlds=10, jobs=1)
        row["Trained and tested with signals five bars early"] = profit(models=[model])
    write("replications", "leak", [row])
