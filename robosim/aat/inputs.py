"""What an operator can do to the choice of generators."""

from dataclasses import dataclass
from typing import Literal

from robosim.aat.episode import Intervention


@dataclass(frozen=True)
class Steer:
    """Take control and follow `generator` (None: do nothing) until told otherwise."""

    generator: str | None
    at_once: bool = True
    """False waits for the next decision."""
    kind: Literal["steer"] = "steer"


@dataclass(frozen=True)
class HandBack:
    """Let the selector choose again, from the next decision."""

    kind: Literal["hand-back"] = "hand-back"


@dataclass(frozen=True)
class Overrule:
    """Follow `generator` at the next decision only."""

    generator: str
    kind: Literal["overrule"] = "overrule"


Input = Steer | HandBack | Overrule | Intervention
