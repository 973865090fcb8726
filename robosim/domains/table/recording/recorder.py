"""Drives a run and keeps its history."""

import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from robosim.aat.choice import Forecaster
from robosim.aat.selectors.kinds import parse_selector
from robosim.domains.table.built_in import BUILT_IN
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.models import ModelLike, open_models
from robosim.domains.table.plugins.extending import Plugin, catalog_with
from robosim.domains.table.recording.film import TICKS_PER_FRAME, Film
from robosim.domains.table.recording.history import (
    Reading,
    Recording,
    Sent,
    Story,
    TableInput,
    Turn,
)
from robosim.domains.table.rules.clock import TICKS_PER_SECOND
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.domains.table.start import TableRun, start_run


@dataclass(frozen=True)
class Equipment:
    """What a run needs that a recording does not hold."""

    catalog: Catalog = BUILT_IN
    models: Sequence[object] = ()

    @classmethod
    def load(
        cls,
        plugins: Iterable[Plugin] | None,
        models: Iterable[ModelLike] | None,
        selector: str | None = None,
    ) -> Self:
        catalog = catalog_with(plugins)
        return cls(catalog, open_models(models, catalog, selector))

    def start(self, scenario: Scenario, selector: str | None) -> TableRun:
        return start_run(scenario, selector, self.models, self.catalog)


STANDARD = Equipment()


class Recorder:
    """Use its `advance_to` and `send` in place of the run's."""

    def __init__(
        self, scenario: Scenario, selector: str | None, equipment: Equipment = STANDARD
    ) -> None:
        self.run = equipment.start(scenario, selector)
        spec = None if selector is None else parse_selector(selector, equipment.catalog.selectors)
        privileged = spec is not None and spec.kind.privileged
        name = None if spec is None else str(spec)
        self.story = Story(scenario, name, privileged, self.run.episode.repertoire)
        self.recording = Recording(self.story, Film())
        self._sample()

    def advance_to(self, tick: int) -> None:
        episode = self.run.episode
        while episode.tick < tick and not episode.over:
            next_frame = (episode.tick // TICKS_PER_FRAME + 1) * TICKS_PER_FRAME
            self.run.advance_to(min(tick, next_frame))
            self._sample()

    def finish(self) -> Self:
        self.advance_to(sys.maxsize)
        return self

    def send(self, sent: TableInput) -> None:
        episode = self.run.episode
        if episode.over:
            return
        self.run.send(sent)
        self.story.inputs.append(Sent(episode.tick, sent))
        self._catch_up()

    def replay(self, inputs: Iterable[Sent], until: int) -> Self:
        for each in inputs:
            if each.tick <= until:
                self.advance_to(each.tick)
                self.send(each.input)
        self.advance_to(until)
        return self

    def _sample(self) -> None:
        """Frames and readings are taken on arrival at a tick, before its inputs."""
        episode = self.run.episode
        self._catch_up()
        if episode.tick % TICKS_PER_FRAME == 0:
            self.recording.film.add(episode.frame())
        if episode.tick % TICKS_PER_SECOND == 0:
            self.story.readings.append(self._reading())

    def _catch_up(self) -> None:
        story, episode = self.story, self.run.episode
        story.end, story.over, story.completed = episode.tick, episode.over, episode.completed
        story.events += episode.events[len(story.events) :]
        story.turns += map(Turn.of, self.run.decisions[len(story.turns) :])
        if story.over:
            self.recording.film.add(episode.frame())

    def _reading(self) -> Reading:
        episode, selector = self.run.episode, self.run.selector
        situation = episode.situation()
        choice = self.story.choice_at(episode.tick)
        forecast = None if choice is None else choice.forecast
        if isinstance(selector, Forecaster):
            forecast = selector.forecast(situation)
        pace = episode.world.bystander.temperament.pace
        return Reading(episode.tick, situation.veracity, forecast, episode.bystander_kind, pace)
