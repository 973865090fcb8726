"""The figures that compare groups."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from pandas import DataFrame

from robosim.lab.fonts import AnyScriptFigure
from robosim.lab.forecast_figure import line_style, plain
from robosim.lab.palette import style
from robosim.lab.statistics import Design

WIDTH = 9.5


def panels(
    titles: Sequence[object], height: float = 2.8, across: int = 4, shared: bool = True
) -> tuple[Figure, list[Axes]]:
    """A titled panel for each of `titles`, in rows."""
    down = math.ceil(len(titles) / across)
    across = math.ceil(len(titles) / down)
    figure = AnyScriptFigure(figsize=(WIDTH, height * down + 0.6), layout="constrained")
    grid = list(figure.subplots(down, across, sharex=shared, sharey=shared, squeeze=False).flat)
    for axes, title in zip(grid, titles, strict=False):
        axes.set_title(plain(title), fontsize=10, wrap=True)
        axes.spines[["top", "right"]].set_visible(False)
    for unused in grid[len(titles) :]:
        unused.remove()
    return figure, grid[: len(titles)]


def means_figure(summary: DataFrame, design: Design, one_scale: bool = True) -> Figure:
    """A panel a condition: each group's mean and interval, and the share that finished if short."""
    groups = list(summary[design.group].unique())
    conditions = dict(list(summary.groupby(design.condition, sort=False)))
    figure, grid = panels(list(conditions), 0.3 * len(groups) + 0.7, across=5, shared=one_scale)
    for axes, cells in zip(grid, conditions.values(), strict=True):
        for cell in cells.to_dict("records"):
            at, mean = groups.index(cell[design.group]), cell["mean"]
            axes.barh(at, mean, 0.7, color=style(at).colour)
            axes.errorbar(mean, at, xerr=cell["high"] - mean, color="black", capsize=3)
            if cell.get("finished", 1) < 1:
                note = f" {share(cell['finished'])} finished"
                box = {"color": "white", "alpha": 0.8, "pad": 0}
                axes.text(0, at, note, va="center", fontsize=7, bbox=box)
        axes.set_yticks(range(len(groups)), map(plain, groups))
        axes.set_ylim(len(groups) - 0.4, -0.6)
        axes.grid(axis="x", alpha=0.3)
        axes.set_axisbelow(True)
        if not one_scale:
            axes.tick_params(labelleft=axes is grid[0])
    figure.supxlabel(plain(design.label), fontsize=10)
    return figure


def finishing_figure(rows: DataFrame, design: Design) -> Figure:
    """The share of episodes finished by each time. One that ran out of time never counts."""
    groups = list(rows[design.group].unique())
    conditions = dict(list(rows.groupby(design.condition, sort=False)))
    figure, grid = panels(list(conditions))
    times = np.linspace(0, rows[design.value].max() * 1.02, 400)
    lines = {}
    for axes, some in zip(grid, conditions.values(), strict=True):
        for group, cell in some.groupby(design.group, sort=False):
            ends = np.sort(cell[design.value][cell[design.finished].astype(bool)])
            shares = 100 * np.searchsorted(ends, times, side="right") / len(cell)
            look = line_style(groups.index(group))
            (lines[plain(group)],) = axes.step(times, shares, where="post", **look)
        axes.set(ylim=(-2, 102), xlabel=plain(design.label))
    figure.supylabel("Finished (%)", fontsize=10)
    figure.legend(lines.values(), lines, loc="outside lower center", ncols=3, frameon=False)
    return figure


def share(fraction: float) -> str:
    """Rounded down, so that 100% means all."""
    return f"{math.floor(fraction * 1000 + 1e-9) / 10:g}%"
