"""Selectors that never change their mind."""

from dataclasses import dataclass

from robosim.aat.episode import Situation
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.sharing import Shared


@dataclass(frozen=True)
class Always(Shared):
    generator: str

    def choose(self, situation: Situation) -> str:
        return self.generator


def always(generator: str, description: str) -> SelectorKind:
    """The kind of selector that bears a generator's name and follows it throughout."""
    return SelectorKind(generator, description, lambda setup: Always(generator))
