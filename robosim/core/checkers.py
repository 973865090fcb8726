"""How a checker is written, in every domain."""

from collections.abc import Callable
from dataclasses import dataclass

from robosim.aat.sharing import Shared

Check = Callable[..., float]


@dataclass(frozen=True)
class Checker(Shared):
    name: str
    assumption: str
    """The words that the window shows."""
    check: Check
    """From the agent's view to the assumption's veracity, from 0 to 1."""
    added_to: tuple[str, ...] = ()
    """For a plug-in's extra checker, the generators whose assumption it is."""
    start: float | None = None
    """If given, the checker is a running estimate that starts here.

    `check` is then called once after each decision's period, with its last value after the view.
    """
    context: bool = False
    """True for an input of the model that is no assumption, such as the time."""
    eager: bool = False
    """True if it is called even when nobody reads it. A user's own is, so that its faults show."""


def checker(
    name: str, assumption: str, *added_to: str, start: float | None = None, context: bool = False
) -> Callable[[Check], Checker]:
    return lambda check: Checker(name, assumption, check, added_to, start, context)
