"""The training curriculum of the paper's section 6.1."""

import copy
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import count, cycle, islice, product
from typing import Annotated, Any, cast

from pydantic import Field

from robosim.aat.model import Model
from robosim.aat.run import Run
from robosim.aat.seeds import stream, training_seed
from robosim.aat.selectors.guards import Guards
from robosim.aat.training import Observation, fit_model, observe_stint
from robosim.core.catalog import Catalog
from robosim.core.episode import DomainEpisode
from robosim.core.scenario import Seed
from robosim.core.settings import dotted_key, with_settings
from robosim.core.training import Training, with_measurable_baselines
from robosim.domains.table.environment import TableEnvironment
from robosim.domains.table.robot.generator import Generator, RequestGenerator
from robosim.domains.table.rules.clock import DECISION_SECONDS, HORIZON_SECONDS
from robosim.domains.table.rules.goals import PAPER_BLOCKS
from robosim.domains.table.scenarios.population import HeldPopulation
from robosim.domains.table.scenarios.random_world import random_blocks
from robosim.domains.table.scenarios.scenario import BlockEntry, BystanderPlan, Pace, Scenario
from robosim.domains.table.scenarios.task_plan import TaskPlan
from robosim.domains.table.training.custom_worlds import CUSTOM_WORLDS
from robosim.domains.table.world.bystanders import Malicious
from robosim.domains.table.world.people import usual_kinds
from robosim.files.schema import Schema, Whole, validate

DECISIONS_BETWEEN_TRIALS = (2, 8)
"""In the paper's task. More blocks, longer moves and a shorter period each take more."""
TRIALS_A_RUN = 8
SAMPLED_SECONDS = 35
"""A sample at each decision in this time, each looking twenty seconds ahead."""
PEOPLE_KEYS = ("bystander.kind", "bystander.pace")


class Curriculum(Schema):
    worlds: Annotated[Whole, Field(ge=0, le=2000)] = 16
    """Random worlds, beside the five custom ones."""
    paces: Annotated[tuple[Pace, ...], Field(min_length=1, max_length=20)] = (2.0, 3.0, 6.0)
    seed: Seed = 0

    def scenarios(
        self,
        catalog: Catalog,
        people: Sequence[str] = (),
        settings: Callable[[int], Scenario] = lambda seed: Scenario(),
        populations: Mapping[str, HeldPopulation] = {},
    ) -> Iterator[Scenario]:
        """`settings` gives the scenario of which a world, known by its seed, is an instance."""
        seeds = (training_seed(self.seed, index) for index in count())
        worlds = [_instance(settings(seed), seed) for seed in islice(seeds, self.worlds)]
        custom = [_custom(settings(next(seeds)), blocks) for blocks in CUSTOM_WORLDS.values()]
        # As in the paper, only some runs have a saboteur: one a world, at each pace in turn.
        lessons = (
            (world, kind, pace)
            for saboteur_pace, world in zip(cycle(self.paces), custom + worlds)
            for kind, pace in product(people or usual_kinds(catalog), self.paces)
            if kind != Malicious.name or pace == saboteur_pace
        )
        for index, (world, kind, pace) in enumerate(lessons, start=self.worlds):
            keys = {"kind": kind, "pace": pace, "population": populations.get(kind)}
            person = world.bystander.model_copy(update=keys)
            # Copied without validation, which would refuse a seed from training's own range.
            yield world.model_copy(
                update={"seed": training_seed(self.seed, index), "bystander": person}
            )


def _instance(scenario: Scenario, seed: int) -> Scenario:
    """With a random layout, even if the scenario lists blocks: those are left for testing."""
    blocks = random_blocks(seed, scenario.needs_help, scenario.build_task())
    return scenario.model_copy(update={"blocks": tuple(map(BlockEntry.of, blocks))})


def _custom(scenario: Scenario, blocks: tuple[BlockEntry, ...]) -> Scenario:
    """Always on the paper's table, so that every generator has work whatever the task."""
    task = scenario.task
    timing = TaskPlan(arm_speed=task.arm_speed, decision_period=task.decision_period)
    return scenario.model_copy(update={"task": timing, "targets": (), "blocks": blocks})


