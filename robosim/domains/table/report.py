"""The report of a batch at the table. It needs only the stored results."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from robosim.domains.table.rules.clock import DECISION_SECONDS, HORIZON_SECONDS
from robosim.lab.comparison import Comparison, batch_sections, batch_warnings
from robosim.lab.figures import panels
from robosim.lab.forecast_figure import Forecasts, forecast_figure, plain
from robosim.lab.page import Page, Section
from robosim.lab.palette import style
from robosim.lab.statistics import Design
from robosim.lab.store import Results

TITLE = "Time to arrange the table"
DESIGN = Design("time_s", "Time (s)", minimise=True, condition="bystander", finished="completed")
SLOWEST_SHOWN = 10
MOST_ROWS = 6
PRIVILEGED = (
    "A privileged selector is told the bystander's kind and pace, which no robot could see. "
    "It is a yardstick, not a rival."
)


def table_page(results: Results) -> Page:
    rows = _labelled(results)
    warnings, closing = batch_warnings(results), batch_sections(results)
    if rows.empty:
        return Page(TITLE, ["Every episode failed."], closing, warnings)
    comparison, labels = Comparison(rows, DESIGN), results.settings["generators"]
    sections = [
        *comparison.sections(),
        *_by_scenario(rows),
        *_sample(rows, labels),
        *_use(rows, labels),
        *_calibration(rows, labels),
        _slowest(rows),
        *closing,
    ]
    notes = [PRIVILEGED] if rows["privileged"].any() else []
    return Page(TITLE, [*comparison.answer(), *notes], sections, warnings)


def _labelled(results: Results) -> pd.DataFrame:
    rows = results.played
    selectors = rows["selector"].where(~rows["privileged"], rows["selector"] + " (privileged)")
    rows = rows.assign(
        selector=selectors,
        world=rows["world_number"],
        bystander=rows["bystander"].replace("", "changing"),
    )
    if len(results.settings["paces"]) > 1 and len(rows):
        rows["bystander"] += rows["pace"].map(", pace {:g}".format)
    # A failure in the first world must not change which selector comes first.
    order = {name: at for at, name in enumerate(results.settings["selectors"])}
    return rows.loc[results.played["selector"].map(order).sort_values(kind="stable").index]


def _having(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    return rows[rows[column].notna()] if column in rows else rows.iloc[:0]


def _by_scenario(rows: pd.DataFrame) -> Iterator[Section]:
    if set(rows["scenario"]) != {"random"}:
        each = Comparison(rows, replace(DESIGN, condition="scenario"))
        text = "Each scenario is played under several seeds; a world is one scenario and seed."
        yield Section("By scenario", text, None, each.main_table(), "scenarios", each.summary)


def _sample(rows: pd.DataFrame, labels: Sequence[str]) -> Iterator[Section]:
    samples = _having(rows, "_forecasts")
    if samples.empty:
        return
    helped = samples[samples["bystander"].str.startswith("helpful")]
    row = (helped if len(helped) else samples).iloc[0]
    forecasts = Forecasts(
        labels,
        active=[(turn * DECISION_SECONDS, at) for turn, at in enumerate(row["_followed"])],
        end=row["time_s"],
        title=f"{row['selector']}, {row['bystander']} bystander",
        **row["_forecasts"],
    )
    text = (
        "Predictions in the batch's first world, as in the paper's figure 5. The band shows the "
        "generator followed."
    )
    yield Section("Û over time", text, forecast_figure(forecasts), name="forecasts")


def _use(rows: pd.DataFrame, labels: Sequence[str]) -> Iterator[Section]:
    rows = _having(rows, "_followed")
    if rows.empty or not (turns := int(np.ceil(rows["_followed"].map(len).quantile(0.98)))):
        return
    across = min(rows["bystander"].nunique(), 4)
    cells = list(rows.groupby(["selector", "bystander"], sort=False)["_followed"])
    shown = cells[: MOST_ROWS * across]
    figure, grid = panels([f"{one}\n{other}" for (one, other), _ in shown], 1.8, across)
    for axes, (_, episodes) in zip(grid, shown, strict=True):
        counts = np.zeros((len(labels), turns + 1))
        for followed in episodes:
            counts[followed[:turns], range(len(followed[:turns]))] += 100 / len(episodes)
        colours = [style(at).colour for at in range(len(labels))]
        times = np.arange(turns + 1) * DECISION_SECONDS
        areas = axes.stackplot(times, counts, colors=colours, step="post", linewidth=0)
        axes.margins(0)
    figure.supylabel("Episodes (%)", fontsize=10)
    figure.supxlabel("Time (s)", fontsize=10)
    figure.legend(areas, map(plain, labels), loc="outside upper center", ncols=6, frameon=False)
    text = (
        f"The share of episodes following each generator, over {rows['world'].nunique()} worlds. "
        "White is episodes that have ended."
    ) + " Only the first selectors are shown." * (len(shown) < len(cells))
    yield Section("Which generators were used when", text, figure, name="generators")


def _calibration(rows: pd.DataFrame, labels: Sequence[str]) -> Iterator[Section]:
    rows = _having(rows, "_probes")
    probes = [probe for some in rows.get("_probes", ()) for probe in some]
    if probes:
        text = (
            f"At some decisions of {rows['selector'].iloc[0]} in {rows['world'].nunique()} worlds, "
            f"each generator was held for {HORIZON_SECONDS} s in a copy of the episode. Black "
            "marks are the means of fifths by prediction; on the diagonal, they are right."
        )
        table = pd.DataFrame(probes, columns=["generator", "predicted", "realised"])
        figure = _calibration_figure(table, labels)
        yield Section("Predicted against realised work", text, figure, name="calibration")


def _calibration_figure(probes: pd.DataFrame, labels: Sequence[str]) -> Figure:
    figure, grid = panels(labels, 2.4, across=3, shared=False)
    for at, axes in enumerate(grid):
        own = probes[probes["generator"] == at]
        axes.plot(own["predicted"], own["realised"], ".", color=style(at).colour, alpha=0.25)
        means = own.groupby(np.ceil(own["predicted"].rank(pct=True) * 5)).mean()
        axes.plot(means["predicted"], means["realised"], "D-", color="black", markersize=4)
        axes.axline((0, 0), slope=1, color="grey", linewidth=0.8, linestyle="--")
    figure.supxlabel("Predicted work, Û", fontsize=10)
    figure.supylabel("Realised work", fontsize=10)
    return figure


def _slowest(rows: pd.DataFrame) -> Section:
    slowest = rows.nlargest(SLOWEST_SHOWN, "time_s")
    table = slowest[["selector", "scenario", "bystander"]].rename(columns=str.capitalize)
    table["Time (s)"] = [
        f"{time:.1f}" if completed else f"unfinished at {time:g}"
        for time, completed in zip(slowest["time_s"], slowest["completed"], strict=True)
    ]
    table["Command"] = slowest["command"].str.replace("robosim run", "robosim gui", n=1)
    return Section("The slowest episodes", "Each command shows one in the window.", table=table)
