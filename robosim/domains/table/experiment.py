"""A comparison at the table: its settings, its trials, and the batch that plays them."""

import hashlib
import math
import os
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from importlib.resources import files
from itertools import product
from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from robosim.aat.model import Model
from robosim.domains.table.built_in import BUILT_IN
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.models import model_for, open_model
from robosim.domains.table.scenarios.files import RANDOM, bundled_scenarios, load_scenario, override
from robosim.domains.table.scenarios.scenario import BystanderKind, Pace, Scenario, TimeLimit
from robosim.domains.table.trial import TablePlay
from robosim.errors import InputError
from robosim.files.names import match_name, plain_name
from robosim.files.schema import NameOrPath, Schema, Version, Whole
from robosim.files.toml import read_toml
from robosim.lab.batch import MAX_EPISODES, run_batch
from robosim.lab.job import EpisodeSpec
from robosim.lab.store import Results
from robosim.lab.sweep import sweep

DOMAIN = "table"
BUNDLED = "bundled"
PAPER_BYSTANDERS = ("unresponsive", "helpful", "fully-responsive")
SEEDS_APART = 1_000_000
"""Batch n has the seeds from n million, so that two batches never share a world."""


def _listed(typed: Any) -> Any:
    if isinstance(typed, str):
        return [part.strip() for part in typed.split(",") if part.strip()]
    return [typed] if isinstance(typed, int | float) else typed


Listed = BeforeValidator(_listed)


class Experiment(Schema):
    version: Version = 1
    selectors: Annotated[tuple[str, ...], Listed, Field(min_length=1)] = (
        "alegaatr",
        "ask-first",
        "solo",
    )
    """The first is the one that the others are tested against."""
    bystanders: Annotated[tuple[BystanderKind, ...], Listed] = ()
    """If none: the paper's three in random worlds, and otherwise each scenario's own."""
    paces: Annotated[tuple[Pace, ...], Listed, Field(max_length=20)] = ()
    scenarios: Annotated[tuple[NameOrPath, ...], Listed, Field(min_length=1)] = (RANDOM,)
    worlds: Annotated[Whole, Field(ge=1, le=MAX_EPISODES)] = 100
    """Seeds for each scenario."""
    seed: Annotated[Whole, Field(ge=0, le=10**9)] = 0
    time_limit: TimeLimit | None = None
    needs_help: bool | None = None
    models: Annotated[tuple[NameOrPath, ...], Listed] = ()


def load_experiment(reference: str, catalog: Catalog = BUILT_IN) -> Experiment:
    """A bundled name or a file. Paths in a file start from its folder."""
    path = Path(reference)
    if not (path.suffix or path.is_file()):
        folder = Path(str(files("robosim_scenarios"))) / "table" / "experiments"
        names = sorted(each.stem for each in folder.glob("*.toml"))
        path = folder / f"{match_name(reference, names, 'experiment')}.toml"
    read = read_toml(path, Experiment, catalog.bystanders)
    if not read.model_fields_set:
        raise InputError(f"{path}: sets nothing; add a key, such as worlds = 100")
    scenarios = (each if _is_name(each) else str(path.parent / each) for each in read.scenarios)
    models = (str(path.parent / each) for each in read.models)
    return read.model_copy(update={"scenarios": tuple(scenarios), "models": tuple(models)})


def _is_name(reference: str) -> bool:
    return plain_name(reference) in (RANDOM, BUNDLED, *bundled_scenarios())


def _find_scenarios(references: Sequence[str], catalog: Catalog) -> dict[str, Scenario]:
    """Each under the name or full path that `robosim run` takes."""
    found: dict[str, Scenario] = {}
    for reference in references:
        if _is_name(reference):
            name = plain_name(reference)
            sources = list(bundled_scenarios()) if name == BUNDLED else [name]
        elif (path := Path(reference).resolve()).is_dir():
            sources = sorted(str(each) for each in path.glob("[!.]*.[tT][oO][mM][lL]"))
            if not sources:
                raise InputError(f"{reference}: holds no .toml files; check the folder")
        else:
            sources = [str(path) if path.exists() else reference]
        found |= {source: load_scenario(source, catalog.bystanders) for source in sources}
    return found


