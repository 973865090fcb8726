"""What each method of a plug-in must return, and subclasses that hold them to it."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from numbers import Real
from typing import Any, NamedTuple

from robosim.aat.choice import Choice, Forecast
from robosim.domains.table.plugins.faults import Site, site_of, watched
from robosim.domains.table.robot.checkers import Checker
from robosim.domains.table.rules.layout import DEPTH, TARGETS, WIDTH
from robosim.domains.table.rules.messages import Carry, Push, Request
from robosim.domains.table.scenarios.scenario import FLOOR
from robosim.domains.table.world.bystanders import HandMove
from robosim.files.names import plain_name


class Contract(NamedTuple):
    is_valid: Callable[[Any], bool] = lambda result: True
    expected: str = ""


def _near_table(point: Any) -> bool:
    x, y = point
    return bool(-FLOOR <= x <= WIDTH + FLOOR and -FLOOR <= y <= DEPTH + FLOOR)


def _is_command(command: Any) -> bool:
    return command is None or (
        isinstance(command, Carry | Push)
        and _near_table(command.source)
        and _near_table(command.destination)
    )


def _is_hand_move(move: Any) -> bool:
    return move is None or (
        isinstance(move, HandMove) and move.block in TARGETS and _near_table(move.to)
    )


def _are_lines(lines: Any) -> bool:
    return isinstance(lines, list | tuple) and {type(line) for line in lines} == {str}


GENERATOR = {
    "__init__": Contract(),
    "has_work": Contract(),
    "is_setback": Contract(),
    "remaining": Contract(lambda count: isinstance(count, int), "a whole number"),
    "plan": Contract(_is_command, "a Carry or a Push between points of the table, or None"),
    "request": Contract(lambda ask: isinstance(ask, Request | None), "a Request or None"),
    "lines": Contract(_are_lines, "a list of at least one line of text"),
}
BYSTANDER = {
    "__init__": Contract(),
    "next_move": Contract(_is_hand_move, "a HandMove of a block to a point of the table, or None"),
}


def selector_contracts(generators: Sequence[str]) -> dict[str, Contract]:
    known = set(map(plain_name, generators))

    def is_forecast(forecast: Any) -> bool:
        return isinstance(forecast, Forecast) and set(forecast.values) == set(generators)

    def is_choice(answer: Any) -> bool:
        choice = answer if isinstance(answer, Choice) else Choice(answer)
        return (
            isinstance(choice.generator, str)
            and plain_name(choice.generator) in known
            and (choice.forecast is None or is_forecast(choice.forecast))
        )

    return {
        "__init__": Contract(),
        "choose": Contract(is_choice, f"one of: {', '.join(generators)}"),
        "act": Contract(
            lambda action: action in range(len(generators)), f"0 to {len(generators) - 1}"
        ),
        "forecast": Contract(is_forecast, "a Forecast with a value for every generator"),
    }


def held_to(contracts: Mapping[str, Contract], part: type, site: Site, **attributes: Any) -> type:
    methods = {
        name: watched(method, site, *contract)
        for name, contract in contracts.items()
        if inspect.isfunction(method := getattr(part, name, None))
    }
    return type(part)(part.__name__, (part,), methods | attributes)


def held_checker(checker: Checker) -> Checker:
    def is_veracity(value: Any) -> bool:
        return isinstance(value, Real) and 0 <= float(value) <= 1

    check = watched(checker.check, site_of(checker.check), is_veracity, "a number from 0 to 1")
    return replace(checker, check=lambda robot: float(check(robot)))
