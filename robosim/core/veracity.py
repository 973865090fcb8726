"""Checkers' values, worked out only when someone reads them.

A view never changes, so a value is the same however late it is asked for.
"""

import copy
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from robosim.aat.episode import Situation
from robosim.core.checkers import Checker

Veracity = tuple[float, ...]


class LazySituation(Situation):
    """Its `veracity` may be given as a function, which is called at the first reading."""

    _veracity: Veracity | Callable[[], Veracity]

    @property
    def veracity(self) -> Veracity:
        veracity = self._veracity
        if callable(veracity):
            veracity = vars(self)["_veracity"] = veracity()
        return veracity

    @veracity.setter
    def veracity(self, given: Veracity | Callable[[], Veracity]) -> None:
        vars(self)["_veracity"] = given


class Checking:
    """One seat's checkers through an episode."""

    def __init__(self, checkers: Sequence[Checker]) -> None:
        self._checkers = checkers
        starts = {at: each.start for at, each in enumerate(checkers) if each.start is not None}
        self.has_estimates = bool(starts)
        self._eager = any(each.eager for each in checkers)
        self._views: list[Any] = []
        """At the end of each period."""
        self._estimates = [starts]
        """The running ones, at the start and after as many periods as have been asked about."""

    def end_period(self, view: Any) -> None:
        self._views.append(view)

    def now(self, view: Any) -> Veracity | Callable[[], Veracity]:
        """The values, or a function that will give them as they are now."""
        later = partial(self._veracity, view, len(self._views))
        return later() if self._eager else later

    def _veracity(self, view: Any, periods: int) -> Veracity:
        checkers, history = self._checkers, self._estimates
        for ended in self._views[len(history) - 1 : periods]:
            history.append({at: checkers[at].check(ended, was) for at, was in history[-1].items()})
        estimates = history[periods]
        values = [
            estimates[at] if at in estimates else each.check(view)
            for at, each in enumerate(checkers)
        ]
        return tuple(values)

    def __deepcopy__(self, memo: object) -> Checking:
        """What the lists hold never changes, so a fork shares it."""
        twin = copy.copy(self)
        twin._views, twin._estimates = self._views.copy(), self._estimates.copy()
        return twin
