"""Finding a domain's scenarios, and setting their keys by dotted name or by shortcut."""

import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from pydantic import BaseModel
from pydantic_core import to_jsonable_python

from robosim.core.domain import RANDOM, Domain, Shortcut
from robosim.core.scenario import BaseScenario
from robosim.errors import InputError
from robosim.files.names import match_name, plain_name
from robosim.files.schema import validate
from robosim.files.toml import read_keys

Settings = Mapping[str, Any]
MAX_TYPED = 1000
"""Characters in a typed list or table. Larger values belong in a file."""


class Typed(str):
    """A value from the command line: TOML if it reads as such, unless its key takes text."""

    def value(self) -> Any:
        if len(self) > MAX_TYPED:
            return str(self)
        try:
            return tomllib.loads(f"value = {self}")["value"]
        except ValueError, RecursionError:
            return str(self)


def flattened(table: Settings, prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Each value by its dotted key, since TOML reads `a.b = 1` as a table within a table."""
    for key, value in table.items():
        if isinstance(value, Mapping) and value and prefix.count(".") < 20:
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", value


def bundled_scenarios(domain: Domain) -> dict[str, Path]:
    return {path.stem: path for path in sorted(domain.scenario_folder.glob("*.toml"))}


def scenario_names(domain: Domain) -> list[str]:
    return [RANDOM] * (domain.default_scenario == RANDOM) + list(bundled_scenarios(domain))


def load_scenario(domain: Domain, reference: str | Path | None = None) -> Any:
    """`reference` is a bundled name or a path; None is the domain's default."""
    reference = domain.default_scenario if reference is None else reference
    if reference == RANDOM == domain.default_scenario:
        return validate(domain.scenario, {"name": RANDOM}, domain.name, domain.catalog)
    path = Path(reference)
    if isinstance(reference, str):
        name, known = plain_name(reference), scenario_names(domain)
        if name not in known and not (path.suffix or len(path.parts) > 1 or path.exists()):
            try:
                name = match_name(reference, known, "scenario")
            except InputError as error:
                raise InputError(f"{error}; or give the path of a .toml file") from error
        if name == RANDOM == domain.default_scenario:
            return load_scenario(domain)
        path = bundled_scenarios(domain).get(name, path)
    keys = with_full_paths(domain, read_keys(path), path.parent)
    scenario = validate(domain.scenario, keys, path, domain.catalog)
    return scenario if scenario.name else scenario.model_copy(update={"name": path.stem[:200]})


def chosen_scenario(
    domain: Domain, reference: str | None, seed: int | None, settings: Settings
) -> Any:
    """The one that a command's argument, `--seed` and other options describe."""
    return with_settings(domain, load_scenario(domain, reference), {"seed": seed, **settings})


def with_full_paths(domain: Domain, keys: Settings, folder: Path) -> dict[str, Any]:
    """`keys`, with each path among their values starting from `folder`."""
    endings = {dotted_key(domain, key): "" for key in domain.scenario.paths}
    endings |= {dotted_key(domain, key): ".toml" for key in domain.scenario.names_or_paths}

    def full(key: str, value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(full(key, each) for each in value)
        if isinstance(value, Mapping) and "." not in key:
            return {inner: full(f"{key}.{inner}", each) for inner, each in value.items()}
        ending = endings.get(dotted_key(domain, key))
        text = value.strip() if isinstance(value, str) else ""
        is_path = ending is not None and text and text.lower().endswith(ending)
        return str(folder / os.path.expanduser(text)) if is_path else value  # noqa: PTH111

    return {key: full(key, value) for key, value in keys.items()}


def find_shortcut(domain: Domain, name: str) -> Shortcut | None:
    typed = plain_name(name)
    return next((each for each in domain.shortcuts if plain_name(each.name) == typed), None)


def applies(domain: Domain, name: str, scenario: BaseScenario) -> bool:
    """False for a shortcut that is only for other scenarios."""
    shortcut = find_shortcut(domain, name)
    return shortcut is None or shortcut.applies is None or shortcut.applies(scenario)


def dotted_key(domain: Domain, name: str) -> str:
    """One spelling for all the names of a key, by which to compare them."""
    shortcut = find_shortcut(domain, name)
    return ".".join(map(plain_name, _parts(shortcut.key if shortcut else name)))


def with_settings[ScenarioT: BaseScenario](
    domain: Domain, scenario: ScenarioT, settings: Settings, source: object = "options"
) -> ScenarioT:
    """`scenario` with those keys set that are not None, and checked again."""
    # A default that follows from other keys is left out, to be worked out again.
    derived = derived_keys(scenario)
    keys: Any = {key: value for key, value in scenario if key not in derived}
    names: dict[str, str] = {}
    for name, value in settings.items():
        if value is None:
            continue
        shortcut = find_shortcut(domain, name)
        is_table = isinstance(value.value() if isinstance(value, Typed) else value, Mapping)
        changes = {name: value}
        if shortcut is not None and not is_table:
            resets = {k: v for k, v in shortcut.resets.items() if k not in names}
            changes = {**resets, shortcut.key: value}
        dotted = ".".join(map(plain_name, _parts([*changes][-1])))
        if (first := names.setdefault(dotted, name)) != name:
            raise InputError(f"{source}: {name} is given twice, also as {first}; remove one")
        for key, each in changes.items():
            keys = _replaced(keys, type(scenario), _parts(key), each, key)
    return validate(type(scenario), keys, source, domain.catalog)


def derived_keys(scenario: BaseScenario) -> set[str]:
    """Those that were not given, and whose default follows from other keys."""
    return _derivable(type(scenario)) - scenario.model_fields_set


@lru_cache(maxsize=32)
def _derivable(schema: type[BaseScenario]) -> set[str]:
    fields = schema.model_fields.items()
    return {key for key, field in fields if field.default_factory_takes_validated_data}


def setting_of(domain: Domain, scenario: BaseScenario, name: str) -> Any:
    """The value of a key, as plain data."""
    value: Any = scenario
    for part in dotted_key(domain, name).split("."):
        if isinstance(value, list | tuple):
            value = value[int(part) - 1]
        else:
            value = dict(value)[match_name(part, dict(value), "key")]
    return to_jsonable_python(value)


def parse_settings(typed: Iterable[str] | None, option: str) -> dict[str, Typed]:
    """From the KEY=VALUE texts of an option that may be repeated."""
    settings = {}
    for text in typed or ():
        key, equals, value = (part.strip() for part in text.partition("="))
        if not (key and equals):
            raise InputError(f"{option} {text[:60]!r}: write it as KEY=VALUE")
        if key in settings:
            raise InputError(f"{option} {key}: is given twice; remove one")
        settings[key] = Typed(value)
    return settings


def split_values(text: str) -> list[Typed]:
    """At each comma that is not inside brackets or quotes."""
    values, depth = [""], 0
    for piece in re.findall(r""""[^"]*"|'[^']*'|.""", text, re.DOTALL):
        depth += (piece in "[{") - (piece in "]}")
        if piece == "," and not depth:
            values.append("")
        else:
            values[-1] += piece
    return [Typed(each.strip()) for each in values if each.strip()]


def _parts(key: str) -> list[str]:
    return re.findall(r"[^.\[\]]+", key) or [key]


def _replaced(holder: Any, schema: Any, parts: Sequence[str], value: Any, key: str) -> Any:
    """A plain copy of `holder` with `value` at the path `parts`. `schema` is its model or type."""
    if not parts:
        if not isinstance(value, Typed):
            return value
        parsed = value.value()
        return str(value) if schema is str and not isinstance(parsed, str) else parsed
    first, *rest = parts
    if isinstance(holder, list | tuple):
        if not (first.isdecimal() and len(first) < 9 and 1 <= int(first) <= len(holder)):
            raise InputError(f"{key}: the list has {len(holder)} entries, numbered from 1")
        entries, at = list(holder), int(first) - 1
        entries[at] = _replaced(entries[at], _model_in(schema), rest, value, key)
        return entries
    if not isinstance(holder, BaseModel | Mapping | None):
        raise InputError(f"{key}: has no key {first!r}, as it is a single value")
    keys, model = dict(holder or {}), _model_in(schema)
    if model is not None:
        first = match_name(first, model.model_fields, "key")
    inner = model.model_fields[first].annotation if model else None
    keys[first] = _replaced(keys.get(first), inner, rest, value, key)
    return keys


def _model_in(annotation: Any) -> type[BaseModel] | None:
    """The model that an annotation is, or is a list or an option of."""
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, getattr(annotation, "__args__", ()))), None)
