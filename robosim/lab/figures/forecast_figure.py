"""Û over time (the paper's figure 5), and saving any figure."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from robosim.errors import InputError
from robosim.files.disk import write_atomically
from robosim.lab.figures.differences import FAINT, Flags, difference_measure, differences, lie_close
from robosim.lab.figures.fonts import AnyScriptFigure
from robosim.lab.figures.palette import style

FORMATS: dict[str, dict[str, Any]] = {
    "png": {},
    "svg": {"Date": None},
    "pdf": {"CreationDate": None},
}
"""Each with the metadata that keeps the date out, so that equal figures are equal files."""


@dataclass(frozen=True)
class Forecasts:
    labels: Sequence[str]
    """One for each generator."""
    times: Sequence[float]
    values: Sequence[Sequence[float]]
    """A row for each time, a column for each generator."""
    active: Sequence[tuple[float, int | None]]
    """When each generator, by index, took over."""
    end: float
    marks: Sequence[tuple[float, str]] = ()
    measure: str = "Û"
    time_label: str = "Time (s)"
    title: str = ""
    set_aside: Sequence[Sequence[bool]] = ()
    """In the shape of `values`. A curve is faint from such a time to the next."""
    minimise: bool = False

    def flags(self) -> Flags:
        shape = len(self.times), len(self.labels)
        return np.reshape(self.set_aside, shape) if self.set_aside else np.zeros(shape, bool)


def plain(text: object) -> str:
    """`text` as matplotlib must be given it, so as not to read it as a formula."""
    return str(text).replace("$", r"\$")


def line_style(index: int) -> dict[str, Any]:
    colour, dash, _ = style(index)
    return {"color": colour, "linestyle": (0, dash) if dash else "-"}


def draw_forecasts(axes: Axes, forecasts: Forecasts) -> None:
    """The curves, with a band under them that shows the generator followed. Adds no legend."""
    flags = forecasts.flags()
    for index, label in enumerate(forecasts.labels):
        values = [row[index] for row in forecasts.values]
        has_gaps = any(map(math.isnan, values))  # A lone value has no line to show it.
        aside = flags[:, index]
        look = {**line_style(index), "marker": style(index).marker, "markersize": 4}
        marked = np.arange(len(values)) % (1 if has_gaps else max(1, len(values) // 15)) == 0
        if aside.any():
            axes.plot(forecasts.times, values, markevery=marked & aside, alpha=FAINT, **look)
        # A stretch in the running lasts up to the time at which it is set aside.
        stays_aside = aside & np.append(True, aside[:-1])
        running = np.where(stays_aside, np.nan, values)
        axes.plot(forecasts.times, running, label=plain(label), markevery=marked & ~aside, **look)
    low, high = axes.get_ylim()
    axes.set_ylim(low - 0.08 * (high - low), high)
    for (start, active), (stop, _) in pairwise([*forecasts.active, (forecasts.end, None)]):
        if active is not None:
            axes.axvspan(start, stop, 0, 0.05, color=style(active).colour, linewidth=0)
    for time, text in forecasts.marks:
        axes.axvline(time, color="grey", linewidth=0.7)
        place = axes.get_xaxis_transform()
        words = axes.text(time, 0.98, plain(text), transform=place, rotation=90, size="small")
        words.set(ha="right", va="top", bbox={"color": "white", "alpha": 0.85, "pad": 1})
    axes.set(xlabel=plain(forecasts.time_label), ylabel=plain(forecasts.measure))
    axes.set_title(plain(forecasts.title))
    axes.margins(x=0)
    axes.spines[["top", "right"]].set_visible(False)


def forecast_figure(forecasts: Forecasts) -> Figure:
    figure = AnyScriptFigure(figsize=(9, 4), layout="constrained")
    flags = forecasts.flags()
    values = np.reshape(np.array(forecasts.values, float), flags.shape)
    if lie_close(values, flags):
        apart = differences(values, flags, forecasts.minimise).tolist()
        forecasts = replace(forecasts, values=apart, measure=difference_measure(forecasts.measure))
    draw_forecasts(axes := figure.add_subplot(), forecasts)
    if flags.any():
        axes.plot([], [], color="black", alpha=FAINT, label="Faint: set aside")
    figure.legend(loc="outside right upper", frameon=False, handlelength=3.5)
    return figure


def render_figure(figure: Figure, form: str) -> bytes:
    content = io.BytesIO()
    # Journals refuse the Type 3 fonts that matplotlib embeds by default.
    with matplotlib.rc_context({"svg.hashsalt": "robosim", "pdf.fonttype": 42}):
        figure.savefig(content, format=form, dpi=200, metadata=FORMATS[form])
    return content.getvalue()


def save_figure(figure: Figure, path: Path) -> None:
    form = path.suffix.removeprefix(".").lower()
    if form not in FORMATS:
        raise InputError(f"{path}: end the name in .png, .svg or .pdf")
    write_atomically(path, render_figure(figure, form))
