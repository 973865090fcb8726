"""Request Setup."""

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import goodwill, now_responding, progress
from robosim.domains.table.robot.generator import Conduct, Reason, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.robot.speech import LINES
from robosim.domains.table.rules.messages import Request
from robosim.domains.table.rules.survey import Survey


@checker("RS_Blocks2Place", "A block is still to be placed")
def blocks_to_place(robot: Knowledge) -> float:
    return float(robot.table.placed < len(robot.table.task.targets))


class RequestSetup(RequestGenerator):
    name = "request-setup"
    label = "Request Setup"
    description = "Ask the person to set the whole table"
    checkers = (
        blocks_to_place,
        now_responding("RS_NowResponding", "The person answers requests to set the table", name),
        goodwill("RS_NotBad", "The person is not taking blocks off their targets", name),
        progress("RS_Progress", "Asking for the setup has paid off so far", name, 5),
    )

    def request(self, table: Survey) -> Request | None:
        return None if table.finished else Request()

    def lines(self, request: Request, conduct: Conduct) -> list[str]:
        return list(LINES["setup"][conduct])

    def is_setback(self, before: Survey, after: Survey) -> bool:
        return after.placed < before.placed

    def why_no_work(self, table: Survey) -> Reason:
        return Reason("the robot believes that the table is set")
