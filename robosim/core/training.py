"""Training a model for any domain, by the domain's own trainer or by the general one."""

import copy
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import Field
lazy from joblib import Parallel, delayed

from robosim.aat.model import Model, TrainedModel
from robosim.aat.seeds import stream, training_seed
from robosim.aat.selectors.guards import Guards
from robosim.aat.training import Observation, fit_model, observe_stint
from robosim.core.catalog import Catalog
from robosim.core.domain import resolve
from robosim.core.scenario import BaseScenario, Seed
from robosim.core.settings import applies, dotted_key, load_scenario, setting_of, with_settings
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.schema import Schema, Whole, validate

type Progress = Callable[[Iterable[Any], int], Iterable[Any]]
"""Is given the items of a long job and their number, and yields them as it counts them."""
WORLDS = 60
FORKS_A_WORLD = 12
SWITCH_CHANCE = 0.25
HOLDS = 0.9
"""The veracity from which an assumption counts as true when U is measured."""


def unreported(items: Iterable[Any], *_: object) -> Iterable[Any]:
    return items


class _Amounts(Schema):
    worlds: Annotated[Whole, Field(ge=0, le=200_000)] | None
    seed: Seed


@dataclass(frozen=True)
class Training:
    """What a trainer is asked for."""

    simulator: Simulator
    scenario: Any
    vary: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """Scenario keys, and the values that training worlds are to have."""
    worlds: int | None = None
    """None is the trainer's default."""
    seed: int = 0
    jobs: int | None = None
    progress: Progress = unreported
    set_keys: Sequence[str] = ()
    """Those of the scenario that the user has set."""
    warm_start: str | None = None
    """The selector that a learner first imitates, or a network's file. None is the usual one."""

    @property
    def catalog(self) -> Catalog:
        return self.simulator.domain.catalog_of(self.scenario)

    def world(self, index: int, with_curriculum: bool = True) -> Any:
        """The scenario with a training seed, and values drawn from `vary` and the curriculum."""
        return self.world_with(index, self.drawn(index, with_curriculum))

    def world_with(self, index: int, keys: Mapping[str, Any]) -> Any:
        domain = self.simulator.domain
        scenario = with_settings(domain, self.scenario, keys)
        catalog = domain.catalog_of(scenario)
        if catalog is not self.catalog and catalog.repertoire != self.catalog.repertoire:
            raise InputError("the varied keys change the generators or rules; train a model each")
        return scenario.model_copy(update={"seed": training_seed(self.seed, index)})

    def drawn(self, index: int, with_curriculum: bool = True) -> dict[str, Any]:
        """The keys of that world. The curriculum leaves alone those that are set or varied."""
        domain, rng = self.simulator.domain, stream(training_seed(self.seed, index), "curriculum")
        given = {dotted_key(domain, key) for key in (*self.vary, *self.set_keys)}
        curriculum = resolve(domain.curriculum) if with_curriculum else {}

        def free[T](keys: Mapping[str, T]) -> dict[str, T]:
            unset = (key for key in keys if dotted_key(domain, key) not in given)
            return {key: keys[key] for key in unset if applies(domain, key, self.scenario)}

        lists = self.vary if callable(curriculum) else {**free(curriculum), **self.vary}
        drawn = {key: values[int(rng.integers(len(values)))] for key, values in lists.items()}
        if callable(curriculum):
            scenario = with_settings(domain, self.scenario, drawn) if drawn else self.scenario
            drawn |= free(curriculum(rng, scenario, self.catalog, given))
        return drawn

    def values(self, key: str) -> list[Any] | None:
        """Those of a varied key, checked as the scenario would check them."""
        domain = self.simulator.domain
        for name, values in self.vary.items():
            if dotted_key(domain, name) == dotted_key(domain, key):
                changed = (with_settings(domain, self.scenario, {name: each}) for each in values)
                return [setting_of(domain, each, name) for each in changed]
        return None

    def allow(self, set_keys: Iterable[str] = (), varied_keys: Iterable[str] = ()) -> None:
        """For a trainer with worlds of its own: refuse the keys that it would ignore."""
        domain = self.simulator.domain
        usual = load_scenario(domain)
        free = {"name", "description", "seed", *set_keys}
        ignored = [key for key, value in self.scenario if value != getattr(usual, key)]
        ignored = [key for key in ignored if key not in free]
        varied = {dotted_key(domain, key) for key in varied_keys}
        ignored += [key for key in self.vary if dotted_key(domain, key) not in varied]
        if ignored:
            raise InputError(f"{ignored[0]}: this training has worlds of its own; leave it out")

    def map[T](self, function: Callable[..., Iterable[T]], tasks: Sequence[Any]) -> Iterator[T]:
        """All that `function` gives for each tuple of arguments, in order, on several cores."""
        results = Parallel(n_jobs=self.jobs or -1, return_as="generator")(
            delayed(_listed)(function, task) for task in tasks
        )
        return (each for result in self.progress(results, len(tasks)) for each in result)


