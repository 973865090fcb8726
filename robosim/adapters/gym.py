"""Any domain as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np

from robosim.aat.sharing import Portable
from robosim.adapters.worlds import Numbers, Worlds
from robosim.core.episode import DomainEpisode, DomainRun


class DomainEnv(Portable, gymnasium.Env[Numbers, np.int64]):
    """One step is one decision, and the reward is the domain's own. See `Worlds` for options.

    `copies` is the selector that plays the partners named `self`.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 2}  # noqa: RUF012

    def __init__(self, scenario: Any = None, *, copies: str | None = None, **options: Any) -> None:
        self._worlds = worlds = Worlds(scenario, **options)
        self._run: DomainRun | None = None
        self._copies = copies and str(worlds.sample.environment.catalog.selector(copies))
        self.generators = worlds.generators
        """The name of each action."""
        self.checkers = tuple(each.name for each in worlds.sample.repertoire.checkers)
        self.features = tuple(worlds.sample.features())
        self.inputs = worlds.inputs
        """The names of an observation's entries."""
        self._observer = worlds.observer()
        self.action_space = gymnasium.spaces.Discrete(len(self.generators))
        self.observation_space = worlds.observation_space()
        self.render_mode = worlds.render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Numbers, dict[str, Any]]:
        """`options` are the scenario, or keys of it, for this episode alone."""
        worlds = self._worlds
        seed = worlds.first_seed if seed is None and self._run is None else seed
        super().reset(seed=seed)
        scenario = worlds.draw(seed, self.np_random, options or {})
        self._run = worlds.simulator.start(scenario, None, self._copies)
        self._observer = worlds.observer()
        return worlds.look(self._run.episode, self._run.episode.situation(), self._observer)

    def step(self, action: np.int64) -> tuple[Numbers, float, bool, bool, dict[str, Any]]:
        run = self._started()
        episode, before = run.episode, run.episode.reward
        run.step(self._worlds.generator(action))
        seen, info = self._worlds.look(episode, episode.situation(), self._observer)
        cut_off = episode.over and not episode.completed
        if episode.over:
            info["score"] = episode.score
        return seen, episode.reward - before, episode.completed, cut_off, info

    @property
    def episode(self) -> DomainEpisode:
        """The one under way, for wrappers that shape rewards or masks."""
        return self._started().episode

    def render(self) -> Any:
        return self._worlds.picture(self.episode)

    def close(self) -> None:
        self._worlds.close()

    def _started(self) -> DomainRun:
        if self._run is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._run
