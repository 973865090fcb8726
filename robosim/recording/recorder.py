"""Drives a run and keeps its history."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Self

from robosim.aat.choice import Forecaster
from robosim.aat.inputs import Input
from robosim.aat.selectors.alegaatr import NOT_DUE
from robosim.core.domain import resolve
from robosim.core.scenario import BaseScenario
from robosim.core.simulator import Simulator
from robosim.recording.cause import Cause
from robosim.recording.counterfactual import Occasion, Switch, snapshot
from robosim.recording.film import JsonFilm
from robosim.recording.history import Reading, Recording, Sent, Story, Totals, Turn

MOST_OCCASIONS = 500


class Recorder:
    """Use its `advance_to` and `send` in place of the run's."""

    def __init__(
        self,
        simulator: Simulator,
        scenario: BaseScenario,
        selector: str | None,
        causes: bool = True,
    ) -> None:
        """Without `causes`, switches are not traced, which is quicker."""
        self.occasions: dict[int, Occasion] = {}
        """The latest decisions, by the position of their turn."""
        self._causes = causes
        self._weighed: Occasion | None = None
        """The decision with which a switch is compared."""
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
            predicts=episode.environment.predicts,
        )
        self.recording = Recording(self.story, (resolve(domain.film) or JsonFilm)())
        self._sample()

    def advance_to(self, tick: int) -> None:
        episode, apart = self.run.episode, self.story.clock.frame_ticks
        while episode.tick < tick and not episode.over:
            until = min(tick, (episode.tick // apart + 1) * apart)
            if episode.tick % episode.ticks_per_decision == 0:
                self._decide(until)
            else:
                self.run.advance_to(until)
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

    def _decide(self, until: int) -> None:
        """Play on through the decision that is due, and note what only this moment can tell."""
        episode, turns = self.run.episode, self.story.turns
        obstacles = dict(episode.environment.obstacles(episode.agent.seat))
        selector, totals = snapshot(self.run.selector), self._totals()
        self.run.advance_to(until)
        decision = self.run.decisions[len(turns)]
        turn = replace(Turn.of(decision), obstacles=obstacles, totals=totals)
        if selector is not None:
            now = self.occasions[len(turns)] = Occasion(len(turns), selector, decision.situation)
            if len(self.occasions) > MOST_OCCASIONS:
                del self.occasions[next(iter(self.occasions))]
            turn = replace(turn, cause=self._trace(now, turn))
        turns.append(turn)

    def _trace(self, now: Occasion, turn: Turn) -> Cause | None:
        before, turns, episode = self._weighed, self.story.turns, self.run.episode
        if turn.by_operator or turn.choice is None or not self._causes:
            self._weighed = None
            return None
        if before is None or turns[-1].by_operator:
            self._weighed = now
            return None
        if turn.generator == turns[-1].generator:
            if turn.choice.reason != NOT_DUE:
                self._weighed = now
            return None
        self._weighed = now
        switch = Switch(before, now, episode.repertoire, episode.environment.view_parts)
        return switch.cause(turn.choice.generator)

    def _totals(self) -> Totals:
        """Before the next turn is added to the story."""
        episode, turns, credited = self.run.episode, self.story.turns, 0.0
        if turns and (last := turns[-1]).totals is not None:
            credited = last.totals.credited
            if (name := last.generator) is not None:
                before = self.run.decisions[len(turns) - 1].situation
                credited += episode.situation().earned[name] - before.earned[name]
        return Totals(float(credited), float(episode.environment.realised(episode.agent.seat)))

    def _sample(self) -> None:
        """Frames and readings are taken on arrival at a tick, before its inputs."""
        episode, clock = self.run.episode, self.story.clock
        self._catch_up()
        if episode.tick % clock.frame_ticks == 0:
            self.recording.film.add(episode.tick, episode.frame())
        if episode.tick % clock.ticks == 0:
            self.story.add_reading(self._reading())

    def _catch_up(self) -> None:
        story, episode = self.story, self.run.episode
        story.end, story.over, story.completed = episode.tick, episode.over, episode.completed
        story.events += episode.events[len(story.events) :]
        for decision in self.run.decisions[len(story.turns) :]:  # An operator's, just now.
            story.turns.append(replace(Turn.of(decision), totals=self._totals()))
        if story.over:
            story.score, story.totals = episode.score, self._totals()
            self.recording.film.add(episode.tick, episode.frame())

    def _reading(self) -> Reading:
        episode, selector = self.run.episode, self.run.selector
        situation = episode.situation()
        choice = None if selector is None else self.story.choice_at(episode.tick)
        forecast = None if choice is None else choice.forecast
        if isinstance(selector, Forecaster):
            forecast = selector.forecast(situation)
        return Reading(episode.tick, situation.veracity, forecast, episode.environment.status())
