"""Playing a domain's training worlds, for its states and either of two things to learn."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from robosim.aat.repertoire import Repertoire
from robosim.aat.seeds import stream
from robosim.core.domain import Trials
from robosim.core.episode import DomainEpisode
from robosim.core.ledger_summary import OF_A_GENERATOR, OF_ALL
from robosim.core.measures import Span
from robosim.core.observation import MAX_FEATURES, Observer, action_mask
from robosim.core.scenario import BaseScenario
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.errors import InputError, MissingModelError
from robosim.learning.aatention.examples import STEPS_A_DEVIATION, Examples
from robosim.learning.aatention.forward import MAX_OUTPUTS
from robosim.learning.aatention.selector import OBSERVES
from robosim.learning.aatention.wording import owned
from robosim.learning.layers import Scale, Singles

AGREED_SHARE = 0.03
"""Of the decisions at which a solver says that no choice matters, the share that may be kept."""
FOR_CHECKERS = Trials(worlds=400, a_world=30)
RETURN_BITS = 11
"""The significant ones that are kept of a return. The rest would only swell a model's file."""


class Target(StrEnum):
    CHECKERS = "checkers"
    RETURNS = "returns"


@dataclass(frozen=True, eq=False)
class Experience:
    """The arrays have a row for each state, in the order of play."""

    description: str
    repertoire: Repertoire
    names: Sequence[str]
    episodes: NDArray[np.int32]
    inputs: Singles
    targets: Singles
    """For each generator, its return or a row of its hand-written checkers. NaN is masked."""

    def part(self, which: Any) -> Self:
        arrays = ("episodes", "inputs", "targets")
        return replace(self, **{name: getattr(self, name)[which] for name in arrays})

    def examples(self) -> Examples:
        """Scaled in this domain. A feature that never varied is left out.

        Inputs with one role share a scale, so that generators can be compared by them.
        """
        generators = {each.name: each.description for each in self.repertoire.generators}
        varied, ledger = Scale.of(self.inputs).factor, _ledger_size(self.repertoire)
        kept = [at for at in range(len(self.names)) if varied[at] or at < ledger]
        names, inputs = [self.names[at] for at in kept], self.inputs[:, kept]
        roles = np.array([owned(name, generators)[1] for name in names])
        pooled = {role: Scale.of(inputs[:, roles == role].reshape(-1, 1)) for role in set(roles)}
        scale = Scale(*np.hstack([pooled[role] for role in roles]))
        steps = np.round(scale(inputs) * STEPS_A_DEVIATION).astype(np.int8)
        return Examples(
            self.description, generators, names, scale, self.episodes, steps, self.targets
        )


class _State(NamedTuple):
    tick: int
    inputs: Mapping[str, float]
    targets: Any
    """Until the episode is over, what they are worked out from."""


def collect(training: Training, target: Target) -> Experience:
    return _with_checkers(training) if target is Target.CHECKERS else _with_returns(training)


def _with_returns(training: Training) -> Experience:
    """What each generator earns when it is held in a fork. No checker is read."""
    experience = _collect(training, training.simulator.domain.trials, True)
    fraction, exponent = np.frexp(experience.targets)
    rounded = np.ldexp(np.round(np.ldexp(fraction, RETURN_BITS)), exponent - RETURN_BITS)
    return replace(experience, targets=rounded)


def _with_checkers(training: Training) -> Experience:
    """Each generator's own checkers in its first slots. Context, such as the time, is none."""
    repertoire, name = training.catalog.repertoire, training.simulator.domain.name
    columns = [[at for at in e if not repertoire.checkers[at].context] for e in repertoire.columns]
    if not 0 < (width := max(map(len, columns))) <= MAX_OUTPUTS:
        raise InputError(
            f"{name}: to teach checkers, its generators need 1 to {MAX_OUTPUTS} each; "
            "use --target returns"
        )
    experience = _collect(training, FOR_CHECKERS, False)
    targets = np.full((len(experience.targets), len(columns), width), np.nan, np.float32)
    for generator, own in enumerate(columns):
        targets[:, generator, : len(own)] = experience.targets[:, own]
    return replace(experience, targets=targets)