class Plan:
    """An experiment with its files read. `scenarios` and `models` objects replace its paths."""

    def __init__(
        self,
        experiment: Experiment,
        catalog: Catalog = BUILT_IN,
        scenarios: Sequence[Scenario] = (),
        models: Sequence[object] = (),
    ) -> None:
        self.experiment, self.catalog = experiment, catalog
        self.selectors = sweep(experiment.selectors, catalog.selectors)
        given = {f"SCENARIO-{at + 1}": each for at, each in enumerate(scenarios)}
        self.scenarios = given or _find_scenarios(experiment.scenarios, catalog)
        usual = PAPER_BYSTANDERS if list(self.scenarios) == [RANDOM] else (None,)
        self.bystanders = tuple(dict.fromkeys(experiment.bystanders)) or usual
        self.paces = tuple(dict.fromkeys(experiment.paces)) or (None,)
        sizes = map(len, (self.selectors, self.scenarios, self.bystanders, self.paces))
        if (count := math.prod(sizes) * experiment.worlds) > MAX_EPISODES:
            raise InputError(
                f"{count:,} episodes are over a batch's limit of {MAX_EPISODES:,}; lower --worlds"
            )
        paths = [Path(each).resolve() for each in experiment.models]
        self._model_files = {open_model(path, catalog): path for path in paths}
        own = [*models, *self._model_files]
        self.models: dict[str, Any] = {
            name: model_for(spec.kind, own, catalog) for name, spec in self.selectors.items()
        }
        for model, path in self._model_files.items():
            if model not in self.models.values():
                raise InputError(f"{path}: none of the selectors would use this model; drop it")
        self._plugins = {
            str(Path(path).resolve()): digest for path, digest in catalog.plugin_files.items()
        }

    def run(self, folder: Path | None = None, **options: Any) -> Results:
        """`options` are those of `run_batch`."""
        examined = (name for name, model in self.models.items() if isinstance(model, Model))
        play = TablePlay(self.catalog, self.scenarios, self.models, next(examined, None))
        return run_batch(DOMAIN, self._settings(), self._trials(), play, folder, **options)

    def _settings(self) -> dict[str, Any]:
        repertoire = self.catalog.repertoire
        return {
            "selectors": list(self.selectors),
            "bystanders": self.bystanders,
            "paces": self.paces,
            **self.experiment.model_dump(include={"seed", "time_limit", "needs_help"}),
            "scenarios": [
                [source, hashlib.sha256(each.model_dump_json().encode()).hexdigest()[:16]]
                for source, each in self.scenarios.items()
            ],
            "models": {name: model.digest for name, model in self.models.items() if model},
            "model files": list(map(str, self._model_files.values())),
            "plug-ins": self._plugins,
            "rules": repertoire.rules,
            "generators": [each.label for each in repertoire.generators],
        }

    def _trials(self) -> Iterator[EpisodeSpec]:
        experiment = self.experiment
        for world, (_, source) in enumerate(product(range(experiment.worlds), self.scenarios)):
            random = not self.scenarios[source].blocks
            for bystander, pace in product(self.bystanders, self.paces):
                overrides: dict[str, Any] = {
                    "seed": experiment.seed * SEEDS_APART + world,
                    "bystander": bystander,
                    "pace": pace,
                    "time_limit": experiment.time_limit,
                    "needs_help": (random and experiment.needs_help) or None,
                }
                overrides = {key: value for key, value in overrides.items() if value is not None}
                scenario = override(self.scenarios[source], self.catalog.bystanders, **overrides)
                person = scenario.bystander
                for name, spec in self.selectors.items():
                    yield {
                        "world": source,
                        "world_number": world,
                        "scenario": scenario.name,
                        "seed": scenario.seed,
                        # No --bystander repeats one who changes during the episode.
                        "bystander": "" if person.changes else person.kind,
                        "pace": person.pace,
                        "selector": name,
                        "privileged": spec.kind.privileged,
                        "time_limit_s": scenario.time_limit,
                        "command": self._command(source, name, overrides),
                        "_overrides": overrides,
                    }

    def _command(self, source: str, selector: str, overrides: dict[str, Any]) -> str:
        words = ["robosim", "run", source, "--selector", selector]
        for key, value in overrides.items():
            flag = f"--{key.replace('_', '-')}"
            words += [flag] if value is True else [flag, str(value).removesuffix(".0")]
        if path := self._model_files.get(self.models[selector]):
            words += ["--model", str(path)]
        for plugin in self._plugins:
            words += ["--plugin", plugin]
        return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
