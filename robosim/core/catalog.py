"""A domain's generators, checkers, partners and selectors. Buttons and options derive from it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Protocol

from robosim.aat.model import Model, TrainedModel
from robosim.aat.repertoire import CheckerInfo, GeneratorInfo, Repertoire
from robosim.aat.selectors.baselines import BASELINE_KINDS
from robosim.aat.selectors.fixed import always
from robosim.aat.selectors.kinds import SelectorKind, SelectorSpec, parse_selector
from robosim.aat.selectors.variants import ALEGAATR_KINDS
from robosim.aat.sharing import Shared
from robosim.core.checkers import Checker

LEARNED_KINDS: tuple[str, ...] = (
    "robosim.learning.plus.selector:KINDS",
    "robosim.learning.aatention.selector:KINDS",
)
"""Each "module:name" is a tuple of selectors for every domain. They are built on the core."""


class AnyGenerator(Protocol):
    @property
    def info(self) -> GeneratorInfo: ...

    @property
    def checkers(self) -> Sequence[Checker]: ...


@dataclass(frozen=True)
class Generator(Shared):
    """A behaviour, with the checkers of its assumptions. The environment acts it out by name."""

    name: str
    description: str
    checkers: Sequence[Checker] = ()
    label: str = ""
    """By default, the name with capitals."""

    @property
    def info(self) -> GeneratorInfo:
        label = self.label or self.name.replace("-", " ").title()
        checkers = tuple(each.name for each in self.checkers)
        return GeneratorInfo(self.name, label, self.description, checkers)


@dataclass(frozen=True, eq=False)
class Catalog(Shared):
    generators: Sequence[AnyGenerator]
    selectors: Sequence[SelectorKind] = ()
    """The domain's own. One with the name of a general selector replaces it."""
    partners: Mapping[str, Any] = field(default_factory=dict)
    """By name, those that the environment plays itself, such as bystanders."""
    horizon: float = 1.0
    """The units of time over which Û is predicted."""
    measure: str = ""
    """What Û is, in words fit for an axis."""
    to_finish: bool = False
    """Whether Û is the cost of all that remains, in place of the reward in one horizon."""
    rules: str = ""
    """Change it with the rules, and models trained under the old ones are refused."""
    fixed_selectors: bool = True
    """Whether each generator is also a selector that follows it throughout."""

    @cached_property
    def checkers(self) -> tuple[Checker, ...]:
        """Each once, though several generators may share it."""
        return tuple(dict.fromkeys(each for g in self.generators for each in g.checkers))

    @cached_property
    def repertoire(self) -> Repertoire:
        return Repertoire(
            tuple(each.info for each in self.generators),
            tuple(CheckerInfo(each.name, each.assumption, each.context) for each in self.checkers),
            self.rules,
            self.horizon,
            self.measure or "Û: predicted reward",
            minimise=self.to_finish,
            to_finish=self.to_finish,
        )

    @cached_property
    def kinds(self) -> tuple[SelectorKind, ...]:
        """Every selector that can play here. The first is the default."""
        checked = all(each.checkers for each in self.generators)
        fixed = self.repertoire.generators if self.fixed_selectors else ()
        kinds = (
            *(ALEGAATR_KINDS if checked else ()),
            *self.selectors,
            *BASELINE_KINDS,
            *(kind for kinds in LEARNED_KINDS for kind in resolve_name(kinds)),
            *map(always, fixed),
            *self.selectors,
        )
        return tuple({kind.name: kind for kind in kinds}.values())

    def model_class(self, kind: str) -> type[TrainedModel]:
        models = (each.model for each in self.kinds if each.model)
        return next((each for each in models if each.kind == kind), Model)

    def selector(self, text: str) -> SelectorSpec:
        """From NAME[:OPTION=VALUE...]."""
        if text not in self._parsed:
            self._parsed[text] = parse_selector(text, self.kinds)
        return self._parsed[text]

    @cached_property
    def _parsed(self) -> dict[str, SelectorSpec]:
        return {}
