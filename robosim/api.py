"""The functions of `import robosim`, on which the command line is built.

Each takes `domain`, a name or a Domain, and `plugins`. Further keywords are the domain's
shortcuts or its scenario's keys, and `set` is a dict for dotted keys.
"""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

lazy import pandas as pd
lazy from matplotlib.figure import Figure

from robosim.aat.model import Model, TrainedModel
from robosim.core import settings
from robosim.core.domain import MAIN_DOMAIN, Domain
from robosim.core.episode import DomainRun
from robosim.core.models import ModelLike, open_model
from robosim.core.scenario import BaseScenario
from robosim.core.simulator import Simulator
from robosim.domains import domain_of, find_domain, find_if_known
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import validate
lazy from robosim.core import training
lazy from robosim.lab.benchmark.playing import LabelledProgress
lazy from robosim.lab.benchmark.running import run_benchmark
lazy from robosim.lab.benchmark.standings import Standings
lazy from robosim.lab.benchmark.suite import load_suite
lazy from robosim.lab.experiment import build_experiment
lazy from robosim.lab.plan import Plan
lazy from robosim.plugins.files import Plugin
lazy from robosim.recording.exports import run_figure
lazy from robosim.recording.file import read_recording
lazy from robosim.recording.history import Recording

ScenarioLike = str | Path | BaseScenario | None
"""A bundled name, a file, a scenario itself, or None for the domain's default."""
DomainLike = str | Domain | None
"""None is the domain of the scenario, if that is given as an object, and otherwise the table."""
type Plugins = Iterable[Plugin] | None
DEFAULT = "default"
"""As a selector: the domain's first, which is `alegaatr` wherever there are checkers."""


def load_scenario(
    scenario: ScenarioLike = None,
    *,
    domain: DomainLike = None,
    plugins: Plugins = None,
    **keys: Any,
) -> Any:
    return scenario_in(domain_for(domain, plugins, scenario), scenario, keys)


def build_scenario(*, domain: DomainLike = None, plugins: Plugins = None, **keys: Any) -> Any:
    """A scenario from the keys of a scenario file, with dicts for its tables."""
    found = domain_for(domain, plugins)
    return validate(found.scenario, keys, "scenario", found.catalog)


def load_model(
    path: str | Path | None = None,
    *,
    scenario: ScenarioLike = None,
    domain: DomainLike = None,
    plugins: Plugins = None,
    **keys: Any,
) -> TrainedModel:
    """A model file of any kind, or with no path AlegAATr's own. In games, name the scenario."""
    found = domain_for(domain, plugins, scenario)
    world = scenario_in(found, scenario, keys)
    if path is None:
        return Simulator(found).model_for(Model.kind, world)
    return open_model(Path(path), found, [found.catalog_of(world)])


def start(
    scenario: ScenarioLike = None,
    selector: str | None = DEFAULT,
    *,
    domain: DomainLike = None,
    models: Iterable[ModelLike] | None = None,
    plugins: Plugins = None,
    **keys: Any,
) -> DomainRun:
    """An episode at time zero. Go on with `step()`, or `step(generator)` to choose yourself."""
    found = domain_for(domain, plugins, scenario)
    world = scenario_in(found, scenario, keys)
    selector = found.default_selector if selector == DEFAULT else selector
    return Simulator.load(found, models, world, selector).start(world, selector)


def run(scenario: ScenarioLike = None, selector: str = DEFAULT, **options: Any) -> DomainRun:
    """A whole episode, with the options of `start`. See its `episode.score` and `decisions`."""
    return start(scenario, selector, **options).finish()


def compare(
    selectors: Sequence[str] | None = None,
    *,
    scenarios: Sequence[str | Path] | Sequence[BaseScenario] = (),
    domain: DomainLike = None,
    models: Iterable[ModelLike] | None = None,
    plugins: Plugins = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    **keys: Any,
) -> pd.DataFrame:
    """A row an episode. `keys` are an experiment file's; with `out` the batch is also stored."""
    objects = [each for each in scenarios if isinstance(each, BaseScenario)]
    found = domain_for(domain, plugins, *objects[:1])
    given = [scenario_in(found, each, {}) for each in scenarios] if objects else []
    named = scenarios if isinstance(scenarios, str) else list(map(str, scenarios))
    keys |= {"selectors": selectors, "scenarios": None if objects else named or None}
    plan = Plan(found, build_experiment(found, keys, "compare"), given, list(models or ()))
    results = plan.run(None if out is None else Path(out), jobs=jobs)
    if len(results.failed):
        first = results.failed.iloc[0]["error"]
        warnings.warn(f"{len(results.failed)} episodes failed; the first: {first}", stacklevel=2)
    return results.rows.filter(regex="^[^_]")