def _collect(training: Training, trials: Trials, forks: bool) -> Experience:
    worlds = training.worlds or trials.worlds
    if few := training.scenario.worlds():
        trials, worlds = replace(trials, a_world=trials.a_world * worlds), min(few, worlds)
    tasks = [(training.simulator, training.world(n), trials, forks) for n in range(worlds)]
    played: list[list[_State]] = list(training.map(_play, tasks))
    states = [state for episode in played for state in episode]
    if len(states) < 2:
        raise MissingModelError(
            "the training worlds offered next to no choice to learn from; train on more worlds"
        )
    names = list(dict.fromkeys(name for episode in played if episode for name in episode[0].inputs))
    repertoire = training.catalog.repertoire
    if (count := len(names) - _ledger_size(repertoire)) > MAX_FEATURES:
        raise InputError(f"the domain has {count} features; give it {MAX_FEATURES} at most")
    inputs = np.array([[each.inputs.get(name, 0) for name in names] for each in states], np.float32)
    if not (finite := np.isfinite(inputs).all(axis=0)).all():
        raise InputError(f"{names[finite.argmin()]!r} is not always a finite number; mend it")
    return Experience(
        f"{training.simulator.domain.description} {training.scenario.description}".strip(),
        repertoire,
        names,
        np.repeat(np.arange(worlds, dtype=np.int32), list(map(len, played))),
        inputs,
        np.array([each.targets for each in states], np.float32),
    )


def _ledger_size(repertoire: Repertoire) -> int:
    return len(repertoire.names) * len(OF_A_GENERATOR) + len(OF_ALL)


def _play(
    simulator: Simulator, world: BaseScenario, trials: Trials, forks: bool
) -> Iterator[list[_State]]:
    """The agent wanders within the guards. An even sample of its real choices is kept."""
    run, rng = simulator.start(world, None), stream(world.seed, "training")
    episode, names = run.episode, run.episode.repertoire.names
    observer = Observer(episode.repertoire, episode.environment.features, OBSERVES)
    labels, switch_chance = observer.names(episode.agent.view()), rng.choice(trials.switch_chances)
    kept: dict[int, _State] = {}
    met = 0
    while not episode.over:
        situation = episode.situation()
        real = len(names) - len(situation.without_work) > 1
        solved = _solved_returns(episode) if real and forks else None
        if solved and np.nanmin(solved) == np.nanmax(solved):
            real = rng.random() < AGREED_SHARE
        if real:
            met += 1
            place = met - 1 if met <= trials.a_world else int(rng.integers(met))
            if place < trials.a_world:
                inputs = dict(zip(labels, observer.peek(situation).tolist(), strict=True))
                source = (solved or copy.deepcopy(episode)) if forks else situation.veracity
                kept[place] = _State(episode.tick, inputs, source)
        observer.note(situation)
        left = [names[at] for at in np.flatnonzero(action_mask(situation, names))]
        stays = situation.active in left and rng.random() >= switch_chance
        run.step(situation.active if stays else left[rng.integers(len(left))])
    yield [
        each._replace(targets=_returns(each.targets, trials.hold))
        if isinstance(each.targets, DomainEpisode)
        else each
        for each in sorted(kept.values(), key=lambda each: each.tick)
    ]


def _solved_returns(episode: DomainEpisode) -> list[float] | None:
    """The best reward less each one's regret, which has no luck in it. None with no solver."""
    situation, repertoire = episode.situation(), episode.repertoire
    idle, regret = situation.without_work, episode.environment.regret
    regrets = [np.nan if name in idle else regret(name) for name in repertoire.names]
    if None in regrets:
        return None
    return regrets if repertoire.minimise else [situation.bounds[1] - each for each in regrets]


def _returns(episode: DomainEpisode, hold: float | None) -> list[float]:
    idle = episode.situation().without_work
    return [
        np.nan if name in idle else _held(copy.deepcopy(episode), name, hold)
        for name in episode.repertoire.names
    ]


def _held(fork: DomainEpisode, name: str, hold: float | None) -> float:
    """What a generator achieves from here, in the unit of the domain's Û."""
    environment, repertoire, seat = fork.environment, fork.repertoire, fork.agent.seat
    span = Span.REST if repertoire.to_finish else environment.predicts
    start, period = fork.tick, fork.ticks_per_decision
    end = start + period * fork.clock.decisions_in(hold or repertoire.horizon)
    if span in (Span.REST, Span.DECISION):
        before = environment.realised(seat)
        fork.follow(name)
        fork.advance(end if hold or span is Span.DECISION else environment.limit)
        gain = float(environment.realised(seat) - before)
        return -gain if repertoire.minimise else gain
    earned = fork.situation().earned[name]
    fork.follow(name)
    if span is Span.STINT:
        others = set(repertoire.names) - {name}
        fork.advance(start + period)
        while not fork.over and environment.guards(seat)[0] == others:
            fork.advance(fork.tick + period)
        return fork.situation().earned[name] - earned
    fork.advance(end)
    # As a rate, since a task that ends sooner is no reason to score less. Over a period at least,
    # or a last move that was all but done would dwarf every other return.
    time = max(fork.tick - start, period) / fork.clock.ticks
    return (fork.situation().earned[name] - earned) * repertoire.horizon / time
