"""The report of a batch in any domain. It needs only the stored results."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from robosim.core.domain import Domain, resolve
from robosim.core.measures import Clock, Metric, find_measure
from robosim.errors import InputError
from robosim.lab.figures.forecast_figure import Forecasts, forecast_figure, plain
from robosim.lab.figures.groups import panels
from robosim.lab.figures.palette import style
from robosim.lab.reports.comparison import Comparison, batch_sections, batch_warnings
from robosim.lab.reports.embedding import embedding_sections
from robosim.lab.reports.measures_report import measure_sections
from robosim.lab.reports.page import Page, Section
from robosim.lab.reports.sweep_report import sweep_report
from robosim.lab.running.store import RANK_BY, Results
from robosim.lab.statistics import POOLED, RESERVED, Design
from robosim.lab.swept import condition_names, find_sweeps

WORST_SHOWN = 10
MOST_ROWS = 6
MOST_USE_CONDITIONS = 6
PRIVILEGED = (
    "A privileged selector is told about its partner what no agent could see. "
    "It is a yardstick, not a rival."
)


def batch_page(results: Results, domain: Domain | None) -> Page:
    """The domain's own page, if it is loaded and has one."""
    if "score" not in results.settings:
        if domain is None:
            raise InputError(f"the results are of {results.domain[:40]!r}, which has no report")
        results = _from_version_1(results, domain)
    _ranked(results)  # A domain's own page might not notice an unknown name.
    own = None if domain is None or results.played.empty else resolve(domain.report)
    page: Page = (own or general_page)(results)
    return page


def _from_version_1(results: Results, domain: Domain) -> Results:
    """It kept no description of its domain, and only the table's rows had the general columns."""
    settings, rows = results.settings, results.rows
    varied = [e for e in domain.shortcuts if e.usual or len(settings.get(e.plural, ())) > 1]
    described = {
        "conditions": [each.name for each in varied],
        "score": asdict(domain.score),
        "axis labels": {each.name: domain.axis_labels.get(each.key) for each in varied},
        "clock": asdict(domain.environment.clock),
        "horizon": domain.catalog.horizon,
    }
    general = {
        "score": rows.get(domain.score.column),
        "world_number": rows["seed"],
        "scenario": domain.default_scenario,
        "privileged": False,
    }
    rows = rows.assign(**{key: value for key, value in general.items() if key not in rows})
    return replace(results, settings={**settings, **described}, rows=rows)


def general_page(results: Results, conditions: Sequence[str] | None = None) -> Page:
    """`conditions` are the columns by which to compare, if not all that the batch varied."""
    settings, (score, *measures), metric = results.settings, _metrics(results), _ranked(results)
    title = f"{results.domain.replace('-', ' ').capitalize()}: {metric.label} by selector"
    warnings, closing = batch_warnings(results), batch_sections(results)
    if results.played.empty:
        return Page(title, ["Every episode failed."], closing, warnings)
    columns = list((settings["conditions"] if conditions is None else conditions) or ["scenario"])
    unlabelled = _having(_in_order(results), metric.column)
    condition = "condition" if columns[0] in RESERVED else columns[0]
    rows = unlabelled.assign(**{condition: condition_names(unlabelled, columns)})
    design = _design(metric, condition)
    comparison = Comparison(rows, design)
    told, swept = sweep_report(find_sweeps(unlabelled, settings, columns, design))
    further = [_design(each, condition) for each in measures]
    sections = [
        *swept,
        *comparison.sections(),
        *measure_sections(rows, _design(score, condition), further, design),
        *_by_scenario(rows, design),
        *_sample(rows, settings, design),
        *_use(rows, settings, design),
        *_calibration(rows, settings),
        *embedding_sections(_having(rows, "_checkers"), settings.get("generators", ())),
        *_worst(rows, metric, design),
        *closing,
    ]
    notes = [PRIVILEGED] if rows["privileged"].any() else []
    if metric != score and score.finished and (short := (~rows[score.finished].astype(bool)).sum()):
        notes.append(f"{short} of {len(rows)} episodes did not finish, and count as they stood.")
    return Page(title, [*told, *comparison.answer(bool(told)), *notes], sections, warnings)


