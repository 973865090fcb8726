"""Playing training worlds, with the learner in its own seat and in every seat named `self`."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from robosim.aat.choice import Choice
from robosim.aat.seeds import stream
from robosim.core.agent import Agent
from robosim.core.environment import SELF
from robosim.core.observation import Observer, action_mask
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.learning.layers import Scale, Singles, Weights
from robosim.learning.plus.networks import Columns, preferences
from robosim.learning.plus.selector import OBSERVES, only_choice

STRAYING, KEEPS_STRAYING = 0.08, 0.5
"""The chances that a warm start leaves its selector's choice, and that it stays away."""
DOUBT = 0.1
"""The share of an imitated choice that goes to all the generators that the guards leave."""
TRIAL_CHANCE = 0.25
RIVALS = 2
"""The generators that are tried in forks, beside the preferred one."""


class World(NamedTuple):
    scenario: Any
    drawn: Mapping[str, Any]
    """The keys that the curriculum gave it."""


class Fork(NamedTuple):
    """One decision played under one generator. The arrays are those of the state that follows."""

    shortfall: float
    reward: float
    inputs: Singles | None
    """None if the episode ended."""
    hidden: Singles


@dataclass
class Trajectory:
    """One seat's episode, with a row for each decision."""

    drawn: Mapping[str, Any]
    inputs: Singles
    hidden: Singles
    """What only the critic is told."""
    actions: NDArray[np.int64]
    chances: Singles
    """Of each generator: under the policy or, in a warm start, as it is to be imitated."""
    scores: Singles
    """What the decision added to the reward or, if the score is a cost, to the score."""
    rewards: Singles
    """The mean over the learner's seats. They have one policy, so each answers for them all."""
    regrets: Singles
    """Of each generator, by a solver or by trials. Zeros where they are not known."""
    earned: NDArray[np.float64]
    """The ledger's total."""
    cut_off: bool
    ended_early: bool
    forked_at: int = 0
    forks: Sequence[Fork] = ()


class Policy(NamedTuple):
    scale: Scale
    weights: Weights
    own: Columns

    def __call__(self, observations: Singles) -> Singles:
        return preferences(np, self.weights, self.own, self.scale(observations))  # type: ignore[no-any-return]


class _Seats:
    """An episode, as the learner's seats see it. The first is the main agent's."""

    def __init__(self, simulator: Simulator, scenario: Any) -> None:
        self.run = simulator.start(scenario, None)
        self.episode = episode = self.run.episode
        self.environment = environment = episode.environment
        own = [seat for seat, name in environment.partners.items() if plain_name(name) == SELF]
        copies = [Agent(environment, seat, episode.repertoire) for seat in own]
        episode.agents = (*(each for each in episode.agents if each.seat not in own), *copies)
        self.agents = [episode.agent, *copies]
        self._is_cost = simulator.domain.score.minimise
        self._observers = [
            Observer(episode.repertoire, environment.features, OBSERVES) for _ in self.agents
        ]
        self._pass_forced()

    def observe(self) -> Singles:
        pairs = zip(self._observers, self.agents, strict=True)
        return np.array([observer.observe(agent.situation()) for observer, agent in pairs])

    def hidden(self) -> list[list[float]]:
        """Hidden facts, the potential, the share of the limit gone, and what the others follow."""
        environment, names = self.environment, self.episode.repertoire.names
        following, gone = environment.following, environment.tick / environment.limit
        return [
            [
                *environment.hidden(seat).values(),
                environment.potential(seat),
                gone,
                *((following.count(g) - (following[seat] == g)) / len(following) for g in names),
            ]
            for seat in (agent.seat for agent in self.agents)
        ]

    def regrets(self) -> list[float]:
        return [self.environment.regret(name) or 0.0 for name in self.episode.repertoire.names]

    def tried_regrets(self, decisions: int) -> list[float]:
        """From forks under the same luck, in which all the learner's seats keep one generator."""
        gains = []
        for name in self.episode.repertoire.names:
            fork = copy.deepcopy(self)
            for _ in range(decisions):
                if not fork.episode.over:
                    fork._follow([name] * len(self.agents))
            gains.append(float(fork._rewards().mean()))
        return [max(gains) - each for each in gains]

    def step(self, actions: Sequence[int]) -> tuple[Singles, float]:
        """Plays to the next real choice. Gives `Trajectory.scores` by seat, and the reward."""
        names = [self.episode.repertoire.names[each] for each in actions]
        regret, rewards, cost = self.environment.regret(names[0]), self._rewards(), self._cost()
        self._follow(names)
        self._pass_forced()
        rewards = self._rewards() - rewards
        scores = np.full_like(rewards, self._cost() - cost) if self._is_cost else rewards
        return scores, float(rewards.mean()) if regret is None else -regret

    def _follow(self, names: Sequence[str | None]) -> None:
        for agent, name in zip(self.agents[1:], names[1:], strict=True):
            agent.follow(name)
        self.run.step(names[0])
        self.run.decisions.clear()

    def _pass_forced(self) -> None:
        names = self.episode.repertoire.names
        while not self.episode.over:
            forced = [only_choice(agent.situation(), names) for agent in self.agents]
            if not all(forced):
                return
            self._follow(forced)

    def _rewards(self) -> Any:
        return np.array([self.environment.reward(agent.seat) for agent in self.agents])

    def _cost(self) -> float:
        return float(self.environment.score) if self._is_cost else 0.0


