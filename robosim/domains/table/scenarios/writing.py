"""Saving a scenario as TOML. Only what has changed is rewritten, so comments and layout stay."""

from codecs import BOM_UTF8
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import tomlkit
from pydantic import BaseModel
from tomlkit.items import AoT, Array, InlineTable, Item, Table

from robosim.core.catalog import Catalog
from robosim.core.settings import derived_keys
from robosim.domains.table.scenarios.scenario import Scenario
from robosim.errors import InputError
from robosim.files.disk import read_bytes, write_atomically
from robosim.files.names import plain_name
from robosim.files.toml import MAX_BYTES, read_toml


def save_scenario(
    scenario: Scenario,
    path: Path,
    original: Path | None = None,
    catalog: Catalog | None = None,
) -> None:
    """Keep the layout of `original`, or else of the scenario file that is being replaced."""
    scenario = _without_people(scenario)
    content = tomlkit.dumps({"version": scenario.version, **_typed(scenario)}).encode()
    if (original := original or path).is_file():
        with suppress(InputError):  # It holds no scenario, so there is no layout to keep.
            old = read_toml(original, Scenario, catalog)
            old = old.model_copy(update={"name": old.name or path.stem})
            content = _edited(read_bytes(original, MAX_BYTES), _without_people(old), scenario)
    write_atomically(path, content)


def _without_people(scenario: Scenario) -> Scenario:
    """A population stays in its own file, which the bystander's kind names."""
    person = scenario.bystander.model_copy(update={"population": None})
    return scenario.model_copy(update={"bystander": person})


def _edited(content: bytes, old: Scenario, new: Scenario) -> bytes:
    document = tomlkit.parse(content.decode("utf-8-sig").replace("\r\n", "\n").rstrip("\n") + "\n")
    _update_table(document, old, new)
    text = document.as_string().replace("\n", "\r\n" if b"\r\n" in content else "\n")
    return text.encode("utf-8-sig" if content.startswith(BOM_UTF8) else "utf-8")


def _typed(model: BaseModel) -> dict[str, Any]:
    return model.model_dump(mode="json", exclude_defaults=True, exclude=_derived(model))


def _derived(model: BaseModel) -> set[str]:
    return derived_keys(model) if isinstance(model, Scenario) else set()


def _update_table(table: Any, old: BaseModel, new: BaseModel) -> None:
    keys, footer = {plain_name(key): key for key in table}, _take_footer(table)
    for field, value in new:
        key, before = keys.get(plain_name(field), field), getattr(old, field)
        if value == before or (field in _derived(new) and key not in table):
            continue
        if key in table and isinstance(value, BaseModel):
            _update_table(table[key], before, value)
        elif key in table and isinstance(value, tuple):
            footer += _update_list(table[key], before, value)
        elif value is None:
            del table[key]
        elif isinstance(value, tuple) and (isinstance(table, InlineTable) or _is_dotted(table)):
            table[key] = entries = tomlkit.array()
            _update_list(entries, (), value)
        else:
            table[key] = _typed(new).get(field, value)
    for line in footer:
        table.add(line)


def _is_dotted(table: Any) -> bool:
    """Whether it may be written as `bystander.kind = …`, among which no [[header]] can stand."""
    return table.is_super_table() if isinstance(table, Table) else not hasattr(table, "body")


def _update_list(
    entries: AoT | Array, old: Sequence[BaseModel], new: Sequence[BaseModel]
) -> list[Item]:
    """Entries are matched by their first field. Gives the comments that are left with no place."""
    before, after = ([next(iter(each)) for each in side] for side in (old, new))
    loose: list[Item] = []
    for _, start, end, first, last in reversed(SequenceMatcher(None, before, after).get_opcodes()):
        shared = min(end - start, last - first)
        for offset in range(shared):
            _update_table(entries[start + offset], old[start + offset], new[first + offset])
        for index in reversed(range(start + shared, end)):
            footer = _take_footer(entries[index])
            del entries[index]
            if index < len(entries):
                entries[index].trivia.indent += "".join(line.as_string() for line in footer)
            else:
                loose = footer + loose
        for index, added in enumerate(new[first + shared : last], start + shared):
            entry = tomlkit.table() if isinstance(entries, AoT) else tomlkit.inline_table()
            entry.update(_typed(added))
            entries.insert(index, entry)
    return loose


def _take_footer(table: Any) -> list[Item]:
    """Remove the comments and blank lines that end a table: they introduce the next one."""
    footer: list[Item] = []
    while isinstance(table, Table) and table.value.body and table.value.body[-1][0] is None:
        footer.insert(0, table.value.body.pop()[1])
    return footer
