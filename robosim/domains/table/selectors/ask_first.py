"""A script that tries each request briefly, and keeps to what works."""

from typing import Annotated

from pydantic import Field

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import Setup
from robosim.domains.table.robot.generators.request_help import RequestHelp
from robosim.domains.table.robot.generators.request_setup import RequestSetup
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.rules.messages import Push
from robosim.domains.table.selectors.outlook import outlook
from robosim.domains.table.selectors.solo import Placing, Solo, own_work
from robosim.domains.table.selectors.teamwork import Partner, anomalies_ahead, teamwork
from robosim.domains.table.selectors.timing import arm_busy_for, person_busy_for, seen_pace

LATEST_FIRST_TRY = 20
PATIENCE = 5.0
LONGEST_ANSWER = 10
"""Seconds of asking for which a person who is in the middle of a move counts as answering."""
BUSY_ENOUGH_TO_RETRY = 0.9
"""Periods of carrying left. A retry waits until it is all but free."""
USUAL_MISCHIEF = 6
GRUDGE_SECONDS = 40
UNTRIED = "it has not been tried yet"


class AskFirst(Solo):
    """`patience` is for how many seconds it asks for the setup unanswered, in whole periods.

    Each other option turns off one tactic, to show what it gains.
    """

    def __init__(
        self,
        setup: Setup,
        *,
        patience: Annotated[float, Field(ge=0)] = PATIENCE,
        overlap: bool = True,
        baiting: bool = True,
    ) -> None:
        super().__init__(setup)
        self._patience, self._overlap, self._baiting = patience, overlap, baiting

    def choose(self, situation: Situation) -> Choice:
        return self.plan(situation) or self.without_own_work(situation)

    def plan(self, situation: Situation) -> Choice | None:
        partner = seen_partner(situation)
        if not self._baiting:
            partner = partner._replace(mischief_left=False)
        insistence = None if self._overlap else _insist(situation, partner)
        return insistence or try_then_keep(situation, partner, self._patience)


def try_then_keep(
    situation: Situation, partner: Partner, patience: float = PATIENCE
) -> Choice | None:
    return _trial(situation, partner, patience) or teamwork(situation, partner)


def seen_partner(situation: Situation) -> Partner:
    """What the person's conduct so far suggests."""
    robot: Knowledge = situation.view
    pace = seen_pace(robot)
    allowed = LONGEST_ANSWER if person_busy_for(situation.view, pace) else pace + 2

    def works(request: str) -> bool:
        answering = robot.unanswered[request] < allowed or robot.sightings.holding
        return robot.achieved[request] > 0 and answering

    mischief_left = _hostile(situation) and robot.sightings.moves < USUAL_MISCHIEF
    return Partner(pace, works(RequestHelp.name), works(RequestSetup.name), mischief_left)


def _insist(situation: Situation, partner: Partner) -> Choice | None:
    """Ask for as long as it works, whatever the arm could be doing."""
    if partner.sets_table:
        return Choice(RequestSetup.name, reason="it has worked so far")
    if partner.helps and situation.view.table.anomalies:
        return Choice(RequestHelp.name, reason="it has worked so far")
    return None


def _hostile(situation: Situation) -> bool:
    robot: Knowledge = situation.view
    return situation.time - robot.sightings.harmed_at < GRUDGE_SECONDS


def _trial(situation: Situation, partner: Partner, patience: float) -> Choice | None:
    """The next step in finding out whether a request works, if one is due."""
    robot: Knowledge = situation.view
    if partner.sets_table or robot.sightings.holding or _hostile(situation):
        return None
    period = robot.table.task.decision_period
    if patience and not robot.used[RequestSetup.name]:
        return Choice(RequestSetup.name, reason=UNTRIED)
    if robot.unanswered[RequestSetup.name] + period <= patience:
        return Choice(RequestSetup.name, reason="its patience has not run out")
    in_doubt = [RequestSetup.name]
    if anomalies_ahead(outlook(robot)):
        if partner.helps:
            return None
        # A helper would reach for the very blocks that are being pushed, and seem not to answer.
        pushing = robot.committed and robot.move and isinstance(robot.move.command, Push)
        if not robot.used[RequestHelp.name]:
            if (robot.committed or situation.time >= LATEST_FIRST_TRY) and not pushing:
                return Choice(RequestHelp.name, reason=UNTRIED)
            return own_work(situation, Placing.FIRST)
        if not pushing:
            in_doubt.append(RequestHelp.name)
    if arm_busy_for(robot) < BUSY_ENOUGH_TO_RETRY * period:
        return None
    least_asked = min(in_doubt, key=robot.used.__getitem__)
    return Choice(least_asked, reason="asking again costs nothing while the arm is busy")