def benchmark(
    selectors: Sequence[str] | None = None,
    *,
    against: str | None = None,
    plugins: Plugins = None,
    models: Iterable[str | Path] | None = None,
    beside: Iterable[str | Path] | None = None,
    domains: Sequence[str] | None = None,
    partners: str | None = None,
    seed: int | None = None,
    worlds: int | None = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    progress: LabelledProgress = lambda items, *_: items,
) -> Standings:
    """Its `pooled`, `by_part` and `by_task` are tables. With `out`, it also writes the report."""
    suite = load_suite().narrowed(_names(domains), partners, worlds, seed)
    return run_benchmark(
        suite,
        find_domain,
        selectors=_names(selectors),
        against=against,
        plugins=list(plugins or ()),
        models=models or (),
        beside=beside or (),
        out=None if out is None else Path(out),
        jobs=jobs,
        progress=progress,
    )


def _names(given: Sequence[str] | None) -> list[str]:
    """Each may be several, with commas."""
    text = given if isinstance(given, str) else ",".join(given or ())
    return [str(each) for each in settings.split_values(text)]


def train(
    selector: str = Model.kind,
    *,
    scenario: ScenarioLike = None,
    domain: DomainLike = None,
    worlds: int | None = None,
    seed: int = 0,
    jobs: int | None = None,
    warm_start: str | None = None,
    plugins: Plugins = None,
    progress: training.Progress = lambda items, total: items,
    **keys: Any,
) -> TrainedModel:
    """The model that `selector` runs on. `keys` set and vary the scenario as `compare`'s do."""
    found = domain_for(domain, plugins, scenario)
    asked = build_experiment(found, keys, "options")
    if extra := asked.model_fields_set - {"set", "vary"}:
        raise InputError(f"{min(extra)}: is no option of training; leave it out")
    world = scenario_in(found, scenario, asked.set)
    kinds = {each.name: each.model.kind for each in found.catalog_of(world).kinds if each.model}
    kind = kinds[match_name(selector, kinds, "selector with a model")]
    plan = training.Training(
        Simulator(found), world, asked.vary, worlds, seed, jobs, progress, [*asked.set], warm_start
    )
    return training.train(plan, kind)


def open_recording(path: str | Path, *, plugins: Plugins = None) -> Recording:
    """Of any domain and format version."""
    return read_recording(Path(path), lambda name: find_if_known(name, plugins))


def plot(run: DomainRun) -> Figure:
    """The predictions at each decision so far, above a band of the generators followed."""
    return run_figure(run)


def training_samples(model: TrainedModel) -> pd.DataFrame:
    """A row a sample: the generator, its checkers (others are empty), U, η and the outcome."""
    if not isinstance(model, Model):
        raise InputError(f"a model of {model.kind} holds weights, not samples; give alegaatr's")
    tables = [
        pd.DataFrame(samples.veracity, columns=list(generator.checkers)).assign(
            generator=generator.name,
            U=samples.baseline,
            eta=samples.correction,
            work=(samples.correction * samples.baseline).round(9),
        )
        for generator, samples in zip(model.repertoire.generators, model.samples, strict=True)
    ]
    checkers = [checker.name for checker in model.repertoire.checkers]
    return pd.concat(tables, ignore_index=True)[["generator", "U", "eta", "work", *checkers]]


def scenario_in(domain: Domain, scenario: ScenarioLike, keys: Mapping[str, Any]) -> Any:
    """With `keys` set, among which `set` may hold more."""
    if not isinstance(scenario, BaseScenario):
        scenario = settings.load_scenario(domain, scenario)
    elif not isinstance(scenario, domain.scenario):
        raise InputError(f"scenario: is not one of {domain.name}; give its own domain=")
    else:  # It may have been made where the names in it could not be checked.
        given = scenario.model_dump(exclude=settings.derived_keys(scenario))
        scenario = validate(type(scenario), given, "scenario", domain.catalog)
    plain = {key: value for key, value in keys.items() if key != "set"}
    return settings.with_settings(domain, scenario, {**plain, **(keys.get("set") or {})})


def domain_for(domain: DomainLike, plugins: Plugins, scenario: ScenarioLike = None) -> Domain:
    plugins = list(plugins or ())
    if domain is None and isinstance(scenario, BaseScenario):
        domain = domain_of(scenario, plugins)
    return find_domain(domain or MAIN_DOMAIN, plugins)
