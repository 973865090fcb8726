"""Training: at a few rounds of each game, hold every generator in a copy of the game."""

import copy
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from robosim.aat.episode import Situation
from robosim.aat.model import Floats, Model
from robosim.aat.seeds import stream, training_seed
from robosim.aat.training import Observation, fit_model
from robosim.core.settings import with_settings
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.domains.junior_high.genes import GENE_SETS
from robosim.domains.junior_high.scenario import JuniorHighScenario

WORLDS = 100
CURRICULUM: dict[str, Sequence[Any]] = {
    "players": (5, 10, 15),
    "start": ("equal", "random"),
    "assassins": (0, 1),
    "society": (*["cabs"] * 3, "random-genes", "random-player", "epsilon-greedy", "mixed"),
}
"""The authors' grid, with `cabs` for their three evolved societies."""
FORKS = 3
FORKED_ROUNDS = 20
HELD_ROUNDS = 20
"""Keeping everything pays while others still give, so a short trial flatters it."""
SWITCH_CHANCE = 0.2


def train(training: Training) -> Model:
    tasks = [(training.simulator, each) for each in games(training)]
    settings = {"worlds": len(tasks), "seed": training.seed}
    return fit_model(training.catalog.repertoire, training.map(observe, tasks), settings)


def games(training: Training) -> Iterator[JuniorHighScenario]:
    """The values of a varied key take the place of the curriculum's."""
    training.allow(varied_keys=CURRICULUM)
    choices = {key: training.values(key) or usual for key, usual in CURRICULUM.items()}
    for index in range(training.worlds or WORLDS):
        seed = training_seed(training.seed, index)
        rng = stream(seed, "curriculum")
        keys = {key: each[int(rng.integers(len(each)))] for key, each in choices.items()}
        keys["rounds"] = FORKED_ROUNDS + HELD_ROUNDS
        game = with_settings(training.simulator.domain, training.scenario, keys)
        yield game.model_copy(update={"seed": seed})


def observe(simulator: Simulator, game: JuniorHighScenario) -> Iterator[Observation]:
    """The outcome is the mean gain a round. It and U are counted from the poor reward."""
    for situation, paths in forks(simulator, game):
        assert situation.baselines is not None
        floor, gains = situation.bounds[0], (paths[:, -1] - paths[:, 0]) / HELD_ROUNDS
        for name, gain, usual in zip(GENE_SETS, gains, situation.baselines, strict=True):
            yield Observation(name, situation.veracity, gain - floor, baseline=usual - floor)


def forks(simulator: Simulator, game: JuniorHighScenario) -> Iterator[tuple[Situation, Floats]]:
    """Each situation, with the agent's popularity from there on under each generator."""
    run, rng = simulator.start(game, None), stream(game.seed, "training")
    episode, names = run.episode, run.episode.repertoire.names
    # Groups and feuds form early, so early rounds are drawn more often.
    chances = 1 / (np.arange(FORKED_ROUNDS) + 3)
    for chosen in sorted(rng.choice(FORKED_ROUNDS, FORKS, False, chances / chances.sum()).tolist()):
        while episode.tick < chosen:
            switches = not episode.tick or rng.random() < SWITCH_CHANCE
            run.step(names[rng.integers(len(names))] if switches else None)
        paths = []
        for name in names:
            fork = copy.deepcopy(episode)
            fork.follow(name)
            fork.advance(chosen + HELD_ROUNDS)
            paths.append(fork.environment.popularity[chosen:, fork.agent.seat])
        yield episode.situation(), np.array(paths)
        if not episode.score:
            return
