"""Playing one training world, and trying the other generators in forks of it."""

import copy
from typing import NamedTuple

import numpy as np

from robosim.aat.choice import Choice
from robosim.aat.episode import Situation
from robosim.aat.run import Run
from robosim.aat.seeds import stream
from robosim.aat.selectors.kinds import Setup
from robosim.core.catalog import Catalog
from robosim.core.episode import DomainEpisode
from robosim.domains.table.environment import TableEnvironment
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.selectors.plus.features import Description, describe
from robosim.domains.table.selectors.plus.model import PlusModel
from robosim.domains.table.selectors.plus.network import Singles
from robosim.domains.table.selectors.plus.selector import Plus
from robosim.domains.table.training.plus.privileged import privileged_features

DECISIONS_AHEAD = 5
"""How far a fork is played. The critic judges the rest."""
OPENING_DECISIONS = 6
SHARE_FORKED_IN_THE_OPENING, SHARE_FORKED_LATER = 0.45, 0.27
"""The opening counts for more: it settles how soon the robot knows its bystander."""
SHARE_WITH_A_USELESS_OPTION = 0.15
"""So that the generators set aside have predictions too."""


class Trace(NamedTuple):
    """The decisions of a run or a fork."""

    states: Singles
    privileged: Singles
    times: Singles
    finished_at: float | None


class Branching(NamedTuple):
    decision: int
    """Its place in the main run."""
    options: Singles
    chosen: int
    forks: dict[int, Trace]
    """By generator, from the next decision on."""


class Rollout(NamedTuple):
    main: Trace
    trials: list[Branching]


class _RecordingSelector(Plus):
    """Keeps what it sees."""

    def __init__(self, setup: Setup, episode: DomainEpisode) -> None:
        super().__init__(setup)
        self._episode = episode
        self.seen: list[tuple[Description, list[float], float]] = []

    def choose(self, situation: Situation) -> Choice:
        return self.choose_from(situation, self.note(situation))

    def note(self, situation: Situation) -> Description:
        description = describe(situation, self._episode.repertoire)
        self.seen.append(
            (description, privileged_features(self._episode.environment, situation), situation.time)
        )
        return description

    def trace(self) -> Trace:
        episode = self._episode
        if not episode.completed:
            self.note(episode.situation())
        return Trace(
            np.array([description.state for description, _, _ in self.seen], np.float32),
            np.array([hidden for _, hidden, _ in self.seen], np.float32),
            np.array([time for _, _, time in self.seen], np.float32),
            episode.time if episode.completed else None,
        )


def play(scenario: Scenario, catalog: Catalog, model: PlusModel) -> Rollout:
    rng, names = stream(scenario.seed, "training"), catalog.repertoire.names
    setup = Setup(catalog.repertoire, rng, lambda: model)
    episode = DomainEpisode(TableEnvironment(scenario, catalog))
    selector = _RecordingSelector(setup, episode)
    run, trials = Run(episode, selector), []
    while not episode.over:
        decision = len(run.decisions)
        share = SHARE_FORKED_IN_THE_OPENING if decision < OPENING_DECISIONS else SHARE_FORKED_LATER
        before = copy.deepcopy(episode) if rng.random() < share else None
        run.step()
        if before is not None:
            description, chosen = selector.seen[-1][0], str(run.decisions[-1].generator)
            others = [name for name in names if name not in (chosen, *description.set_aside)]
            useless = [name for name in description.set_aside if name != chosen]
            if useless and rng.random() < SHARE_WITH_A_USELESS_OPTION:
                others.append(str(rng.choice(useless)))
            forks = {names.index(name): _try(setup, before, name) for name in others}
            trials.append(Branching(decision, description.options, names.index(chosen), forks))
    return Rollout(selector.trace(), trials)


def _try(setup: Setup, episode: DomainEpisode, generator: str) -> Trace:
    fork = copy.deepcopy(episode)
    Run(fork).step(generator)
    selector = _RecordingSelector(setup, fork)
    Run(fork, selector).advance_to(fork.tick + (DECISIONS_AHEAD - 1) * fork.ticks_per_decision)
    return selector.trace()
