"""Training and playing the comparison. All that is made is kept in a folder, and reused."""

import hashlib
import json
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from statistics import median
from typing import Any

import pandas as pd

from robosim.aat.choice import Choice, Selector
from robosim.aat.episode import Situation
from robosim.core.models import open_model
from robosim.core.simulator import Simulator
from robosim.core.summary import results
from robosim.core.training import Training
from robosim.files.disk import read_bytes, write_atomically
from robosim.lab.tables import made_folder
from robosim.learning.aatention.comparison.beds import Bed, FindDomain, open_place
from robosim.learning.aatention.comparison.entrants import FROZEN, SOURCE_NAMES, Entrant
from robosim.learning.aatention.examples import Examples
from robosim.learning.aatention.model import FrozenModel, TunedModel
from robosim.learning.aatention.network import Network
from robosim.learning.aatention.training import trainers
from robosim.learning.aatention.training.experience import Target, collect

TRAININGS = 3
MAX_BYTES = 200_000_000


@dataclass(frozen=True, eq=False)
class Comparison:
    folder: Path
    find_domain: FindDomain
    seed: int = 0
    """Of the worlds that are played. Trainings have the seeds 0, 1 and 2."""
    jobs: int | None = None

    def episodes(self, bed: Bed, entrant: Entrant) -> pd.DataFrame:
        """A row each. Each training of the entrant plays worlds of its own."""
        worlds = bed.plan.model_dump_json(include={"name", "set", "key", "values", "worlds"})
        path = self._path(bed, "episodes", f"{entrant.name} {self.seed} {worlds}", ".json")
        if not path.exists():
            tasks = [
                (self._simulator(bed, entrant, n), entrant.selector, bed.worlds(self.seed, n), n)
                for n in range(TRAININGS)
            ]
            rows = pd.DataFrame(self._training(bed, 0).map(_play, tasks))
            write_atomically(path, rows.to_json(orient="split", index=False).encode())
        rows = pd.DataFrame(**json.loads(read_bytes(path, MAX_BYTES)))
        return rows.assign(bed=bed.plan.name, selector=entrant.name, value=rows[bed.plan.column])

    def network(self, sources: tuple[str, ...], seed: int) -> Network:
        if not sources:
            return Network.untrained(seed)
        path = made_folder(self.folder / "networks") / f"{SOURCE_NAMES[sources].lower()}-{seed}.npz"
        if not path.exists():
            trainers.teach({each: self._checkers(each, seed) for each in sources}, seed).save(path)
        return Network.open(path)

    def model(self, bed: Bed, entrant: Entrant, seed: int) -> FrozenModel:
        """Entrants with as many worlds share their examples."""
        catalog, training = bed.domain.catalog_of(bed.scenario), self._training(bed, seed)
        tuned = catalog.selector(entrant.selector).kind.model is TunedModel
        first = FROZEN._replace(tenth=entrant.tenth)
        entrant = entrant._replace(selector=(TunedModel if tuned else FrozenModel).kind)
        path = self.model_path(bed, entrant, seed)
        if not path.exists():
            if entrant == first:
                worlds = max(2, bed.domain.trials.worlds // 10) if entrant.tenth else None
                examples = collect(replace(training, worlds=worlds), Target.RETURNS).examples()
            else:
                examples = self.model(bed, first, seed).examples
            made = trainers.frozen(training, self.network(entrant.sources or (), seed), examples)
            (trainers.tuned(made, seed) if tuned else made).save(path)
        model = open_model(path, bed.domain, [catalog])
        assert isinstance(model, FrozenModel)
        return model

    def model_path(self, bed: Bed, entrant: Entrant, seed: int) -> Path:
        return self._path(bed, "models", f"{entrant.name} {seed}", ".npz")

    def _path(self, bed: Bed, folder: str, what: str, suffix: str) -> Path:
        """Another scenario or plug-in gives another name."""
        place = bed.domain.name, bed.scenario.model_dump_json(), [*bed.domain.plugin_files.values()]
        digest = hashlib.sha256(repr((place, what)).encode()).hexdigest()[:16]
        return made_folder(self.folder / folder) / f"{digest}{suffix}"

    def _simulator(self, bed: Bed, entrant: Entrant, seed: int) -> Simulator:
        models = [] if entrant.sources is None else [self.model(bed, entrant, seed)]
        return Simulator(bed.domain, models)

    def _training(self, bed: Bed, seed: int) -> Training:
        return Training(Simulator(bed.domain), bed.scenario, seed=seed, jobs=self.jobs)

    @cache  # noqa: B019
    def _checkers(self, source: str, seed: int) -> Examples:
        _, domain, scenario = open_place(source, self.find_domain)
        training = Training(Simulator(domain), scenario, seed=seed, jobs=self.jobs)
        return collect(training, Target.CHECKERS).examples()


class _Timed:
    """A selector, and the milliseconds of each decision at which it made predictions."""

    def __init__(self, selector: Selector) -> None:
        self._selector = selector
        self.times: list[float] = []

    def choose(self, situation: Situation) -> Choice | str:
        start = time.thread_time()
        answer = self._selector.choose(situation)
        if isinstance(answer, Choice) and answer.forecast:
            self.times.append(1000 * (time.thread_time() - start))
        return answer


def _play(
    simulator: Simulator, selector: str, worlds: Sequence[tuple[int, Any]], training: int
) -> Iterator[dict[str, Any]]:
    for condition, world in worlds:
        run = simulator.start(world, selector)
        assert run.selector is not None
        timed = run.selector = _Timed(run.selector)
        yield {
            **world.labels(),
            **results(simulator.domain, run.finish()),
            "world": world.name,
            "seed": world.seed,
            "training": training,
            "condition": condition,
            "milliseconds": median(timed.times or [0]),
        }
