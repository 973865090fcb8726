"""An experiment with its files read: the list of episodes, and the batch that plays them."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from robosim.aat.model import Model, TrainedModel
from robosim.aat.selectors.kinds import SelectorSpec
from robosim.core.domain import Domain
from robosim.core.measures import Metric, find_measure
from robosim.core.models import ModelLike, fits, open_models, shipped_model
from robosim.core.scenario import BaseScenario
from robosim.core.settings import (
    derived_keys,
    dotted_key,
    setting_of,
)
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.disk import checksum
from robosim.lab.conditions import Condition, Conditions
from robosim.lab.experiment import Experiment, without
from robosim.lab.repeating import as_cell, command_line, setting_options
from robosim.lab.running.batch import run_batch
from robosim.lab.running.job import EpisodeSpec
from robosim.lab.running.play import Play, condition_key
from robosim.lab.running.store import RANK_BY, Results
from robosim.lab.selector_options import swept_options

SEEDS_APART = 1_000_000
"""Batch n has the seeds from n million, so that two batches never share a world."""


class Plan:
    """`scenarios` and `models` given as objects stand beside the experiment's paths."""

    def __init__(
        self,
        domain: Domain,
        experiment: Experiment,
        scenarios: Sequence[BaseScenario] = (),
        models: Sequence[ModelLike] = (),
    ) -> None:
        self.domain, self.experiment = domain, experiment
        self._ranked = find_measure(experiment.rank_by, domain.score, domain.measures)
        expanded = Conditions(domain, experiment, scenarios)
        self.conditions, self._loaded, self._worlds = (
            expanded.all,
            expanded.scenarios,
            expanded.worlds,
        )
        self._plugins = {
            str(Path(p).resolve()): hashed for p, hashed in domain.plugin_files.items()
        }
        self._held_files = {
            condition_key(each.source, each.settings): held
            for each in self.conditions
            if (held := each.scenario.held_files())
        }
        self._load_models([*models, *(Path(each).resolve() for each in experiment.models)])

    def run(self, folder: Path | None = None, examine: bool = True, **options: Any) -> Results:
        """`examine` keeps predictions for the report. `options` are those of `run_batch`."""
        predicting = (name for name, spec in self._specs.items() if spec.kind.model is Model)
        learners = [name for name, spec in self._specs.items() if spec.kind.learns_checkers]
        play = Play(
            self._simulator,
            {
                source: each.model_dump(mode="json", exclude=derived_keys(each))
                for source, each in self._loaded.items()
            },
            list(self._generators),
            next(predicting, None) if examine else None,
            self._held_files,
            [*learners, Model.kind] if examine and learners else (),
        )
        return run_batch(self.domain.name, self.settings, self._episodes(), play, folder, **options)

    @cached_property
    def _specs(self) -> dict[str, SelectorSpec]:
        return {name: spec for each in self.conditions for name, spec in each.selectors.items()}

    @cached_property
    def _generators(self) -> dict[str, str]:
        """Each one's label, by name."""
        own = {g.name: g.label for each in self._repertoires() for g in each.generators}
        return own | {g.name: g.label for spec in self._specs.values() for g in spec.kind.brings}

    def _repertoires(self) -> list[Any]:
        catalogs = dict.fromkeys(self.domain.catalog_of(each.scenario) for each in self.conditions)
        return [each.repertoire for each in catalogs]

    def _load_models(self, given: Sequence[ModelLike]) -> None:
        """All that any seat needs, now, so that no worker trains and no episode fails for one."""
        domain = self.domain
        catalogs = list(dict.fromkeys(domain.catalog_of(c.scenario) for c in self.conditions))
        own = open_models(given, domain, catalogs)
        self._files = {m: str(p) for m, p in zip(own, given, strict=True) if isinstance(p, Path)}
        simulator, sent = Simulator(domain, own), dict.fromkeys(own)
        self._models: dict[TrainedModel, None] = {}
        open_ended = False
        for condition in self.conditions:
            scenario, catalog = condition.scenario, domain.catalog_of(condition.scenario)
            for name, spec in condition.selectors.items():
                partners = simulator.partners(domain.environment(scenario, catalog), name)
                for kind in (spec.kind, *(each.kind for each in partners.values())):
                    open_ended |= kind.from_plugin
                    if kind.model is not None:
                        model = simulator.model_for(kind.model.kind, scenario)
                        self._models[model] = None
                        if model is not shipped_model(domain, catalog, kind.model.kind):
                            sent[model] = None
        for model, path in self._files.items():
            if model not in self._models and not open_ended:
                raise InputError(f"{path}: none of the selectors would use this model; drop it")
        self._simulator = Simulator(domain, tuple(sent))

    @cached_property
    def settings(self) -> dict[str, Any]:
        """All that decides the results, and all that a report needs beside the rows."""
        domain, first, specs = self.domain, self.conditions[0].scenario, self._specs
        vary: dict[str, list[Any]] = {}
        fixed: dict[str, list[Any]] = {}
        for condition in self.conditions:
            for key, value in condition.settings.items():
                values = (vary if key in condition.varied else fixed).setdefault(key, [])
                values += [] if value in values else [value]
        usual = [each.name for each in domain.shortcuts if each.usual]
        several = [key for key, values in vary.items() if len(values) > 1]
        columns = [*without(domain, dict.fromkeys(usual), several), *several]
        columns.sort(key=lambda key: key not in usual)
        options = swept_options(specs)
        labels = {dotted_key(domain, key): text for key, text in domain.axis_labels.items()}
        swept = [*several, *(option for each in options.values() for option in each)]
        return {
            "selectors": list(specs),
            "swept options": options,
            "seed": self.experiment.seed,
            "set": {key: each[0] if len(each) == 1 else each for key, each in fixed.items()},
            "vary": vary,
            "scenarios": [
                [source, checksum(each.model_dump_json().encode())]
                for source, each in self._loaded.items()
            ],
            **(
                {"data files": checksum(json.dumps(self._held_files).encode())}
                if self._held_files
                else {}
            ),
            "models": [f"{each.kind} {each.digest}" for each in self._models],
            "model files": list(self._files.values()),
            "plug-ins": self._plugins,
            "rules": [each.rules for each in self._repertoires()],
            "generators": list(self._generators.values()),
            "conditions": ["group"] if self.experiment.groups else columns,
            "score": asdict(self._score()),
            "measures": [asdict(each) for each in domain.measures],
            RANK_BY: "score" if self._ranked is domain.score else self._ranked.column,
            "axis labels": {key: labels.get(dotted_key(domain, key)) for key in swept},
            "clock": asdict(domain.environment(first, domain.catalog_of(first)).clock),
            "horizon": domain.catalog_of(first).horizon,
        }

    def _score(self) -> Metric:
        """With bounds that hold in every condition."""
        domain = self.domain
        if domain.bounds_for is None:
            return domain.score
        bounds = [domain.bounds_for(each.scenario) for each in self.conditions]
        least, most = zip(*bounds, strict=True)
        return replace(domain.score, bounds=(min(least), max(most)))

    def _episodes(self) -> Iterator[EpisodeSpec]:
        """World by world, so that a batch that is stopped has whole pairs."""
        prepared = {}
        for each in self.conditions:
            columns = {"group": each.group.name} if each.group.name else {}
            named = {s.name: s.name for s in self.domain.shortcuts if s.usual}
            columns |= {name: setting_of(self.domain, each.scenario, name) for name in named}
            columns |= each.scenario.labels()
            columns |= {
                key: as_cell(value) for key, value in each.varied.items() if key not in columns
            }
            for name, spec in each.selectors.items():
                key = json.dumps([each.source, columns, each.settings, name])
                prepared[key] = each, columns, name, spec, self._options(each, spec)
        for repeat in range(max(map(self._worlds, self.conditions))):
            for each, columns, name, spec, options in prepared.values():
                if repeat >= self._worlds(each):
                    continue
                world = repeat * each.place[1] + each.place[0]
                seed = self.experiment.seed * SEEDS_APART + world
                words = [*self.domain.command("run"), each.source, "--selector", name]
                yield {
                    "world": each.source,
                    "world_number": world,
                    "scenario": each.scenario.name,
                    "seed": seed,
                    **columns,
                    "selector": name,
                    "privileged": spec.kind.privileged,
                    "command": command_line([*words, "--seed", str(seed), *options]),
                    "_settings": each.settings,
                    "_repeat": repeat,
                }

    def _options(self, condition: Condition, spec: SelectorSpec) -> list[str]:
        """Those with which `run` repeats an episode."""
        words = setting_options(self.domain, condition.settings)
        catalog = self.domain.catalog_of(condition.scenario)
        usable = [model for model in self._files if fits(model, catalog)]
        if spec.kind.model is None or any(each.kind == spec.kind.model.kind for each in usable):
            words += [word for each in usable for word in ("--model", self._files[each])]
        return words + [word for path in self._plugins for word in ("--plugin", path)]
