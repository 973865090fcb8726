"""What rules out a livelock, whatever a network says."""

import math
from collections.abc import Sequence

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.aat.selectors.guards import Guards

GRACE = 4
"""How many times longer it waits for a new high, while there are gains that are lost again."""
FIRST_TURN = 4
"""In decisions."""


class Watchdog:
    """When the ledger stops rising, each generator that the guards leave gets a turn.

    Then the network is trusted again. Each further round of turns is twice as long, so any
    generator that gets further, if it is followed for long enough, will be.
    """

    def __init__(self, repertoire: Repertoire, patience: int | None) -> None:
        self._guards, self._patience = Guards(repertoire), patience or math.inf
        self._last = self._highest = -math.inf
        self._since_gain = self._since_high = 0
        self._turn_length = FIRST_TURN
        self._turns: list[str] = []

    def overrule(self, situation: Situation, ranking: Sequence[str]) -> Choice | None:
        """Call it at every decision. `ranking` has every generator, the preferred one first."""
        earned = sum(situation.earned.values())
        self._since_gain = 0 if earned > self._last else self._since_gain + 1
        self._since_high, self._last = self._since_high + 1, earned
        if earned > self._highest:
            self._highest, self._since_high = earned, 0
            self._turn_length, self._turns = FIRST_TURN, []
        if self._since_gain >= self._patience or self._since_high >= GRACE * self._patience:
            self._turns = self._turns or self._round(situation, ranking)
        if not self._turns:
            return None
        set_aside = self._guards.set_aside(situation)
        self._turns = [name for name in self._turns if name not in set_aside]
        turn = self._turns.pop(0) if self._turns else None
        if not self._turns:
            self._since_gain = self._since_high = 0
        if turn is None:
            return self._guards.choose(situation, lambda left: min(left, key=ranking.index))
        reason = "nothing has been gained for long, so each generator gets a turn"
        return Choice(turn, set_aside=set_aside, reason=reason)

    def _round(self, situation: Situation, ranking: Sequence[str]) -> list[str]:
        order = sorted(ranking, key=lambda name: name == situation.active)
        length, self._turn_length = self._turn_length, 2 * self._turn_length
        return [name for name in order for _ in range(length)]
