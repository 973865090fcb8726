"""A point in a run, and what the panels may tell of it."""

from typing import NamedTuple

from robosim.aat.choice import Forecast
from robosim.recording.history import Story, count_until


class Playhead(NamedTuple):
    story: Story
    tick: int
    advice: bool = True
    """Whether the selector's predictions show while the operator steers."""
    seated: bool = False
    fixed_span: int = 0
    """The ticks on the time axis, where it is shared with another run or ends early."""

    @property
    def span(self) -> int:
        return self.fixed_span or time_span(self.story)

    @property
    def ended(self) -> bool:
        return self.story.over and self.tick == self.story.end

    @property
    def manual(self) -> bool:
        return self.story.manual_at(self.tick)

    @property
    def told(self) -> int:
        """The last tick whose decisions and predictions are shown; −1 for none.

        A round or step is shown with the decision that led to it. A user who plays against the
        agent learns of a decision only once it has been played out.
        """
        clock, tick = self.story.clock, self.tick
        if self.seated and not (self.ended or self.manual):
            return tick - tick % clock.decision_ticks - 1
        return tick if clock.in_seconds or self.ended else max(0, tick - 1)

    @property
    def decision_tick(self) -> int:
        """Of the decision that is shown."""
        tick = max(0, min(self.told, self.story.end - 1))
        return tick - tick % self.story.clock.decision_ticks

    @property
    def shows_predictions(self) -> bool:
        return self.told >= 0 and (self.advice or not self.manual)

    @property
    def forecast(self) -> Forecast | None:
        return self.story.reading_at(self.told).forecast if self.shows_predictions else None

    def news(self) -> tuple[object, ...]:
        """Changes whenever a panel has something new to show: about once a unit of time."""
        story = self.story
        told = (count_until(each, self.told) for each in (story.readings, story.turns))
        seen = (count_until(each, self.tick) for each in (story.readings, story.events))
        return (*told, *seen, count_until(story.inputs, self.tick), self.ended, *self[2:])


def time_span(story: Story, until: int | None = None) -> int:
    """The ticks that a time axis covers. It grows in strides, so that it seldom moves."""
    stride = story.clock.ticks * (60 if story.clock.in_seconds else 20)
    reached = story.end if until is None else min(until, story.end)
    span = (reached // stride + 1) * stride
    return max(1, min(span, story.end)) if story.over else span
