"""Finding the numbers that a batch swept: keys of the scenario, and options of selectors."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd
from pandas import DataFrame

from robosim.lab.statistics import ALPHA, POOLED, Design, leaders, paired_differences, summarise

PLACE = ["panel", "y", "x"]
SQUARE = re.compile(r"^(\d+)x\1$")


@dataclass(frozen=True)
class Axis:
    key: str
    label: str
    values: list[float]
    """Rising."""


@dataclass(frozen=True)
class Sweep:
    x: Axis
    y: Axis | None
    rows: DataFrame
    """A row an episode. A `cell` is one `panel` (the other conditions in words), `x` and `y`.

    Selectors that differ only in a swept option share a name. One that lacks the option is
    repeated at each of its values, and is `flat` if the option is `x`.
    """
    design: Design

    @cached_property
    def selectors(self) -> list[str]:
        return list(self.rows["selector"].unique())

    @cached_property
    def cells(self) -> DataFrame:
        """Each cell's place, and its `leader` if it has one."""
        cells = self.rows.drop_duplicates("cell").set_index("cell")[PLACE].sort_index()
        clear = leaders(self.rows, self.design)
        return cells.assign(leader=[clear.get(cell, "") for cell in cells.index])

    @cached_property
    def means(self) -> DataFrame:
        return self._placed(summarise(self.rows, self.design))

    @cached_property
    def differences(self) -> DataFrame:
        """From the first selector. `clear` is whether the corrected test shows one."""
        tests = self._placed(paired_differences(self.rows, self.design, self.selectors[0]))
        return tests.assign(clear=tests["p_holm"] < ALPHA)

    def _placed(self, table: DataFrame) -> DataFrame:
        table = table[table["cell"] != POOLED].astype({"cell": int})
        return table.join(self.cells, on="cell").sort_values("cell", kind="stable")

    def line_name(self, panel: str, y: float) -> str:
        """In words, all that is held while `x` changes."""
        return ", ".join(filter(None, [panel, f"{self.y.key} {y:g}" if self.y else ""]))


def condition_names(rows: DataFrame, columns: Sequence[str]) -> pd.Series[str]:
    """Such as `helpful, pace 4`."""

    def words(column: str) -> pd.Series[str]:
        # A value is empty where the scenario changes it in mid-run.
        return rows[column].map(
            lambda v: f"{v:g}" if isinstance(v, float) else str(v) or "changing"
        )

    if not columns:
        return pd.Series("", rows.index)
    first, *others = columns
    label = words(first)
    if pd.api.types.is_numeric_dtype(rows[first]):
        label = f"{first} " + label
    for column in others:
        label += f", {column} " + words(column)
    return label


def find_sweeps(
    rows: DataFrame, settings: Mapping[str, Any], conditions: Sequence[str], design: Design
) -> Iterator[Sweep]:
    """One for each set of numbers that were varied together."""
    labels = settings.get("axis labels", {})
    for keys, some in _by_keys(rows, settings, conditions).items():
        for options, own in _by_options(some, settings.get("swept options", {})):
            numbers = {key: _numbers(own[key]) for key in keys}
            numbers |= {key: own[f":{key}"] for key in options}
            axes = [
                Axis(key, labels.get(key) or _in_words(key), sorted(values.unique().tolist()))
                for key, values in numbers.items()
                if values.nunique() > 1
            ]
            if not axes:
                continue
            x, *rest = sorted(axes, key=lambda axis: -len(axis.values))
            y = rest[0] if rest else None
            held = own.assign(**{axis.key: numbers[axis.key] for axis in rest[1:]})
            table = DataFrame(
                {
                    "world": own["world"],
                    "selector": own["selector"],
                    "panel": _panels(held, rest[1:]),
                    "x": numbers[x.key],
                    "y": numbers[y.key] if y else 0.0,
                    "flat": own[f":{x.key} flat"] if x.key in options else False,
                    "value": own[design.value].astype(float),
                    "finished": own[design.finished] if design.finished else True,
                }
            )
            order = table.assign(panel=pd.factorize(table["panel"])[0])
            table["cell"] = order.groupby(PLACE).ngroup()
            finished = design.finished and "finished"
            yield Sweep(
                x, y, table, replace(design, value="value", condition="cell", finished=finished)
            )


def _in_words(key: str) -> str:
    return key.translate(str.maketrans("._-", "   ")).capitalize()


def _panels(rows: DataFrame, held: Sequence[Axis]) -> pd.Series[str]:
    """The conditions that are not numbers, then the numbers for which no axis is left."""
    label = rows[":others"]
    for axis in held:
        label = label + f", {axis.key} " + rows[axis.key].map("{:g}".format)
    return label.str.removeprefix(", ")


def _by_keys(
    rows: DataFrame, settings: Mapping[str, Any], conditions: Sequence[str]
) -> dict[tuple[str, ...], DataFrame]:
    """By the numeric keys that vary. Each group of an experiment varies its own."""
    grouped = "group" in conditions
    parts = [some for _, some in rows.groupby("group", sort=False)] if grouped else [rows]
    candidates = [key for key in (settings["vary"] if grouped else conditions) if key in rows]
    found: dict[tuple[str, ...], list[DataFrame]] = {}
    for some in parts:
        varied = [key for key in candidates if some[key].nunique() > 1]
        # A number that differs only between scenarios is not what makes them differ.
        within = [key for key in varied if some.groupby("scenario")[key].nunique().max() > 1]
        keys = tuple(key for key in within if _numbers(some[key]).notna().all())
        others = [key for key in varied if key not in keys]
        names = condition_names(some, ["group", *others] if grouped else others)
        found.setdefault(keys, []).append(some.assign(**{":others": names}))
    return {keys: pd.concat(some) for keys, some in found.items()}


def _numbers(values: pd.Series[Any]) -> pd.Series[float]:
    """NaN for what is no finite number. A square size, such as 5x5, is its side."""
    texts = values.astype(str).str.replace(SQUARE, r"\1", regex=True)
    numbers = pd.to_numeric(texts, errors="coerce").astype(float)
    return numbers.where(numbers.abs() < math.inf)


def _by_options(
    rows: DataFrame, swept: Mapping[str, Mapping[str, float]]
) -> Iterator[tuple[tuple[str, ...], DataFrame]]:
    """By the options that vary, each as the column `:OPTION`. Other selectors stand beside them."""
    options = {name: swept.get(name, {}) for name in rows["spelling"].unique()}
    for keys in dict.fromkeys(tuple(each) for each in options.values() if each) or [()]:
        members = {name: own for name, own in options.items() if own and tuple(own) == keys}
        grid = [dict(each) for each in dict.fromkeys(tuple(o.items()) for o in members.values())]
        shared = {_without(name, keys) for name in members}
        parts = []
        for (name, shown), some in rows.groupby(["spelling", "selector"], sort=False):
            name, flat = str(name), name not in members
            if flat and options[name]:
                continue
            if not flat:
                shown = str(shown).replace(name, _without(name, keys))
            elif name in shared:  # The option's default is no number.
                shown = f"{shown} (default)"
            for values in (grid or [{}]) if flat else [members[name]]:
                columns = {f":{key}": float(value) for key, value in values.items()}
                columns |= {f":{key} flat": flat for key in keys}
                parts.append(some.assign(selector=str(shown), **columns))
        yield keys, pd.concat(parts, ignore_index=True)


def _without(selector: str, options: Sequence[str]) -> str:
    name, *settings = selector.split(":")
    return ":".join([name, *(each for each in settings if each.partition("=")[0] not in options)])
