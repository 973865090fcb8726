"""A domain with several seats as a PettingZoo parallel environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pettingzoo
from gymnasium import error, spaces

from robosim.aat.sharing import Portable
from robosim.adapters.worlds import Numbers, Worlds
from robosim.core.agent import Agent
from robosim.core.episode import DomainEpisode
from robosim.errors import InputError

ByAgent = dict[str, Any]


class DomainParallelEnv(Portable, pettingzoo.ParallelEnv[str, Numbers, int]):  # type: ignore[misc]
    """The caller chooses a generator for every seat. See `Worlds` for the options."""

    def __init__(self, scenario: Any = None, **options: Any) -> None:
        self._worlds = worlds = Worlds(scenario, **options)
        seats = len(worlds.sample.environment.following)
        if seats < 2:
            raise InputError(f"{worlds.domain.name} has one seat; use its Gymnasium environment")
        self.metadata = {"name": f"robosim_{worlds.domain.name}_v0", "render_modes": ["rgb_array"]}
        self.render_mode, self.generators = worlds.render_mode, worlds.generators
        self.possible_agents = [f"seat_{seat}" for seat in range(seats)]
        self.agents: list[str] = []
        names = self.possible_agents
        self.observation_spaces = {name: worlds.observation_space() for name in names}
        self.action_spaces = {name: spaces.Discrete(len(self.generators)) for name in names}
        self._rng = np.random.default_rng()
        self._episode: DomainEpisode | None = None

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(
        self, seed: int | None = None, options: Mapping[str, Any] | None = None
    ) -> tuple[ByAgent, ByAgent]:
        worlds, domain = self._worlds, self._worlds.domain
        seed = worlds.first_seed if seed is None and self._episode is None else seed
        if seed is not None:
            self._rng = np.random.default_rng(seed)
        # PettingZoo's own test sends a key named "options", and expects no refusal.
        keys = {key: value for key, value in (options or {}).items() if key != "options"}
        scenario = worlds.draw(seed, self._rng, keys)
        catalog = domain.catalog_of(scenario)
        environment = domain.environment(scenario, catalog)
        if len(environment.following) != len(self.possible_agents):
            raise InputError("these options change the number of seats; make another env")
        others = [Agent(environment, seat, catalog.repertoire) for seat in environment.partners]
        self._episode, self.agents = DomainEpisode(environment, others), self.possible_agents[:]
        self._observers = [worlds.observer() for _ in self.agents]
        return self._look(self._episode)

    def step(self, actions: Mapping[str, Any]) -> tuple[ByAgent, ...]:
        episode, names = self._started(), self.agents
        if not names:
            return {}, {}, {}, {}, {}
        if set(actions) != set(names):
            raise InputError(f"actions: give one for each of {', '.join(names)}")
        chosen = [self._worlds.generator(actions[name]) for name in names]
        reward = episode.environment.reward
        before = [reward(seat) for seat in range(len(names))]
        for agent in episode.agents:
            agent.follow(chosen[agent.seat])
        episode.advance(episode.tick + episode.ticks_per_decision)
        rewards = {name: float(reward(seat) - before[seat]) for seat, name in enumerate(names)}
        terminated = dict.fromkeys(names, episode.completed)
        truncated = dict.fromkeys(names, episode.over and not episode.completed)
        seen, infos = self._look(episode)
        self.agents = [] if episode.over else names
        return seen, rewards, terminated, truncated, infos

    def render(self) -> Any:
        return self._worlds.picture(self._started())

    def close(self) -> None:
        self._worlds.close()

    def _started(self) -> DomainEpisode:
        if self._episode is None:
            raise error.ResetNeeded("call reset() first")
        return self._episode

    def _look(self, episode: DomainEpisode) -> tuple[ByAgent, ByAgent]:
        seen, infos = {}, {}
        for agent in sorted(episode.agents, key=lambda each: each.seat):
            name = self.possible_agents[agent.seat]
            observer = self._observers[agent.seat]
            seen[name], infos[name] = self._worlds.look(episode, agent.situation(), observer)
        return seen, infos
