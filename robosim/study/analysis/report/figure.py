"""One measure's figure: each participant's points, and the means."""

from collections.abc import Sequence

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from robosim.lab.figures.forecast_figure import plain
from robosim.lab.figures.groups import draw_points, error_bar, panels, spread, within_bounds, wrap
from robosim.lab.figures.palette import style
from robosim.lab.statistics import Design
from robosim.study.analysis.statistics.findings import Mean
from robosim.study.analysis.statistics.sample import Sample

CROWD = 40
"""Beyond so many participants in a panel, points and lines fade."""


def label_of(levels: Sequence[str]) -> str:
    return " / ".join(levels) or "all"


def points_figure(sample: Sample, means: Sequence[Mean], design: Design) -> Figure:
    """A panel a group and a row a cell. With one cell each, the groups are rows of one panel."""
    layout = sample.layout
    apart = len(layout.cells) > 1
    rows = layout.cells if apart else layout.groups
    titles = [" / ".join(each) for each in layout.groups] if apart else [""]
    figure, grid = panels(titles, 0.42 * len(rows) + 0.5, 3, widest=7)
    for at, group in enumerate(layout.groups):
        axes, values = grid[at if apart else 0], sample.values[sample.group == at]
        places = np.arange(len(rows)) if apart else np.array([at])
        heights = places + 0.3 * spread(len(values))[:, None]
        strength = min(1, (CROWD / max(1, len(values))) ** 0.5)
        lines = list(np.dstack([values, heights])) if apart else []
        axes.add_collection(LineCollection(lines, color="grey", lw=0.5, alpha=0.35 * strength))
        for row, x, y in zip(places, values.T, heights.T, strict=True):
            draw_points(axes, x, y, style(int(row)).colour, strength)
        for each in (each for each in means if each.group == group):
            place = rows.index(each.cell if apart else group)
            bar = error_bar(each._asdict())
            axes.errorbar(each.mean, place, xerr=bar, fmt="kD", ms=4, capsize=3, zorder=3)
    for axes in grid:
        axes.set_yticks(range(len(rows)), [wrap(label_of(each), 40) for each in rows])
        axes.set_ylim(len(rows) - 0.5, -0.5)
        axes.set_xlim(within_bounds(axes.get_xlim(), design))
        axes.grid(axis="x", alpha=0.3)
        if design.bounds[0] == 1:
            axes.locator_params("x", integer=True, nbins=10)
    figure.supxlabel(plain(design.label), fontsize=10)
    return figure
