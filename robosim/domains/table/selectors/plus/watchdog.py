"""What rules out a livelock, whatever the networks say."""

import math
from collections.abc import Container

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.repertoire import Repertoire
from robosim.domains.table.robot.knowledge import Knowledge

TRUST_SECONDS = 40
SCRIPT_SECONDS = 40
TURN_SECONDS = 20
"""Long enough for the arm to finish one move and reach any block for the next."""


class Watchdog:
    """Progress is a new low of the backlog, not counting what the person has added to it.

    That count is a whole number, with a floor once the person stops. Without progress the networks
    lose control: to the script, then to each generator that can act in turn, and so on round.
    """

    def __init__(self, repertoire: Repertoire) -> None:
        self._names = repertoire.names
        self._lowest, self._lowest_at = math.inf, 0.0
        self._turns: list[str] = []
        self._turn: str | None = None
        self._turn_ends = 0.0

    def overrule(
        self, situation: Situation, scripted: Choice, useless: Container[str]
    ) -> Choice | None:
        robot: Knowledge = situation.view
        now, backlog = situation.time, robot.table.backlog - robot.harmed
        if backlog < self._lowest:
            self._lowest, self._lowest_at = backlog, now
            self._begin_round(now + TRUST_SECONDS)
        waited = now - self._lowest_at
        if waited < TRUST_SECONDS:
            return None
        while now >= self._turn_ends or self._turn in useless:
            if self._turns:
                self._turn, self._turn_ends = self._turns.pop(0), now + TURN_SECONDS
            else:
                self._begin_round(now)
        stuck = f"nothing has been gained for {waited:.0f} s"
        if self._turn is None:
            return Choice(scripted.generator, reason=f"{stuck}, so the script chooses")
        return Choice(self._turn, reason=f"{stuck}, so each generator gets a turn")

    def _begin_round(self, start: float) -> None:
        self._turns, self._turn, self._turn_ends = list(self._names), None, start + SCRIPT_SECONDS