def _metrics(results: Results) -> list[Metric]:
    """The score, then each further measure that the results have."""
    score = replace(Metric(**results.settings["score"]), column="score")
    further = (Metric(**each) for each in results.settings.get("measures", ()))
    played = results.played
    return [score, *(each for each in further if len(_having(played, each.column)))]


def _ranked(results: Results) -> Metric:
    if results.played.empty:  # With no measure to be found, the score names the page.
        return _metrics(results)[0]
    stored, (score, *measures) = Metric(**results.settings["score"]), _metrics(results)
    found = find_measure(results.settings.get(RANK_BY, "score"), stored, measures)
    return score if found is stored else found


def _design(metric: Metric, condition: str) -> Design:
    return Design(
        metric.column,
        metric.label,
        metric.minimise,
        condition,
        finished=metric.finished,
        decimals=max(1, metric.decimals),
        bounds=metric.bounds,
    )


def _in_order(results: Results) -> pd.DataFrame:
    """The episodes played, by selector. `spelling` is its name without a mark of privilege."""
    rows = results.played
    selectors = rows["selector"].where(~rows["privileged"], rows["selector"] + " (privileged)")
    labelled = rows.assign(
        selector=selectors, spelling=rows["selector"], world=rows["world_number"]
    )
    # A failure in the first world must not change which selector comes first.
    order = {name: at for at, name in enumerate(results.settings["selectors"])}
    return labelled.loc[rows["selector"].map(order).sort_values(kind="stable").index]


def _having(rows: pd.DataFrame, column: str) -> pd.DataFrame:
    return rows[rows[column].notna()] if column in rows else rows.iloc[:0]


def _by_scenario(rows: pd.DataFrame, design: Design) -> Iterator[Section]:
    if design.condition != "scenario" and rows["scenario"].nunique() > 1:
        each = Comparison(rows, replace(design, condition="scenario"))
        text = "Each scenario is played under several seeds; a world is one scenario and seed."
        yield Section("By scenario", text, None, each.main_table(), "scenarios", each.summary)


def forecasts_in(row: Mapping[Hashable, Any], settings: Mapping[str, Any], title: str) -> Forecasts:
    """Of a row that has kept them, for the generators that were predicted or followed."""
    clock, kept = Clock(**settings["clock"]), row["_forecasts"]
    values = np.array(kept["values"], float)
    shown = sorted({*np.flatnonzero(~np.isnan(values[0])).tolist(), *row["_followed"]})
    period = clock.decision_ticks / clock.ticks
    return Forecasts(
        [settings["generators"][at] for at in shown],
        kept["times"],
        values[:, shown].tolist(),
        [(turn * period, shown.index(at)) for turn, at in enumerate(row["_followed"])],
        kept.get("end") or row["score"],
        measure=kept["measure"],
        time_label=clock.axis,
        title=title,
        set_aside=[[at in each for at in shown] for each in kept.get("set_aside", ())],
        minimise=kept.get("minimise", False),
    )


def _sample(rows: pd.DataFrame, settings: Mapping[str, Any], design: Design) -> Iterator[Section]:
    samples = _having(rows, "_forecasts").to_dict("records")
    if samples:
        row = max(samples, key=lambda each: len(set(each["_followed"])))
        forecasts = forecasts_in(row, settings, f"{row['selector']}, {row[design.condition]}")
        text = "Predictions in one of the first worlds. The band shows the generator followed."
        yield Section("Û over time", text, forecast_figure(forecasts), name="forecasts")


