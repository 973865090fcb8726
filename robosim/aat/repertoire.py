"""A domain's generators and checkers, as the algorithm and the displays know them."""

from dataclasses import dataclass
from functools import cached_property

from robosim.aat.sharing import Shared


@dataclass(frozen=True)
class CheckerInfo:
    name: str
    assumption: str
    context: bool = False
    """True for an input of the model that is no assumption, such as the time."""


@dataclass(frozen=True)
class GeneratorInfo:
    name: str
    label: str
    description: str
    checkers: tuple[str, ...]
    retry_first: bool = False
    """Whether it is tried ahead of the others when every generator is set aside."""


@dataclass(frozen=True)
class Repertoire(Shared):
    generators: tuple[GeneratorInfo, ...]
    checkers: tuple[CheckerInfo, ...]
    """In the order of the veracity vector."""
    rules: str = ""
    """A fingerprint of the world's rules; a model trained under other rules is refused."""
    horizon: float = 1.0
    """The time over which performance is predicted."""
    measure: str = "Predicted reward"
    minimise: bool = False
    to_finish: bool = False
    """Whether Û is the cost of all that remains, in place of one horizon's performance."""

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(generator.name for generator in self.generators)

    @cached_property
    def columns(self) -> tuple[tuple[int, ...], ...]:
        """For each generator, where its checkers stand in the veracity vector."""
        position = {checker.name: index for index, checker in enumerate(self.checkers)}
        return tuple(tuple(position[name] for name in each.checkers) for each in self.generators)

    def generator(self, name: str) -> GeneratorInfo:
        return self.generators[self.names.index(name)]
