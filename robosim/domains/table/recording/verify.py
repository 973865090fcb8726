"""Simulating a recording again from its inputs."""

from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

import numpy as np

from robosim.domains.table.recording.film import GENERATOR, SPEECH, TICK, Film
from robosim.domains.table.recording.history import Reading, Recording, TimedT, Turn
from robosim.domains.table.recording.recorder import Equipment, Recorder
from robosim.domains.table.rules.clock import seconds
from robosim.domains.table.rules.layout import TARGETS
from robosim.domains.table.scenarios.files import override
from robosim.errors import InputError

TOLERANCE = 1e-6
"""Far below anything visible, and above the rounding that differs between processors."""

_COLUMNS = ["the clock", "the generator", "the speech"] + [
    f"the {part}" for part in ("gripper", "hand", *TARGETS) for _ in range(4)
]


class Difference(NamedTuple):
    tick: int
    what: str

    def __str__(self) -> str:
        return f"first differs at tick {self.tick} ({seconds(self.tick):g} s), in {self.what}"


def simulate_again(recording: Recording, equipment: Equipment, until: int) -> Recorder:
    story = recording.story
    try:
        scenario = override(story.scenario, equipment.catalog.bystanders)
        for change in scenario.bystander.changes:
            override(scenario, equipment.catalog.bystanders, bystander=change.kind)
        return Recorder(scenario, story.selector, equipment).replay(story.inputs, until)
    except InputError as error:
        raise InputError(
            f"the recording cannot be simulated again: {error}. "
            "Give the --plugin and --model files that it was made with"
        ) from error


def first_difference(recorded: Recording, again: Recording) -> Difference | None:
    old, new = recorded.story, again.story
    found = [
        *_in_frames(recorded.film, again.film),
        *_in_list(old.readings, new.readings, "the checkers or predictions", _same_reading),
        *_in_list(old.turns, new.turns, "the decision", _same_turn),
        *_in_list(old.events, new.events, "what was said or done", lambda a, b: a == b),
    ]
    if (old.end, old.over, old.completed) != (new.end, new.over, new.completed):
        found.append(Difference(min(old.end, new.end), "the ending"))
    return min(found, key=lambda each: each.tick, default=None)


def verify(recording: Recording, equipment: Equipment) -> Difference | None:
    again = simulate_again(recording, equipment, recording.story.end)
    return first_difference(recording, again.recording)


def _in_frames(recorded: Film, again: Film) -> Iterator[Difference]:
    old, new = recorded.rows(), again.rows()
    position = {word: index for index, word in enumerate(recorded.words)}
    as_recorded = np.array([position.get(word, -1) for word in again.words])
    new[:, [GENERATOR, SPEECH]] = as_recorded[new[:, [GENERATOR, SPEECH]].astype(int)]
    shared = min(len(old), len(new))
    for row, column in np.argwhere(abs(old[:shared] - new[:shared]) > TOLERANCE)[:1]:
        yield Difference(int(min(old[row, TICK], new[row, TICK])), _COLUMNS[column])
    if len(old) != len(new):
        yield Difference(int(max(old, new, key=len)[shared, TICK]), "the number of frames")


def _in_list(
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
    first, second = (
        [*each.veracity, *(each.forecast.values.values() if each.forecast else ())]
        for each in (old, new)
    )
    return len(first) == len(second) and np.allclose(first, second, 0, TOLERANCE, equal_nan=True)


def _same_turn(old: Turn, new: Turn) -> bool:
    first, second = (
        (each.generator, each.by_operator, each.choice and each.choice.generator)
        for each in (old, new)
    )
    return first == second
