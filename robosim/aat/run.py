"""The only loop: every interface drives an episode through a Run."""

import copy
import sys
from dataclasses import dataclass
from typing import Self

from robosim.aat.choice import Choice, Selector, plain_choice
from robosim.aat.episode import Episode, Situation
from robosim.aat.inputs import HandBack, Input, Overrule, Steer
from robosim.aat.sharing import Portable, Shared
from robosim.files.names import match_name


@dataclass(frozen=True, slots=True)
class Decision(Shared):
    tick: int
    situation: Situation
    generator: str | None
    """What was followed."""
    choice: Choice | None
    """The selector's answer, which is only advice when `by_operator`. None between decisions."""
    by_operator: bool


class Run[EpisodeT: Episode](Portable):
    """An episode, who chooses for it, and what was chosen.

    A decision is taken as time leaves its tick. So an input always comes before the decision of
    the same tick, and ticks alone are enough to repeat a run.
    """

    def __init__(self, episode: EpisodeT, selector: Selector | None = None) -> None:
        self.episode = episode
        self.selector = selector
        self.decisions: list[Decision] = []
        self._steering: Steer | None = None
        self._overruling: Overrule | None = None

    @property
    def manual(self) -> bool:
        return self._steering is not None or self.selector is None

    @property
    def next_decision_tick(self) -> int:
        """The first decision after the present tick."""
        period = self.episode.ticks_per_decision
        return (self.episode.tick // period + 1) * period

    def advance_to(self, tick: int) -> None:
        episode, period = self.episode, self.episode.ticks_per_decision
        while (now := episode.tick) < tick and not episode.over:
            if now % period == 0:
                self._decide(now)
            episode.advance(min(tick, now - now % period + period))

    def step(self, generator: str | None = None) -> None:
        """Run up to the next decision, following `generator` if one is given."""
        if generator is not None:
            self.send(Overrule(generator))
        self.advance_to(self.next_decision_tick)

    def finish(self) -> Self:
        self.advance_to(sys.maxsize)
        return self

    def send(self, sent: Input) -> None:
        """Apply an input now. After the end there is nothing left to change."""
        if self.episode.over:
            return
        match sent:
            case Steer():
                self._steer(sent)
            case HandBack():
                self._steering = None
            case Overrule():
                self._overruling = Overrule(self._known(sent.generator))
            case _:
                sent.apply(self.episode)

    def fork(self) -> Self:
        """An independent run that goes on exactly as this one would."""
        return copy.deepcopy(self)

    def _steer(self, steer: Steer) -> None:
        generator = None if steer.generator is None else self._known(steer.generator)
        self._steering = Steer(generator)
        decision_is_due = self.episode.tick % self.episode.ticks_per_decision == 0
        if steer.at_once and not decision_is_due:
            situation = self.episode.situation()
            if generator != situation.active:
                self._follow(Decision(self.episode.tick, situation, generator, None, True))

    def _decide(self, tick: int) -> None:
        situation = self.episode.situation()
        choice = None
        if self.selector is not None:
            answer = self.selector.choose(situation)
            choice = answer if isinstance(answer, Choice) else plain_choice(str(answer))
        order = self._overruling or self._steering
        self._overruling = None
        if order is not None:
            generator = order.generator
        else:
            generator = situation.active if choice is None else self._known(choice.generator)
        by_operator = order is not None or choice is None
        self._follow(Decision(tick, situation, generator, choice, by_operator))

    def _follow(self, decision: Decision) -> None:
        self.decisions.append(decision)
        self.episode.follow(decision.generator)

    def _known(self, name: str) -> str:
        names = self.episode.repertoire.names
        return name if name in names else match_name(str(name), names, "generator")
