"""A script that tries each request briefly, and keeps to what works."""

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.table.clock import DECISION_SECONDS
from robosim.table.robot.generators.request_help import RequestHelp
from robosim.table.robot.generators.request_setup import RequestSetup
from robosim.table.robot.knowledge import Knowledge
from robosim.table.selectors.outlook import outlook
from robosim.table.selectors.solo import Solo
from robosim.table.selectors.teamwork import Partner, anomalies_ahead, teamwork
from robosim.table.selectors.timing import arm_busy_for, person_busy_for, seen_pace

BUSY_ENOUGH_TO_TRY = 0.1
BUSY_ENOUGH_TO_RETRY = 4.5
"""Seconds of carrying left. A retry waits until it is all but free."""
LATEST_FIRST_TRY = 10
USUAL_MISCHIEF = 6
GRUDGE_SECONDS = 40
ORDER = (RequestSetup.name, RequestHelp.name)


class AskFirst(Solo):
    def choose(self, situation: Situation) -> Choice:
        return self.plan(situation) or self.without_own_work(situation)

    def plan(self, situation: Situation) -> Choice | None:
        partner = seen_partner(situation)
        return _trial(situation, partner) or teamwork(situation, partner)


def seen_partner(situation: Situation) -> Partner:
    """What the person's conduct so far suggests."""
    robot: Knowledge = situation.view
    pace = seen_pace(robot)
    patience = 2 * DECISION_SECONDS if person_busy_for(situation, pace) else pace + 2

    def works(request: str) -> bool:
        answering = robot.unanswered[request] < patience or robot.sightings.holding
        return robot.achieved[request] > 0 and answering

    sets_table = works(RequestSetup.name)
    mischief_left = _hostile(situation) and robot.sightings.moves < USUAL_MISCHIEF
    return Partner(pace, works(RequestHelp.name), sets_table, mischief_left)


def _hostile(situation: Situation) -> bool:
    robot: Knowledge = situation.view
    return bool(situation.time - robot.sightings.harmed_at < GRUDGE_SECONDS)


def _trial(situation: Situation, partner: Partner) -> Choice | None:
    """A request that is not known to work, if now is a cheap moment to find out."""
    robot: Knowledge = situation.view
    if partner.sets_table or robot.sightings.holding or _hostile(situation):
        return None
    ahead, busy = outlook(robot), arm_busy_for(robot)
    help_in_doubt = anomalies_ahead(ahead) and not partner.helps
    in_doubt = [name for name in ORDER if name != RequestHelp.name or help_in_doubt]
    request = min(in_doubt, key=robot.used.__getitem__)
    if not robot.used[request]:
        if busy >= BUSY_ENOUGH_TO_TRY or situation.time >= LATEST_FIRST_TRY:
            return Choice(request, reason="it has not been tried yet")
    elif busy >= BUSY_ENOUGH_TO_RETRY and not (partner.helps and anomalies_ahead(ahead)):
        return Choice(request, reason="asking again costs nothing while the arm is busy")
    return None
