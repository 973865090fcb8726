"""Play with the latest model, fit a better one, and again."""

from dataclasses import replace

import numpy as np
from joblib import Parallel, delayed, parallel_config
from threadpoolctl import threadpool_limits

from robosim.aat.seeds import stream, training_seed
from robosim.core.training import Training
from robosim.domains.table.selectors.plus.features import widths
from robosim.domains.table.selectors.plus.model import PERCENTILES, PlusModel
from robosim.domains.table.training.alegaatr import curriculum_for, people_values, populations_in
from robosim.domains.table.training.plus.adam import new_network
from robosim.domains.table.training.plus.curriculum import PlusCurriculum
from robosim.domains.table.training.plus.fitting import (
    Experience,
    fit_critic,
    fit_delay,
    fit_time_left,
)
from robosim.domains.table.training.plus.rollouts import Rollout, play

COMMITTEES = (4, 4, 4, 10)
"""How many networks are fitted to the delays after each round."""
PERSON_KEYS = {"kind", "population"}
"""Those of a scenario's bystander that training follows."""


def train_plus(training: Training) -> PlusModel:
    people, populations = people_values(training, "bystander.kind") or [], populations_in(training)
    only_kind = training.scenario.bystander.model_dump(exclude_defaults=True).keys() <= PERSON_KEYS
    training.allow(["bystander"] if only_kind else [], ["pace", "bystander"])
    curriculum = curriculum_for(training, PlusCurriculum, training.values("pace"))
    catalog = training.catalog
    jobs, progress = training.jobs or -1, training.progress
    rng = stream(training_seed(curriculum.seed, 0), "fitting")
    state, option = widths(catalog.repertoire)
    # It sees no difference between the options, and so follows its script.
    model = PlusModel(
        catalog.repertoire,
        (new_network((state + option, 1), rng),),
        new_network((state, len(PERCENTILES)), rng),
        curriculum.model_dump(mode="json") | ({"people": people} if people else {}),
    )
    rollouts: list[Rollout] = []
    critic = None
    # More threads are no faster on networks this small, and could change the rounding.
    with threadpool_limits(1), parallel_config("loky", inner_max_num_threads=1):
        rounds = np.array_split(np.arange(curriculum.worlds), len(COMMITTEES))
        for worlds, committee in zip(rounds, COMMITTEES, strict=True):
            played = Parallel(n_jobs=jobs, return_as="generator")(
                delayed(play)(
                    curriculum.scenario(index, catalog, people, populations), catalog, model
                )
                for index in worlds.tolist()
            )
            rollouts += progress(played, len(worlds))
            experience = Experience(rollouts)
            critic = fit_critic(experience, critic, rng)
            delays = Parallel(n_jobs=jobs)(
                delayed(fit_delay)(experience, critic, own) for own in rng.spawn(committee)
            )
            model = replace(model, delays=tuple(delays))
        return replace(model, time_left=fit_time_left([each.main for each in rollouts], rng))
