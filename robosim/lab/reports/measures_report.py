"""A domain's further measures in a report: their table, and the score against one of them."""

from collections.abc import Iterator, Sequence

import numpy as np
import pandas as pd
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from pandas import DataFrame

from robosim.lab.figures.forecast_figure import plain
from robosim.lab.figures.groups import (
    MOST_LINES,
    SMALL_SAMPLE,
    add_legend,
    draw_points,
    error_bar,
    panels,
    within_bounds,
)
from robosim.lab.figures.palette import style
from robosim.lab.reports.comparison import NONE
from robosim.lab.reports.page import Section
from robosim.lab.statistics import Design, summarise, unit_means

MOST_SCATTERS = 8
GREY = "#999999"


def measure_sections(
    rows: DataFrame, score: Design, measures: Sequence[Design], ranked: Design
) -> Iterator[Section]:
    """The score is drawn against the measure that is ranked by, or else against the first."""
    measures = [each for each in measures if rows[each.value].notna().any()]
    if measures:
        rows = rows.astype({each.value: float for each in measures})
        burden = ranked if ranked in measures else measures[0]
        yield _trade_off(rows.dropna(subset=burden.value), score, burden)
        yield _table(rows, [score, *measures])


def _table(rows: DataFrame, designs: Sequence[Design]) -> Section:
    keys = [designs[0].condition, designs[0].group]
    columns = [*keys, "n", "mean", "low", "high"]
    means = {
        each.value: summarise(rows.dropna(subset=each.value), each)[columns] for each in designs
    }
    table = means[designs[0].value].set_index(keys)[[]]
    for each in designs:
        table[each.label] = means[each.value].set_index(keys)["mean"].map(each.number)
    table = table.fillna(NONE).rename_axis([key.capitalize() for key in keys]).reset_index()
    numbers = pd.concat(means, names=["measure"]).reset_index(level=0)
    names = ", ".join(each.value for each in designs[1:])
    text = (
        "Means an episode; tables/measures.csv has their 95% t intervals. "
        f"For tests and figures of one, give --rank-by its name: {names}."
    )
    return Section("All measures", text, None, table, "measures", numbers)


def pareto_front(costs: DataFrame) -> pd.Series[bool]:
    """The rows that no other row matches in every column and undercuts in one."""
    own, others = costs.to_numpy()[:, None], costs.to_numpy()[None]
    beaten = np.any(np.all(others <= own, axis=2) & np.any(others < own, axis=2), axis=1)
    return pd.Series(~beaten, costs.index)


def _trade_off(rows: DataFrame, score: Design, burden: Design) -> Section:
    keys = [score.condition, score.group]
    ys, xs = (summarise(rows, each).set_index(keys) for each in (score, burden))
    costs = DataFrame(
        {
            "x": xs["mean"] * (1 if burden.minimise else -1),
            "y": ys["mean"] * (1 if score.minimise else -1),
        }
    ).round(9)
    front = pd.concat(pareto_front(some) for _, some in costs.groupby(level=0, sort=False))
    ends = ["mean", "low", "high"]
    numbers = pd.concat(
        [ys["n"], ys[ends].add_prefix("score_"), xs[ends].add_prefix(f"{burden.value}_")], axis=1
    )
    numbers = numbers.assign(on_front=front).reset_index()
    conditions = list(numbers[score.condition].unique())
    last = numbers[numbers[score.condition] == conditions[-1]]
    best = last[last["on_front"]].sort_values(f"{burden.value}_mean")[score.group]
    holds = "Over all conditions it holds" if len(conditions) > 1 else "It holds"
    text = (
        "Means with 95% t intervals. The line is the Pareto front: no other selector's means are "
        f"as good in both and better in one. {holds} {', '.join(best)}. It is drawn from the "
        "means alone, so where intervals overlap, other worlds may give another."
    )
    if ys["n"].min() <= SMALL_SAMPLE:
        text += " Each dot is a world."
    if len(conditions) > MOST_SCATTERS:
        conditions = conditions[-1:]
        text += " The conditions are too many to draw; tables/trade-off.csv has each."
    figure = _scatter(rows, numbers[numbers[score.condition].isin(conditions)], score, burden)
    table = DataFrame(
        {
            score.group.capitalize(): last[score.group],
            score.label: last["score_mean"].map(score.number),
            burden.label: last[f"{burden.value}_mean"].map(burden.number),
            "On the front": np.where(last["on_front"], "yes", "no"),
        }
    )
    return Section(
        f"{score.label} against {burden.noun}", text, figure, table, "trade-off", numbers
    )


def _scatter(rows: DataFrame, numbers: DataFrame, score: Design, burden: Design) -> Figure:
    conditions = dict(list(numbers.groupby(score.condition, sort=False)))
    figure, grid = panels(list(conditions), 3.2 if len(conditions) == 1 else 2.5, widest=5.4)
    named = list(numbers[score.group].unique())
    if len(named) > MOST_LINES:  # Those off the front are grey.
        named = list(numbers[score.group][numbers["on_front"]].unique())[:MOST_LINES]
    xs, ys = unit_means(rows, burden), unit_means(rows, score)
    entries: dict[str, Artist] = {}
    for axes, (condition, cells) in zip(grid, conditions.items(), strict=True):
        for cell in cells.to_dict("records"):
            name = cell[score.group]
            at = named.index(name) if name in named else None
            colour, _, marker = (GREY, (), ".") if at is None else style(at)
            x, y = (
                {end: cell[f"{prefix}_{end}"] for end in ("mean", "low", "high")}
                for prefix in (burden.value, "score")
            )
            if cell["n"] <= SMALL_SAMPLE and at is not None:
                draw_points(axes, xs[condition, name], ys[condition, name], colour, 0.35)
            axes.errorbar(
                x["mean"],
                y["mean"],
                error_bar(y),
                error_bar(x),
                "none",
                ecolor=colour,
                clip_on=False,
            )
            (entries[name if name in named else "others"],) = axes.plot(
                x["mean"], y["mean"], marker, color=colour, markersize=7, clip_on=False, zorder=4
            )
        entries["Pareto front"] = _draw_front(axes, cells, burden)
        axes.grid(alpha=0.3, linewidth=0.6)
        # An axis would hide the interval of a selector that costs nothing.
        axes.spines[["left", "bottom"]].set_position(("outward", 8))
    grid[0].set_xlim(within_bounds(grid[0].get_xlim(), burden))
    grid[0].set_ylim(within_bounds(grid[0].get_ylim(), score))
    figure.supxlabel(plain(burden.label), fontsize=10)
    figure.supylabel(plain(score.label), fontsize=10)
    add_legend(figure, entries)
    return figure


def _draw_front(axes: Axes, cells: DataFrame, burden: Design) -> Line2D:
    """With a ring round each member, so that a front of one shows too."""
    front = cells[cells["on_front"]].sort_values(f"{burden.value}_mean")
    (line,) = axes.plot(front[f"{burden.value}_mean"], front["score_mean"], "o-", color="#333333")
    line.set(linewidth=0.9, markersize=13, markerfacecolor="none", markeredgewidth=0.9)
    line.set(clip_on=False, in_layout=False)
    return line
