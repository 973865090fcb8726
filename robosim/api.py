"""The functions of `import robosim`, on which the command line is built."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from robosim.aat.model import Model
from robosim.domains.table.built_in import DEFAULT_SELECTOR
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.models import ModelLike, open_model, open_models, shipped_path
from robosim.domains.table.plugins.extending import Plugin, catalog_with
from robosim.domains.table.recording.recorder import Equipment
from robosim.domains.table.scenarios import files as scenario_files
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.selectors.plus.model import PlusModel
from robosim.domains.table.start import TableRun
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import validate

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

ScenarioLike = str | Path | Scenario
"""`random`, a bundled name, a file, or a scenario itself."""
Plugins = Iterable[Plugin] | None


class Overrides(TypedDict, total=False):
    """They replace the scenario's own settings, as the options of `robosim run` do."""

    seed: int | None
    bystander: str | None
    pace: float | None
    time_limit: float | None
    needs_help: bool | None


def load_scenario(
    scenario: ScenarioLike = "random", *, plugins: Plugins = None, **overrides: Unpack[Overrides]
) -> Scenario:
    return _scenario(scenario, catalog_with(plugins), overrides)


def build_scenario(*, plugins: Plugins = None, **keys: Any) -> Scenario:
    """A scenario from the keys of a scenario file, with dicts for its tables."""
    return validate(Scenario, keys, "scenario", catalog_with(plugins).bystanders)


def load_model(path: str | Path | None = None, *, plugins: Plugins = None) -> Model | PlusModel:
    """A model file, or with no path the shipped model of `alegaatr`."""
    return open_model(shipped_path(Model) if path is None else Path(path), catalog_with(plugins))


def start(
    scenario: ScenarioLike = "random",
    selector: str | None = DEFAULT_SELECTOR,
    *,
    models: Iterable[ModelLike] | None = None,
    plugins: Plugins = None,
    **overrides: Unpack[Overrides],
) -> TableRun:
    """An episode at time zero. Go on with `step()`, or `step(generator)` to choose yourself."""
    equipment = Equipment.load(plugins, models, selector)
    return equipment.start(_scenario(scenario, equipment.catalog, overrides), selector)


def run(
    scenario: ScenarioLike = "random",
    selector: str = DEFAULT_SELECTOR,
    *,
    models: Iterable[ModelLike] | None = None,
    plugins: Plugins = None,
    **overrides: Unpack[Overrides],
) -> TableRun:
    """A whole episode. See its `episode.completed`, `episode.time` and `decisions`."""
    return start(scenario, selector, models=models, plugins=plugins, **overrides).finish()


def compare(
    selectors: Sequence[str],
    *,
    scenarios: Sequence[str | Path] | Sequence[Scenario] = ("random",),
    models: Iterable[ModelLike] | None = None,
    plugins: Plugins = None,
    out: str | Path | None = None,
    jobs: int | None = None,
    **keys: Any,
) -> "DataFrame":
    """A row an episode. `keys` are an experiment file's; with `out` the batch is also stored."""
    from robosim.domains.table.experiment import Experiment, Plan
    from robosim.lab.store import STORE

    plugins = list(plugins or ())
    catalog = catalog_with(plugins)
    from_files = all(isinstance(each, str | Path) for each in plugins)
    if out is not None and not from_files and Path(out, STORE).exists():
        raise InputError(
            f"{out}: holds results, and a plug-in given as an object may have changed since; "
            "choose another folder, or give the plug-in as a file"
        )
    keys["selectors"] = selectors
    given = [each for each in scenarios if isinstance(each, Scenario)]
    if given:
        given = [_scenario(each, catalog, {}) for each in scenarios]
    else:
        keys["scenarios"] = scenarios if isinstance(scenarios, str) else list(map(str, scenarios))
    experiment = validate(Experiment, keys, "compare", catalog.bystanders)
    plan = Plan(experiment, catalog, given, open_models(models, catalog))
    results = plan.run(None if out is None else Path(out), jobs=jobs)
    if len(results.failed):
        first = results.failed.iloc[0]["error"]
        warnings.warn(f"{len(results.failed)} episodes failed; the first: {first}", stacklevel=2)
    return results.rows.filter(regex="^[^_]")


def train(
    selector: str = DEFAULT_SELECTOR,
    *,
    worlds: int | None = None,
    paces: Sequence[float | str] | None = None,
    seed: int = 0,
    jobs: int | None = None,
    plugins: Plugins = None,
    progress: Callable[[Iterable[Any], int], Iterable[Any]] = lambda items, total: items,
) -> Model | PlusModel:
    """The model that `selector` runs on. None means the default of its curriculum."""
    catalog = catalog_with(plugins)
    trainable = {kind.name: kind.model for kind in catalog.selectors if kind.model is not None}
    given = {"worlds": worlds, "paces": paces, "seed": seed}
    settings = {key: value for key, value in given.items() if value is not None}
    if trainable[match_name(selector, trainable, "selector with a model")] is Model:
        from robosim.domains.table.training import alegaatr as training

        curriculum = validate(training.Curriculum, settings, "options")
        return training.train(curriculum, catalog, jobs or -1, progress)
    from robosim.domains.table.training.plus.curriculum import PlusCurriculum
    from robosim.domains.table.training.plus.rounds import train_plus

    return train_plus(validate(PlusCurriculum, settings, "options"), catalog, jobs or -1, progress)


def plot(run: TableRun) -> "Figure":
    """The predictions at each decision so far, above a band of the generators followed."""
    from robosim.domains.table.recording.exports import run_figure

    return run_figure(run)


def training_samples(model: Model | PlusModel) -> "DataFrame":
    """A row a sample: the generator, its checkers (others are empty), U, η and the work done."""
    import pandas as pd

    if not isinstance(model, Model):
        raise InputError("a model of alegaatr-plus holds weights, not samples; give alegaatr's")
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


def _scenario(scenario: ScenarioLike, catalog: Catalog, overrides: Overrides) -> Scenario:
    if not isinstance(scenario, Scenario):
        scenario = scenario_files.load_scenario(scenario, catalog.bystanders)
    return scenario_files.override(scenario, catalog.bystanders, **overrides)
