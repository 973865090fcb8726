"""Request Help."""

from robosim.core.checkers import checker
from robosim.domains.table.robot.checkers import goodwill, now_responding, progress
from robosim.domains.table.robot.generator import Conduct, Reason, RequestGenerator
from robosim.domains.table.robot.knowledge import Knowledge
from robosim.domains.table.robot.speech import LINES
from robosim.domains.table.rules.messages import Request
from robosim.domains.table.rules.survey import Anomaly, Survey

IN_ORDER = tuple(Anomaly)


@checker("RH_Anomalies", "There is an anomaly to resolve")
def anomalies(robot: Knowledge) -> float:
    return float(robot.table.anomalies > 0)


class RequestHelp(RequestGenerator):
    name = "request-help"
    label = "Request Help"
    description = "Ask the person to fix what is in the robot's way"
    checkers = (
        anomalies,
        now_responding("RH_NowResponding", "The person answers requests for help", name),
        goodwill("RH_NotBad", "The person is not adding anomalies", name),
        progress("RH_Progress", "Asking for help has paid off so far", name, 5),
    )

    def request(self, table: Survey) -> Request | None:
        present = {anomaly for block in table.resting for anomaly in block.anomalies}
        if table.missing:
            present.add(Anomaly.MISSING)
        return Request(min(present, key=IN_ORDER.index)) if present else None

    def lines(self, request: Request, conduct: Conduct) -> list[str]:
        return [LINES["help"][request.anomaly]]

    def why_no_work(self, table: Survey) -> Reason:
        return Reason("no block on the table needs the person's help")

    def remaining(self, table: Survey) -> int:
        return table.anomalies
