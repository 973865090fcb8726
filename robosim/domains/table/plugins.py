"""The generators and bystanders that a plug-in may add, and what their methods must return."""

from dataclasses import replace
from typing import Any

from robosim.core.catalog import Catalog
from robosim.core.checkers import Checker
from robosim.domains.table.robot.generator import ArmGenerator, Generator, Reason, RequestGenerator
from robosim.domains.table.rules.goals import NAMES
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Carry, Command, Push, Request
from robosim.domains.table.rules.survey import Anomaly, SurveyedBlock
from robosim.domains.table.scenarios.task_plan import FLOOR, MAX_DEPTH, MAX_WIDTH
from robosim.domains.table.world.bystanders import Bystander, HandMove
from robosim.plugins.contracts import WHOLE_NUMBER, held_to, number, text, truth
from robosim.plugins.extending import PartKind
from robosim.plugins.faults import Contract, Site


def _point(given: Any) -> Point:
    x, y = given
    return number(x, -FLOOR, MAX_WIDTH + FLOOR), number(y, -FLOOR, MAX_DEPTH + FLOOR)


def _command(given: Any) -> Command | None:
    match given:
        case None:
            return None
        case Carry():
            return Carry(_point(given.source), _point(given.destination), truth(given.drop))
        case Push():
            return Push(_point(given.source), _point(given.destination))
    raise TypeError(given)


def _request(given: Any) -> Request | None:
    if given is None or given.anomaly is None:
        return None if given is None else Request()
    return Request(Anomaly(given.anomaly))


def _lines(given: Any) -> list[str]:
    if not (isinstance(given, list | tuple) and given):
        raise TypeError(given)
    return list(map(text, given))


def _reason(given: Any) -> Reason:
    if not all(isinstance(block, SurveyedBlock) for block in given.blocks):
        raise TypeError(given)
    return Reason(text(given.words), tuple(given.blocks))


def _hand_move(given: Any) -> HandMove | None:
    if given is None:
        return None
    if not (isinstance(given, HandMove) and given.block in NAMES):
        raise TypeError(given)
    return HandMove(str(given.block), _point(given.to), truth(given.flipped))


GENERATOR = {
    "__init__": Contract(),
    "has_work": Contract(bool, "True or False"),
    "is_setback": Contract(bool, "True or False"),
    "why_no_work": Contract(_reason, "a Reason with text and blocks of the table"),
    "remaining": WHOLE_NUMBER,
    "plan": Contract(_command, "a Carry or a Push between points of the table, or None"),
    "request": Contract(_request, "a Request or None"),
    "lines": Contract(_lines, "a list of at least one line of text"),
}
BYSTANDER = {
    "__init__": Contract(),
    "next_move": Contract(
        _hand_move,
        "a HandMove of a block to a point of the table, flipped True or False; or None",
    ),
}


def _add_generator(catalog: Catalog, part: Any, site: Site) -> Catalog:
    if not issubclass(part, ArmGenerator | RequestGenerator):
        raise site.fault("derive it from robosim.ArmGenerator or robosim.RequestGenerator")
    checkers = getattr(part, "checkers", None)
    if not (isinstance(checkers, tuple | list) and {type(each) for each in checkers} == {Checker}):
        raise site.fault("give it `checkers`, a list of at least one made by @robosim.checker")
    label = getattr(part, "label", part.name.replace("-", " ").title())
    words = {"label": str(label), "description": str(getattr(part, "description", label))}
    generator = held_to(GENERATOR, part, site, **words)()
    return replace(catalog, generators=(*catalog.generators, generator))


def _add_bystander(catalog: Catalog, part: Any, site: Site) -> Catalog:
    return replace(
        catalog, partners={**catalog.partners, part.name: held_to(BYSTANDER, part, site)}
    )


PARTS = (
    PartKind(Generator, lambda catalog: (g.info.name for g in catalog.generators), _add_generator),
    PartKind(Bystander, lambda catalog: catalog.partners, _add_bystander),
)
