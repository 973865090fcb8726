"""The figures that compare groups."""

import math
import textwrap
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike
from pandas import DataFrame, Series

from robosim.aat.model import Floats
from robosim.lab.figures.fonts import AnyScriptFigure
from robosim.lab.figures.forecast_figure import line_style, plain
from robosim.lab.figures.palette import style
from robosim.lab.statistics import Design

WIDTH = 9.5
SMALL_SAMPLE = 30
"""Up to this many worlds or participants, a figure shows each."""
MOST_PANELS = 15
MOST_LINES = 10
TITLE_LETTERS = 110
"""As many as fit across a figure."""

Points = Mapping[tuple[Any, Any], "Series[float]"]


def panels(
    titles: Sequence[object],
    height: float = 2.8,
    across: int = 4,
    shared: bool = True,
    widest: float = WIDTH,
) -> tuple[Figure, list[Axes]]:
    """A titled panel for each of `titles`, in rows. None is wider than `widest` inches."""
    down = math.ceil(len(titles) / across)
    across = math.ceil(len(titles) / down)
    width = min(WIDTH, widest * across)
    letters = int(TITLE_LETTERS * (width - 1) / WIDTH / across)
    wrapped = [wrap(title, letters) for title in titles]
    height += 0.17 * max(title.count("\n") for title in wrapped)
    figure = AnyScriptFigure(figsize=(width, height * down + 0.6), layout="constrained")
    grid = list(figure.subplots(down, across, sharex=shared, sharey=shared, squeeze=False).flat)
    for axes, title in zip(grid, wrapped, strict=False):
        axes.set_title(title, fontsize=10)
        axes.spines[["top", "right"]].set_visible(False)
    for unused in grid[len(titles) :]:
        unused.remove()
    grid = grid[: len(titles)]
    for lowest in grid[-across:]:
        lowest.tick_params(labelbottom=True)
    return figure, grid


def wrap(text: object, letters: int) -> str:
    lines = (textwrap.fill(line, letters, max_lines=4) for line in str(text).splitlines())
    return plain("\n".join(lines))


def add_legend(figure: Figure, entries: Mapping[str, Any], below: bool = False) -> None:
    """Above or below the panels in as many columns as fit, or beside a lone one if it is long."""
    names = [wrap(name, 60) for name in entries]
    width = 0.075 * max(len(line) for name in names for line in name.splitlines()) + 0.7
    down = math.ceil(len(names) / max(1, int(figure.get_figwidth() / width)))
    look: dict[str, Any] = {"frameon": False, "handlelength": 2.8, "columnspacing": 1.5}
    if len(figure.axes) == 1 and down > 1:
        figure.set_figwidth(figure.get_figwidth() + width)
        look["loc"] = "outside right center"
    else:
        figure.set_figheight(figure.get_figheight() + 0.22 * down)
        look["loc"] = "outside lower center" if below else "outside upper center"
        look["ncols"] = math.ceil(len(names) / down)
    figure.legend(entries.values(), names, **look)


def within_bounds(limits: tuple[float, float], design: Design) -> tuple[float, float]:
    """An axis's limits, cut to what is possible. A closed scale, such as a rating's, is whole."""
    least, most = design.limits
    if math.isfinite(most - least):
        return least, most
    return max(limits[0], least), min(limits[1], most)


def spread(count: int) -> Floats:
    """Offsets from -1 to 1 that keep equal points apart, and are the same in every report."""
    return np.linspace(-1, 1, count + 2)[1:-1]


def draw_points(axes: Axes, x: ArrayLike, y: ArrayLike, colour: str, alpha: float) -> None:
    """Whole even on the edge of the axes, where a value at its bound lies."""
    look: dict[str, Any] = {"markersize": 3, "markeredgewidth": 0, "clip_on": False}
    axes.plot(x, y, "o", color=colour, alpha=alpha, zorder=2.6, in_layout=False, **look)


def means_figure(
    summary: DataFrame, design: Design, one_scale: bool = True, points: Points | None = None
) -> Figure:
    """A panel a condition: each group's mean and interval, and the share that finished if short."""
    groups = list(summary[design.group].unique())
    conditions = dict(list(summary.groupby(design.condition, sort=False)))
    names = [wrap(each, 40) for each in groups]
    across = 5 if max(len(str(each)) for each in conditions) <= 20 else 4
    if max(map(len, names)) > 20:
        across = 3
    figure, grid = panels(list(conditions), 0.3 * len(groups) + 0.7, across, one_scale)
    base = float(np.clip(0, *design.limits))
    for axes, (condition, cells) in zip(grid, conditions.items(), strict=True):
        for cell in cells.to_dict("records"):
            at, mean = groups.index(cell[design.group]), cell["mean"]
            colour, values = style(at).colour, (points or {}).get((condition, cell[design.group]))
            is_small = values is not None and len(values) <= SMALL_SAMPLE
            axes.barh(at, mean - base, 0.7, base, color=colour, alpha=0.35 if is_small else 1)
            if values is not None and is_small:
                draw_points(axes, values, at + 0.33 * spread(len(values)), colour, 1)
            axes.errorbar(mean, at, xerr=error_bar(cell), color="black", capsize=3, clip_on=False)
            if cell.get("finished", 1) < 1:
                note = f" {share(cell['finished'])} finished"
                box = {"color": "white", "alpha": 0.8, "pad": 0}
                axes.text(base, at, note, va="center", fontsize=7, bbox=box)
        axes.set_yticks(range(len(groups)), names)
        axes.set_ylim(len(groups) - 0.4, -0.6)
        axes.grid(axis="x", alpha=0.3)
        axes.set_axisbelow(True)
        if not one_scale:
            axes.tick_params(labelleft=axes is grid[0])
    for axes in grid:
        axes.set_xlim(within_bounds(axes.get_xlim(), design))
        if all(isinstance(each, int) for each in design.bounds) and base:
            axes.locator_params("x", integer=True, nbins=10)
    figure.supxlabel(plain(design.label), fontsize=10)
    return figure


def error_bar(cell: Mapping[Any, Any]) -> list[list[float]]:
    """How far the interval reaches to each side, which differs where a bound cuts it."""
    return [[max(cell["mean"] - cell["low"], 0)], [max(cell["high"] - cell["mean"], 0)]]


def finishing_figure(rows: DataFrame, design: Design) -> Figure:
    """The share of episodes finished by each time. One that ran out of time never counts."""
    groups = list(rows[design.group].unique())[:MOST_LINES]
    rows = rows[rows[design.group].isin(groups)]
    conditions = dict(list(rows.groupby(design.condition, sort=False)))
    figure, grid = panels(list(conditions), 2.4, widest=6)
    times = np.linspace(0, rows[design.value].max() * 1.02, 400)
    lines = {}
    for axes, some in zip(grid, conditions.values(), strict=True):
        for group, cell in some.groupby(design.group, sort=False):
            ends = np.sort(cell[design.value][cell[design.finished].astype(bool)])
            shares = 100 * np.searchsorted(ends, times, side="right") / len(cell)
            look = line_style(groups.index(group))
            look |= {"clip_on": False, "zorder": 3}
            (lines[str(group)],) = axes.step(times, shares, where="post", **look)
        axes.set_ylim(0, 100)
        axes.set_xmargin(0)
    for lowest in grid[-4:]:
        if lowest.xaxis.get_tick_params()["labelbottom"]:
            lowest.set_xlabel(plain(design.label))
    figure.supylabel("Finished (%)", fontsize=10)
    add_legend(figure, lines, below=True)
    return figure


def share(fraction: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{math.floor(fraction * 1000 + 1e-9) / 10:g}%"
