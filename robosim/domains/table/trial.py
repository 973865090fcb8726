"""One episode of a batch, as a flat row."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from robosim.aat.choice import Forecaster
from robosim.aat.training import observe_stint
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.rules.clock import DECISION_SECONDS, HORIZON_SECONDS, seconds
from robosim.domains.table.scenarios.files import override
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.start import TableRun, start_run
from robosim.lab.job import EpisodeSpec, Row

DETAILED_WORLDS = 200
"""The first worlds also keep which generator ran when, which bounds a report's memory."""
PROBED_WORLDS = 24
PROBE_EVERY = 8
MAX_PROBED_DECISIONS = 120


@dataclass(frozen=True)
class TablePlay:
    """All that a worker needs."""

    catalog: Catalog
    scenarios: Mapping[str, Scenario]
    models: Mapping[str, object]
    """By selector."""
    examined: str | None
    """The selector whose predictions the report shows."""

    def __call__(self, trial: EpisodeSpec) -> Row:
        selector, world = trial["selector"], trial["world_number"]
        scenario = override(
            self.scenarios[trial["world"]], self.catalog.bystanders, **trial["_overrides"]
        )
        run = start_run(scenario, selector, [self.models[selector]], self.catalog)
        details: Row = {}
        if selector == self.examined and world < PROBED_WORLDS:
            details["_probes"] = _probe(run, world)
        episode, names = run.finish().episode, self.catalog.repertoire.names
        followed = [names.index(str(each.generator)) for each in run.decisions]
        if world < DETAILED_WORLDS:
            details["_followed"] = followed
        if selector == self.examined and world == 0:
            details["_forecasts"] = _forecasts(run)
        used = episode.situation().used
        return {
            "completed": episode.completed,
            "time_s": episode.time,
            "blocks_placed": sum(block.placed for block in episode.frame().blocks),
            "switches": max(0, len(list(groupby(followed))) - 1),
            **{f"used_{name}_s": round(used[name], 2) for name in names},
            **details,
        }


def _probe(run: TableRun, world: int) -> list[tuple[int, float, float]]:
    """At some decisions, hold each generator in a copy of the episode: (which, Û, work done).

    The run itself cannot tell: it tries only the best, and drops it when things go badly.
    """
    probes: list[tuple[int, float, float]] = []
    episode, ahead = run.episode, HORIZON_SECONDS // DECISION_SECONDS
    for turn in range(MAX_PROBED_DECISIONS):
        if episode.over or not isinstance(run.selector, Forecaster):
            break
        if (turn + world) % PROBE_EVERY == 0:
            values = run.selector.forecast(episode.situation()).values
            for index, name in enumerate(episode.repertoire.names):
                seen = next(observe_stint(copy.deepcopy(episode), name, 1, ahead))
                probes.append((index, round(values[name], 3), round(seen.outcome, 3)))
        run.step()
    return probes


def _forecasts(run: TableRun) -> dict[str, Any] | None:
    names = run.episode.repertoire.names
    made = {
        seconds(each.tick): each.choice.forecast
        for each in run.decisions
        if each.choice and each.choice.forecast
    }
    if not made:
        return None
    values = [[round(each.values[name], 3) for name in names] for each in made.values()]
    return {"times": list(made), "values": values, "measure": next(iter(made.values())).measure}
