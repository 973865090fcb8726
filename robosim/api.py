"""The functions of `import robosim`, on which the command line is built."""

import warnings
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict, Unpack

from robosim.aat.model import Model, fit_stamp
from robosim.aat.selectors.kinds import parse_selector
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.files.schema import validate
from robosim.table import scenario_files
from robosim.table.built_in import DEFAULT_SELECTOR
from robosim.table.catalog import Catalog
from robosim.table.models import open_model, shipped_path
from robosim.table.plugins.extending import Plugin, catalog_with
from robosim.table.scenario import Scenario
from robosim.table.selectors.plus.model import PlusModel
from robosim.table.start import TableRun, start_run

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

ScenarioLike = str | Path | Scenario
"""`random`, a bundled name, a file, or a scenario itself."""
ModelLike = str | Path | Model | PlusModel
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
    catalog = catalog_with(plugins)
    opened = _models(models, [] if selector is None else [selector], catalog)
    return start_run(_scenario(scenario, catalog, overrides), selector, opened, catalog)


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
    from robosim.table.experiment import Experiment, Plan

    catalog = catalog_with(plugins)
    keys["selectors"] = selectors
    given = [each for each in scenarios if isinstance(each, Scenario)]
    if given:
        given = [_scenario(each, catalog, {}) for each in scenarios]
    else:
        keys["scenarios"] = scenarios if isinstance(scenarios, str) else list(map(str, scenarios))
    experiment = validate(Experiment, keys, "compare", catalog.bystanders)
    plan = Plan(experiment, catalog, given, _models(models, [], catalog))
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
        from robosim.table import training

        curriculum = validate(training.Curriculum, settings, "options")
        return training.train(curriculum, catalog, jobs or -1, progress)
    from robosim.table.plus_training.curriculum import PlusCurriculum
    from robosim.table.plus_training.rounds import train_plus

    return train_plus(validate(PlusCurriculum, settings, "options"), catalog, jobs or -1, progress)


def plot(run: TableRun) -> "Figure":
    """The predictions at each decision so far, above a band of the generators followed."""
    from robosim.lab.forecast_figure import Forecasts, forecast_figure

    episode, repertoire = run.episode, run.episode.repertoire
    made = {
        each.situation.time: each.choice.forecast
        for each in run.decisions
        if each.choice and each.choice.forecast
    }
    index = {name: at for at, name in enumerate(repertoire.names)}
    forecasts = Forecasts(
        labels=[generator.label for generator in repertoire.generators],
        times=list(made),
        values=[[forecast.values[name] for name in index] for forecast in made.values()],
        active=[(each.situation.time, index.get(each.generator or "")) for each in run.decisions],
        end=episode.time,
        measure=next((forecast.measure for forecast in made.values()), "No predictions"),
        title=f"{episode.scenario.name}, seed {episode.scenario.seed}",
    )
    return forecast_figure(forecasts)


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


def _models(
    models: Iterable[ModelLike] | None, selectors: Sequence[str], catalog: Catalog
) -> list[Model | PlusModel]:
    needed = {parse_selector(selector, catalog.selectors).kind.model for selector in selectors}
    opened = []
    for given in models or ():
        model = open_model(Path(given), catalog) if isinstance(given, str | Path) else given
        source = given if isinstance(given, str | Path) else "model"
        if fit_stamp(model.repertoire) != fit_stamp(catalog.repertoire):
            raise InputError(f"{source}: was trained for other generators or checkers; train again")
        if type(model) not in needed and needed - {None}:
            raise InputError(f"{source}: was trained for another selector; train one for this")
        opened.append(model)
    return opened
