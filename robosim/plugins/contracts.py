"""What the methods of a plug-in must return, and subclasses that hold them to it."""

import inspect
import json
import math
import operator
from collections.abc import Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any

import numpy as np

from robosim.aat.choice import Choice, Forecast
from robosim.core.checkers import Checker
from robosim.files.names import match_name
from robosim.plugins.faults import Contract, Site, site_of, watched

LARGEST = 1e15


def number(value: Any, least: float = -LARGEST, most: float = LARGEST) -> float:
    if not (isinstance(value, Real | np.bool_) and least <= float(value) <= most):
        raise ValueError(value)
    return float(value)


def truth(value: Any) -> bool:
    if value not in (False, True):
        raise ValueError(value)
    return bool(value)


def text(value: Any) -> str:
    return str.encode(value).decode()


def plain_data(value: Any) -> Any:
    return json.loads(json.dumps(value, allow_nan=False, default=lambda array: array.tolist()))


def _plain_values(named: Any) -> dict[str, Any]:
    plain = plain_data(named)
    if any(isinstance(each, list | dict) for each in plain.values()):
        raise TypeError(named)
    return dict(plain)


ENVIRONMENT = {
    "__init__": Contract(),
    "view": Contract(),
    "advance": Contract(),
    "step": Contract(lambda rewards: list(map(number, rewards)), "a list with each seat's reward"),
    "frame": Contract(plain_data, "plain data, as JSON can hold"),
    "results": Contract(_plain_values, "a dict of finite numbers and text"),
}


def selector_contracts(generators: Sequence[str]) -> dict[str, Contract]:
    def known(name: Any) -> str:
        return str(name) if name in generators else match_name(text(name), generators, "generator")

    def forecast(given: Any) -> Forecast:
        if not isinstance(given, Forecast) or len(given.values) != len(generators):
            raise TypeError(given)
        time_left = None
        if given.time_left is not None:
            low, middle, high = map(number, given.time_left)
            time_left = low, middle, high
        return Forecast(
            {name: number(given.values[name]) for name in generators},
            text(given.measure),
            truth(given.minimise),
            {known(name): math.floor(number(count, 0)) for name, count in given.support.items()},
            time_left,
        )

    def choice(answer: Any) -> Choice:
        given = answer if isinstance(answer, Choice) else Choice(answer)
        return Choice(
            known(given.generator),
            None if given.forecast is None else forecast(given.forecast),
            {known(name): text(why) for name, why in given.set_aside.items()},
            text(given.reason),
            {known(name): number(record) for name, record in given.records.items()},
        )

    def action(given: Any) -> int:
        return range(len(generators)).index(np.asarray(given).item())

    whole = "a Forecast with a finite number for every generator"
    return {
        "__init__": Contract(),
        "choose": Contract(
            choice, f"one of: {', '.join(generators)}; or a Choice of one, with text and {whole}"
        ),
        "act": Contract(action, f"0 to {len(generators) - 1}"),
        "forecast": Contract(forecast, whole),
    }


WHOLE_NUMBER = Contract(operator.index, "a whole number")


def held_to(contracts: Mapping[str, Contract], part: type, site: Site, **attributes: Any) -> Any:
    """A subclass in which each of those methods that is the user's own keeps its contract."""
    methods = {
        name: watched(method, site, contract)
        for name, contract in contracts.items()
        if inspect.isfunction(method := getattr(part, name, None))
        and not method.__module__.startswith("robosim.")
    }
    return type(part)(part.__name__, (part,), methods | attributes)


def held_checker(checker: Checker) -> Checker:
    contract = Contract(lambda value: number(value, 0, 1), "a number from 0 to 1")
    check = watched(checker.check, site_of(checker.check), contract)
    return replace(checker, check=check, eager=True)
