"""Running a plug-in file and finding what it defines. Nothing else in robosim loads code."""

import ast
import hashlib
import inspect
import sys
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

from robosim.domains.table.plugins.faults import Site, site_of
from robosim.domains.table.plugins.selectors import Selector
from robosim.domains.table.robot.checkers import Checker
from robosim.domains.table.robot.generator import Generator
from robosim.domains.table.world.bystanders import Bystander
from robosim.files.disk import read_bytes

MAX_BYTES = 10_000_000
BASES = (Selector, Generator, Bystander)

Part = type | Checker


@dataclass(frozen=True)
class PluginFile:
    """It carries its text, so that workers on other machines run the same code."""

    path: str
    source: bytes

    @classmethod
    def read(cls, path: Path) -> "PluginFile":
        return cls(str(path), read_bytes(path, MAX_BYTES))

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.source).hexdigest()[:16]

    def parts(self) -> dict[Part, Site]:
        """Its own selectors, generators and bystanders that have a name, and its extra checkers."""
        module = ModuleType(f"robosim_plugin_{self.digest}")
        module.__file__ = self.path
        sys.modules[module.__name__] = module
        try:
            tree = ast.parse(self.source, self.path)
            exec(compile(tree, self.path, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            line = error.lineno if isinstance(error, SyntaxError) else None
            raise Site(self.path, line or 1).blame(error) from error
        lines = {
            each.name: each.lineno for each in ast.walk(tree) if isinstance(each, ast.ClassDef)
        }
        parts: dict[Part, Site] = {}
        for value in vars(module).values():
            if isinstance(value, Checker) and value.added_to:
                parts[value] = site_of(value.check)
            elif _is_named_part(value) and value.__module__ == module.__name__:
                parts[value] = Site(self.path, lines.get(value.__name__, 1))
        if not parts:
            raise Site(self.path, 1).fault(
                "adds nothing; define a subclass of robosim.Selector, ArmGenerator, "
                "RequestGenerator or Bystander, and give it a name"
            )
        return parts


def _is_named_part(value: object) -> bool:
    return inspect.isclass(value) and issubclass(value, BASES) and "name" in vars(value)


def site_of_part(part: Part) -> Site:
    """For a part given as an object. Only functions know their lines in a notebook."""
    if isinstance(part, Checker):
        return site_of(part.check)
    methods = filter(inspect.isfunction, vars(part).values())
    return next(map(site_of, methods), Site(part.__qualname__, 1))
