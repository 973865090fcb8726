"""How a checker is written, and the formulas that several generators share (appendix C.3)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from robosim.domains.table.robot.knowledge import Knowledge

Check = Callable[[Knowledge], float]


@dataclass(frozen=True)
class Checker:
    name: str
    assumption: str
    """The words that the window shows."""
    check: Check
    """Gives the assumption's veracity, from 0 to 1."""
    added_to: tuple[str, ...] = ()
    """For a plug-in's extra checker, the generators whose assumption it is."""


def checker(name: str, assumption: str, *added_to: str) -> Callable[[Check], Checker]:
    return lambda check: Checker(name, assumption, check, added_to)


def all_some_none(truths: Iterable[bool]) -> float:
    truths = list(truths)
    return 1.0 if all(truths) else 0.5 * any(truths)


def all_or_half_share(truths: Iterable[bool]) -> float:
    truths = list(truths)
    return 1.0 if all(truths) else sum(truths) / (2 * len(truths))


@checker("NotBad", "The person is not undoing the work")
def not_bad(robot: Knowledge) -> float:
    helped, harmed = robot.helped, robot.harmed
    if harmed == 0:
        return 1.0
    if helped == 0:
        return 0.5
    return max(0.0, (helped - harmed) / helped / ((harmed + 10) / 10))


def progress(name: str, assumption: str, generator: str, seconds_each: float) -> Checker:
    """Achievements over the time used, against one every `seconds_each`."""

    def check(robot: Knowledge) -> float:
        achieved, due = robot.achieved[generator], robot.used[generator] / seconds_each
        if achieved == 0:
            # One unfinished move is not zero progress: trust fades during the second move's time.
            return min(1.0, max(0.0, 2 - due))
        return achieved / max(achieved, due)

    return Checker(name, assumption, check)


def now_responding(name: str, assumption: str, generator: str) -> Checker:
    def check(robot: Knowledge) -> float:
        unanswered = robot.unanswered[generator]
        return 1.0 if unanswered < 7 else 0.5 if unanswered < 12 else 0.0

    return Checker(name, assumption, check)


def goodwill(name: str, assumption: str, generator: str) -> Checker:
    return Checker(name, assumption, lambda robot: robot.goodwill[generator])
