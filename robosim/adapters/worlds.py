"""What both adapters share: the world of each episode, the spaces, and pictures."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from robosim import api
from robosim.aat.episode import Situation
from robosim.aat.seeds import MAX_SEED, stream, training_seed
from robosim.core.episode import DomainEpisode
from robosim.core.models import ModelLike
from robosim.core.observation import CHECKERS, OBSERVATIONS, Observer, action_mask
from robosim.core.settings import find_shortcut
from robosim.core.simulator import Simulator
from robosim.core.training import Training
from robosim.errors import InputError
from robosim.files.names import match_name
from robosim.gui.renderer import Renderer

Numbers = NDArray[np.float32]


class Worlds:
    """The options are those of `robosim.start`. Each episode draws from a shortcut that is a list.

    So it does from the lists in `vary`. `seed` is for the first reset that is given none.
    With `curriculum`, keys that are not given are drawn as for robosim's own learners.
    """

    def __init__(
        self,
        scenario: api.ScenarioLike = None,
        *,
        domain: api.DomainLike = None,
        plugins: api.Plugins = None,
        models: Iterable[ModelLike] | None = None,
        observation: str | None = None,
        render_mode: str | None = None,
        seed: int | None = None,
        vary: Mapping[str, Sequence[Any]] | None = None,
        curriculum: bool = False,
        **keys: Any,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f"render_mode {render_mode!r}: the only one is 'rgb_array'")
        self.domain = found = api.domain_for(domain, plugins, scenario)
        lists = {
            key: keys.pop(key)
            for key, value in list(keys.items())
            if find_shortcut(found, key) and isinstance(value, list | tuple)
        }
        lists = {key: values or [None] for key, values in {**lists, **(vary or {})}.items()}
        base = api.scenario_in(found, scenario, {**keys, "seed": seed})
        self._scenarios = [
            api.scenario_in(found, base, dict(zip(lists, values, strict=True)))
            for values in product(*lists.values())
        ]
        self._given = [*keys, *(keys.get("set") or ()), *lists] if curriculum else None
        self.first_seed, self.render_mode = seed, render_mode
        self.simulator = Simulator.load(found, models, self._scenarios[0])
        self.sample = DomainEpisode(found.environment(base, found.catalog_of(self._scenarios[0])))
        self.generators = self.sample.repertoire.names
        self._which = observation and match_name(observation, OBSERVATIONS, "observation")
        self.inputs = tuple(self.observer().names(self.sample.agent.view()))
        """The names of an observation's entries."""
        self._renderer = Renderer(found)

    def observation_space(self) -> Any:
        """Checkers lie from 0 to 1. Other entries have no stated bounds."""
        checkers = len(self.sample.repertoire.checkers) if CHECKERS in self.observer().parts else 0
        is_checker = np.arange(len(self.inputs)) < checkers
        low, high = np.where(is_checker, 0, -np.inf), np.where(is_checker, 1, np.inf)
        return spaces.Box(low.astype(np.float32), high.astype(np.float32))

    def draw(self, seed: int | None, rng: np.random.Generator, options: Mapping[str, Any]) -> Any:
        """A seed gives the world of `run --seed`; none gives a training world."""
        if seed is None:
            seed = training_seed(MAX_SEED, int(rng.integers(MAX_SEED)))
        scenario = self._scenarios[0]
        if len(self._scenarios) > 1:
            scenario = self._scenarios[stream(seed, "kind").integers(len(self._scenarios))]
        if self._given is not None:
            given = [*self._given, *options]
            scenario = Training(self.simulator, scenario, set_keys=given).world(seed)
        if options:
            keys = dict(options)
            if "seed" in keys:
                raise InputError("options: give the seed as reset(seed=N)")
            scenario = api.scenario_in(self.domain, keys.pop("scenario", scenario), keys)
        catalog, usual = self.domain.catalog_of(scenario), self.sample.environment.catalog
        if catalog is not usual and catalog.repertoire.generators != usual.repertoire.generators:
            raise InputError("these options change the generators or checkers; make another env")
        return scenario.model_copy(update={"seed": seed})

    def generator(self, action: Any) -> str:
        """An action may come as any array that holds one number."""
        number = np.asarray(action)
        if number.size != 1 or number.item() not in range(len(self.generators)):
            raise InputError(f"action {action!r}: should be from 0 to {len(self.generators) - 1}")
        return self.generators[int(number.item())]

    def observer(self) -> Observer:
        """For one seat in one episode."""
        return Observer(self.sample.repertoire, self.sample.environment.features, self._which)

    def look(
        self, episode: DomainEpisode, situation: Situation, observer: Observer
    ) -> tuple[Numbers, dict[str, Any]]:
        info = {
            "time_s" if episode.clock.in_seconds else episode.clock.plural: situation.time,
            "action_mask": action_mask(situation, self.generators),
        }
        return observer.observe(situation), info

    def picture(self, episode: DomainEpisode) -> NDArray[np.uint8] | None:
        return None if self.render_mode is None else self._renderer.picture(episode)

    def close(self) -> None:
        self._renderer.close()
