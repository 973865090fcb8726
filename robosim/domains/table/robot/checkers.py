"""The checkers and formulas that several generators share (appendix C.3)."""

from collections.abc import Sequence

from robosim.core.checkers import Checker, checker
from robosim.domains.table.robot.knowledge import Knowledge


def all_some_none(truths: Sequence[bool]) -> float:
    return 1.0 if all(truths) else 0.5 * any(truths)


def all_or_half_share(truths: Sequence[bool]) -> float:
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
    """Achievements over the time used, against one every `seconds_each`.

    For the arm, that is the time in the paper's task. It grows with the table and a slower arm.
    """

    def check(robot: Knowledge) -> float:
        scale = 1.0 if generator in robot.unanswered else robot.table.task.move_scale
        achieved, due = robot.achieved[generator], robot.used[generator] / (seconds_each * scale)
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
