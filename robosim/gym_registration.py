"""Registers the Gymnasium environment without paying for Gymnasium's import at every start."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

ENVIRONMENT_ID = "robosim/Table-v0"


def register_now_or_on_import() -> None:
    # `gymnasium.make("robosim:...")` imports robosim, which does nothing if it was imported first.
    if "gymnasium" in sys.modules:
        _register(sys.modules["gymnasium"])
    else:
        sys.meta_path.insert(0, _AfterGymnasium())


def _register(gymnasium: ModuleType) -> None:
    if ENVIRONMENT_ID not in gymnasium.registry:
        gymnasium.register(ENVIRONMENT_ID, "robosim.gym_env:TableEnv")


class _AfterGymnasium:
    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "gymnasium" else None
        if spec is not None and spec.loader is not None:
            execute = spec.loader.exec_module

            def execute_and_register(module: ModuleType) -> None:
                execute(module)
                _register(module)

            vars(spec.loader)["exec_module"] = execute_and_register
        return spec
