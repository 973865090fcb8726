"""The part of a report that shows its sweeps: curves over one number, heat maps over two."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd
from pandas import DataFrame

from robosim.lab.figures.curves import curves_figure, is_logarithmic
from robosim.lab.figures.groups import MOST_LINES, MOST_PANELS, SMALL_SAMPLE
from robosim.lab.figures.heat_maps import CLEAR, UNFINISHED, differences_map, means_map
from robosim.lab.reports.comparison import NONE, Cell
from robosim.lab.reports.page import Section
from robosim.lab.reports.sweep_words import sweep_words
from robosim.lab.statistics import RESERVED, with_interval
from robosim.lab.swept import Sweep

LEADER = "A leader is better than every other selector, by paired t-tests with Holm's correction."


def sweep_report(sweeps: Iterable[Sweep]) -> tuple[list[str], list[Section]]:
    """The paragraphs of the answer, and the sections."""
    answer, sections = [], []
    for number, sweep in enumerate(sweeps, 1):
        answer += sweep_words(sweep)
        name = "sweep" if number == 1 else f"sweep-{number}"
        sections += [replace(each, name=name + each.name) for each in _sections(sweep)]
    return answer, sections


def _sections(sweep: Sweep) -> Iterator[Section]:
    """Each is named by what follows the sweep's own name."""
    label, rivals = sweep.design.label, len(sweep.selectors) > 1
    table = _table(sweep, sweep.means, "mean")
    leads = sweep.means["leader"] == sweep.means["selector"]
    numbers = _numbers(sweep, sweep.means.assign(leads=leads))
    if rivals:
        table["Leader"] = [each or NONE for each in sweep.cells["leader"]]
    told = f" {LEADER}" if rivals else ""
    if sweep.y is None:
        text = _curves_text(sweep) + told
        yield Section(
            f"{label} against {sweep.x.key}", text, curves_figure(sweep), table, "", numbers
        )
        return
    text = f"Means over {_worlds(sweep)}; lighter is better. The table has their 95% t intervals."
    if not sweep.rows["finished"].all():
        text += f" {UNFINISHED} marks a mean in which unfinished episodes count at the limit."
    text += told + _left_out(sweep.means, ["panel", "selector"])
    title = f"{label} over {sweep.x.key} and {sweep.y.key}"
    yield Section(title, text, means_map(sweep), table, "", numbers)
    if len(tests := sweep.differences):
        text = (
            f"Each selector minus {sweep.selectors[0]}, paired by world; blue is better. "
            f"{CLEAR} marks a Holm-corrected p below 0.05.{_left_out(tests, ['panel', 'selector'])}"
        )
        table, numbers = _table(sweep, tests, "difference"), _numbers(sweep, tests)
        title = f"Where each differs from {sweep.selectors[0]}"
        yield Section(title, text, differences_map(sweep), table, "-differences", numbers)
    title = f"{label} against {sweep.x.key}"
    yield Section(title, _curves_text(sweep), curves_figure(sweep), name="-curves")


def _worlds(sweep: Sweep) -> str:
    fewest, most = sweep.means["n"].min(), sweep.means["n"].max()
    count = f"{fewest} to {most}" if fewest < most else most
    return f"{count} world{'s' if most > 1 else ''}"


def _left_out(cells: DataFrame, keys: list[str]) -> str:
    count = len(cells.drop_duplicates(keys))
    return f" The first {MOST_PANELS} of {count} panels are drawn." if count > MOST_PANELS else ""


def _curves_text(sweep: Sweep) -> str:
    text = f"Lines are means over {_worlds(sweep)}, and bands their 95% t intervals."
    if sweep.means["n"].min() <= SMALL_SAMPLE:
        text += " Each dot is a world."
    if is_logarithmic(sweep.x.values):
        text += f" The {sweep.x.key} axis is logarithmic{'' if sweep.x.values[0] else ' above 0'}."
    if sweep.rows["flat"].any():
        text += " A selector without the option is a level line."
    if not sweep.rows["finished"].all():
        text += " At a hollow marker, unfinished episodes count at the limit."
    if len(sweep.selectors) > MOST_LINES:
        text += f" The first {MOST_LINES} selectors are drawn."
    return text + _left_out(sweep.means, ["panel", "y"])


def _places(sweep: Sweep, cells: DataFrame) -> DataFrame:
    """Under the names that the user gave them."""
    columns = {"condition": cells["panel"]} if cells["panel"].any() else {}
    columns |= {sweep.y.key: cells["y"]} if sweep.y else {}
    columns |= {sweep.x.key: cells["x"]}
    return DataFrame(columns).rename(columns={each: f"swept {each}" for each in RESERVED})


def _numbers(sweep: Sweep, cells: DataFrame) -> DataFrame:
    cells = cells.reset_index(drop=True)
    rest = cells.drop(columns=["cell", "panel", "x", "y", "leader"])
    return _places(sweep, cells).join(rest)


def _table(sweep: Sweep, cells: DataFrame, column: str) -> DataFrame:
    """A row a cell, and a column a selector."""

    def estimate(cell: Cell) -> str:
        return with_interval(cell[column], cell["low"], cell["high"], f"z.{sweep.design.decimals}f")

    texts = cells.assign(text=list(map(estimate, cells.to_dict("records"))))
    wide = texts.pivot_table("text", "cell", "selector", "first", sort=False)
    places = _places(sweep, sweep.cells).map(lambda v: v if isinstance(v, str) else f"{v:g}")
    shown = places.rename(columns={"condition": "Condition"})
    return pd.concat([shown, wide], axis=1).fillna(NONE)
