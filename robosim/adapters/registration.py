"""Registers the Gymnasium environments without paying for Gymnasium's import at every start."""

import sys
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any

lazy from robosim.domains import domain_names

ENTRY_POINT = "robosim.adapters.gym:DomainEnv"


def register_now_or_on_import() -> None:
    # `gymnasium.make("robosim:...")` imports robosim, which does nothing if it was imported first.
    if "gymnasium" in sys.modules:
        _register(sys.modules["gymnasium"])
    else:
        sys.meta_path.insert(0, _AfterGymnasium())


def _register(gymnasium: ModuleType) -> None:
    """`stag-hunt` becomes robosim/StagHunt-v0, and robosim/Domain-v0 takes any `domain=`."""
    named = {name.title().replace("-", ""): {"domain": name} for name in domain_names()}
    for title, options in {**named, "Domain": {}}.items():
        if f"robosim/{title}-v0" not in gymnasium.registry:
            gymnasium.register(f"robosim/{title}-v0", ENTRY_POINT, kwargs=options)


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
