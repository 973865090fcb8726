"""The one trainer: imitate a selector, improve by actor-critic, then learn to predict."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from robosim.aat.seeds import stream, training_seed
from robosim.core.measures import Metric
from robosim.core.observation import Observer
from robosim.core.training import Training, unreported
from robosim.errors import InputError
from robosim.files.extras import require_extra
from robosim.learning.plus.model import SECONDS_LEFT, PlusModel, Target
from robosim.learning.plus.networks import own_columns
from robosim.learning.plus.selector import OBSERVES
from robosim.learning.plus.training.episodes import (
    Trajectory,
    World,
    examining,
    exploring,
    imitating,
)

FEWEST_WORLDS = 20
WARM_START, EXAMINATION = 0.06, 0.2
"""Shares of the worlds. The rest are for actor-critic."""
DECISIONS_A_ROUND, FEWEST_ROUNDS = 4096, 40
CRITIC_WARM_UP = 3
"""Rounds in which the policy waits for the critic."""
LATE = 0.2
"""The last share of the rounds, whose policy is near enough the final one to learn scores from."""
PLAIN_UNLESS = 4
"""All but one in so many examined worlds draw only names, such as a partner's, and leave numbers
as the scenario has them. So the interval is measured where it will mostly be used."""
WORLDS_A_TASK = 32
PATIENT_SHARE = 0.99
"""Of the finished episodes, the share in which the watchdog would have kept out."""


def train(training: Training) -> PlusModel:
    require_extra("train", f"training {PlusModel.kind}")
    from robosim.learning.plus.training.actor import Actor
    from robosim.learning.plus.training.critic import Critic
    from robosim.learning.plus.training.forecasts import fit_losses, fit_percentiles

    domain, repertoire = training.simulator.domain, training.catalog.repertoire
    worlds = domain.learning.worlds if training.worlds is None else training.worlds
    if worlds < FEWEST_WORLDS:
        raise InputError(f"worlds: {PlusModel.kind} needs at least {FEWEST_WORLDS}")
    teachers = _teachers(training)
    rng = stream(training_seed(training.seed, 0), "weights")
    episode = training.simulator.start(training.world(0), None).episode
    inputs = Observer(repertoire, episode.environment.features, OBSERVES).names(
        episode.agent.view()
    )
    indices = np.arange(worlds)
    cuts = math.ceil(worlds * WARM_START), math.floor(worlds * (1 - EXAMINATION))
    for_warm_start, for_rounds, for_examination = np.split(indices, cuts)

    first = _play(training, for_warm_start, imitating, teachers)
    if not first:
        raise InputError("every training world is over before its first decision")
    actor = Actor(first, own_columns(inputs, repertoire), domain.learning, rng)
    critic = Critic(first, actor.scale, rng)
    critic.advantages(first, 1.0, epochs=4, pace=1.0)

    decisions = sum(len(each.actions) for each in first) * len(for_rounds) / len(for_warm_start)
    rounds = min(len(for_rounds), max(FEWEST_ROUNDS, round(decisions / DECISIONS_A_ROUND)))
    late: list[Trajectory] = []
    for number, own in training.progress(enumerate(np.array_split(for_rounds, rounds)), rounds):
        if not (played := _play(training, own, exploring, actor.policy)):
            continue
        pace = 1 - number / rounds
        advantages = critic.advantages(played, domain.learning.trace, epochs=2, pace=max(pace, 0.2))
        if number >= CRITIC_WARM_UP:
            actor.improve(played, advantages, pace)
        if pace <= LATE:
            late += played

    length = int(np.median([len(each.actions) for each in late or first]))
    examined = _play(training, for_examination, examining, actor.policy, length)
    score = domain.score
    late, finished = (
        [each for each in played if not (score.finished and each.cut_off)]
        for played in (late, examined)
    )
    seen = [*late, *finished]
    weights, target = fit_percentiles(late or first, finished, actor.scale, _target(score), rng)
    losses = fit_losses(examined, actor.scale, weights, critic)
    return PlusModel(
        repertoire,
        inputs,
        actor.scale,
        {**actor.policy.weights, **weights, "losses": losses},
        target,
        _patience([*first, *seen], seen),
        {"worlds": worlds, "seed": training.seed, "warm_start": teachers},
    )


def _target(score: Metric) -> Target:
    if not score.minimise:
        return Target(measure="Reward to come", is_cost=False)
    measure = SECONDS_LEFT if score.unit == "s" else f"{score.label}, from here"
    return Target(measure=measure, is_cost=True)


def _teachers(training: Training) -> list[str]:
    named = training.warm_start or training.simulator.domain.learning.warm_start
    named = named or training.catalog.kinds[0].name
    return [str(training.catalog.selector(each)) for each in named.split(",")]


def _play(
    training: Training,
    indices: NDArray[np.int64],
    how: Callable[..., Iterable[Trajectory]],
    *given: Any,
) -> list[Trajectory]:
    quiet = replace(training, progress=unreported)
    tasks = np.array_split(indices, max(2, len(indices) // WORLDS_A_TASK))
    return list(quiet.map(_play_some, [(quiet, each.tolist(), how, given) for each in tasks]))


def _play_some(
    training: Training, indices: Sequence[int], how: Callable[..., Any], given: Sequence[Any]
) -> Iterator[Trajectory]:
    for index in indices:
        drawn = training.drawn(index)
        if how is examining and index % PLAIN_UNLESS:
            drawn = {k: v for k, v in drawn.items() if isinstance(v, str) or k in training.vary}
        yield from how(training.simulator, World(training.world_with(index, drawn), drawn), *given)


def _patience(played: Sequence[Trajectory], final: Sequence[Trajectory]) -> int | None:
    """Where every episode runs to its limit, there is nothing to be stuck short of."""
    if not any(each.ended_early for each in played):
        return None
    longest = [
        np.diff(np.flatnonzero(np.diff(each.earned) > 0), prepend=-1, append=len(each.earned)).max()
        for each in [each for each in final if each.ended_early] or played
    ]
    return int(np.quantile(longest, PATIENT_SHARE)) + 1
