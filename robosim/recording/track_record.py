"""Past predictions for the generator followed, each with what then happened."""

from collections.abc import Iterator
from typing import NamedTuple

from robosim.core.measures import Span
from robosim.recording.history import Story, count_until

MOST_TURNS = 400


class Outcome(NamedTuple):
    tick: int
    generator: str
    predicted: float
    actual: float
    whole: bool = True
    """False where the generator was left early, and its results were scaled up to the horizon."""


class _Mark(NamedTuple):
    tick: int
    credited: float
    realised: float


def span_of(story: Story) -> Span | None:
    """None if the predictions are in a selector's own terms, or the recording kept no results."""
    made = (turn.choice.forecast for turn in story.turns[:MOST_TURNS] if turn.choice)
    forecasts = [each for each in made if each]
    if story.turns and story.turns[0].totals is None:
        return None
    if any(each.time_left for each in forecasts):
        if story.clock.in_seconds and forecasts[0].minimise:
            return Span.TIME_LEFT
        return None if story.predicts in (Span.DECISION, None) else Span.REST
    if not forecasts or forecasts[0].measure != story.repertoire.measure:
        return None
    return Span.REST if story.repertoire.to_finish else story.predicts


def track_record(story: Story, tick: int) -> list[Outcome]:
    """Those that are known by `tick`, among the latest decisions."""
    span, count = span_of(story), count_until(story.turns, tick)
    ended = story.over and tick >= story.end
    turns = [turn for turn in story.turns[max(0, count - MOST_TURNS) : count] if turn.totals]
    marks = [_Mark(turn.tick, *turn.totals) for turn in turns if turn.totals]
    if ended and story.totals:
        marks.append(_Mark(story.end, *story.totals))
    # A task that was cut off never showed what the rest would have cost.
    settled = ended and (story.completed or story.metric.finished is None)
    found = []
    for start, stop in _stints([turn.generator for turn in turns]):
        for at in range(start, start + 1 if span is Span.STINT else stop):
            name, choice = turns[at].generator, turns[at].choice
            if not (name and choice and choice.forecast and name in choice.forecast.values):
                continue
            later, is_over = marks[at + 1 : stop + 1], stop < len(marks)
            actual: tuple[float, bool] | None = None
            if span is Span.HORIZON:
                actual = _over_horizon(story, marks[at], later, is_over)
            elif span is Span.STINT and is_over:
                actual = later[-1].credited - marks[at].credited, True
            elif span is Span.DECISION and later:
                actual = later[0].realised - marks[at].realised, True
            elif span is Span.REST and settled:
                gain = marks[-1].realised - marks[at].realised
                actual = -gain if choice.forecast.minimise else gain, True
            elif span is Span.TIME_LEFT and settled:
                actual = (story.end - marks[at].tick) / story.clock.ticks, True
            if actual is not None:
                found.append(Outcome(turns[at].tick, name, choice.forecast.values[name], *actual))
    return found


def _stints(followed: list[str | None]) -> Iterator[tuple[int, int]]:
    starts = [at for at, name in enumerate(followed) if at == 0 or name != followed[at - 1]]
    return zip(starts, [*starts[1:], len(followed)], strict=False)


def _over_horizon(
    story: Story, start: _Mark, later: list[_Mark], is_over: bool
) -> tuple[float, bool] | None:
    horizon = story.repertoire.horizon * story.clock.ticks
    stop = next((each for each in later if each.tick >= start.tick + horizon), None)
    if stop is None and not is_over:
        return None
    end = stop or later[-1]
    if end.tick <= start.tick:
        return None
    return (end.credited - start.credited) * horizon / (end.tick - start.tick), stop is not None
