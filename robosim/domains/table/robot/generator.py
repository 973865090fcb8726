"""The two sorts of generator: those that move the arm, and those that speak."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from enum import StrEnum
from typing import ClassVar, NamedTuple

from robosim.aat.repertoire import GeneratorInfo
from robosim.aat.sharing import Shared
from robosim.core.checkers import Checker
from robosim.domains.table.rules.layout import Point
from robosim.domains.table.rules.messages import Command, Request
from robosim.domains.table.rules.survey import Survey, SurveyedBlock


class Reason(NamedTuple):
    """Why a generator gets nowhere."""

    words: str
    """A clause that can follow "because"."""
    blocks: Sequence[SurveyedBlock] = ()


class Generator(Shared, ABC):
    """A behaviour. It keeps no state: what it does follows from the table."""

    name: ClassVar[str]
    label: ClassVar[str]
    description: ClassVar[str]
    checkers: ClassVar[tuple[Checker, ...]]

    @property
    def info(self) -> GeneratorInfo:
        checkers = tuple(each.name for each in self.checkers)
        asks = isinstance(self, RequestGenerator)
        return GeneratorInfo(self.name, self.label, self.description, checkers, retry_first=asks)

    @abstractmethod
    def has_work(self, table: Survey) -> bool: ...

    def why_no_work(self, table: Survey) -> Reason:
        """Asked only when it has none."""
        return Reason("it finds nothing to do on this table")

    def remaining(self, table: Survey) -> int:
        """The count that it brings down. Each fall is an achievement for its progress checker."""
        return table.backlog


class ArmGenerator(Generator):
    @abstractmethod
    def plan(self, table: Survey, gripper: Point) -> Command | None:
        """Its next move, if it has one."""

    def has_work(self, table: Survey) -> bool:
        return self.plan(table, (0.0, 0.0)) is not None


class Conduct(StrEnum):
    """What the person has lately been seen to do."""

    HELPING = "helping"
    HINDERING = "hindering"
    IDLE = "idle"


class RequestGenerator(Generator):
    @abstractmethod
    def request(self, table: Survey) -> Request | None:
        """What it asks for, if anything."""

    @abstractmethod
    def lines(self, request: Request, conduct: Conduct) -> Sequence[str]:
        """The ways of saying it, one of which is drawn."""

    def has_work(self, table: Survey) -> bool:
        return self.request(table) is not None

    def is_setback(self, before: Survey, after: Survey) -> bool:
        """Whether a change by the person counts against its goodwill."""
        return self.remaining(after) > self.remaining(before)
