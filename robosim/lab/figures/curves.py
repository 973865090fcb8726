"""A sweep as curves with bands: a line a selector, and a panel for each other condition."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter
from pandas import DataFrame

from robosim.aat.model import Floats
from robosim.core.measures import typeset
from robosim.lab.figures.forecast_figure import line_style, plain
from robosim.lab.figures.groups import (
    MOST_LINES,
    MOST_PANELS,
    SMALL_SAMPLE,
    add_legend,
    draw_points,
    panels,
    spread,
    within_bounds,
)
from robosim.lab.figures.palette import style
from robosim.lab.swept import Axis, Sweep

LOG_X_RATIO = 8
LOG_Y_RATIO = 25
MOST_MARKERS = 25
MOST_TICKS = 10
"""A linear axis of more values has round ticks."""


def curves_figure(sweep: Sweep) -> Figure:
    lines = list(sweep.means.groupby(["panel", "y"], sort=False))[:MOST_PANELS]
    titles = [sweep.line_name(each["panel"].iloc[0], each["y"].iloc[0]) for _, each in lines]
    across = 4 if len(lines) in (4, 7, 8) or len(lines) > 9 else 3
    figure, grid = panels(titles, 3.2 if len(lines) == 1 else 2.6, across, widest=5.4)
    _scale_x(grid[0], sweep.x, figure.get_figwidth() / min(across, len(lines)))
    selectors = sweep.selectors[:MOST_LINES]
    for axes, (_, means) in zip(grid, lines, strict=True):
        for at, name in enumerate(selectors):
            own = means[means["selector"] == name]
            if len(own):
                rows = sweep.rows[sweep.rows["cell"].isin(own["cell"])]
                _draw_curve(axes, own, rows[rows["selector"] == name], at, sweep)
        axes.grid(axis="y", alpha=0.3, linewidth=0.6)
        axes.set_axisbelow(True)
    _scale_y(grid[0], sweep)
    if len(grid) == 1:
        grid[0].set(xlabel=plain(sweep.x.label), ylabel=plain(sweep.design.label))
    else:
        figure.supxlabel(plain(sweep.x.label), fontsize=10)
        figure.supylabel(plain(sweep.design.label), fontsize=10)
    add_legend(figure, _legend(sweep, selectors))
    return figure


def _look(at: int, marked: bool) -> dict[str, Any]:
    marker = style(at).marker if marked else ""
    return {**line_style(at), "linewidth": 1.6, "marker": marker, "markersize": 5}


def _band_opacity(sweep: Sweep) -> float:
    """Lower for many bands, so that the lines show where all overlap."""
    return min(0.16, 0.55 / min(len(sweep.selectors), MOST_LINES))


def _draw_curve(axes: Axes, means: DataFrame, rows: DataFrame, at: int, sweep: Sweep) -> None:
    colour, flat = style(at).colour, rows["flat"].any()
    low, high = (means[end].fillna(means["mean"]) for end in ("low", "high"))
    axes.fill_between(means["x"], low, high, color=colour, alpha=_band_opacity(sweep), linewidth=0)
    look = _look(at, not flat and len(means) <= MOST_MARKERS)
    # The first selector is on top.
    look |= {"clip_on": False, "in_layout": False, "zorder": 4 - at / MOST_LINES}
    axes.plot(means["x"], means["mean"], **look)
    if sweep.design.finished and len(short := means[means["finished"] < 1]):
        look |= {"linestyle": "", "marker": style(at).marker, "markerfacecolor": "white"}
        axes.plot(short["x"], short["mean"], **look)
    if means["n"].max() <= SMALL_SAMPLE:
        worlds = rows.groupby(["x", "world"])["value"].mean()
        for x, values in list(worlds.groupby("x"))[: 1 if flat else None]:
            across = _beside(axes, sweep, float(str(x)), at + 0.3 * spread(len(values)))
            draw_points(axes, across, values, colour, 0.4)


def _beside(axes: Axes, sweep: Sweep, x: float, lanes: Floats) -> Floats:
    """Each selector's dots have a lane of their own, close to `x`."""
    scale, count = axes.xaxis.get_transform(), min(len(sweep.selectors), MOST_LINES)
    places = scale.transform(np.array(sweep.x.values))
    room = min(0.5 * np.diff(places).min(), 0.07 * np.ptp(places))
    moved = scale.transform(np.array([x])) + (lanes - (count - 1) / 2) * room / count
    return np.asarray(scale.inverted().transform(moved))


def is_logarithmic(values: Sequence[float]) -> bool:
    """If the values above zero span a wide range, and are spaced more evenly by their ratios."""
    positive = np.array([each for each in values if each > 0])
    if values[0] < 0 or len(positive) < 3 or positive[-1] < LOG_X_RATIO * positive[0]:
        return False
    steps, ratios = np.diff(positive), np.diff(np.log(positive))
    return bool(ratios.min() / ratios.max() > steps.min() / steps.max())


def _scale_x(axes: Axes, axis: Axis, inches: float) -> None:
    """With ticks at the swept values, as many as have room."""
    values = np.array(axis.values)
    if is_logarithmic(axis.values):
        if values[0] > 0:
            axes.set_xscale("log")
        else:  # Zero stands one step before the least of the others.
            step = np.log10(values[2] / values[1])
            axes.set_xscale("symlog", linthresh=values[1], linscale=0.9 * step)
    scale = axes.xaxis.get_transform()
    places = scale.transform(values)
    span, names = np.ptp(places), [typeset(each, "g") for each in values]
    kept = [0]
    for at in range(1, len(values)):
        needed = 0.045 * (len(names[at]) + len(names[kept[-1]])) + 0.08
        if (places[at] - places[kept[-1]]) / span * (inches - 0.6) >= needed:
            kept.append(at)
    if len(values) <= MOST_TICKS or is_logarithmic(axis.values):
        axes.set_xticks(values[kept], [names[at] for at in kept])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.set_xlim(*scale.inverted().transform(places[[0, -1]] + np.array([-0.05, 0.05]) * span))


def _scale_y(axes: Axes, sweep: Sweep) -> None:
    means, values = sweep.means["mean"], sweep.rows["value"]
    if values.min() > 0 and means.max() >= LOG_Y_RATIO * means.min():
        axes.set_yscale("log")
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 3)))
        axes.yaxis.set_major_formatter(StrMethodFormatter("{x:g}"))
        axes.yaxis.set_minor_locator(NullLocator())
        axes.set_ylim(values.min() / 1.2, min(axes.get_ylim()[1], sweep.design.limits[1]))
    else:
        (low, high), least = axes.get_ylim(), sweep.design.limits[0]
        is_near = low - least < (high - low) / 3
        axes.set_ylim(within_bounds((least if is_near else low, high), sweep.design))


def _legend(sweep: Sweep, selectors: Sequence[str]) -> dict[str, Any]:
    flat = set(sweep.rows["selector"][sweep.rows["flat"]])
    entries: dict[str, Any] = {
        name: (
            Patch(color=style(at).colour, alpha=_band_opacity(sweep), linewidth=0),
            Line2D([], [], **_look(at, name not in flat)),
        )
        for at, name in enumerate(selectors)
    }
    if not sweep.rows["finished"].all():
        hollow = Line2D([], [], linestyle="", marker="o", color="#555", markerfacecolor="white")
        entries["some unfinished"] = hollow
    return entries
