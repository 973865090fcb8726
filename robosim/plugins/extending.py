"""A domain with plug-ins added."""

import copy
import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from robosim.aat.selectors.kinds import SelectorKind
from robosim.core.catalog import AnyGenerator, Catalog
from robosim.core.checkers import Checker
from robosim.core.domain import Domain, resolve
from robosim.errors import InputError
from robosim.files.names import match_name, plain_name
from robosim.plugins import contracts
from robosim.plugins.bases import Selector
from robosim.plugins.faults import Site, site_of
from robosim.plugins.files import Part, Plugin, PluginFile, parts_in, site_of_part

Plugins = tuple[PluginFile | Part, ...]


class PartKind(NamedTuple):
    """A kind of class that a plug-in may define."""

    base: type
    taken: Callable[[Catalog], Iterable[str]]
    """The names that are in use."""
    add: Callable[[Catalog, Any, Site], Catalog]


def read_plugins(plugins: Iterable[Plugin]) -> Plugins:
    read = (PluginFile.read(Path(e)) if isinstance(e, str | Path) else e for e in plugins)
    return tuple(dict.fromkeys(read))


def domains_in(plugins: Plugins) -> dict[str, Domain]:
    return {
        part.name: _user_domain(plugin, part.name)
        for plugin in plugins
        for part in _parts(plugin)
        if isinstance(part, Domain)
    }


@lru_cache(maxsize=32)
def _user_domain(plugin: PluginFile | Part, name: str) -> Domain:
    """With its environment and checkers held to their contracts."""
    found = _parts(plugin).items()
    domain, site = next((p, at) for p, at in found if isinstance(p, Domain) and p.name == name)
    if not re.fullmatch(r"[a-z][a-z0-9-]{0,39}", name):
        raise site.fault("give the domain a name of up to 40 small letters, digits and hyphens")
    _check_complete(domain.environment, site)
    environment = contracts.held_to(contracts.ENVIRONMENT, domain.environment, site)
    changed = _with_catalogs(domain, lambda catalog: _with_checkers(catalog, (), ()))
    return replace(changed, environment=environment, origin=(_user_domain, (plugin, name)))


@lru_cache(maxsize=16)
def extended(domain: Domain, plugins: Plugins) -> Domain:
    kinds: list[PartKind] = [*resolve(domain.plugin_parts), SELECTOR]
    bases = tuple(kind.base for kind in kinds)
    parts: dict[Part, Site] = {}
    for plugin in plugins:
        usable = {
            part: site
            for part, site in _parts(plugin).items()
            if not inspect.isclass(part) or issubclass(part, bases)
        }
        if not usable and isinstance(plugin, PluginFile):
            raise Site(plugin.path, 1).fault(
                f"adds nothing to {domain.name}; define a robosim.Domain, or a subclass of "
                f"{' or '.join(base.__name__ for base in bases)} with a name"
            )
        if not usable:
            raise InputError(f"{plugin!r} is no plug-in; give a file, a checker or a class")
        parts |= usable

    def extend(catalog: Catalog) -> Catalog:
        trusted = catalog.checkers
        for kind in kinds:
            for part, site in parts.items():
                if inspect.isclass(part) and issubclass(part, kind.base):
                    _check_class(part, site, kind.taken(catalog))
                    catalog = kind.add(catalog, part, site)
        extras = [part for part in parts if isinstance(part, Checker)]
        return _with_checkers(catalog, extras, trusted)

    files = {each.path: each.digest for each in plugins if isinstance(each, PluginFile)}
    changed = _with_catalogs(domain, extend)
    return replace(changed, plugin_files=files, origin=(extended, (domain, plugins)))


def _parts(plugin: PluginFile | Part) -> dict[Part, Site]:
    if isinstance(plugin, PluginFile):
        return parts_in(plugin)
    return {plugin: site_of_part(plugin)} if isinstance(plugin, Part) else {}


def _with_catalogs(domain: Domain, change: Callable[[Catalog], Catalog]) -> Domain:
    changed = cache(change)
    catalog_for = domain.catalog_for and (lambda scenario: changed(domain.catalog_of(scenario)))
    return replace(domain, catalog=changed(domain.catalog), catalog_for=catalog_for)


def _add_selector(catalog: Catalog, part: Any, site: Site) -> Catalog:
    names = [each.info.name for each in catalog.generators]
    held = contracts.held_to(contracts.selector_contracts(names), part, site)
    kind = SelectorKind(part.name, str(part.description), held, part.model, from_plugin=True)
    return replace(catalog, selectors=(*catalog.selectors, kind))


SELECTOR = PartKind(Selector, lambda catalog: (each.name for each in catalog.kinds), _add_selector)


def _check_class(part: Any, site: Site, taken: Iterable[str]) -> None:
    name = getattr(part, "name", None)
    if not (isinstance(name, str) and re.fullmatch(r"\w[\w -]{0,39}", name)):
        raise site.fault("give it a name of up to 40 letters, digits, spaces and hyphens")
    if plain_name(name) in map(plain_name, taken):
        raise site.fault(f"the name {name!r} is in use; choose another")
    _check_complete(part, site)


def _check_complete(part: Any, site: Site) -> None:
    if inspect.isabstract(part):
        missing = " and ".join(sorted(part.__abstractmethods__))
        raise site.fault(f"{getattr(part, 'name', part.__name__)} needs the method {missing}")


def _with_checkers(
    catalog: Catalog, extras: Iterable[Checker], trusted: Sequence[Checker]
) -> Catalog:
    """With the extra checkers added to their generators, and all but the trusted ones watched."""
    own = {generator.info.name: list(generator.checkers) for generator in catalog.generators}
    for extra in extras:
        for typed in extra.added_to:
            try:
                own[match_name(typed, own, "generator")].append(extra)
            except InputError as error:
                raise site_of(extra.check).fault(str(error)) from error
    held = {checker: checker for checker in trusted}
    for checker in (checker for checkers in own.values() for checker in checkers):
        if checker not in held:
            if any(checker.name == other.name for other in held):
                in_use = f"the name {checker.name!r} is in use; choose another"
                raise site_of(checker.check).fault(in_use)
            held[checker] = contracts.held_checker(checker)
    copies: list[AnyGenerator] = []
    for generator in catalog.generators:
        copies.append(twin := copy.copy(generator))
        vars(twin)["checkers"] = tuple(dict.fromkeys(map(held.get, own[generator.info.name])))
    return replace(catalog, generators=tuple(copies))
