"""Recordings on disk."""

from functools import cache
from pathlib import Path

import numpy as np
from pydantic import ConfigDict, TypeAdapter

from robosim.domains.table.recording.film import GENERATOR, ROW, SPEECH, TICK, Film
from robosim.domains.table.recording.history import Recording, Story
from robosim.domains.table.rules.clock import TICKS_PER_SECOND, ticks
from robosim.domains.table.scenarios.scenario import MAX_SECONDS
from robosim.errors import InputError
from robosim.files.archive import ArchiveFormat, Arrays

FORMAT = ArchiveFormat("recording", 1)
SUFFIX = ".robosim"
MAX_STORY_VALUES = 4_000_000
"""A parsed value takes far more memory than its text. The longest run has about 2,300,000."""


@cache
def _stories() -> TypeAdapter[tuple[Story]]:
    # Wrapped in a tuple because pydantic takes no configuration for a bare dataclass.
    return TypeAdapter(tuple[Story], config=ConfigDict(ser_json_inf_nan="constants"))


def save_recording(recording: Recording, path: Path) -> None:
    story, person = recording.story, recording.story.scenario.bystander
    kinds = {person.kind, *(change.kind for change in person.changes if change.kind)}
    arrays: Arrays = {
        "story": np.frombuffer(_stories().dump_json((story,)), np.uint8),
        # By column, since most columns seldom change and so compress to almost nothing.
        "frames": np.ascontiguousarray(recording.film.rows().T),
    }
    FORMAT.write(path, {"bystanders": sorted(kinds), "words": recording.film.words}, arrays)


def open_recording(path: Path) -> Recording:
    header, arrays = FORMAT.read(path)
    text = arrays["story"].tobytes() if "story" in arrays else b""
    if sum(map(text.count, (b",", b"[", b"{"))) > MAX_STORY_VALUES:
        raise InputError(
            f"{path}: is over the limit of {MAX_STORY_VALUES:,} values; check the file"
        )
    try:
        (story,) = _stories().validate_json(text, context=header["bystanders"])
        rows = arrays["frames"].astype(np.float32, copy=False).T
        recording = Recording(story, Film(rows.tobytes(), map(str, header["words"])))
        sound = rows.shape[1] == ROW and _film_is_sound(recording) and _story_is_sound(story)
    except (KeyError, IndexError, TypeError, ValueError, AttributeError) as error:
        raise FORMAT.damaged(path) from error
    if not sound:
        raise FORMAT.damaged(path)
    return recording


def _film_is_sound(recording: Recording) -> bool:
    rows, words = recording.film.rows(), recording.film.words
    return bool(
        np.isfinite(rows).all()
        and rows[0, TICK] == 0
        and (np.diff(rows[:, TICK]) > 0).all()
        and 0 <= rows[:, [GENERATOR, SPEECH]].min() <= rows[:, SPEECH].max() < len(words)
        and {words[int(each)] for each in np.unique(rows[:, GENERATOR])}
        <= {"", *recording.story.repertoire.names}
    )


def _story_is_sound(story: Story) -> bool:
    repertoire, names = story.repertoire, set(story.repertoire.names)
    choices = [turn.choice for turn in story.turns if turn.choice]
    forecasts = [each.forecast for each in story.readings] + [each.forecast for each in choices]
    vectors = [each.veracity for each in story.readings] + [each.veracity for each in story.turns]
    return (
        0 <= story.end <= ticks(MAX_SECONDS)
        and len(story.readings) == story.end // TICKS_PER_SECOND + 1
        and len(repertoire.columns) == len(names) > 0
        and all(len(each) == len(repertoire.checkers) for each in vectors)
        and all(turn.generator is None or turn.generator in names for turn in story.turns)
        and all(choice.generator in names for choice in choices)
        and all(names.issuperset(each.values) for each in forecasts if each)
    )
