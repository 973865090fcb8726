"""A protocol with its worlds and models loaded: all that decides what participants meet."""

import json
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from robosim.aat.choice import Forecaster
from robosim.aat.model import TrainedModel
from robosim.core.domain import MAIN_DOMAIN, RANDOM, Domain
from robosim.core.models import open_model
from robosim.core.settings import dotted_key, load_scenario, with_full_paths, with_settings
from robosim.core.simulator import Simulator
from robosim.domains import BUILT_IN, find_domain
from robosim.domains.table.world.bystanders import Bystander
from robosim.errors import InputError
from robosim.files.disk import checksum
from robosim.files.names import plain_name
from robosim.files.schema import validate
from robosim.files.toml import read_keys
from robosim.study.design.factors import Cell
from robosim.study.design.pictures import STOCK, Picture, checked_digest, parts_of
from robosim.study.design.protocol import BYSTANDER, PARTNER, PRACTICE, PROTOCOL, Protocol
from robosim.study.design.settings import DATA_FILES, PICTURES, WORLD_FILES, Settings, physics_of
from robosim.study.design.wording import Wording, stock_words

Plugins = Sequence[Any] | None


@dataclass(frozen=True)
class PlannedTrial:
    number: int
    """0 for the practice."""
    cell: Cell
    world_number: int
    world: str
    scenario: Any


def load_simulator(folder: Path, domain: Domain, model: str | None, scenario: Any) -> Simulator:
    catalogs = [domain.catalog_of(scenario)]
    return Simulator(domain, [open_model(folder / model, domain, catalogs)] if model else [])


def model_of(simulator: Simulator, selector: str, scenario: Any) -> TrainedModel | None:
    needed = simulator.domain.catalog_of(scenario).selector(selector).kind.model
    return simulator.model_for(needed.kind, scenario) if needed else None


