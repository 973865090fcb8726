"""Heat maps: of a sweep over two numbers, and of more conditions than panels can hold."""

import math
from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import QuadMesh
from matplotlib.colors import Normalize
from matplotlib.figure import Figure
from pandas import DataFrame

from robosim.core.measures import typeset
from robosim.lab.figures.forecast_figure import plain
from robosim.lab.figures.groups import MOST_PANELS, WIDTH, panels, wrap
from robosim.lab.statistics import Design
from robosim.lab.swept import Axis, Sweep

UNFINISHED = "†"
CLEAR = "*"
LETTER = 0.075
"""The width of a digit in a cell, in inches."""


def means_map(sweep: Sweep) -> Figure:
    design, means = sweep.design, sweep.means
    cells = means.assign(shade=means["mean"], text=_mean_texts(means, design))
    return _sweep_map(sweep, cells, "", _shades(design), _range(means["mean"]), design.label)


def differences_map(sweep: Sweep) -> Figure:
    """Blue is better than the first selector, whichever way the score counts."""
    design, tests = sweep.design, sweep.differences
    text = tests["difference"].map(design.number) + tests["clear"].map({True: CLEAR, False: ""})
    cells = tests.assign(shade=tests["difference"], text=text)
    most = tests["difference"].abs().max() or 1
    minus = f" − {sweep.selectors[0]}"
    colours, label = "RdBu_r" if design.minimise else "RdBu", f"Difference in {design.noun}"
    return _sweep_map(sweep, cells, minus, colours, Normalize(-most, most), label)


def conditions_map(summary: DataFrame, design: Design) -> Figure:
    """A row a condition, and a column a group."""
    conditions, groups = (summary[key].unique() for key in (design.condition, design.group))
    cells = summary.assign(
        x=pd.factorize(summary[design.group])[0],
        y=pd.factorize(summary[design.condition])[0],
        shade=summary["mean"],
        text=_mean_texts(summary, design),
    )
    names = [wrap(each, 60) for each in conditions]
    height = 0.22 * len(names) * max(name.count("\n") + 1 for name in names) + 0.3
    width = min(WIDTH, 2 + LETTER * min(60, max(map(len, names))) + 1.1 * len(groups))
    figure, (axes,) = panels([""], height, widest=width)
    shape = (range(len(groups)), range(len(conditions)))
    mesh = _draw(axes, cells, *shape, _shades(design), _range(cells["shade"]), written=True)
    headings = [wrap(each, 12 if len(groups) < 6 else 30) for each in groups]
    axes.set_xticks(shape[0], headings, fontsize=9, rotation=0 if len(groups) < 6 else 90)
    axes.set_yticks(shape[1], names, fontsize=9)
    axes.tick_params(labeltop=True, labelbottom=False)
    axes.invert_yaxis()
    _colour_bar(figure, mesh, [axes], design.label)
    return figure


def _mean_texts(means: DataFrame, design: Design) -> pd.Series[str]:
    texts = means["mean"].map(design.number)
    return texts.where(means["finished"] == 1, texts + UNFINISHED) if design.finished else texts


def _shades(design: Design) -> str:
    """Light is better."""
    return "viridis_r" if design.minimise else "viridis"


def _range(values: pd.Series[float]) -> Normalize:
    return Normalize(values.min(), values.max() if values.nunique() > 1 else values.max() + 1)


def _sweep_map(
    sweep: Sweep, cells: DataFrame, suffix: str, colours: str, scale: Normalize, label: str
) -> Figure:
    """A panel for each other condition and selector, all on one scale."""
    x, y = sweep.x, sweep.y
    assert y is not None
    maps = [each for _, each in cells.groupby(["panel", "selector"], sort=False)][:MOST_PANELS]
    firsts = [each.iloc[0] for each in maps]
    titles = [f"{each['selector']}{suffix}\n{each['panel']}".strip() for each in firsts]
    selectors = cells["selector"].nunique()
    across = min(len(maps), selectors if 1 < selectors <= 4 else 3)
    height = float(np.clip(0.36 * len(y.values) + 0.5, 1.5, 3.2))
    figure, grid = panels(titles, height, across, widest=max(4.6, 2 + 0.45 * len(x.values)))
    cell_width = (figure.get_figwidth() - 1.7) / across / len(x.values)
    written = cell_width > LETTER * cells["text"].str.len().max() and len(y.values) <= 14
    for axes, some in zip(grid, maps, strict=True):
        mesh = _draw(axes, some, x.values, y.values, colours, scale, written)
    every = math.ceil((0.09 * max(len(f"{each:g}") for each in x.values) + 0.08) / cell_width)
    grid[0].set_xticks(*_ticks(x, every))
    grid[0].set_yticks(*_ticks(y, math.ceil(len(y.values) / 12)))
    figure.supxlabel(plain(x.label), fontsize=10)
    figure.supylabel(plain(y.label), fontsize=10)
    _colour_bar(figure, mesh, grid, label)
    return figure


def _ticks(axis: Axis, every: int) -> tuple[range, list[str]]:
    places = range(0, len(axis.values), every)
    return places, [typeset(axis.values[at], "g") for at in places]


def _draw(
    axes: Axes,
    cells: DataFrame,
    xs: Sequence[float],
    ys: Sequence[float],
    colours: str,
    scale: Normalize,
    written: bool,
) -> QuadMesh:
    """Cells of one size, however the values are spaced. One that was not played is blank."""
    shades = cells.pivot_table("shade", "y", "x").reindex(index=list(ys), columns=list(xs))
    places = np.arange(len(xs)), np.arange(len(ys))
    mesh = axes.pcolormesh(*places, shades.to_numpy(float), cmap=colours, norm=scale)
    mesh.set(edgecolor="white" if written else "face", linewidth=0.5)
    for cell in cells.to_dict("records"):
        # Where a number has no room, its mark still has.
        if text := cell["text"] if written else cell["text"].lstrip("−.0123456789"):
            _write(axes, mesh, xs.index(cell["x"]), ys.index(cell["y"]), cell["shade"], text)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    return mesh


def _write(axes: Axes, mesh: QuadMesh, x: int, y: int, shade: float, text: str) -> None:
    is_dark = np.dot(mesh.to_rgba(np.array([shade]))[0][:3], (0.3, 0.59, 0.11)) < 0.5
    ink = "white" if is_dark else "black"
    axes.text(x, y, text, ha="center", va="center", fontsize=8, color=ink, in_layout=False)


def _colour_bar(figure: Figure, mesh: QuadMesh, grid: list[Axes], label: str) -> None:
    shrink = min(1, 4 / figure.get_figheight())
    bar = figure.colorbar(mesh, ax=grid, label=plain(label), shrink=shrink, aspect=22, pad=0.02)
    bar.outline.set_visible(False)
