"""Simulating a recording again from its inputs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from robosim.aat.choice import Forecast
from robosim.core.simulator import Simulator
from robosim.errors import InputError
from robosim.files.schema import validate
from robosim.recording.film import TOLERANCE
from robosim.recording.history import Reading, Recording, Story, Timed, Turn
from robosim.recording.recorder import Recorder


class Difference(NamedTuple):
    tick: int
    what: str

    def in_words(self, story: Story) -> str:
        when = story.clock.amount(story.clock.time(self.tick))
        return f"first differs at tick {self.tick} ({when}), in {self.what}"


def simulate_again(
    recording: Recording, simulator: Simulator, until: int, causes: bool = True
) -> Recorder:
    story, domain = recording.story, simulator.domain
    try:
        if story.domain != domain.name:
            raise InputError(f"its domain {story.domain!r} is not loaded")
        # It was opened without a catalog, so the names in its scenario are yet to be checked.
        keys = story.scenario.model_dump(mode="json")
        scenario = validate(domain.scenario, keys, "scenario", domain.catalog)
        return Recorder(simulator, scenario, story.selector, causes).replay(story.inputs, until)
    except InputError as error:
        raise InputError(
            f"the recording cannot be simulated again: {error}. "
            "Give the --plugin and --model files that it was made with"
        ) from error


def first_difference(recorded: Recording, again: Recording) -> Difference | None:
    old, new = recorded.story, again.story
    found = [
        *(Difference(*each) for each in recorded.film.differences(again.film)),
        *_in_list(old.readings, new.readings, "the checkers or predictions", _same_reading),
        *_in_list(old.turns, new.turns, "the decision", _same_turn),
        *_in_list(old.events, new.events, "what was said or done", lambda a, b: a == b),
    ]
    if (old.end, old.over, old.completed) != (new.end, new.over, new.completed):
        found.append(Difference(min(old.end, new.end), "the ending"))
    return min(found, key=lambda each: each.tick, default=None)


def verify(recording: Recording, simulator: Simulator) -> Difference | None:
    again = simulate_again(recording, simulator, recording.story.end, causes=False)
    return first_difference(recording, again.recording)


def _in_list[TimedT: Timed](
    recorded: Sequence[TimedT],
    again: Sequence[TimedT],
    what: str,
    same: Callable[[TimedT, TimedT], bool],
) -> Iterator[Difference]:
    for old, new in zip_longest(recorded, again):
        if old is None or new is None or old.tick != new.tick or not same(old, new):
            yield Difference(min(each.tick for each in (old, new) if each), what)
            return


def _same_reading(old: Reading, new: Reading) -> bool:
    return same_prediction((old.veracity, old.forecast), (new.veracity, new.forecast))


def same_prediction(*both: tuple[Sequence[float], Forecast | None]) -> bool:
    """Of two, each with the checkers' values that it was made from."""
    first, second = (
        [*veracity, *(forecast.values.values() if forecast else ())] for veracity, forecast in both
    )
    return len(first) == len(second) and np.allclose(first, second, 0, TOLERANCE, equal_nan=True)


def _same_turn(old: Turn, new: Turn) -> bool:
    first, second = (
        (each.generator, each.by_operator, each.choice and each.choice.generator)
        for each in (old, new)
    )
    return first == second
