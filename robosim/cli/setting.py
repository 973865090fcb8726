"""From the options that `run`, `gui` and `replay` share to what a run starts from."""

from pathlib import Path
from typing import Any

from robosim.table.models import open_model
from robosim.table.plugins.extending import catalog_with
from robosim.table.recording.recorder import Equipment
from robosim.table.scenario import Scenario
from robosim.table.scenario_files import load_scenario, override


def equipment_from(plugins: list[Path] | None, models: list[Path] | None) -> Equipment:
    catalog = catalog_with(plugins)
    return Equipment(catalog, [open_model(path, catalog) for path in models or ()])


def scenario_from(name: str, equipment: Equipment, needs_help: bool, **options: Any) -> Scenario:
    kinds = equipment.catalog.bystanders
    return override(load_scenario(name, kinds), kinds, needs_help=needs_help or None, **options)
