"""Playing the suite: one of the lab's batches for each part, selector and training."""

import hashlib
import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from robosim.aat.model import Floats
from robosim.core.domain import Domain
from robosim.core.models import open_models
from robosim.core.settings import with_settings
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.versions import versions
from robosim.lab.benchmark.entrants import Entrant, LoadedPart
from robosim.lab.benchmark.suite import Part
from robosim.lab.plan import SEEDS_APART, Plan
from robosim.lab.running.batch import EPISODES
from robosim.lab.running.store import Results, read_results

CHANCE = "random"

LabelledProgress = Callable[[Iterable[Any], int, str], Iterable[Any]]
"""From items, their number and a description."""


class CannotPlayError(Exception):
    """A selector has no result in a part."""


@dataclass
class Played:
    """A part's results. Each array has a row a task and a column a world, and more is better."""

    part: Part
    sign: int
    """−1 where the domain's own measure is minimised, and so was negated."""
    label: str
    chance: Floats
    best: Floats
    trainings: dict[str, list[Floats]] = field(default_factory=dict)
    """By entrant."""
    reasons: dict[str, str] = field(default_factory=dict)
    """By entrant, why it has no result."""
    faults: list[str] = field(default_factory=list)
    """The entrants that began to play, and then failed."""
    retrained: list[str] = field(default_factory=list)
    """The selectors whose shipped model was replaced."""


def measured(results: Results, part: Part) -> tuple[str, int, str]:
    """The column that the part is scored by, its sign and its label."""
    score = results.settings["score"]
    if part.regret:
        return "regret", -1, "Regret"
    return "score", -1 if score["minimise"] else 1, score["label"]


@dataclass(frozen=True)
class Player:
    seed: int
    out: Path | None
    jobs: int | None
    progress: LabelledProgress

    def play(self, loaded: LoadedPart, entrants: Sequence[Entrant]) -> Played:
        part, tasks = loaded.part, [each.name for each in loaded.part.tasks]
        chance = self._batch(loaded, loaded.domain, CHANCE, dict.fromkeys(tasks, CHANCE))
        best = self._batch(loaded, loaded.domain, "best", {e.name: e.best for e in part.tasks})
        played = Played(part, *measured(best, part)[1:], _values(chance, part), _values(best, part))
        for entrant in entrants:
            name, selector = entrant.name, entrant.selector
            try:
                kind = _or_cannot_play(partial(loaded.kind, selector))
                given = [[path] for path in loaded.models_for(kind, entrant.models)]
                if entrant.label and not given:
                    raise CannotPlayError("none of its models is for this part")
                domain, by_task = loaded.domain_for(kind), dict.fromkeys(tasks, selector)
                batches = [self._batch(loaded, domain, selector, by_task, e) for e in given or [[]]]
            except CannotPlayError as error:
                played.reasons[name] = str(error)
                continue
            if failures := [each.failed.iloc[0] for each in batches if len(each.failed)]:
                played.reasons[name] = f"{failures[0]['error']} (see {failures[0]['command']})"
                played.faults.append(name)
            else:
                played.trainings[name] = [_values(each, part) for each in batches]
                played.retrained += [name] if given and not entrant.label else []
        return played

    def _batch(
        self,
        loaded: LoadedPart,
        domain: Domain,
        title: str,
        selectors: Mapping[str, str],
        models: Sequence[Path] = (),
    ) -> Results:
        """Its folder is named by all that decides its results, so a finished one is only read."""
        part = loaded.part
        simulator = Simulator(domain, open_models(models, domain, [loaded.catalog]))
        first = _or_cannot_play(partial(self._first_worlds, loaded, simulator, selectors))
        experiment = part.experiment({task: [name] for task, name in selectors.items()}, self.seed)
        plan, folder = Plan(domain, experiment, models=models), None
        if self.out is not None:
            decisive = [experiment.model_dump(), plan.settings, versions(), first]
            digest = hashlib.sha256(json.dumps(decisive).encode()).hexdigest()[:10]
            folder = self.out / part.name / f"{_file_name(title)}-{digest}"
            if (folder / EPISODES).exists():
                stored = read_results(folder)
                if len(stored.played) == stored.planned:
                    return stored
        shown = f"{part.name}: {title}"
        return plan.run(
            folder,
            examine=False,
            jobs=self.jobs,
            progress=lambda items, total: self.progress(items, total, shown),
        )

    def _first_worlds(
        self, loaded: LoadedPart, simulator: Simulator, selectors: Mapping[str, str]
    ) -> list[Any]:
        """How each task's first world goes. It shows a change to code or data that no name does."""
        found = []
        for task in loaded.part.tasks:
            keys = {**task.set, "seed": self.seed * SEEDS_APART}
            scenario = with_settings(simulator.domain, loaded.scenario, keys)
            run = simulator.start(scenario, selectors[task.name]).finish()
            found.append([run.episode.score, [each.generator for each in run.decisions]])
        return found


def _or_cannot_play(attempt: Callable[[], Any]) -> Any:
    try:
        return attempt()
    except InputError as error:
        raise CannotPlayError(str(error)) from error


def _file_name(title: str) -> str:
    return re.sub(r"[^\w=.-]+", "_", title)[:60]


def _values(results: Results, part: Part) -> Floats:
    if len(results.failed):
        first = results.failed.iloc[0]
        raise InputError(f"{first['command']}: {first['error']}; run the benchmark again")
    column, sign, _ = measured(results, part)
    wide = results.played.pivot(index="group", columns="world_number", values=column)
    return sign * wide.loc[[each.name for each in part.tasks]].to_numpy(float)
