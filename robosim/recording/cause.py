"""The cause of a switch, as a recording keeps it."""

from dataclasses import dataclass
from enum import StrEnum

from robosim.aat.choice import Choice

REDRAWS = 20


class Kind(StrEnum):
    """What can differ between two decisions. Of several causes, the earliest here is named."""

    WORK = "work"
    """A generator has run out of work (1), or has some again (0)."""
    STALL = "stall"
    CHECKER = "checker"
    BASELINE = "baseline"
    """A generator's U, where it depends on the state."""
    EARNINGS = "earnings"
    """The ledger: reward and time by generator."""
    USE = "use"
    """The generator was new at the earlier decision, and has been followed since."""
    VIEW = "view"
    """A part of `Environment.view_parts` or, with no name, the rest of what the agent sees."""
    CLOCK = "clock"
    CHANCE = "chance"
    """It is undone by the earlier decision's draws or, with a name, by the redraw of that seed."""
    MEMORY = "memory"
    """All else that the selector itself keeps."""


@dataclass(frozen=True, slots=True)
class Change:
    kind: Kind
    name: str = ""
    """Of the generator, checker or part."""
    before: float = 0.0
    after: float = 0.0


@dataclass(frozen=True, slots=True)
class Cause:
    """With these changes undone the selector keeps its earlier choice, and none can be spared."""

    since: int
    """The position of the earlier turn."""
    changes: tuple[Change, ...]
    """The weightiest first."""
    otherwise: Choice
    """The selector's answer with them undone."""
    kept_by_redraws: int = 0
    """How many of `REDRAWS` other random draws would have kept the earlier choice."""
