"""The conditions of an experiment: each scenario, with each combination of the varied keys."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from pathlib import Path
from typing import Any

from robosim.aat.selectors.kinds import SelectorSpec
from robosim.core.domain import Domain
from robosim.core.scenario import BaseScenario
from robosim.core.settings import (
    applies,
    bundled_scenarios,
    dotted_key,
    load_scenario,
    setting_of,
    with_settings,
)
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.lab.experiment import BUNDLED, Experiment, Group, is_scenario_name, without
from robosim.lab.running.batch import MAX_EPISODES
from robosim.lab.selector_options import sweep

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


class Conditions:
    """`scenarios` given as objects replace the experiment's paths."""

    def __init__(
        self, domain: Domain, experiment: Experiment, scenarios: Sequence[BaseScenario] = ()
    ) -> None:
        self.domain, self.experiment = domain, experiment
        self._given = {f"SCENARIO-{at + 1}": each for at, each in enumerate(scenarios)}
        self.scenarios: dict[str, BaseScenario] = {}
        self._selectors = experiment.selectors or domain.compared or self._every_selector()
        groups = experiment.groups or [Group.model_construct(name="")]
        self.all = [each for group in groups for each in self._conditions(group)]
        if not self.all:
            raise InputError("no group of the experiment has these settings; drop one")
        count = sum(len(each.selectors) * self.worlds(each) for each in self.all)
        if count > MAX_EPISODES:
            raise InputError(
                f"{count:,} episodes are over a batch's limit of {MAX_EPISODES:,}; lower --worlds"
            )

    def worlds(self, condition: Condition) -> int:
        """None is played twice, which would count as two samples."""
        asked = condition.group.worlds or self.experiment.worlds
        if condition.distinct_worlds is None:
            return asked
        # A scenario's seeds are as far apart as there are scenarios.
        step = math.gcd(condition.distinct_worlds, condition.place[1])
        return min(asked, condition.distinct_worlds // step)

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
            vary = self._usual(self.scenarios[sources[0]], fixed, vary) | vary
        if "seed" in (dotted_key(domain, key) for key in (*fixed, *vary)):
            raise InputError("seed: a batch gives each world its own; use --seed and --worlds")
        if len(sources) * math.prod(map(len, vary.values())) > MAX_CONDITIONS:
            raise InputError(f"over a batch's limit of {MAX_CONDITIONS:,} conditions; vary less")
        seen = set()
        for (at, source), values in product(enumerate(sources), product(*vary.values())):
            base, varied = self.scenarios[source], dict(zip(vary, values, strict=True))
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

    def _usual(
        self, base: BaseScenario, fixed: Mapping[str, Any], vary: Mapping[str, Sequence[Any]]
    ) -> dict[str, Any]:
        """What the domain varies unasked, where that goes with the keys that are given."""
        domain, firsts = self.domain, {key: values[0] for key, values in vary.items()}
        usual = {
            each.name: each.usual
            for each in domain.shortcuts
            if each.usual
            and (not each.applies or each.applies(with_settings(domain, base, {**fixed, **firsts})))
        }
        return without(domain, usual, [*fixed, *vary])

    def _takes(self, key: str, scenario: BaseScenario, sources: Sequence[str]) -> bool:
        """A shortcut that is for only some scenarios skips the others, if it is for any."""
        others = (applies(self.domain, key, self.scenarios[each]) for each in sources)
        return applies(self.domain, key, scenario) or not any(others)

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
            self.scenarios[source] = (
                each if unique else each.model_copy(update={"name": source[-200:]})
            )
        return list(found)
