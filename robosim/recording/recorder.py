"""Drives a run and keeps its history."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from robosim.aat.choice import Forecaster
from robosim.aat.inputs import Input
from robosim.core.domain import resolve
from robosim.core.scenario import BaseScenario
from robosim.core.simulator import Simulator
from robosim.recording.film import JsonFilm
from robosim.recording.history import Reading, Recording, Sent, Story, Turn


class Recorder:
    """Use its `advance_to` and `send` in place of the run's."""

    def __init__(self, simulator: Simulator, scenario: BaseScenario, selector: str | None) -> None:
        self.run = simulator.start(scenario, selector)
        domain, episode = simulator.domain, self.run.episode
        spec = None if selector is None else domain.catalog_of(scenario).selector(selector)
        self.story = Story(
            domain.name,
            scenario,
            None if spec is None else str(spec),
            spec is not None and spec.kind.privileged,
            episode.repertoire,
            episode.clock,
            domain.score,
        )
        self.recording = Recording(self.story, (resolve(domain.film) or JsonFilm)())
        self._sample()

    def advance_to(self, tick: int) -> None:
        episode, apart = self.run.episode, self.story.clock.frame_ticks
        while episode.tick < tick and not episode.over:
            due = episode.tick % episode.ticks_per_decision == 0
            obstacles = episode.environment.obstacles(episode.agent.seat) if due else {}
            self.run.advance_to(min(tick, (episode.tick // apart + 1) * apart))
            if due:
                turn = Turn.of(self.run.decisions[len(self.story.turns)])
                self.story.turns.append(replace(turn, obstacles=dict(obstacles)))
            self._sample()

    def finish(self) -> Self:
        self.advance_to(sys.maxsize)
        return self

    def send(self, sent: Input) -> None:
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
        episode, clock = self.run.episode, self.story.clock
        self._catch_up()
        if episode.tick % clock.frame_ticks == 0:
            self.recording.film.add(episode.tick, episode.frame())
        if episode.tick % clock.ticks == 0:
            self.story.readings.append(self._reading())

    def _catch_up(self) -> None:
        story, episode = self.story, self.run.episode
        story.end, story.over, story.completed = episode.tick, episode.over, episode.completed
        story.events += episode.events[len(story.events) :]
        story.turns += map(Turn.of, self.run.decisions[len(story.turns) :])
        if story.over:
            story.score = episode.score
            self.recording.film.add(episode.tick, episode.frame())

    def _reading(self) -> Reading:
        episode, selector = self.run.episode, self.run.selector
        situation = episode.situation()
        choice = None if selector is None else self.story.choice_at(episode.tick)
        forecast = None if choice is None else choice.forecast
        if isinstance(selector, Forecaster):
            forecast = selector.forecast(situation)
        return Reading(episode.tick, situation.veracity, forecast, episode.environment.status())
