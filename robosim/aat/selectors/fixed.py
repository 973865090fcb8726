"""Selectors that never change their mind."""

from dataclasses import dataclass

from robosim.aat.episode import Situation
from robosim.aat.repertoire import GeneratorInfo
from robosim.aat.selectors.kinds import SelectorKind
from robosim.aat.sharing import Shared


@dataclass(frozen=True)
class Always(Shared):
    generator: str

    def choose(self, situation: Situation) -> str:
        return self.generator


def always(generator: GeneratorInfo) -> SelectorKind:
    """The kind of selector that bears a generator's name and follows it throughout."""
    name = generator.name
    return SelectorKind(name, generator.description, lambda _: Always(name), brings=(generator,))
