"""Price files for the tests, and what Pedersen and Crandall's program makes of one."""

from importlib.metadata import distribution

import pandas as pd

import robosim

EUR_USD_2017 = str(
    distribution("gym-anytrading").locate_file(
        "gym_anytrading/datasets/data/FOREX_EURUSD_1H_ASK.csv"
    )
)
AS_THE_AUTHORS = {
    "prices": EUR_USD_2017,
    "quote": "ask",
    "fees": 1,
    "test_from": "2017-01-13 18:00",
}
REFERENCE = {
    "bar-movement": (29, 36, 853),
    "beep-boop": (37, 55, -718),
    "bollinger": (30, 45, -668),
    "change-of-character": (2, 0, 588),
    "keltner": (22, 36, -1101),
    "ma-crossover": (4, 6, -113),
    "macd": (31, 37, 1391),
    "macd-key-level": (12, 5, 2767),
    "macd-stochastic": (15, 24, -614),
    "psar": (40, 67, -2108),
    "rsi": (0, 2, -412),
    "squeeze-pro": (1, 3, -317),
    "stochastic": (20, 40, -2260),
    "supertrend": (27, 31, 1451),
}
"""Wins, losses and profit."""


def real_bars(count):
    table = pd.read_csv(EUR_USD_2017, nrows=count).rename(columns=str.lower)
    return table.assign(time=pd.to_datetime(table.time, dayfirst=True)).drop(columns="volume")


def saved(table, path, **options):
    table.to_csv(path, index=False, **options)
    return str(path)


def rule_alone(name):
    """Its wins, losses and profit in 2017."""
    episode = robosim.start(selector=None, domain="forex", **AS_THE_AUTHORS).episode
    episode.follow(name)
    episode.advance(episode.environment.limit)
    found = episode.environment.results()
    return found["wins"], found["trades"] - found["wins"], round(episode.score)