class _Player:
    """Plays one world. A subclass says how it chooses."""

    def __init__(self, simulator: Simulator, world: World) -> None:
        self.world, self.seats = world, _Seats(simulator, world.scenario)
        self.rng = stream(world.scenario.seed, "learning")
        self._hold = simulator.domain.learning.hold

    def regrets(self) -> list[float]:
        """No trial runs past the limit, or it would teach an end game that longer games lack."""
        episode = self.seats.episode
        fits = episode.tick + self._hold * episode.ticks_per_decision <= episode.environment.limit
        if self._hold and fits and self.rng.random() < TRIAL_CHANCE:
            return self.seats.tried_regrets(self._hold)
        return self.seats.regrets()

    def choose(self, observations: Singles) -> tuple[list[int], Singles]:
        """For each seat, the action and the `Trajectory.chances`."""
        raise NotImplementedError

    def play(self) -> list[Trajectory]:
        seats, rows = self.seats, []
        while not seats.episode.over:
            observations, hidden = seats.observe(), seats.hidden()
            earned = [sum(agent.situation().earned.values()) for agent in seats.agents]
            actions, chances = self.choose(observations)
            regrets = [self.regrets()] * len(actions)
            scores, reward = seats.step(actions)
            rewards = [reward] * len(actions)
            rows.append((observations, hidden, actions, chances, scores, rewards, regrets, earned))
        if not rows:
            return []
        kinds = (np.float32, np.float32, np.int64, *[np.float32] * 4, np.float64)
        columns = (
            np.array(column, kind).swapaxes(0, 1)
            for column, kind in zip(zip(*rows, strict=True), kinds, strict=True)
        )
        cut_off, early = (
            not seats.episode.completed,
            seats.environment.tick < seats.environment.limit,
        )
        return [
            Trajectory(self.world.drawn, *own, cut_off=cut_off, ended_early=early)  # type: ignore[misc]
            for own in zip(*columns, strict=True)
        ]


class _Imitator(_Player):
    """Follows one of the given selectors, but strays at times, to learn how it recovers."""

    def __init__(self, simulator: Simulator, world: World, selectors: Sequence[str]) -> None:
        super().__init__(simulator, world)
        environment, agents = self.seats.environment, self.seats.agents
        self._spec = environment.catalog.selector(str(self.rng.choice(selectors)))
        self._teachers = [
            simulator.build_selector(self._spec, environment, agent.seat, f"teacher {agent.seat}")
            for agent in agents
        ]
        self._strayed: list[int | None] = [None] * len(agents)

    def choose(self, observations: Singles) -> tuple[list[int], Singles]:
        names, actions, targets = self.seats.episode.repertoire.names, [], []
        for at, (agent, teacher) in enumerate(zip(self.seats.agents, self._teachers, strict=True)):
            situation = agent.situation()
            answer = teacher.choose(situation)
            name = answer.generator if isinstance(answer, Choice) else answer
            if name not in names:
                raise InputError(f"warm start: {self._spec} follows no generator; name another")
            allowed = action_mask(situation, names)
            target = allowed * (DOUBT / allowed.sum())
            target[names.index(name)] += 1 - DOUBT
            strayed = self._strayed[at] if self.rng.random() < KEEPS_STRAYING else None
            if strayed is None and self.rng.random() < STRAYING:
                strayed = int(self.rng.choice(np.flatnonzero(allowed)))
            self._strayed[at] = strayed
            actions.append(names.index(name) if strayed is None else strayed)
            targets.append(target)
        return actions, np.array(targets, np.float32)


class _Explorer(_Player):
    """Draws each action from the policy."""

    def __init__(self, simulator: Simulator, world: World, policy: Policy) -> None:
        super().__init__(simulator, world)
        self._policy = policy

    def choose(self, observations: Singles) -> tuple[list[int], Singles]:
        liking = self._policy(observations)
        odds = np.exp(liking - liking.max(axis=1, keepdims=True))
        actions = (liking + self.rng.gumbel(size=liking.shape)).argmax(axis=1)
        return actions.tolist(), odds / odds.sum(axis=1, keepdims=True)


class _Examiner(_Player):
    """Plays as the selector will. At one decision it tries rivals in forks, under the same luck."""

    def __init__(self, simulator: Simulator, world: World, policy: Policy, length: int) -> None:
        super().__init__(simulator, world)
        self._policy, self._decisions = policy, 0
        self._fork_at = int(self.rng.integers(length))
        self._forks: list[Fork] = []

    def regrets(self) -> list[float]:
        """The policy learns no more, so neither a solver nor a trial is needed."""
        return [0.0] * len(self.seats.episode.repertoire.names)

    def choose(self, observations: Singles) -> tuple[list[int], Singles]:
        liking = self._policy(observations)
        best, *others = actions = liking.argmax(axis=1).tolist()
        if self._decisions == self._fork_at:
            rivals = self.rng.permutation(np.delete(np.arange(liking.shape[1]), best))[:RIVALS]
            for action in (best, *rivals):
                fork = copy.deepcopy(self.seats)
                reward = fork.step([action, *others])[1]
                inputs = None if fork.episode.over else fork.observe()[0]
                hidden = np.array(fork.hidden()[0], np.float32)
                self._forks.append(
                    Fork(liking[0, best] - liking[0, action], reward, inputs, hidden)
                )
        self._decisions += 1
        return actions, np.eye(liking.shape[1], dtype=np.float32)[actions]

    def play(self) -> list[Trajectory]:
        played = super().play()[:1]
        for main in played:
            main.forked_at, main.forks = self._fork_at, self._forks
        return played


def imitating(simulator: Simulator, world: World, selectors: Sequence[str]) -> Iterator[Trajectory]:
    yield from _Imitator(simulator, world, selectors).play()


def exploring(simulator: Simulator, world: World, policy: Policy) -> Iterator[Trajectory]:
    yield from _Explorer(simulator, world, policy).play()


def examining(
    simulator: Simulator, world: World, policy: Policy, usual_length: int
) -> Iterator[Trajectory]:
    yield from _Examiner(simulator, world, policy, usual_length).play()
