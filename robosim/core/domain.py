"""A domain is a value. Every command, the window and the adapters work from it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from robosim.aat.inputs import Input
from robosim.aat.sharing import Shared
from robosim.core.catalog import Catalog
from robosim.core.environment import Environment
from robosim.core.measures import Metric
from robosim.core.scenario import BaseScenario

RANDOM = "random"
"""The scenario in which every key has its default."""

Lazy = Any
"""An object, or "module:name" for one that is slow to import."""


def resolve(reference: Lazy) -> Any:
    return resolve_name(reference) if isinstance(reference, str) else reference


@dataclass(frozen=True)
class Shortcut:
    """A short name for a scenario key: an option, a keyword argument and a field in the window."""

    name: str
    key: str
    help: str
    metavar: str = ""
    """Empty for a switch."""
    plural: str = ""
    """The option of `batch` and `train`, and the key of an experiment, that lists values."""
    usual: Sequence[Any] = ()
    """The values that a batch in the default scenario compares, unless it is given others."""
    choices: Callable[[Catalog], Iterable[str]] | None = None
    """Makes its field in the window a list."""
    in_window: bool = True
    names_partner: bool = False
    """Whether it names the player whose seat the user can take. Its field then says so."""
    resets: Mapping[str, Any] = field(default_factory=dict)
    """Other keys that are set with it, unless they are given too."""
    applies: Callable[[Any], bool] | None = None
    """The scenarios that it is for, if a batch may hold others beside them."""
    change: Callable[[Any], Input] | None = None
    """From a value to the input that sets it in mid-run, if that is possible."""


@dataclass(frozen=True)
class Learning:
    """How alegaatr-plus is trained, unless it is told otherwise."""

    worlds: int = 5000
    warm_start: str = ""
    """The selectors, between commas, that it first imitates; else the default one."""
    rate: float = 2e-3
    entropy: float = 0.3
    """The policy's learning rate and its bonus for exploring. Both fall as training goes on."""
    trace: float = 0.85
    """The λ of its advantages. Lower it where a choice's effect shows by the next choice."""
    hold: int = 0
    """If set, it learns from forks that keep each generator for so many decisions, and not from
    advantages. That suits a domain in which a generator pays only if it is kept."""


@dataclass(frozen=True)
class Trials:
    """How much AATention's training plays. At a trial, it holds each generator in a fork."""

    worlds: int = 100
    a_world: int = 8
    """The most decisions of one world that become trials."""
    hold: float | None = None
    """The units of time for which a generator is held, in place of what Û spans."""
    switch_chances: Sequence[float] = (0.03, 0.1, 0.3)
    """Between trials the agent wanders. Each world draws its chance of a new generator."""


@dataclass(frozen=True, eq=False)
class Domain(Shared):
    name: str
    description: str
    """One sentence."""
    scenario: type[BaseScenario]
    environment: type[Environment[Any]]
    """Called with a scenario and a catalog."""
    catalog: Catalog
    score: Metric = field(default_factory=Metric)
    catalog_for: Callable[[Any], Catalog] | None = None
    """Where the catalog depends on the scenario. It must give the same object for equal ones."""
    shortcuts: Sequence[Shortcut] = ()

    default_scenario: str = RANDOM
    window_scenario: str = ""
    """The one that the window opens with, if it is not the default."""
    folder: Path | None = None
    """Holds a package's own scenario files, and beside them `experiments/` and `models/`."""

    curriculum: Mapping[str, Sequence[Any]] | Lazy = field(default_factory=dict)
    """Scenario keys, and the values that training worlds draw from. Repeat a value to weight it.

    Or a function to the keys of one world, from a random stream, the scenario, its catalog and the
    dotted keys that the user has given."""
    trainers: Mapping[str, Lazy] = field(default_factory=dict)
    """By kind of model, a function from a `Training` to it, in place of the general trainer."""
    learning: Learning = field(default_factory=Learning)
    trials: Trials = field(default_factory=Trials)
    trains_when_needed: bool = True
    """False where training is too slow to be done unasked."""

    compared: Sequence[str] = ()
    """The selectors of a batch that names none."""
    always_compared: Sequence[str] = ()
    """Baselines that join every batch, whichever selectors it names."""
    experiment: str = ""
    """The bundled experiment that `batch` runs when it is given none."""
    report: Lazy = None
    """From a batch's results to its page, in place of the general one."""
    adaptability: Lazy = None
    """The `Adaptability` of its report, or one for each of some scenarios by name."""
    bounds_for: Callable[[Any], tuple[float, float]] | None = None
    """Where the least and the most that the score can be depend on the scenario."""
    measures: Sequence[Metric] = ()
    """Further results that reports list and can rank by. The score is drawn against the first."""
    axis_labels: Mapping[str, str] = field(default_factory=dict)
    """For the figure of a sweep: a scenario key or a selector's option in words, with its unit."""

    view: Lazy = None
    """Its widget in the window. Name it as text, so that playing imports no Qt."""
    user_role: str = ""
    """The words on the window's switch that seats the user, if the environment takes moves."""
    film: Lazy = None
    """How a recording keeps its frames, in place of JSON."""
    inputs: Sequence[type] = ()
    """Its own inputs to a run: dataclasses with a `kind`, and `apply(episode)`."""
    plugin_parts: Lazy = ()
    """The kinds of class that a plug-in may add, beside selectors."""
    commands: Mapping[str, tuple[str, Lazy]] = field(default_factory=dict)
    """Further commands by name, each with its help line and a function for Typer."""

    plugin_files: Mapping[str, str] = field(default_factory=dict)
    """Set on loading: the digest of each plug-in file behind it, by path."""
    origin: tuple[Callable[..., Domain], tuple[Any, ...]] | None = None
    """Set on loading: the call by which another process makes its own copy."""

    def __reduce_ex__(self, protocol: Any) -> Any:
        return self.origin or super().__reduce_ex__(protocol)

    def catalog_of(self, scenario: BaseScenario) -> Catalog:
        return self.catalog if self.catalog_for is None else self.catalog_for(scenario)

    @property
    def default_selector(self) -> str:
        return self.catalog.kinds[0].name

    @property
    def scenario_folder(self) -> Path:
        return self.folder or Path(str(files("robosim_scenarios"))) / self.name

    @property
    def model_folder(self) -> Path:
        if self.folder is not None:
            return self.folder / "models"
        return Path(str(files("robosim_assets"))) / "models" / self.name

    def command(self, name: str) -> list[str]:
        """The words that start one of its commands."""
        return ["robosim", name] if self.name == MAIN_DOMAIN else ["robosim", self.name, name]


MAIN_DOMAIN = "table"
"""Meant wherever no domain is named: in a command, a call, or a file of format version 1."""
