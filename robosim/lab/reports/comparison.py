"""The parts of a report that every comparison has: the answer in words, means and tests."""

import json
import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Any

from matplotlib.figure import Figure
from pandas import DataFrame

from robosim.core.measures import typeset
from robosim.lab.figures.groups import (
    MOST_LINES,
    MOST_PANELS,
    SMALL_SAMPLE,
    finishing_figure,
    means_figure,
    share,
)
from robosim.lab.figures.heat_maps import conditions_map
from robosim.lab.reports.page import Section
from robosim.lab.running.store import Results
from robosim.lab.statistics import (
    ALPHA,
    POOLED,
    Design,
    comparable,
    paired_differences,
    summarise,
    tukey_kramer,
    unit_means,
)

NONE = "–"
FAILURES_SHOWN = 20
MOST_NAMED = 6
"""Conditions in a sentence. More are counted."""
MOST_MAPPED = 60
"""Conditions in a heat map."""

Cell = Mapping[Hashable, Any]


class Comparison:
    """Every group against `reference`, which is by default the first."""

    def __init__(self, rows: DataFrame, design: Design, reference: str | None = None) -> None:
        self.rows, self.design = rows, design
        self.reference = reference or str(rows[design.group].iloc[0])
        self.summary = summarise(rows, design)
        self.differences = paired_differences(rows, design, self.reference)

    def answer(self, pooled_only: bool = False) -> list[str]:
        """`pooled_only` is for a page that has already told how the conditions differ."""
        design = self.design
        shared = comparable(self.rows, design)
        if shared.empty:
            return [f"No {design.unit} was played by every {design.group}, so none can be ranked."]
        summary = summarise(shared, design)
        cells = summary[summary[design.condition] == summary[design.condition].iloc[-1]]
        paragraphs = [self._headline(shared, cells, pooled_only)]
        if len(shared) < len(self.rows):
            paragraphs.append(
                f"This ranking leaves out {len(self.rows) - len(shared)} of {len(self.rows)} "
                f"episodes, so that every {design.group} is judged on the same ones."
            )
        if design.finished and (cells["finished"] < 1).any():
            if not cells["finished"].any():
                return ["No episode finished within the limit, so there is nothing to rank."]
            short = cells[cells["finished"] < 1].to_dict("records")
            shares = ", ".join(f"{each[design.group]} {share(each['finished'])}" for each in short)
            paragraphs.append(
                f"Not every episode finished (finished: {shares}). The rest count at the limit, "
                "so those means are lower bounds."
            )
        for _, tests in self.differences.groupby(design.group, sort=False):
            told = tests.tail(1) if pooled_only else tests
            paragraphs.append(self._verdict(told.to_dict("records")))
        return paragraphs

    def _headline(self, rows: DataFrame, cells: DataFrame, say_pooled: bool) -> str:
        """The best mean names a winner only if it is significantly better than every other."""
        design = self.design
        best, *rivals = cells.sort_values("mean", ascending=design.minimise).to_dict("records")
        name, count = best[design.group], best["n"]
        over = f"Over {count} {design.unit}{'s' if count > 1 else ''}"
        if say_pooled and (conditions := rows[design.condition].nunique()) > 1:
            over += f", with all {conditions} conditions averaged"
        mean = f"mean {design.noun}: {self._estimate(best, 'mean')}"
        if not rivals:
            return f"{over}, {name} has this {mean}."
        tests = paired_differences(rows, design, name).groupby(design.group).tail(1)
        beaten = [t[design.group] for t in tests.to_dict("records") if self._side(t) == "worse"]
        close = [str(each[design.group]) for each in rivals if each[design.group] not in beaten]
        if close:
            return (
                f"{over}, there is no clear winner: {name} cannot be told apart from "
                f"{', '.join(close)}. Its {mean}."
            )
        return f"{over}, {name} has the {'lowest' if design.minimise else 'highest'} {mean}."

    def _verdict(self, tests: Sequence[Cell]) -> str:
        *parts, whole = tests
        design, side = self.design, self._side(whole)
        relation = f"is {side} than" if side else "cannot be told apart from"
        test = f"Holm-corrected p {shown_p(whole['p_holm'], '= ')}"
        if math.isnan(whole["p"]):
            relation, test = "against", "too little data or variation for a test"
        words = (
            f"{whole[design.group]} {relation} {self.reference}: "
            f"difference {self._estimate(whole, 'difference')}, {test}."
        )
        for each in ("better", "worse"):
            where = [str(part[design.condition]) for part in parts if self._side(part) == each]
            if len(where) > MOST_NAMED:
                words += f" It is {each} under {len(where)} of {len(parts)} conditions."
            elif where:
                words += f" It is {each} under: {'; '.join(where)}."
        return words

    def _side(self, test: Cell) -> str:
        if not test["p_holm"] < ALPHA:
            return ""
        return "better" if (test["difference"] < 0) == self.design.minimise else "worse"

    def _estimate(self, cell: Cell, column: str) -> str:
        interval = shown_interval(self.design, cell["low"], cell["high"])
        number = self.design.number(cell[column])
        return number if interval == NONE else f"{number} (95% interval {interval})"

    def _shown(self, table: DataFrame, column: str, heading: str) -> DataFrame:
        design = self.design
        return DataFrame(
            {
                design.condition.capitalize(): table[design.condition],
                design.group.capitalize(): table[design.group],
                f"{design.unit.capitalize()}s": table["n"],
                heading: table[column].map(self.design.number),
                "95% interval": [
                    shown_interval(self.design, cell["low"], cell["high"])
                    for cell in table.to_dict("records")
                ],
            }
        )

    def main_table(self) -> DataFrame:
        table = self._shown(self.summary, "mean", self.design.label)
        if self.design.finished:
            table["Finished"] = self.summary["finished"].map(share)
        return table

    def sections(self) -> list[Section]:
        """Means, then differences if there are two groups, then finishing if there is a limit."""
        design = self.design
        capped = " An unfinished episode counts at the limit." if design.finished else ""
        figure, drawn = self._means_figure()
        sections = [
            Section(
                f"{design.label} by {design.group} and {design.condition}",
                f"Means with 95% t intervals, with the {design.unit} as the unit.{capped} "
                f"Values that do not vary have no interval.{drawn}",
                figure,
                self.main_table(),
                "summary",
                self.summary,
            )
        ]
        if len(self.differences):
            sections.append(self._tests())
        if design.finished:
            sections.append(self._finishing())
        return sections

    def _means_figure(self) -> tuple[Figure, str]:
        """With what the text must say of it."""
        design, summary, note = self.design, self.summary, ""
        conditions = summary[design.condition].unique()
        if len(conditions) > MOST_PANELS:
            if len(conditions) <= MOST_MAPPED and summary[design.group].nunique() <= MOST_LINES:
                return conditions_map(summary, design), " The intervals are in the table."
            summary = summary[summary[design.condition] == conditions[-1]]
            note = " The conditions are too many to draw; the table has each."
        if summary["n"].min() <= SMALL_SAMPLE:
            note += f" Each dot is a {design.unit}."
        return means_figure(summary, design, points=unit_means(self.rows, design)), note

    def _finishing(self) -> Section:
        design, rows = self.design, self.rows
        text = "The share of episodes finished by each point."
        if rows[design.condition].nunique() > MOST_PANELS:
            rows = rows.assign(**{design.condition: POOLED})
            text += " All conditions are taken together."
        if rows[design.group].nunique() > MOST_LINES:
            text += f" Only the first {MOST_LINES} {design.group}s are drawn."
        return Section("Share finished", text, finishing_figure(rows, design), name="finished")

    def _tests(self) -> Section:
        design = self.design
        tukey = tukey_kramer(self.rows, design, self.reference).drop(columns="difference")
        keys = [design.condition, design.group]
        numbers = self.differences.merge(tukey.rename(columns={"p": "p_tukey"}), "left", keys)
        table = self._shown(numbers, "difference", "Difference")
        table["Effect size"] = [
            NONE if math.isnan(d) else typeset(d, "z.2f") for d in numbers["effect"]
        ]
        for heading, column in (("p", "p"), ("Holm p", "p_holm"), ("Tukey-Kramer p", "p_tukey")):
            table[heading] = numbers[column].map(shown_p)
        text = (
            f"Each {design.group} minus {self.reference}, paired by {design.unit}; "
            f"{'negative' if design.minimise else 'positive'} is better. The effect size is the "
            "mean difference over its standard deviation. p is from a paired t-test. Holm p "
            "corrects it for all the rows here and decides the words above; the intervals are not "
            "corrected. Tukey-Kramer is the paper's test, which ignores the pairing."
        )
        title = f"Differences from {self.reference}"
        return Section(title, text, table=table, name="differences", numbers=numbers)


