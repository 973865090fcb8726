"""Saving a scenario as TOML."""

from pathlib import Path

import tomlkit

from robosim.domains.table.scenarios.scenario import Scenario
from robosim.files.disk import write_atomically


def save_scenario(scenario: Scenario, path: Path) -> None:
    fields = scenario.model_dump(mode="json", exclude_defaults=True)
    write_atomically(path, tomlkit.dumps({"version": scenario.version, **fields}).encode())