class StudyPlan:
    """Making one checks every cell, so that no participant is the first to meet a fault."""

    def __init__(self, folder: Path, plugins: Plugins = None) -> None:
        self.folder, path = folder, folder / PROTOCOL
        if not path.is_file():
            raise InputError(f"{folder}: holds no {PROTOCOL}; make one with 'robosim study new'")
        keys = read_keys(path)
        name = validate(Protocol, keys, path).domain
        try:
            self.domain = find_domain(name, plugins)
        except InputError as error:
            raise InputError(f"{path}: {error}") from error
        self.protocol = validate(Protocol, keys, path, self.domain.catalog)
        self._simulators: dict[str | None, Simulator] = {}
        self._models: set[str] = set()
        self._measures: set[str] = set()
        try:
            self._load()
        except InputError as error:
            raise InputError(f"{path}: {error}") from error

    def trials(self, slot: int) -> list[PlannedTrial]:
        protocol = self.protocol
        trials = [self._trial(0, protocol.cell(PRACTICE, slot), 0)] if protocol.practice else []
        for number, (cell, world) in enumerate(protocol.schedule(slot), 1):
            trials.append(self._trial(number, cell, world + 1))
        return trials

    def simulator(self, cell: Cell) -> Simulator:
        return self._simulators[cell.model]

    @cached_property
    def settings(self) -> Settings:
        """What is frozen at the first participant."""
        named = (*self._names, self.protocol.scenario)
        worlds = {
            name: self._digest(self._world(name).model_dump_json())
            for name in dict.fromkeys(filter(None, named))
            if not self._is_random(name)
        }
        selector = self.domain.catalog_of(self._worlds[1]).selector(self.protocol.selector)
        return {
            "protocol": {**self.protocol.model_dump(mode="json"), "selector": str(selector)},
            WORLD_FILES: worlds,
            "model": " ".join(sorted(self._models)) or None,
            **physics_of(self.domain),
            **({PICTURES: self._pictures} if self._pictures else {}),
            **({DATA_FILES: self._data_files} if self._data_files else {}),
        }

    def _digest(self, dumped: str) -> str:
        """Without the folder's own path, so that a study can be moved, or copied to a station."""
        folder = json.dumps(os.path.abspath(self.folder) + os.sep, ensure_ascii=False)  # noqa: PTH100
        return checksum(dumped.replace(folder[1:-1], "").encode())

    def _load(self) -> None:
        protocol, domain = self.protocol, self.domain
        if protocol.role == PARTNER and not domain.user_role:
            advice = f'use "{BYSTANDER}"' if domain.name == MAIN_DOMAIN else "choose another domain"
            raise InputError(f"role: {domain.name} has no seat for a partner; {advice}")
        self._names = (protocol.practice.world if protocol.practice else RANDOM, *protocol.worlds)
        drawn = self._world(protocol.scenario)
        self._worlds = [
            drawn.model_copy(update={"seed": protocol.seed + number})
            if self._is_random(name)
            else self._world(name)
            for number, name in enumerate(self._names)
        ]
        samples = self._samples()
        self._load_models(samples)
        self._data_files = {
            cell.label: self._digest(json.dumps(held, ensure_ascii=False))
            for cell, scenario in samples
            if (held := scenario.held_files())
        }
        complete = domain.name in BUILT_IN and not domain.plugin_files
        stock = stock_words(protocol, domain, samples, sorted(self._measures))
        self.wording = Wording(protocol.words, stock, complete)
        self._pictures = self._checked_pictures()

    def _samples(self) -> list[tuple[Cell, Any]]:
        """Each cell with each of its scenarios. One random world stands for all."""
        protocol = self.protocol
        places = {name: number for number, name in enumerate(self._names[1:], 1)}.values()
        pairs = [(cell, place) for cell in protocol.cells.values() for place in places]
        if protocol.practice:
            pairs += [(protocol.cell(PRACTICE, at + 1), 0) for at in range(protocol.group_count)]
        return [(cell, self._scenario(cell, self._worlds[place])) for cell, place in pairs]

    def _load_models(self, samples: Sequence[tuple[Cell, Any]]) -> None:
        domain, used = self.domain, set()
        for cell, scenario in samples:
            spec = domain.catalog_of(scenario).selector(cell.selector)
            if cell.advice and spec.kind.privileged:
                raise InputError(f"advice: {spec} is told the bystander's kind; choose another")
            if cell.model not in self._simulators:
                loaded = load_simulator(self.folder, domain, cell.model, scenario)
                self._simulators[cell.model] = loaded
            simulator = self.simulator(cell)
            run = simulator.start(scenario, cell.selector)  # It checks the scenario's partners.
            if cell.advice and isinstance(run.selector, Forecaster):
                self._measures.add(run.selector.forecast(run.episode.situation()).measure)
            if model := model_of(simulator, cell.selector, scenario):
                self._models.add(getattr(model, "digest", ""))
                if any(model is each for each in simulator.models):
                    used.add(cell.model)
        for cell, _ in samples:
            if cell.model and cell.model not in used:
                raise InputError(
                    f"model: {cell.selector} cannot use {cell.model}; change one of the two"
                )

    def _checked_pictures(self) -> dict[str, str]:
        protocol = self.protocol
        added = (each.instructions for each in (*protocol.levels, protocol.practice) if each)
        texts = filter(None, (protocol.consent, protocol.instructions, protocol.debrief, *added))
        names = (part.name for text in texts for part in parts_of(text) if type(part) is Picture)
        return {name: checked_digest(self.folder / name) for name in names if name not in STOCK}

    def _world(self, name: str | None) -> Any:
        return load_scenario(
            self.domain, self.folder / name if name and self._is_path(name) else name
        )

    def _is_path(self, name: str) -> bool:
        return bool(Path(name).suffix) or (self.folder / name).is_file()

    def _is_random(self, name: str) -> bool:
        return plain_name(name) == RANDOM and not self._is_path(name)

    def _trial(self, number: int, cell: Cell, world: int) -> PlannedTrial:
        name = self._names[world]
        if self._is_random(name):
            name = self.protocol.scenario or self.domain.default_scenario
        return PlannedTrial(number, cell, world, name, self._scenario(cell, self._worlds[world]))

    def _scenario(self, cell: Cell, world: Any) -> Any:
        protocol = self.protocol
        usual: dict[str, Any] = {}
        if protocol.role != PARTNER:
            usual["time_limit"] = protocol.time_limit
        if protocol.role == BYSTANDER:
            usual["bystander"] = Bystander.name  # So that only the participant moves the hand.
        layers = [keys for each in cell.treatments for keys in (each.shortcuts(), each.set)]
        if cell.label != PRACTICE:
            self._check_apart(layers)
        keys: dict[str, tuple[str, Any]] = {}
        for layer in (usual, protocol.set, *layers):
            keys |= {dotted_key(self.domain, name): (name, value) for name, value in layer.items()}
        settings = with_full_paths(self.domain, dict(keys.values()), self.folder)
        scenario = with_settings(self.domain, world, settings, f"set, in {cell.label!r}")
        if protocol.role == BYSTANDER and scenario.labels()["bystander"] != Bystander.name:
            raise InputError("set: the participant is the bystander; remove its kind and changes")
        return scenario

    def _check_apart(self, layers: Sequence[dict[str, Any]]) -> None:
        keys = [dotted_key(self.domain, name) for layer in layers for name in layer]
        for key in keys:
            if keys.count(key) > 1:
                raise InputError(f"factors: {key} is set twice in one cell; keep it in one place")
