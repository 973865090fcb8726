"""A protocol with its worlds and model loaded: all that decides what participants meet."""

import hashlib
import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from robosim.core.domain import RANDOM, Domain
from robosim.core.models import open_model
from robosim.core.settings import load_scenario, with_settings
from robosim.core.simulator import Simulator
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.errors import InputError
from robosim.files.names import plain_name
from robosim.files.toml import read_toml
from robosim.study.data.store import PILOT, Row
from robosim.study.design.counterbalance import assignments
from robosim.study.design.protocol import PROTOCOL, Condition, Practice, Protocol

PRACTICE = "practice"
WORLD_FILES = "scenario files"

Settings = Mapping[str, Any]


@dataclass(frozen=True)
class PlannedTrial:
    number: int
    """0 for the practice."""
    condition: str
    world_number: int
    world: str
    scenario: Scenario


class StudyPlan:
    def __init__(self, folder: Path, domain: Domain) -> None:
        self._folder, self.domain, path = folder, domain, folder / PROTOCOL
        if not path.is_file():
            raise InputError(f"{folder}: holds no {PROTOCOL}; make one with 'robosim study new'")
        self.protocol = protocol = read_toml(path, Protocol, domain.catalog)
        try:
            self._load_opponent()
            first = protocol.practice.world if protocol.practice else RANDOM
            self._names = (first, *protocol.worlds)
            self._worlds = [self._load_world(*each) for each in enumerate(self._names)]
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    def trials(self, slot: int) -> list[PlannedTrial]:
        protocol, trials = self.protocol, []
        if practice := protocol.practice:
            trials.append(self._trial(0, PRACTICE, 0, practice, practice.time_limit))
        assigned = assignments(slot, len(protocol.conditions), len(protocol.worlds))
        for number, (which, world) in enumerate(assigned, 1):
            met = protocol.conditions[which]
            trials.append(self._trial(number, met.label, world + 1, met, protocol.time_limit))
        return trials

    @cached_property
    def settings(self) -> Settings:
        """What is frozen at the first participant."""
        files = {
            name: hashlib.sha256(world.model_dump_json().encode()).hexdigest()[:16]
            for name, world in zip(self._names, self._worlds, strict=True)
            if not self._is_random(name)
        }
        return {
            "protocol": {**self.protocol.model_dump(mode="json"), "opponent": self.opponent},
            WORLD_FILES: files,
            "model": getattr(self._model, "digest", None),
            **physics_of(self.domain),
        }

    def _load_opponent(self) -> None:
        protocol = self.protocol
        spec = self.domain.catalog.selector(protocol.opponent)
        if protocol.advice and spec.kind.privileged:
            raise InputError(
                f"advice: {spec} is told the bystander's kind; choose another opponent"
            )
        domain, paths = self.domain, [self._folder / protocol.model] if protocol.model else []
        models = [open_model(path, domain, [domain.catalog]) for path in paths]
        self.opponent, self.simulator = str(spec), Simulator(domain, models)
        needed = spec.kind.model
        self._model = needed and self.simulator.model_for(needed.kind, Scenario())
        if models and self._model is not models[0]:
            raise InputError(f"model: {spec} cannot use {protocol.model}; change one of the two")

    def _load_world(self, number: int, name: str) -> Scenario:
        reference = self._folder / name if self._is_path(name) else name
        world: Scenario = load_scenario(self.domain, reference)
        if self._is_random(name):
            return world.model_copy(update={"seed": self.protocol.seed + number})
        return world

    def _is_path(self, name: str) -> bool:
        return bool(Path(name).suffix) or (self._folder / name).is_file()

    def _is_random(self, name: str) -> bool:
        return plain_name(name) == RANDOM and not self._is_path(name)

    def _trial(
        self, number: int, condition: str, world: int, met: Condition | Practice, limit: float
    ) -> PlannedTrial:
        keys = {"bystander": met.bystander, "pace": met.pace, "time_limit": limit}
        scenario = with_settings(self.domain, self._worlds[world], keys)
        return PlannedTrial(number, condition, world, self._names[world], scenario)


def physics_of(domain: Domain) -> Settings:
    """The settings that decide what a series of clicks does."""
    return {
        "world rules": domain.catalog.repertoire.rules,
        "plug-ins": [*domain.plugin_files.values()],
    }


def frozen_settings(participants: Iterable[Row]) -> Settings | None:
    """The first participant's settings, with any world file that only later ones have listed."""
    stored = [each["settings"] for each in participants if each["role"] != PILOT]
    files = {name: digest for each in stored for name, digest in each[WORLD_FILES].items()}
    return {**stored[0], WORLD_FILES: files} if stored else None


def describe_changes(old: Settings, new: Settings) -> str:
    """Each setting that differs, in words. Empty if none does."""
    # Older studies hold no digest of a world file whose scenario is named "random".
    shared = [name for name in old[WORLD_FILES] if name in new[WORLD_FILES]]
    old, new = ({**s, WORLD_FILES: {n: s[WORLD_FILES][n] for n in shared}} for s in (old, new))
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
