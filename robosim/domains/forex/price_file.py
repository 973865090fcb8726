"""A user's price file: a table with a time, open, high, low and close."""

import csv
import io
import re
import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from robosim.domains.forex.bars import MAX_BARS, PIP, POINTS, Bars
from robosim.domains.forex.scenario import ForexScenario
from robosim.errors import InputError

PRICES = ["open", "high", "low", "close"]
TIME_NAMES = r"(gmt|utc|local|open)?(date|time|datetime|timestamp)(gmt|utc)?"
USUAL_PRICES = (0.2, 10)
"""Those for which a pip is 0.0001."""
HOW_TO_NAME = (
    'set skip_lines for lines above the table, and columns = "date,time,open,high,low,close" '
    "(in the file's order) if it has no header"
)


def read_bars(content: bytes, scenario: ForexScenario) -> Bars:
    """In order of time, with mid prices."""
    try:
        table = _table(content, scenario)
        prices, time = _prices(table), _times(table, scenario)
        bars = prices.assign(time=time).drop_duplicates().sort_values("time", kind="stable")
        _refuse(time, bars["time"].duplicated(), "has two bars; remove one")
        points = (bars[PRICES].to_numpy() * POINTS / _pip(prices, scenario)).round()
    except InputError as error:
        raise InputError(f"{scenario.prices}: {error}") from error
    points[:, 1], points[:, 2] = points.max(axis=1), points.min(axis=1)
    # Some vendors fill the hours in which the market is shut with the last close.
    traded = np.append(True, (points[1:] != points[:-1, 3:]).any(axis=1))
    to_mid = {"mid": 0, "bid": 0.5, "ask": -0.5}[scenario.quote] * scenario.spread * POINTS
    return Bars(bars["time"].to_numpy()[traded], points[traded] + to_mid)


def _table(content: bytes, scenario: ForexScenario) -> pd.DataFrame:
    """As text, with plain column names. The index is the line in the file."""
    if not content.strip():
        raise InputError("is empty; is it the right file?")
    try:
        table = pd.read_csv(
            io.BytesIO(content),
            sep=None,
            engine="python",
            encoding="utf-8-sig",
            dtype=str,
            header=None,
            skiprows=scenario.skip_lines,
            skip_blank_lines=False,
            keep_default_na=False,
            skipinitialspace=True,
            nrows=MAX_BARS + 2,
        )
    except UnicodeError as error:
        raise InputError("is not UTF-8 text; save it as CSV in UTF-8") from error
    except (ValueError, csv.Error) as error:
        raise InputError(f"is not one table ({str(error)[:100]}); {HOW_TO_NAME}") from error
    if len(table) > MAX_BARS + 1:
        raise InputError(f"is over the limit of {MAX_BARS:,} bars; use fewer or longer bars")
    table.index += scenario.skip_lines + 1
    table = (
        table.apply(lambda column: column.str.strip()).replace(["", "null"], None).dropna(how="all")
    )
    typed = list(scenario.columns) or [
        name for row in table[:1].fillna("").to_numpy() for name in row
    ]
    names = [re.sub(r"\W|_", "", name.casefold()) for name in typed[: table.shape[1]]]
    table = table.iloc[0 if scenario.columns else 1 :, : len(names)].set_axis(names, axis=1)
    for name in PRICES:
        if names.count(name) != 1:
            found = ", ".join(typed)[:100]
            raise InputError(f"needs one column named {name!r}, and has: {found}; {HOW_TO_NAME}")
    filled: pd.DataFrame = table.dropna(how="all", subset=PRICES)
    if filled.empty:
        raise InputError("holds no prices; is it the right file?")
    return filled


def _prices(table: pd.DataFrame) -> pd.DataFrame:
    prices = pd.DataFrame(index=table.index)
    for name in PRICES:
        prices[name] = pd.to_numeric(table[name].str.replace(",", "."), errors="coerce")
        wrong = ~prices[name].between(0, 1e12, inclusive="neither")
        advice = "write it like 1.0525, or remove the line"
        _refuse(table[name].fillna(""), wrong, f"is no {name} price; {advice}")
    _refuse(table["high"], prices["high"] < prices["low"], "is a high below its low; mend the line")
    return prices


def _times(table: pd.DataFrame, scenario: ForexScenario) -> pd.Series[pd.Timestamp]:
    names = [name for name in table.columns if re.fullmatch(TIME_NAMES, name)]
    if sorted(names) == ["date", "time"]:
        text = table["date"].fillna("") + " " + table["time"].fillna("")
    elif len(names) == 1:
        text = table[names[0]].fillna("")
    elif not names and table.columns[0] == "":
        text = table.iloc[:, 0].fillna("")
    else:
        raise InputError(
            "needs one column named 'time', or a 'date' and a 'time'; rename them, "
            "or set skip_lines = 1 and columns to their names"
        )
    readings = _readings(text, scenario)
    best = min(readings, key=lambda each: int(each.isna().sum()))
    advice = 'write it like 2017-01-31 22:00, or set time_format, such as "%d/%m/%y %H:%M"'
    _refuse(text, best.isna(), f"cannot be read as a time; {advice}")
    for other in readings:
        if other.notna().all():
            advice = "set day_first to true or false"
            _refuse(text, other != best, f"may have the day or the month first; {advice}")
    return best.dt.tz_localize(None)


def _readings(text: pd.Series[str], scenario: ForexScenario) -> list[pd.Series[pd.Timestamp]]:
    """The times, as they read in each way that could be meant."""
    if scenario.time_format:
        formats = [scenario.time_format]
    elif text.str.fullmatch(r"1\d{9}").all():
        return [pd.to_datetime(text.astype(int), unit="s", utc=True)]
    elif re.match(r"\d{4}", text.iloc[0]):
        formats = ["ISO8601", _format_of(text.iloc[0], day_first=False)]
    else:
        orders = (True, False) if scenario.day_first is None else (scenario.day_first,)
        formats = [_format_of(text.iloc[0], each) for each in orders]
    try:
        return [pd.to_datetime(text, format=each, errors="coerce", utc=True) for each in formats]
    except (ValueError, re.error) as error:
        raise InputError(f"time_format: {error}") from error


def _format_of(time: str, day_first: bool) -> str:
    # It warns where only the other order fits, which then leaves no doubt.
    with warnings.catch_warnings(action="ignore"):
        return guess_datetime_format(time[:100], dayfirst=day_first) or "ISO8601"


def _pip(prices: pd.DataFrame, scenario: ForexScenario) -> float:
    first = prices["close"].iloc[0]
    if scenario.pip is None and not USUAL_PRICES[0] < first < USUAL_PRICES[1]:
        raise InputError(
            f"prices near {first:g} do not suit a pip of {PIP}; set pip (0.01 for a yen pair)"
        )
    return scenario.pip or PIP


def _refuse(cells: pd.Series[Any], wrong: pd.Series[bool], fault: str) -> None:
    if wrong.any():
        line = wrong[wrong].index[0]
        raise InputError(f"line {line}: {str(cells[line])[:40]!r} {fault}")