def _use(rows: pd.DataFrame, settings: Mapping[str, Any], design: Design) -> Iterator[Section]:
    rows = _having(rows, "_followed")
    if not rows.empty:  # A selector that keeps to one generator has nothing to show.
        used = rows.groupby("selector")["_followed"].agg(lambda some: len(set().union(*some)))
        rows = rows[rows["selector"].map(used) > 1]
    if rows[design.condition].nunique() > MOST_USE_CONDITIONS:
        rows = rows.assign(**{design.condition: POOLED})
    if rows.empty or not (turns := math.ceil(rows["_followed"].map(len).quantile(0.98))):
        return
    clock, labels = Clock(**settings["clock"]), settings["generators"]
    conditions = rows[design.condition].nunique()
    across = conditions if 1 < conditions < 4 else 4
    cells = list(rows.groupby(["selector", design.condition], sort=False)["_followed"])
    shown = cells[: MOST_ROWS * across]
    figure, grid = panels([f"{one}\n{other}" for (one, other), _ in shown], 1.8, across)
    for axes, (_, episodes) in zip(grid, shown, strict=True):
        counts = np.zeros((len(labels), turns + 1))
        for followed in episodes:
            counts[followed[:turns], range(len(followed[:turns]))] += 100 / len(episodes)
        colours = [style(at).colour for at in range(len(labels))]
        times = np.arange(turns + 1) * clock.decision_ticks / clock.ticks
        areas = axes.stackplot(times, counts, colors=colours, step="post", linewidth=0)
        axes.margins(0)
    figure.supylabel("Episodes (%)", fontsize=10)
    figure.supxlabel(plain(clock.axis), fontsize=10)
    met = sorted(set().union(*rows["_followed"]))
    handles, names = [areas[at] for at in met], [plain(labels[at]) for at in met]
    figure.legend(handles, names, loc="outside upper center", ncols=6, frameon=False)
    text = (
        f"The share of episodes following each generator, over {rows['world'].nunique()} worlds. "
        "White is episodes that have ended."
    )
    if len(shown) < len(cells):
        text += " Only the first selectors are shown."
    yield Section("Which generators were used when", text, figure, name="generators")


def _calibration(rows: pd.DataFrame, settings: Mapping[str, Any]) -> Iterator[Section]:
    rows = _having(rows, "_probes")
    probes = [probe for some in rows.get("_probes", ()) for probe in some]
    if probes:
        held = Clock(**settings["clock"]).amount(settings["horizon"])
        text = (
            f"At some decisions of {rows['selector'].iloc[0]} in {rows['world'].nunique()} worlds, "
            f"each generator was held for {held} in a copy of the episode. Black "
            "marks are the means of fifths by prediction; on the diagonal, they are right."
        )
        table = pd.DataFrame(probes, columns=["generator", "predicted", "realised"])
        figure = _calibration_figure(table, settings["generators"][: table["generator"].max() + 1])
        yield Section("Predicted against realised", text, figure, name="calibration")


def _calibration_figure(probes: pd.DataFrame, labels: Sequence[str]) -> Figure:
    figure, grid = panels(labels, 2.4, across=3, shared=False)
    for at, axes in enumerate(grid):
        own = probes[probes["generator"] == at]
        axes.plot(own["predicted"], own["realised"], ".", color=style(at).colour, alpha=0.25)
        means = own.groupby(np.ceil(own["predicted"].rank(pct=True) * 5)).mean()
        axes.plot(means["predicted"], means["realised"], "D-", color="black", markersize=4)
        axes.axline((0, 0), slope=1, color="grey", linewidth=0.8, linestyle="--")
    figure.supxlabel("Predicted, Û", fontsize=10)
    figure.supylabel("Realised", fontsize=10)
    return figure


def _worst(rows: pd.DataFrame, metric: Metric, design: Design) -> Iterator[Section]:
    if "command" not in rows:
        return
    worst = rows.sort_values(metric.column, ascending=not metric.minimise, kind="stable")[
        :WORST_SHOWN
    ]
    columns = list(dict.fromkeys(["selector", "scenario", design.condition]))
    table = worst[columns].rename(columns=str.capitalize)
    finished = worst[metric.finished] if metric.finished else [True] * len(worst)
    table[metric.label] = [
        f"{score:.{metric.decimals}f}" if done else f"unfinished at {score:g}"
        for score, done in zip(worst[metric.column], finished, strict=True)
    ]
    table["Command"] = worst["command"].str.replace(" run ", " gui ", n=1)
    title = "The slowest episodes" if metric.finished else "The worst episodes"
    yield Section(title, "Each command shows one in the window.", table=table)
