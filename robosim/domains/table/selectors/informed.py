"""A script that is told what the bystander is. It is a yardstick, not a fair rival."""

import math

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import Setup
from robosim.domains.table.selectors.ask_first import AskFirst
from robosim.domains.table.selectors.teamwork import Partner, teamwork


class Informed(AskFirst):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._person = setup.briefing
        self._changes = sorted(self._person.changes, key=lambda change: change.at)
        self._kind, self._pace = self._person.kind, self._person.pace
        self._moves_in_other_roles = 0

    def plan(self, situation: Situation) -> Choice | None:
        moves = situation.view.sightings.moves
        while self._changes and self._changes[0].at <= situation.time:
            change = self._changes.pop(0)
            if change.kind not in (None, self._kind):
                self._kind, self._moves_in_other_roles = change.kind, moves
            self._pace = change.pace or self._pace
        will_tire = moves - self._moves_in_other_roles < self._person.move_limit < math.inf
        partner = {
            "unresponsive": Partner(self._pace),
            "helpful": Partner(self._pace, helps=True),
            "fully-responsive": Partner(self._pace, helps=True, sets_table=True),
            "malicious": Partner(self._pace, mischief_left=will_tire),
        }.get(self._kind)
        # The name of a kind that it does not know tells it nothing, so it finds out by asking.
        return super().plan(situation) if partner is None else teamwork(situation, partner)
