"""An experiment with its files read: the list of episodes, and the batch that plays them."""

import hashlib
import json
import math
import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

import tomlkit

from robosim.aat.model import Model, TrainedModel
from robosim.aat.selectors.kinds import SelectorSpec
from robosim.core.domain import Domain
from robosim.core.measures import Metric, find_measure
from robosim.core.models import ModelLike, fits, open_models, shipped_model
from robosim.core.scenario import BaseScenario
from robosim.core.settings import (
    bundled_scenarios,
    derived_keys,
    dotted_key,
    find_shortcut,
    load_scenario,
    setting_of,
    with_settings,
)
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.lab.batch import MAX_EPISODES, run_batch
from robosim.lab.experiment import BUNDLED, Experiment, Group, is_scenario_name, without
from robosim.lab.job import EpisodeSpec
from robosim.lab.play import Play
from robosim.lab.store import RANK_BY, Results
from robosim.lab.sweep import sweep, swept_options

SEEDS_APART = 1_000_000
"""Batch n has the seeds from n million, so that two batches never share a world."""
MAX_CONDITIONS = 5000


@dataclass(frozen=True)
class Condition:
    """A scenario with its keys set, and the selectors that play it."""

    group: Group
    source: str
    place: tuple[int, int]
    """Its scenario's position among the group's, and how many those are."""
    scenario: BaseScenario
    settings: Mapping[str, Any]
    varied: Mapping[str, Any]
    selectors: Mapping[str, SelectorSpec]

    @cached_property
    def distinct_worlds(self) -> int | None:
        return self.scenario.worlds()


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
        self._given = {f"SCENARIO-{at + 1}": each for at, each in enumerate(scenarios)}
        self._loaded: dict[str, BaseScenario] = {}
        self._selectors = experiment.selectors or domain.compared or self._every_selector()
        groups = experiment.groups or [Group.model_construct(name="")]
        self.conditions = [each for group in groups for each in self._conditions(group)]
        if not self.conditions:
            raise InputError("no group of the experiment has these settings; drop one")
        count = sum(len(each.selectors) * self._worlds(each) for each in self.conditions)
        if count > MAX_EPISODES:
            raise InputError(
                f"{count:,} episodes are over a batch's limit of {MAX_EPISODES:,}; lower --worlds"
            )
        self._plugins = {
            str(Path(p).resolve()): hashed for p, hashed in domain.plugin_files.items()
        }
        self._load_models([*models, *(Path(each).resolve() for each in experiment.models)])

    def run(self, folder: Path | None = None, **options: Any) -> Results:
        """`options` are those of `run_batch`."""
        specs = {name: spec for each in self.conditions for name, spec in each.selectors.items()}
        generators = {g.name: g.label for each in self._repertoires() for g in each.generators}
        generators |= {g.name: g.label for spec in specs.values() for g in spec.kind.brings}
        play = Play(
            self._simulator,
            {
                source: each.model_dump(mode="json", exclude=derived_keys(each))
                for source, each in self._loaded.items()
            },
            list(generators),
            next((name for name, spec in specs.items() if spec.kind.model is Model), None),
        )
        settings = self._settings(specs, list(generators.values()))
        return run_batch(self.domain.name, settings, self._episodes(), play, folder, **options)

    def _every_selector(self) -> list[str]:
        """The default, chance, and each generator alone."""
        catalog = self.domain.catalog
        fixed = catalog.repertoire.names if catalog.fixed_selectors else ()
        return [self.domain.default_selector, "random", *fixed]

    def _conditions(self, group: Group) -> Iterator[Condition]:
        domain, experiment = self.domain, self.experiment
        sources = self._sources(group.scenarios or experiment.scenarios)
        fixed = {
            **without(domain, group.set, [*experiment.set, *experiment.vary]),
            **experiment.set,
        }
        vary = {
            **without(domain, group.vary, [*experiment.set, *experiment.vary]),
            **experiment.vary,
        }
        if sources == [domain.default_scenario] and not group.name:
            usual = {each.name: each.usual for each in domain.shortcuts if each.usual}
            vary = without(domain, usual, [*fixed, *vary]) | vary
        if "seed" in (dotted_key(domain, key) for key in (*fixed, *vary)):
            raise InputError("seed: a batch gives each world its own; use --seed and --worlds")
        if len(sources) * math.prod(map(len, vary.values())) > MAX_CONDITIONS:
            raise InputError(f"over a batch's limit of {MAX_CONDITIONS:,} conditions; vary less")
        seen = set()
        for (at, source), values in product(enumerate(sources), product(*vary.values())):
            base, varied = self._loaded[source], dict(zip(vary, values, strict=True))
            settings = {k: v for k, v in (fixed | varied).items() if self._takes(k, base, sources)}
            scenario = with_settings(domain, base, settings)
            if (source, key := scenario.model_dump_json()) in seen or not self._suits(
                group, scenario
            ):
                continue
            seen.add((source, key))
            settings = {key: setting_of(domain, scenario, key) for key in settings}
            varied = {key: setting_of(domain, scenario, key) for key in varied}
            kinds = domain.catalog_of(scenario).kinds
            selectors = sweep(group.selectors or self._selectors, kinds)
            selectors |= sweep(domain.always_compared, kinds)
            if not group.self_play:
                selectors = {k: v for k, v in selectors.items() if k not in varied.values()}
            yield Condition(
                group, source, (at, len(sources)), scenario, settings, varied, selectors
            )

    def _takes(self, key: str, scenario: BaseScenario, sources: Sequence[str]) -> bool:
        """A shortcut that is for only some scenarios skips the others, if it is for any."""
        shortcut = find_shortcut(self.domain, key)
        if shortcut is None or shortcut.applies is None:
            return True
        others = (self._loaded[each] for each in sources)
        return shortcut.applies(scenario) or not any(map(shortcut.applies, others))

    def _suits(self, group: Group, scenario: BaseScenario) -> bool:
        """False where the experiment has given one of the group's own keys another value."""
        return not group.set or with_settings(self.domain, scenario, group.set) == scenario

    def _sources(self, references: Sequence[str]) -> list[str]:
        """Each scenario under the name or full path that `run` takes."""
        domain, found = self.domain, dict(self._given)
        for reference in () if found else references or [domain.default_scenario]:
            if is_scenario_name(domain, reference):
                name = plain_name(reference)
                sources = list(bundled_scenarios(domain)) if name == BUNDLED else [name]
            elif (path := Path(reference).resolve()).is_dir():
                sources = sorted(str(each) for each in path.glob("[!.]*.[tT][oO][mM][lL]"))
            else:
                sources = [str(path) if path.exists() else reference]
            if not sources:
                raise InputError(f"{reference}: holds no .toml files; check the folder")
            found |= {source: load_scenario(domain, source) for source in sources}
        # A report tells scenarios apart by name.
        uses = Counter(each.name for each in found.values())
        for source, each in found.items():
            unique = uses[each.name] == 1
            self._loaded[source] = (
                each if unique else each.model_copy(update={"name": source[-200:]})
            )
        return list(found)

    def _worlds(self, condition: Condition) -> int:
        """None is played twice, which would count as two samples."""
        asked = condition.group.worlds or self.experiment.worlds
        if condition.distinct_worlds is None:
            return asked
        # A scenario's seeds are as far apart as there are scenarios.
        step = math.gcd(condition.distinct_worlds, condition.place[1])
        return min(asked, condition.distinct_worlds // step)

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

    def _settings(self, specs: Mapping[str, SelectorSpec], generators: list[str]) -> dict[str, Any]:
        """All that decides the results, and all that a report needs beside the rows."""
        domain, first = self.domain, self.conditions[0].scenario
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
                [source, hashlib.sha256(each.model_dump_json().encode()).hexdigest()[:16]]
                for source, each in self._loaded.items()
            ],
            "models": [f"{each.kind} {each.digest}" for each in self._models],
            "model files": list(self._files.values()),
            "plug-ins": self._plugins,
            "rules": [each.rules for each in self._repertoires()],
            "generators": generators,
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
                key: _cell(value) for key, value in each.varied.items() if key not in columns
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
                    "command": _joined([*words, "--seed", str(seed), *options]),
                    "_settings": each.settings,
                    "_repeat": repeat,
                }

    def _options(self, condition: Condition, spec: SelectorSpec) -> list[str]:
        """Those with which `run` repeats an episode."""
        words = []
        for key, value in condition.settings.items():
            shortcut = find_shortcut(self.domain, key)
            if shortcut is not None and shortcut.metavar:
                words += [f"--{plain_name(key)}", str(_cell(value)).removesuffix(".0")]
            elif shortcut is not None and value is True:
                words += [f"--{plain_name(key)}"]
            else:
                words += ["--set", f"{key}={_cell(value) if value is not True else 'true'}"]
        catalog = self.domain.catalog_of(condition.scenario)
        usable = [model for model in self._files if fits(model, catalog)]
        if spec.kind.model is None or any(isinstance(each, spec.kind.model) for each in usable):
            words += [word for each in usable for word in ("--model", self._files[each])]
        return words + [word for path in self._plugins for word in ("--plugin", path)]


def _cell(value: Any) -> Any:
    """A list or a table as the TOML that `--set` takes."""
    if not isinstance(value, list | dict):
        return value
    holder = tomlkit.array()
    holder.append(_without_none(value))
    return holder.as_string()[1:-1]


def _without_none(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_none(each) for key, each in value.items() if each is not None}
    return list(map(_without_none, value)) if isinstance(value, list) else value


def _joined(words: Sequence[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)
