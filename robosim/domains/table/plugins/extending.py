"""The built-in catalog with plug-ins added."""

import copy
import inspect
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from robosim.aat.selectors.kinds import SelectorKind
from robosim.domains.table.built_in import BUILT_IN
from robosim.domains.table.catalog import Catalog
from robosim.domains.table.plugins import contracts
from robosim.domains.table.plugins.faults import Site, site_of
from robosim.domains.table.plugins.files import BASES, Part, PluginFile, site_of_part
from robosim.domains.table.plugins.selectors import Selector
from robosim.domains.table.robot.checkers import Checker
from robosim.domains.table.robot.generator import ArmGenerator, Generator, RequestGenerator
from robosim.domains.table.world.bystanders import Bystander
from robosim.errors import InputError
from robosim.files.names import match_name, plain_name

Plugin = str | Path | Part
"""A file, or a class or checker itself."""


@dataclass(frozen=True, eq=False)
class ExtendedCatalog(Catalog):
    plugins: tuple[PluginFile | Part, ...]

    @property
    def plugin_files(self) -> dict[str, str]:
        return {each.path: each.digest for each in self.plugins if isinstance(each, PluginFile)}

    def __reduce__(self) -> tuple[Any, ...]:
        # A worker builds its own from the plug-ins, once.
        return _extend, (self.plugins,)


def catalog_with(plugins: Iterable[Plugin] | None = None) -> Catalog:
    read = (
        PluginFile.read(Path(each)) if isinstance(each, str | Path) else each
        for each in plugins or ()
    )
    distinct = tuple(dict.fromkeys(read))
    return _extend(distinct) if distinct else BUILT_IN


@lru_cache(maxsize=8)
def _extend(plugins: tuple[PluginFile | Part, ...]) -> Catalog:
    parts: dict[Part, Site] = {}
    for plugin in plugins:
        if isinstance(plugin, PluginFile):
            parts |= plugin.parts()
        elif isinstance(plugin, Checker) or (inspect.isclass(plugin) and issubclass(plugin, BASES)):
            parts[plugin] = site_of_part(plugin)
        else:
            raise InputError(f"{plugin!r} is no plug-in; give a file, a checker or a class")

    def classes(base: type, taken: Iterable[str]) -> list[tuple[Any, Site]]:
        found: list[tuple[Any, Site]] = [
            (part, site)
            for part, site in parts.items()
            if inspect.isclass(part) and issubclass(part, base)
        ]
        names = list(taken)
        for part, site in found:
            _check_class(part, site, names)
            names.append(part.name)
        return found

    new_generators = [
        _generator(part, site) for part, site in classes(Generator, BUILT_IN.repertoire.names)
    ]
    extra_checkers = [part for part in parts if isinstance(part, Checker)]
    generators = _with_checkers([*BUILT_IN.generators, *new_generators], extra_checkers)
    bystanders = dict(BUILT_IN.bystanders)
    for part, site in classes(Bystander, BUILT_IN.bystanders):
        bystanders[part.name] = contracts.held_to(contracts.BYSTANDER, part, site)
    selectors = list(BUILT_IN.selectors)
    selector_contracts = contracts.selector_contracts([each.name for each in generators])
    for part, site in classes(Selector, (kind.name for kind in BUILT_IN.selectors)):
        held = contracts.held_to(selector_contracts, part, site)
        selectors.append(SelectorKind(part.name, part.description, held, part.model))
    return ExtendedCatalog(generators, bystanders, tuple(selectors), plugins)


def _check_class(part: Any, site: Site, taken: list[str]) -> None:
    name = getattr(part, "name", None)
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w -]{0,39}", name)):
        raise site.fault("give it a name of up to 40 letters, digits, spaces and hyphens")
    if plain_name(name) in map(plain_name, taken):
        raise site.fault(f"the name {name!r} is in use; choose another")
    if inspect.isabstract(part):
        missing = " and ".join(sorted(part.__abstractmethods__))
        raise site.fault(f"{name} needs the method {missing}")


def _generator(part: Any, site: Site) -> Generator:
    if not issubclass(part, ArmGenerator | RequestGenerator):
        raise site.fault("derive it from robosim.ArmGenerator or robosim.RequestGenerator")
    checkers = getattr(part, "checkers", None)
    if not (isinstance(checkers, tuple | list) and {type(each) for each in checkers} == {Checker}):
        raise site.fault("give it `checkers`, a list of at least one made by @robosim.checker")
    label = getattr(part, "label", part.name.replace("-", " ").title())
    words = {"label": str(label), "description": str(getattr(part, "description", label))}
    generator: Generator = contracts.held_to(contracts.GENERATOR, part, site, **words)()
    return generator


def _with_checkers(generators: list[Generator], extras: list[Checker]) -> tuple[Generator, ...]:
    """Copies of the generators, with the extra checkers added and every new checker watched."""
    own = {generator.name: list(generator.checkers) for generator in generators}
    for extra in extras:
        for typed in extra.added_to:
            try:
                own[match_name(typed, own, "generator")].append(extra)
            except InputError as error:
                raise site_of(extra.check).fault(str(error)) from error
    held = {checker: checker for checker in BUILT_IN.checkers}
    for checker in (checker for checkers in own.values() for checker in checkers):
        if checker not in held:
            if any(checker.name == other.name for other in held):
                in_use = f"the name {checker.name!r} is in use; choose another"
                raise site_of(checker.check).fault(in_use)
            held[checker] = contracts.held_checker(checker)
    copies = tuple(map(copy.copy, generators))
    for generator in copies:
        vars(generator)["checkers"] = tuple(dict.fromkeys(map(held.get, own[generator.name])))
    return copies
