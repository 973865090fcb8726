"""The training curriculum of the paper's section 6.1."""

import copy
from collections.abc import Iterator, Sequence
from itertools import cycle, product
from typing import Annotated, cast

from pydantic import Field

from robosim.aat.model import Model
from robosim.aat.run import Run
from robosim.aat.seeds import stream, training_seed
from robosim.aat.selectors.guards import Guards
from robosim.aat.training import Observation, fit_model, observe_stint
from robosim.core.catalog import Catalog
from robosim.core.episode import DomainEpisode
from robosim.core.scenario import Seed
from robosim.core.training import Training
from robosim.domains.table.environment import TableEnvironment
from robosim.domains.table.robot.generator import Generator, RequestGenerator
from robosim.domains.table.rules.clock import DECISION_SECONDS, HORIZON_SECONDS
from robosim.domains.table.scenarios.random_world import random_blocks
from robosim.domains.table.scenarios.scenario import BlockEntry, BystanderPlan, Pace, Scenario
from robosim.domains.table.training.custom_worlds import CUSTOM_WORLDS
from robosim.domains.table.world.bystanders import Malicious
from robosim.files.schema import ModelT, Schema, Whole, validate

DECISIONS_BETWEEN_TRIALS = (2, 8)
TRIALS_A_RUN = 8
SAMPLES_A_TRIAL = 7
"""One every five seconds, each looking twenty ahead: a trial lasts fifty seconds."""


class Curriculum(Schema):
    worlds: Annotated[Whole, Field(ge=0, le=2000)] = 16
    """Random worlds, beside the five custom ones."""
    paces: Annotated[tuple[Pace, ...], Field(min_length=1, max_length=20)] = (2.0, 3.0, 6.0)
    seed: Seed = 0

    def scenarios(self, catalog: Catalog) -> Iterator[Scenario]:
        layouts = [
            *CUSTOM_WORLDS.values(),
            *(self._random_layout(index) for index in range(self.worlds)),
        ]
        # As in the paper, only some runs have a saboteur: one a world, at each pace in turn.
        lessons = (
            (blocks, kind, pace)
            for saboteur_pace, blocks in zip(cycle(self.paces), layouts)
            for kind, pace in product(catalog.partners, self.paces)
            if kind != Malicious.name or pace == saboteur_pace
        )
        for index, (blocks, kind, pace) in enumerate(lessons, start=self.worlds):
            # Built without validation, which would refuse a seed from training's own range.
            yield Scenario.model_construct(
                seed=training_seed(self.seed, index),
                bystander=BystanderPlan.model_construct(kind=kind, pace=pace),
                blocks=blocks,
            )

    def _random_layout(self, index: int) -> tuple[BlockEntry, ...]:
        return tuple(map(BlockEntry.of, random_blocks(training_seed(self.seed, index))))


def train(training: Training) -> Model:
    curriculum, catalog = curriculum_for(training, Curriculum), training.catalog
    tasks = [(scenario, catalog) for scenario in curriculum.scenarios(catalog)]
    observations = training.map(observe_world, tasks)
    return fit_model(catalog.repertoire, observations, curriculum.model_dump(mode="json"))


def curriculum_for(training: Training, schema: type[ModelT]) -> ModelT:
    training.allow(varied_keys=["pace"])
    given = {"worlds": training.worlds, "paces": training.values("pace"), "seed": training.seed}
    return validate(schema, {k: v for k, v in given.items() if v is not None}, "options")


def observe_world(scenario: Scenario, catalog: Catalog) -> list[Observation]:
    """Try each generator that has work, at the start and at later points of one run.

    Without the later points, the end game and a generator with a past would have no samples.
    Samples without work come from the trials that run out of it.
    """
    rng = stream(scenario.seed, "training")
    # Each run between trials has its own order of preference, so the tables met are varied.
    generators = cast(Sequence[Generator], catalog.generators)
    preference = [generators[at].name for at in rng.permutation(len(generators))]
    guards, run = (
        Guards(catalog.repertoire),
        Run(DomainEpisode(TableEnvironment(scenario, catalog))),
    )
    observations: list[Observation] = []
    for _ in range(TRIALS_A_RUN):
        without_work = run.episode.situation().without_work
        for generator in generators:
            if generator.name not in without_work:
                observations += _trial(run.episode, generator)
        for _ in range(rng.integers(*DECISIONS_BETWEEN_TRIALS)):
            situation = run.episode.situation()
            choice = guards.choose(situation, lambda left: min(left, key=preference.index))
            run.step(choice.generator)
            if run.episode.over:
                return observations
    return observations


def _trial(episode: DomainEpisode, generator: Generator) -> Iterator[Observation]:
    fork, ahead = copy.deepcopy(episode), HORIZON_SECONDS // DECISION_SECONDS
    for observation in observe_stint(fork, generator.name, SAMPLES_A_TRIAL, ahead):
        # A request's checkers start at 1 on trust. Only an answer shows that its assumptions held.
        unanswered = isinstance(generator, RequestGenerator) and observation.outcome <= 0
        yield observation._replace(assumptions_held=False) if unanswered else observation
