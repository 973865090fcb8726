"""Running a plug-in file and finding what it defines."""

import ast
import inspect
import sys
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from types import ModuleType
from typing import Any

import cloudpickle

from robosim.core.checkers import Checker
from robosim.core.domain import Domain
from robosim.files.disk import checksum, read_bytes
from robosim.plugins.faults import Site, site_of

MAX_BYTES = 10_000_000

Part = type | Checker | Domain
Plugin = str | Path | Part
"""A file, or one of the things that a file may define."""


@dataclass(frozen=True)
class PluginFile:
    """It carries its text, so that workers on other machines run the same code."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: Path) -> PluginFile:
        return cls(str(path), read_bytes(path, MAX_BYTES))

    @property
    def digest(self) -> str:
        return checksum(self.source)


@lru_cache(maxsize=32)
def parts_in(file: PluginFile) -> dict[Part, Site]:
    """Its domains, its extra checkers, and its own classes that have a name."""
    module = ModuleType(f"robosim_plugin_{file.digest}")
    module.__file__ = file.path
    sys.modules[module.__name__] = module
    # No other process could import it, so a pickled run must carry its classes.
    cloudpickle.register_pickle_by_value(module)
    try:
        tree = ast.parse(file.source, file.path)
        exec(compile(tree, file.path, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        line = error.lineno if isinstance(error, SyntaxError) else None
        raise Site(file.path, line or 1).blame(error) from error
    lines = {each.name: each.lineno for each in ast.walk(tree) if isinstance(each, ast.ClassDef)}
    parts: dict[Part, Site] = {}
    for value in vars(module).values():
        if isinstance(value, Checker) and value.added_to:
            parts[value] = site_of(value.check)
        elif isinstance(value, Domain) and value.origin is None:
            parts[value] = Site(file.path, lines.get(value.environment.__name__, 1))
        elif _is_own(value, module) and "name" in vars(value):
            parts[value] = Site(file.path, lines.get(value.__name__, 1))
    return parts


def _is_own(value: Any, module: ModuleType) -> bool:
    return inspect.isclass(value) and value.__module__ == module.__name__


def site_of_part(part: Part) -> Site:
    """For a part given as an object. Only functions know their lines in a notebook."""
    if isinstance(part, Checker):
        return site_of(part.check)
    holder = part.environment if isinstance(part, Domain) else part
    methods = filter(inspect.isfunction, vars(holder).values())
    return next(map(site_of, methods), Site(holder.__qualname__, 1))
