"""What is stored with each participant about the study that they met, and how two such differ."""

import json
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any

from robosim.core.domain import Domain
from robosim.files.schema import validate
from robosim.study.data.store import PILOT, Row
from robosim.study.design.protocol import Protocol

WORLD_FILES, PICTURES, DATA_FILES = "scenario files", "pictures", "data files"

Settings = Mapping[str, Any]


def physics_of(domain: Domain) -> Settings:
    """The settings that decide what a series of inputs does."""
    return {
        "world rules": domain.catalog.repertoire.rules,
        "plug-ins": [*domain.plugin_files.values()],
    }


def protocol_of(settings: Settings) -> Protocol:
    return _parsed(json.dumps(settings["protocol"]))


@lru_cache(maxsize=16)
def _parsed(protocol: str) -> Protocol:
    """Every participant has a copy, and nearly all are the same."""
    return validate(Protocol, json.loads(protocol), "the stored protocol")


def frozen_settings(participants: Iterable[Row]) -> Settings | None:
    """The first participant's settings, with any world file that only later ones have listed."""
    stored = [each["settings"] for each in participants if each["role"] != PILOT]
    files = {name: digest for each in stored for name, digest in each[WORLD_FILES].items()}
    return {**stored[0], WORLD_FILES: files} if stored else None


def describe_changes(old: Settings, new: Settings) -> str:
    """Each setting that differs, in words. Empty if none does."""
    # Older studies hold no digest of a world file whose scenario is named "random", and their
    # protocols lack the keys that were added since.
    shared = [name for name in old[WORLD_FILES] if name in new[WORLD_FILES]]
    old, new = (
        {
            **each,
            "protocol": protocol_of(each).model_dump(mode="json"),
            WORLD_FILES: {name: each[WORLD_FILES][name] for name in shared},
        }
        for each in (old, new)
    )
    return "; ".join(_changes(old, new, "")).replace("protocol.", "")


def _changes(old: Any, new: Any, field: str) -> Iterator[str]:
    if old == new:
        return
    if isinstance(old, Mapping) and isinstance(new, Mapping):
        for key in {**old, **new}:
            yield from _changes(old.get(key), new.get(key), f"{field}.{key}".removeprefix("."))
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{field}: there were {len(old)}, now {len(new)}"
        else:
            for number, pair in enumerate(zip(old, new, strict=True), 1):
                yield from _changes(*pair, f"{field}[{number}]")
    elif isinstance(old, str) and isinstance(new, str) and len(old + new) > 56:
        yield f"{field}: its text was edited"
    else:
        yield f"{field} was {reprlib.repr(old)}, now {reprlib.repr(new)}"
