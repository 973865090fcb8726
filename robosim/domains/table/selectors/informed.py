"""A script that is told what the bystander is. It is a yardstick, not a fair rival."""

import math

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import Setup
from robosim.domains.table.robot.generators.request_setup import RequestSetup
from robosim.domains.table.rules.messages import Profile
from robosim.domains.table.selectors.ask_first import AskFirst
from robosim.domains.table.selectors.teamwork import (
    Partner,
    arm_seconds_alone,
    teamwork,
    with_a_setter,
)


class Informed(AskFirst):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        self._person, self._profile = setup.briefing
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
        moves_left = self._person.move_limit - (moves - self._moves_in_other_roles)
        if partner := _partner(Profile(self._kind, self._pace, moves_left=moves_left)):
            return teamwork(situation, partner)
        profile = self._profile()
        # It is told nothing about a plug-in's bystander, so it finds out by asking.
        return super().plan(situation) if profile is None else _knowing(situation, profile)


def _partner(profile: Profile) -> Partner | None:
    pace = profile.pace
    return {
        "unresponsive": Partner(pace),
        "helpful": Partner(pace, helps=True),
        "fully-responsive": Partner(pace, helps=True, sets_table=True),
        "malicious": Partner(pace, mischief_left=0 < profile.moves_left < math.inf),
    }.get(profile.acts_as)


def _knowing(situation: Situation, profile: Profile) -> Choice | None:
    """With a person who is slow to answer, ask only if that beats working alone."""
    robot, pace = situation.view, profile.pace
    if not profile.asking_needed and profile.chance == 1:
        return teamwork(situation, _partner(profile) or Partner(pace))
    moves = len(robot.table.task.targets) - robot.table.placed
    if pace * moves >= (arm_seconds_alone(robot) - profile.asking_needed) * profile.chance:
        return teamwork(situation, Partner(pace))
    if profile.asking_needed:
        return Choice(RequestSetup.name, reason="the person will give in")
    return with_a_setter(situation, pace)
