"""The table as the Gymnasium environment `robosim/Table-v0`."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from robosim import api
from robosim.aat.seeds import MAX_SEED, stream, training_seed
from robosim.domains.table.plugins.extending import Plugin, catalog_with
from robosim.domains.table.plugins.selectors import action_mask, observation
from robosim.domains.table.rules.clock import DECISION_SECONDS, TICKS_PER_SECOND
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.start import TableRun, start_run
from robosim.errors import InputError

Observation = NDArray[np.float32]


class TableEnv(gymnasium.Env[Observation, np.int64]):
    """One step is one decision. The options are those of `robosim.load_scenario`.

    `bystander` may be a list, from which each episode draws one.
    """

    metadata = {"render_modes": ["rgb_array"], "render_fps": 10 / DECISION_SECONDS}  # noqa: RUF012

    def __init__(
        self,
        scenario: str | Path | Scenario = "random",
        bystander: str | Sequence[str] | None = None,
        plugins: Iterable[Plugin] = (),
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        plugins = tuple(plugins)
        kinds = [bystander] if bystander is None or isinstance(bystander, str) else bystander
        self._scenarios = [
            api.load_scenario(scenario, bystander=kind, plugins=plugins, **options)
            for kind in kinds or [None]
        ]
        self._catalog = catalog_with(plugins)
        self._run: TableRun | None = None
        repertoire = self._catalog.repertoire
        self.generators = repertoire.names
        """The name of each action."""
        self.checkers = tuple(checker.name for checker in repertoire.checkers)
        """The name of each entry of an observation."""
        self.action_space = spaces.Discrete(len(self.generators))
        self.observation_space = spaces.Box(0, 1, (len(self.checkers),), np.float32)
        self.render_mode = render_mode

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """A seed gives the episode of `robosim run --seed`; none gives a training world."""
        super().reset(seed=seed)
        if seed is None:
            seed = training_seed(MAX_SEED, int(self.np_random.integers(MAX_SEED)))
        scenario = self._scenarios[0]
        if len(self._scenarios) > 1:
            scenario = self._scenarios[stream(seed, "kind").integers(len(self._scenarios))]
        self._run = start_run(scenario.model_copy(update={"seed": seed}), None, (), self._catalog)
        return self._look(self._run)

    def step(self, action: np.int64) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        run = self._started()
        if action not in range(len(self.generators)):
            raise InputError(f"action {action!r}: should be from 0 to {len(self.generators) - 1}")
        episode, before = run.episode, run.episode.tick
        run.step(self.generators[int(action)])
        seen, info = self._look(run)
        reward = (before - episode.tick) / TICKS_PER_SECOND
        return seen, reward, episode.completed, episode.over and not episode.completed, info

    def render(self) -> Any:
        if self.render_mode != "rgb_array":
            return None
        from robosim.gui.offscreen import table_picture

        return table_picture(self._started().episode.frame())

    def _started(self) -> TableRun:
        if self._run is None:
            raise gymnasium.error.ResetNeeded("call reset() first")
        return self._run

    def _look(self, run: TableRun) -> tuple[Observation, dict[str, Any]]:
        situation = run.episode.situation()
        info = {"time_s": situation.time, "action_mask": action_mask(situation, self.generators)}
        return observation(situation), info
