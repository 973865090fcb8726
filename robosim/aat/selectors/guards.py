"""Two rules that keep a selector from holding on to a generator that gets nowhere.

They are robosim's, not the paper's: docs/fidelity.md says why they are needed.
"""

import copy
from collections.abc import Callable, Mapping, Sequence

from robosim.aat.choice import Choice, Forecast, plain_choice
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire

NO_WORK = "has nothing to do"
STALLED = "is stalled"
GOING_ROUND = "every generator is set aside, so the stalled ones take turns"


class Guards:
    def __init__(self, repertoire: Repertoire, has_work: bool = True, stalled: bool = True) -> None:
        self._names = repertoire.names
        self._has_work = has_work
        self._stalled = stalled
        retry_order = sorted(repertoire.generators, key=lambda each: not each.retry_first)
        self._retry_order = [each.name for each in retry_order]
        self._retried: set[str] = set()

    def choose(
        self,
        situation: Situation,
        pick: Callable[[Sequence[str]], str],
        forecast: Forecast | None = None,
    ) -> Choice:
        """Let `pick` choose among the generators that the guards leave."""
        set_aside = self.set_aside(situation)
        left = [name for name in self._names if name not in set_aside] if set_aside else self._names
        if not left:
            return Choice(self._next_in_round(set_aside), forecast, set_aside, GOING_ROUND)
        self._retried.clear()
        name = pick(left)
        return Choice(name, forecast, set_aside) if forecast or set_aside else plain_choice(name)

    def set_aside(self, situation: Situation) -> dict[str, str]:
        reasons: dict[str, str] = {}
        if not (situation.without_work or situation.stalled):
            return reasons
        for name in self._names:
            if self._has_work and name in situation.without_work:
                reasons[name] = NO_WORK
            elif self._stalled and name in situation.stalled:
                reasons[name] = STALLED
        return reasons

    def _next_in_round(self, set_aside: Mapping[str, str]) -> str:
        stalled = [name for name in self._retry_order if set_aside[name] == STALLED]
        candidates = stalled or self._retry_order
        if self._retried.issuperset(candidates):
            self._retried.clear()
        name = next(name for name in candidates if name not in self._retried)
        self._retried.add(name)
        return name

    def __deepcopy__(self, memo: object) -> Guards:
        twin = copy.copy(self)
        twin._retried = self._retried.copy()
        return twin