def _listed[T](function: Callable[..., Iterable[T]], arguments: Sequence[Any]) -> list[T]:
    return list(function(*arguments))


def train(training: Training, kind: str = Model.kind) -> TrainedModel:
    validate(_Amounts, {"worlds": training.worlds, "seed": training.seed}, "options")
    if not all(training.vary.values()):
        raise InputError("a varied key has no values; give at least one")
    own = training.simulator.domain.trainers.get(kind)
    model: TrainedModel = resolve(own or training.catalog.model_class(kind).trainer)(training)
    return model


def train_unasked(simulator: Simulator, scenario: BaseScenario, kind: str) -> TrainedModel:
    """The default scenario's model or, where the catalog differs, that of the keys it depends on.

    So the model is the same whichever scenario first needs it, and knows nothing else about that.
    """
    domain = simulator.domain
    base, catalog = load_scenario(domain), domain.catalog_of(scenario)
    if domain.catalog_of(base) is not catalog:
        usual, base = base, scenario
        for key, value in usual:
            try:
                plainer = with_settings(domain, base, {key: value})
            except InputError:
                continue
            plainer = plainer.model_copy(update={key: value})  # As None sets nothing.
            if domain.catalog_of(plainer) is catalog:
                base = plainer
    return train(Training(simulator, base, jobs=1), kind)


def train_by_forking(training: Training) -> Model:
    """The general trainer. At some decisions of each world, it tries every generator in a fork."""
    catalog, worlds = training.catalog, training.worlds or WORLDS
    tasks = [(training.simulator, training.world(index)) for index in range(worlds)]
    seen = with_measurable_baselines(list(training.map(_observe_world, tasks)))
    if unseen := set(catalog.repertoire.names) - {each.generator for each in seen}:
        raise InputError(f"{min(unseen)} never had work in training; train on more worlds")
    return fit_model(catalog.repertoire, seen, {"worlds": worlds, "seed": training.seed})


def _observe_world(simulator: Simulator, scenario: BaseScenario) -> Iterator[Observation]:
    run, rng = simulator.start(scenario, None), stream(scenario.seed, "training")
    episode, repertoire = run.episode, run.episode.repertoire
    decisions = episode.environment.limit / episode.ticks_per_decision
    ahead = episode.clock.decisions_in(repertoire.horizon)
    guards, forks = Guards(repertoire), 0

    def wander(left: Sequence[str]) -> str:
        active = episode.situation().active
        stays = active in left and rng.random() >= SWITCH_CHANCE
        return str(active) if stays else left[int(rng.integers(len(left)))]

    while not episode.over:
        situation = episode.situation()
        # A task may end long before its limit, so the first decisions are tried more often.
        if rng.random() < max(FORKS_A_WORLD / decisions, 1 / (1 + forks)):
            forks += 1
            for index, name in enumerate(repertoire.names):
                if name not in situation.without_work:
                    yield _observe(copy.deepcopy(episode), index, ahead)
        run.step(guards.choose(situation, wander).generator)


def _observe(fork: Any, index: int, ahead: int) -> Observation:
    repertoire, situation = fork.repertoire, fork.situation()
    name = repertoire.names[index]
    if repertoire.to_finish:
        before = fork.reward
        fork.follow(name)
        fork.advance(fork.environment.limit)
        seen = Observation(name, situation.veracity, before - fork.reward)
    else:
        seen = next(observe_stint(fork, name, 1, ahead))
    if situation.baselines:
        floor = situation.bounds[0] * repertoire.horizon
        baseline = situation.baselines[index] - floor
        return seen._replace(outcome=seen.outcome - floor, baseline=baseline)
    own = (at for at in repertoire.columns[index] if not repertoire.checkers[at].context)
    return seen._replace(assumptions_held=all(situation.veracity[at] >= HOLDS for at in own))


def with_measurable_baselines(seen: list[Observation]) -> list[Observation]:
    """U cancels out of Û = η·U, so 1 stands in where it is zero or was never seen."""
    totals = dict.fromkeys((each.generator for each in seen), 0.0)
    for each in seen:
        totals[each.generator] += each.outcome * each.assumptions_held
    return [
        each if each.baseline or abs(totals[each.generator]) > 1e-9 else each._replace(baseline=1.0)
        for each in seen
    ]