def train(training: Training) -> Model:
    domain, catalog, base = training.simulator.domain, training.catalog, training.scenario
    kinds, paces = (people_values(training, key) for key in PEOPLE_KEYS)
    curriculum = curriculum_for(training, Curriculum, paces)
    vary = {k: v for k, v in training.vary.items() if dotted_key(domain, k) not in PEOPLE_KEYS}
    varied = {key: training.values(key) or [] for key in vary}

    def settings(seed: int) -> Scenario:
        rng = stream(seed, "curriculum")
        drawn = {key: values[int(rng.integers(len(values)))] for key, values in varied.items()}
        scenario: Scenario = with_settings(domain, base, drawn)
        return scenario

    worlds = curriculum.scenarios(catalog, kinds or (), settings, populations_in(training))
    tasks = [(each, catalog) for each in worlds]
    observations = with_measurable_baselines(list(training.map(observe_world, tasks)))
    fixed = base.model_dump(mode="json", include={"task", "targets", "perception"})
    given = {key: value for key, value in {"people": kinds, "vary": varied}.items() if value}
    record = curriculum.model_dump(mode="json") | fixed | given
    return fit_model(catalog.repertoire, observations, record)


def people_values(training: Training, key: str) -> list[Any] | None:
    """Those of one of the bystander's keys: as varied, or else as the scenario gives it."""
    person, name = training.scenario.bystander, key.partition(".")[2]
    differs = getattr(person, name) != getattr(BystanderPlan(), name)
    return training.values(key) or ([getattr(person, name)] if differs else None)


def populations_in(training: Training) -> dict[str, HeldPopulation]:
    """Those among the kinds of bystander that it names. The files are read now, and not again."""
    domain, base = training.simulator.domain, training.scenario
    kinds = people_values(training, "bystander.kind") or ()
    plans = (with_settings(domain, base, {"bystander": kind}).bystander for kind in kinds)
    return {each.kind: each.population for each in plans if each.population}


def curriculum_for[ModelT: Schema](
    training: Training, schema: type[ModelT], paces: list[float] | None
) -> ModelT:
    given = {"worlds": training.worlds, "paces": paces, "seed": training.seed}
    return validate(schema, {k: v for k, v in given.items() if v is not None}, "options")


def observe_world(scenario: Scenario, catalog: Catalog) -> list[Observation]:
    """Try each generator that has work, at the start and at later points of one run.

    Without the later points, the end game and a generator with a past would have no samples.
    Samples without work come from the trials that run out of it.
    """
    rng = stream(scenario.seed, "training")
    # Each run between trials has its own order of preference, so the tables met are varied.
    generators = cast(Sequence[Generator], catalog.generators)
    preference = [generators[at].name for at in rng.permutation(len(generators)).tolist()]
    guards, run = (
        Guards(catalog.repertoire),
        Run(DomainEpisode(TableEnvironment(scenario, catalog))),
    )
    task = scenario.build_task()
    work = len(task.targets) / PAPER_BLOCKS * task.move_scale
    stretch = work * DECISION_SECONDS / task.decision_period
    observations: list[Observation] = []
    for _ in range(TRIALS_A_RUN):
        without_work = run.episode.situation().without_work
        for generator in generators:
            if generator.name not in without_work:
                observations += _trial(run.episode, generator)
        for _ in range(math.ceil(rng.integers(*DECISIONS_BETWEEN_TRIALS) * stretch)):
            situation = run.episode.situation()
            choice = guards.choose(situation, lambda left: min(left, key=preference.index))
            run.step(choice.generator)
            if run.episode.over:
                return observations
    return observations


def _trial(episode: DomainEpisode, generator: Generator) -> Iterator[Observation]:
    period = episode.environment.task.decision_period
    samples, ahead = (max(1, round(each / period)) for each in (SAMPLED_SECONDS, HORIZON_SECONDS))
    for seen in observe_stint(copy.deepcopy(episode), generator.name, samples, ahead):
        observation = seen._replace(outcome=seen.outcome * (HORIZON_SECONDS / (ahead * period)))
        # A request's checkers start at 1 on trust. Only an answer shows that its assumptions held.
        unanswered = isinstance(generator, RequestGenerator) and observation.outcome <= 0
        yield observation._replace(assumptions_held=False) if unanswered else observation
