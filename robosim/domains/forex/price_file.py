"""A user's price file: a table with a time, open, high, low and close."""

import csv
import io
import re
import warnings
from typing import Any

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from robosim.aat.model import Floats
from robosim.domains.forex.bars import MAX_BARS, PIP, POINTS, WARM_UP, Bars
from robosim.domains.forex.scenario import ForexScenario
from robosim.errors import InputError

PRICES = ["open", "high", "low", "close"]
TIME_NAMES = r"(gmt|utc|local|open)?(date|time|datetime|timestamp)(gmt|utc)?"
USUAL_PRICES = (0.2, 10)
"""Those for which a pip is 0.0001."""
SEPARATORS = "\t;,|"
"""The first of these in the first line. A comma beside a tab or a semicolon is a decimal one."""
LARGEST_JUMP = 5
"""As a factor. A misplaced decimal point makes ten."""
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
        _check_prices(table, bars)
        points = _points(bars, scenario)
    except InputError as error:
        raise InputError(f"{scenario.prices}: {error}") from error
    points[:, 1], points[:, 2] = points.max(axis=1), points.min(axis=1)
    # Some vendors fill the hours in which the market is shut with the last close.
    traded = np.append(True, (points[1:] != points[:-1, 3:]).any(axis=1))
    to_mid = {"mid": 0, "bid": 0.5, "ask": -0.5}[scenario.quote] * scenario.spread * POINTS
    return Bars(bars["time"].to_numpy()[traded], points[traded] + to_mid)


def _table(content: bytes, scenario: ForexScenario) -> pd.DataFrame:
    """As text, with plain column names. The index is the line in the file."""
    try:
        lines = content.decode("utf-8-sig").splitlines()
    except UnicodeError as error:
        raise InputError("is not UTF-8 text; save it as CSV in UTF-8") from error
    if not any(map(str.strip, lines)):
        raise InputError("is empty; is it the right file?")
    first = next((at for at in range(scenario.skip_lines, len(lines)) if lines[at].strip()), None)
    if first is None:
        raise InputError(f"has no table after {scenario.skip_lines} lines; lower skip_lines")
    try:
        table = pd.read_csv(
            io.StringIO("\n".join(lines[first:])),
            sep=next((each for each in SEPARATORS if each in lines[first]), " "),
            engine="python",
            dtype=str,
            header=None,
            skip_blank_lines=False,
            keep_default_na=False,
            skipinitialspace=True,
            nrows=MAX_BARS + 2,
        )
    except (ValueError, csv.Error) as error:
        raise InputError(f"is not one table ({str(error)[:100]}); {HOW_TO_NAME}") from error
    if len(table) > MAX_BARS + 1:
        raise InputError(f"is over the limit of {MAX_BARS:,} bars; use fewer or longer bars")
    table.index += first + 1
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
    return prices


def _check_prices(table: pd.DataFrame, bars: pd.DataFrame) -> None:
    """A spreadsheet that expects decimal commas reads 1.0525 as 10525, and saves it as 10.525."""
    before = bars["close"].shift()
    for name in PRICES:
        jumps = ~(bars[name] / before.fillna(bars["close"])).between(1 / LARGEST_JUMP, LARGEST_JUMP)
        _refuse(table[name], jumps, "is far from the prices around it; check its decimal point")
    _refuse(table["high"], bars["high"] < bars["low"], "is a high below its low; mend the line")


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
        return [pd.to_datetime(text.astype("int64"), unit="s", utc=True)]
    elif text.str.fullmatch(r"1\d{12}").all():
        return [pd.to_datetime(text.astype("int64"), unit="ms", utc=True)]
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
    # pandas recognises a 12-hour clock only at hours that the 24-hour clock shares.
    time = re.sub(r"\d+(:[\d:]+\s*)[AP]M", r"11\1AM", time[:100], flags=re.IGNORECASE)
    # It warns where only the other order fits, which then leaves no doubt.
    with warnings.catch_warnings(action="ignore"):
        return guess_datetime_format(time, dayfirst=day_first) or "ISO8601"


def _points(bars: pd.DataFrame, scenario: ForexScenario) -> Floats:
    first = bars["close"].iloc[0]
    if scenario.pip is None and not USUAL_PRICES[0] < first < USUAL_PRICES[1]:
        raise InputError(
            f"prices near {first:g} do not suit a pip of {PIP}; set pip (0.01 for a yen pair)"
        )
    points: Floats = (bars[PRICES].to_numpy() * POINTS / (scenario.pip or PIP)).round()
    if len(points) > WARM_UP and not (points % (10 * POINTS)).any():
        raise InputError(
            "its prices are all rounded to ten pips or more; save them with every decimal "
            "(a spreadsheet saves those that it shows), or set pip"
        )
    return points


def _refuse(cells: pd.Series[Any], wrong: pd.Series[bool], fault: str) -> None:
    if wrong.any():
        line = wrong[wrong].index[0]
        raise InputError(f"line {line}: {str(cells[line])[:40]!r} {fault}")
