"""Recordings on disk."""

import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict, TypeAdapter
from pydantic_core import to_json

from robosim.aat.inputs import HandBack, Overrule, Steer
from robosim.core.domain import MAIN_DOMAIN, Domain, resolve
from robosim.core.environment import Event
from robosim.core.episode import UserMove
from robosim.core.scenario import BaseScenario
from robosim.errors import InputError
from robosim.files.archive import MAX_BYTES, ArchiveFormat
from robosim.files.versions import versions
from robosim.recording.cause import Cause, Kind
from robosim.recording.film import JsonFilm
from robosim.recording.history import Reading, Recording, Sent, Story, Turn

FORMAT = ArchiveFormat("recording", 2)
SUFFIX = ".robosim"
MAX_VALUES = 4_000_000
"""A parsed value takes far more memory than its text. The table's longest run has 2,400,000."""
MAX_ENTRY = 500_000
"""Characters. Each entry is checked alone, so that a damaged one cannot fill memory with errors."""
LISTS = {"readings": Reading, "turns": Turn, "events": Event}


class _ForeignScenario(BaseScenario):
    """Of a domain that is not loaded. Its keys are kept as they are."""

    model_config = ConfigDict(extra="allow")


def save_recording(recording: Recording, path: Path) -> None:
    story = replace(recording.story, versions=recording.story.versions or versions())
    text = to_json(story, inf_nan_mode="constants")
    header, arrays = recording.film.contents()
    arrays = {"story": np.frombuffer(text, np.uint8), **arrays}
    size = sum(each.nbytes for each in arrays.values())
    if _count_values(text) > MAX_VALUES or size > 0.99 * MAX_BYTES:
        raise InputError(f"{path}: this run is too long to be recorded; give it a lower limit")
    FORMAT.write(path, {"domain": story.domain, "versions": story.versions, **header}, arrays)


def read_recording(path: Path, find_domain: Callable[[str], Domain | None]) -> Recording:
    """A domain that is not found is not needed, unless it has a film or inputs of its own."""
    header, arrays = FORMAT.read(path)
    name = str(header.get("domain", MAIN_DOMAIN))
    domain = find_domain(name)
    text = arrays["story"].tobytes() if "story" in arrays else b""
    if _count_values(text) > MAX_VALUES:
        raise InputError(f"{path}: is over the limit of {MAX_VALUES:,} values; check the file")
    try:
        film = (resolve(domain and domain.film) or JsonFilm).from_arrays(header, arrays)
        del arrays
        keys = json.loads(text)
        if domain is not None and header["version"] == 1:
            keys = _from_version_1(keys[0], domain)
        story = _story(keys, domain)
        if story.domain != name or not _is_sound(story):
            raise ValueError("its parts do not fit together")
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
        if domain is None:
            raise InputError(
                f"{path}: is damaged, or needs the --plugin file of the domain {name[:40]!r}"
            ) from error
        raise FORMAT.damaged(path) from error
    return Recording(story, film)


def _count_values(text: bytes) -> int:
    return sum(map(text.count, (b",", b"[", b"{")))


def _from_version_1(keys: dict[str, Any], domain: Domain) -> dict[str, Any]:
    """It named no domain, its score was its length, and a reading's status had no key."""
    for reading in keys["readings"]:
        others = [key for key in reading if key not in ("tick", "veracity", "forecast")]
        reading["status"] = {key: reading.pop(key) for key in others}
    clock = domain.environment.clock
    measures = {"clock": asdict(clock), "metric": asdict(domain.score)}
    return {**keys, **measures, "domain": domain.name, "score": clock.time(keys["end"])}


def _story(keys: dict[str, Any], domain: Domain | None) -> Story:
    classes: Mapping[str, type] = {
        vars(each)["kind"]: each
        for each in (Steer, HandBack, Overrule, UserMove, *(domain.inputs if domain else ()))
    }
    lists = {name: keys.pop(name) for name in (*LISTS, "inputs")}
    if not all(isinstance(each, list) for each in lists.values()):
        raise TypeError("a list is missing")
    for name, kind in LISTS.items():
        for at, entry in enumerate(lists[name]):  # In place, to need the memory once.
            lists[name][at] = _checked(kind, entry)
    lists["inputs"] = [
        Sent(_checked(int, each["tick"]), _checked(classes[each["input"]["kind"]], each["input"]))
        for each in lists["inputs"]
    ]
    scenario = _checked(domain.scenario if domain else _ForeignScenario, keys["scenario"])
    plain: Story = _checked(Story, {**keys, "scenario": None, "changes": []})
    for reading in lists.pop("readings"):
        plain.add_reading(reading)
    return replace(plain, scenario=scenario, **lists)


def _checked(kind: Any, entry: object) -> Any:
    if len(repr(entry)) > MAX_ENTRY:
        raise ValueError("an entry is too large")
    return _adapter(kind).validate_python(entry)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _is_sound(story: Story) -> bool:
    repertoire, names, clock = story.repertoire, set(story.repertoire.names), story.clock
    choices = [turn.choice for turn in story.turns if turn.choice]
    choices += [turn.cause.otherwise for turn in story.turns if turn.cause]
    forecasts = [each.forecast for each in story.readings] + [each.forecast for each in choices]
    vectors = [each.veracity for each in story.readings] + [each.veracity for each in story.turns]
    return (
        all(0 < each <= 10**6 for each in (clock.ticks, clock.decision_ticks, clock.frame_ticks))
        and 0 < clock.seconds < 10**6
        and 0 <= story.metric.decimals <= 15
        and story.end >= 0
        and len(story.readings) == story.end // clock.ticks + 1
        and len(repertoire.columns) == len(names) > 0
        and all(len(each) == len(repertoire.checkers) for each in vectors)
        and all(turn.generator is None or turn.generator in names for turn in story.turns)
        and all(choice.generator in names for choice in choices)
        and all(names.issuperset(each.values) for each in forecasts if each)
        and all(names.issuperset((*each.set_aside, *each.records)) for each in choices)
        and all(_fits(turn.cause, at, story) for at, turn in enumerate(story.turns) if turn.cause)
    )


def _fits(cause: Cause, position: int, story: Story) -> bool:
    known = dict.fromkeys((Kind.WORK, Kind.STALL, Kind.BASELINE), story.repertoire.names)
    known[Kind.CHECKER] = tuple(each.name for each in story.repertoire.checkers)
    return (
        0 <= cause.since < position
        and story.turns[cause.since].choice is not None
        and bool(cause.changes)
        and all(each.name in known.get(each.kind, [each.name]) for each in cause.changes)
    )
