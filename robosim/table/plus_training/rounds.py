"""Play with the latest model, fit a better one, and again."""

from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from robosim.aat.seeds import stream, training_seed
from robosim.table.built_in import BUILT_IN
from robosim.table.catalog import Catalog
from robosim.table.plus_training.curriculum import PlusCurriculum
from robosim.table.plus_training.descent import new_network
from robosim.table.plus_training.fitting import Experience, fit_critic, fit_delay, fit_time_left
from robosim.table.plus_training.rollouts import Lesson, play
from robosim.table.selectors.plus.features import widths
from robosim.table.selectors.plus.model import PERCENTILES, PlusModel

COMMITTEES = (4, 4, 4, 10)
"""How many networks are fitted to the delays after each round."""

Progress = Callable[[Iterable[Lesson], int], Iterable[Lesson]]


def train_plus(
    curriculum: PlusCurriculum,
    catalog: Catalog = BUILT_IN,
    jobs: int = -1,
    progress: Progress = lambda lessons, total: lessons,
) -> PlusModel:
    rng = stream(training_seed(curriculum.seed, 0), "fitting")
    state, option = widths(catalog.repertoire)
    # It sees no difference between the options, and so follows its script.
    model = PlusModel(
        catalog.repertoire,
        (new_network((state + option, 1), rng),),
        new_network((state, len(PERCENTILES)), rng),
        curriculum.model_dump(mode="json"),
    )
    lessons: list[Lesson] = []
    critic = None
    # More threads are no faster on networks this small, and could change the rounding.
    with threadpool_limits(1), parallel_config("loky", inner_max_num_threads=1):
        rounds = np.array_split(np.arange(curriculum.worlds), len(COMMITTEES))
        for worlds, committee in zip(rounds, COMMITTEES, strict=True):
            played = Parallel(n_jobs=jobs, return_as="generator")(
                delayed(play)(curriculum.scenario(index, catalog), catalog, model)
                for index in worlds.tolist()
            )
            lessons += progress(played, len(worlds))
            experience = Experience(lessons)
            critic = fit_critic(experience, critic, rng)
            delays = Parallel(n_jobs=jobs)(
                delayed(fit_delay)(experience, critic, own) for own in rng.spawn(committee)
            )
            model = replace(model, delays=tuple(delays))
        return replace(model, time_left=fit_time_left([each.main for each in lessons], rng))
