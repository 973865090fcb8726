"""The one list of domains, and finding any domain by name.

Each is a package here, whose docstring is its help line and whose `domain.py` defines `DOMAIN`.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import Any
lazy from importlib.metadata import entry_points

from robosim.errors import InputError
from robosim.files.names import match_name, plain_name
lazy from robosim.core.domain import Domain
lazy from robosim.plugins.extending import domains_in, extended, read_plugins

BUILT_IN = (
    "table",
    "games",
    "pursuit",
    "stag-hunt",
    "junior-high",
    "forex",
    "leading",
    "teaching",
)
ENTRY_POINTS = "robosim.domains"


def help_line(name: str) -> str:
    """Of a built-in domain, without importing its rules."""
    return str(import_module(f"{__name__}.{name.replace('-', '_')}").__doc__)


def domain_names(plugins: Iterable[Any] | None = None) -> list[str]:
    """The built-in ones, then those of installed packages and of plug-ins."""
    return list(dict.fromkeys([*BUILT_IN, *_installed(), *_from_plugins(plugins)]))


def find_domain(name: str | Domain, plugins: Iterable[Any] | None = None) -> Domain:
    """With all else that the plug-ins add to it."""
    plugins = list(plugins or ())
    if not isinstance(name, str):
        if name.origin is not None and not plugins:
            return name
        plugins = plugins if name.origin else [name, *plugins]
        name = name.name
    own = _from_plugins(plugins)
    if plain_name(name) not in (*BUILT_IN, *own):
        name = match_name(name, domain_names(plugins), "domain")
    domain = own.get(plain_name(name)) or _load(plain_name(name))
    if not plugins:
        return domain
    return extended(domain, read_plugins(plugins))


def find_if_known(name: str, plugins: Iterable[Any] | None = None) -> Domain | None:
    """For the name in a stored file, which can be shown without its domain."""
    known = name in BUILT_IN or name in domain_names(plugins)
    return find_domain(name, plugins) if known else None


def domain_of(scenario: object, plugins: Iterable[Any] | None = None) -> str | None:
    """The name of the domain whose scenario this is."""
    own = _from_plugins(plugins)
    for name in dict.fromkeys([*own, *domain_names()]):
        if isinstance(scenario, (own.get(name) or _load(name)).scenario):
            return name
    return None


@cache
def _load(name: str) -> Domain:
    if name in BUILT_IN:
        domain = import_module(f"{__name__}.{name.replace('-', '_')}.domain").DOMAIN
    else:
        entry = _installed()[name]
        try:
            domain = entry.load()
        except Exception as error:
            raise InputError(f"the domain {name} cannot load {entry.value}: {error!r}") from error
        if not (isinstance(domain, Domain) and domain.name == name):
            raise InputError(f"{entry.value}: should be a robosim.Domain named {name!r}")
    return replace(domain, origin=(_load, (name,)))  # type: ignore[no-any-return]


@cache
def _installed() -> dict[str, Any]:
    return {each.name: each for each in entry_points(group=ENTRY_POINTS)}


def _from_plugins(plugins: Iterable[Any] | None) -> dict[str, Domain]:
    if not plugins:
        return {}
    found = domains_in(read_plugins(plugins))
    if taken := found.keys() & BUILT_IN:
        raise InputError(f"a plug-in's domain is named {min(taken)!r}, which is in use; rename it")
    return found
