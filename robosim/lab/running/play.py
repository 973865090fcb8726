"""One episode of a batch, as a flat row."""

import copy
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from robosim.aat.choice import Forecaster
from robosim.aat.learned import LearnsCheckers
from robosim.aat.training import observe_stint
from robosim.core.episode import DomainRun
from robosim.core.scenario import BaseScenario
from robosim.core.settings import with_settings
from robosim.core.simulator import Simulator
from robosim.core.summary import results, time_followed
from robosim.files.schema import validate
from robosim.lab.running.job import EpisodeSpec, Row

DETAILED_WORLDS = 200
"""Only the first worlds keep which generator ran when, which bounds a report's memory."""
MAX_DETAILED_DECISIONS = 500
PROBED_WORLDS = 24
PROBE_EVERY = 8
MAX_PROBED_DECISIONS = 120
MAX_EMBEDDED_DECISIONS = 30


def condition_key(source: str, settings: Mapping[str, Any]) -> str:
    return json.dumps([source, settings])


@dataclass(frozen=True)
class Play:
    """All that a worker needs."""

    simulator: Simulator
    scenarios: Mapping[str, Any]
    """As plain data."""
    generators: Sequence[str]
    """All that the batch has. Rows refer to them by position."""
    examined: str | None
    """The selector whose predictions the report shows."""
    held_files: Mapping[str, Mapping[str, Any]]
    """By `condition_key`, what was read from the files that a condition's settings name."""
    embedded: Sequence[str] = ()
    """The selectors whose checkers the report lays out."""
    _checked: dict[str, BaseScenario] = field(default_factory=dict)

    def __call__(self, spec: EpisodeSpec) -> Row:
        selector, world = spec["selector"], spec["world_number"]
        run = self.simulator.start(self._scenario(spec), selector)
        examined = selector == self.examined and world < PROBED_WORLDS
        details: Row = {}
        if examined and run.episode.repertoire.horizon > 1:
            details["_probes"] = self._probe(run, world)
        run.finish()
        followed = [self.generators.index(str(each.generator)) for each in run.decisions]
        if world < DETAILED_WORLDS:
            details["_followed"] = followed[:MAX_DETAILED_DECISIONS]
        if examined and not spec["_repeat"]:
            details["_forecasts"] = self._forecasts(run)
        if selector in self.embedded and world < PROBED_WORLDS:
            details["_checkers"] = self._checkers(run, selector)
        used, unit = time_followed(run), run.episode.clock.plural
        return {
            **results(self.simulator.domain, run),
            "switches": max(0, len(list(groupby(followed))) - 1),
            **{f"used_{name}_{unit}": used.get(name, 0) for name in self.generators},
            **details,
        }

    def _scenario(self, spec: EpisodeSpec) -> BaseScenario:
        domain, source, settings = self.simulator.domain, spec["world"], spec["_settings"]
        if (key := condition_key(source, settings)) not in self._checked:
            base = validate(domain.scenario, self.scenarios[source], source, domain.catalog)
            self._checked[key] = with_settings(
                domain, base, settings | self.held_files.get(key, {})
            )
        return self._checked[key].model_copy(update={"seed": spec["seed"]})

    def _probe(self, run: DomainRun, world: int) -> list[tuple[int, float, float]]:
        """At some decisions, hold each generator in a copy of the episode: (which, Û, outcome).

        The run itself cannot tell: it tries only the best, and drops it when things go badly.
        """
        probes: list[tuple[int, float, float]] = []
        episode = run.episode
        ahead = episode.clock.decisions_in(episode.repertoire.horizon)
        for turn in range(MAX_PROBED_DECISIONS):
            if episode.over or not isinstance(run.selector, Forecaster):
                break
            if (turn + world) % PROBE_EVERY == 0:
                for name, value in run.selector.forecast(episode.situation()).values.items():
                    outcome = next(observe_stint(copy.deepcopy(episode), name, 1, ahead)).outcome
                    probes.append((self.generators.index(name), round(value, 3), round(outcome, 3)))
            run.step()
        return probes

    def _checkers(self, run: DomainRun, selector: str) -> list[list[float]]:
        """At some decisions with predictions: the generator chosen, then the checkers behind it."""
        again, rows = self.simulator.start(run.episode.scenario, selector).selector, []
        for each in run.decisions[:MAX_DETAILED_DECISIONS]:
            name, values = str(each.generator), list(each.situation.veracity)
            if isinstance(again, LearnsCheckers):
                again.choose(each.situation)
                values = list(again.checkers_behind(name) or ())
            if values and each.choice and each.choice.forecast:
                rows.append([self.generators.index(name), *(round(e, 2) for e in values)])
        return rows[:: 1 + len(rows) // MAX_EMBEDDED_DECISIONS]

    def _forecasts(self, run: DomainRun) -> dict[str, Any] | None:
        made = {
            run.episode.clock.time(each.tick): each.choice.forecast
            for each in run.decisions[:MAX_DETAILED_DECISIONS]
            if each.choice and each.choice.forecast
        }
        if not made:
            return None
        values = [
            [round(f.values[name], 3) if name in f.values else None for name in self.generators]
            for f in made.values()
        ]
        end = min(run.episode.tick, MAX_DETAILED_DECISIONS * run.episode.ticks_per_decision)
        measure = next(iter(made.values())).measure
        choices = [each.choice for each in run.decisions[:MAX_DETAILED_DECISIONS] if each.choice]
        aside = [each.set_aside for each in choices if each.forecast]
        return {
            "set_aside": [[at for at, n in enumerate(self.generators) if n in e] for e in aside],
            "minimise": next(iter(made.values())).minimise,
            "times": list(made),
            "values": values,
            "measure": measure,
            "end": run.episode.clock.time(end),
        }