def shown_interval(design: Design, low: float, high: float) -> str:
    return NONE if math.isnan(low) else f"{design.number(low)} to {design.number(high)}"


def shown_p(p: float, equals: str = "") -> str:
    if math.isnan(p):
        return NONE
    return "< 0.001" if p < 0.001 else f"{equals}{p:.3f}"


def batch_warnings(results: Results) -> list[str]:
    failed, missing = len(results.failed), results.planned - len(results.rows)
    warnings = []
    if failed:
        warnings.append(
            f"{failed} of {results.planned} episodes failed with an error. They are left out of "
            "the statistics, which may bias them."
        )
    if missing:
        warnings.append(f"{missing} of {results.planned} episodes are not yet played.")
    if "fitted_to" in results.rows:
        sources = ", ".join(results.rows["fitted_to"].dropna().unique())
        warnings.append(f"A population's people are simulated. These were fitted to: {sources}.")
    return warnings


def batch_sections(results: Results) -> list[Section]:
    """The failed episodes, if any, and the settings."""
    sections = []
    if len(results.failed):
        shown = results.failed.head(FAILURES_SHOWN)
        table = shown.filter(["selector", "error", "command"]).rename(columns=str.capitalize)
        text = f"The first {len(shown)}; episodes.csv has them all."
        sections.append(Section("Failed episodes", text, table=table))
    settings = [
        (key, json.dumps(value, ensure_ascii=False)) for key, value in results.settings.items()
    ]
    table = DataFrame([*settings, ("started on", results.platform)], columns=["Setting", "Value"])
    return [
        *sections,
        Section("Settings", "The settings and versions that gave these results.", table=table),
    ]
