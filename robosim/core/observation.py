"""A situation as the arrays that a learned policy takes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.core.ledger_summary import LedgerSummary

CHECKERS, LEDGER, FEATURES = "checkers", "ledger", "features"
OBSERVATIONS = {
    "checkers": (CHECKERS,),
    "features": (FEATURES,),
    "both": (CHECKERS, FEATURES),
    "unchecked": (LEDGER, FEATURES),
    "all": (CHECKERS, LEDGER, FEATURES),
}
"""The parts of each observation, in order."""
MAX_FEATURES = 300

Features = Callable[[Any], Mapping[str, float]]


class Observer:
    """One seat's observations in one episode. It remembers what the ledger's summary needs.

    `which` is one of OBSERVATIONS. None is the checkers or, where there are none, features.
    """

    def __init__(self, repertoire: Repertoire, features: Features, which: str | None) -> None:
        parts = OBSERVATIONS[which or CHECKERS]
        self.parts = (FEATURES,) if parts == (CHECKERS,) and not repertoire.checkers else parts
        self._repertoire, self._features = repertoire, features
        self._summary = LedgerSummary.empty(repertoire.names)

    def names(self, view: Any) -> list[str]:
        names = {
            CHECKERS: [each.name for each in self._repertoire.checkers],
            LEDGER: self._summary.names,
            FEATURES: list(self._features(view)),
        }
        return [name for part in self.parts for name in names[part]]

    def observe(self, situation: Situation) -> NDArray[np.float32]:
        """Call it once at each decision."""
        self.note(situation)
        return self._numbers(situation, self._summary)

    def note(self, situation: Situation) -> None:
        """In place of `observe`, at a decision whose numbers are not needed."""
        if LEDGER in self.parts:
            self._summary = self._summary.after(situation)

    def peek(self, situation: Situation) -> NDArray[np.float32]:
        """What `observe` would give. It changes nothing."""
        return self._numbers(situation, self._summary.after(situation))

    def _numbers(self, situation: Situation, summary: LedgerSummary) -> NDArray[np.float32]:
        numbers = list(situation.veracity) if CHECKERS in self.parts else []
        if LEDGER in self.parts:
            numbers += summary.numbers(situation)
        if FEATURES in self.parts:
            numbers += self._features(situation.view).values()
        return np.fromiter(numbers, np.float32, len(numbers))


def action_mask(situation: Situation, names: Sequence[str]) -> NDArray[np.int8]:
    """1 for each generator that the guards leave or, if they leave none, that has work."""
    idle, stalled = situation.without_work, situation.stalled
    for ruled_out in (idle | stalled, idle):
        if any(mask := [name not in ruled_out for name in names]):
            return np.array(mask, np.int8)
    return np.ones(len(names), np.int8)
