"""The report: people against their matched opponent, with the participant as the unit."""

import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import pandas as pd
from pandas import DataFrame

from robosim.lab.figures.groups import share
from robosim.lab.reports.comparison import Comparison
from robosim.lab.reports.page import Page, Section, write_report
from robosim.lab.statistics import Design
from robosim.study.analysis.tables import trial_rows
from robosim.study.data.outputs import REPORT, claim_output, clear
from robosim.study.data.records import Records

TIME = Design(
    "time_s", "Time (s)", True, "condition", "participant", "chooser", "completed", bounds=(0, None)
)
NOT_PEOPLE = (
    "This is a rehearsal. Every “participant” here is a scripted operator, and the ratings are "
    "random numbers. It shows the form of the report, and says nothing about people."
)


def publish(records: Records, stations: Sequence[Path]) -> tuple[Page, Path]:
    page, folder = study_page(records), claim_output(stations, REPORT)
    clear(folder, REPORT)
    return page, write_report(page, folder)


def study_page(records: Records) -> Page:
    protocol = records.settings["protocol"]
    operators = "scripted operators" if records.scripted else "people"
    title = f"{protocol['title']}: {operators} against {records.protocol.selector}"
    closing = [_exclusions(records), _settings(records)]
    rows = DataFrame(row for row in trial_rows(records) if row["included"])
    if rows.empty:
        return Page(title, ["No trial can be analysed yet; see the exclusions."], closing)
    own = rows["chooser"] == rows["role"]
    rows.loc[own, "chooser"] = operators
    listed = list(records.protocol.cells)
    rows = rows.sort_values("condition", key=lambda names: names.map(listed.index), kind="stable")
    comparison = Comparison(rows, TIME, operators)
    orders = _orders(records)
    sections = [
        *comparison.sections(),
        _asking(rows),
        *_order_effects(rows, operators),
        *_ratings(records, rows[own.reindex(rows.index)], operators),
        orders,
        *closing,
    ]
    warnings = _warnings(records, rows)
    if records.scripted:
        title, warnings = f"Rehearsal of {title}", [NOT_PEOPLE, *warnings]
        sections = [_marked_scripted(each) for each in sections]
    return Page(title, [*comparison.answer(), _asking_in_words(rows)], sections, warnings)


def _marked_scripted(section: Section) -> Section:
    """Figures and tables travel without the page, so each says what it is."""
    if section.figure is not None:
        section.figure.suptitle("Rehearsal: scripted operators, not people", fontsize=9)
    table = section.table if section.numbers is None else section.numbers
    return replace(section, numbers=None if table is None else table.assign(data="scripted"))


def _asking(rows: DataFrame) -> Section:
    numbers = (
        rows.assign(asked=rows["requests"] > 0, part=rows["asking_s"] / rows["time_s"])
        .groupby(["condition", "chooser"], sort=False)
        .agg(
            trials=("asked", "size"),
            asked=("asked", "sum"),
            requests=("requests", "mean"),
            asking_s=("asking_s", "mean"),
            share_of_time=("part", "mean"),
        )
        .reset_index()
    )
    table = DataFrame(
        {
            "Condition": numbers["condition"],
            "Chooser": numbers["chooser"],
            "Asked at all": numbers["asked"].astype(str) + " of " + numbers["trials"].astype(str),
            "Requests a trial": numbers["requests"].map("{:.1f}".format),
            "Asking (s)": numbers["asking_s"].map("{:.1f}".format),
            "Share of the time": numbers["share_of_time"].fillna(0).map(share),
        }
    )
    text = "A request is one unbroken stretch of a generator that speaks to the bystander."
    return Section("Asking for help", text, None, table, "asking", numbers)


def _asking_in_words(rows: DataFrame) -> str:
    parts = (
        f"{chooser} in {(some > 0).sum()} of {len(some)} trials"
        for chooser, some in rows.groupby("chooser", sort=False)["requests"]
    )
    return f"Asked the bystander at least once: {', '.join(parts)}."


def _order_effects(rows: DataFrame, operators: str) -> list[Section]:
    signed = rows["time_s"].where(rows["chooser"] == operators, -rows["time_s"])
    keys = ["trial", "participant", "condition"]
    gaps = rows.assign(gap=signed).groupby(keys)["gap"].sum().reset_index()
    if gaps["trial"].nunique() < 2:
        return []
    gaps["gap"] -= gaps.groupby("condition")["gap"].transform("mean")
    gaps = gaps.assign(position="trial " + gaps["trial"].astype(str), chooser=operators)
    design = Design("gap", "Adjusted time (s)", True, "chooser", "participant", "position")
    means, *tests = Comparison(gaps, design).sections()
    text = (
        "Each time minus the opponent's on the same world, then minus the mean of that gap in the "
        "condition. What is left falls from trial to trial if operators learn. Means with 95% t "
        "intervals, with the participant as the unit."
    )
    return [
        replace(means, title="Order effects", text=text, name="order-effects"),
        *(replace(each, name="order-differences") for each in tests),
    ]


def _ratings(records: Records, own: DataFrame, operators: str) -> list[Section]:
    sections = []
    for number, question in enumerate(records.settings["protocol"]["questions"], 1):
        given = DataFrame(each for each in records.answers if each["question"] == question["name"])
        if given.empty or not question["ends"]:
            continue
        rated = own[["participant", "trial", "condition"]].merge(given).assign(chooser=operators)
        if rated.empty:
            continue
        rated["answer"] = pd.to_numeric(rated["answer"])
        scale = (1, question["points"])
        design = Design(
            "answer", "Rating", False, "chooser", "participant", "condition", bounds=scale
        )
        means, (low, high) = Comparison(rated, design).sections()[0], question["ends"]
        text = f"“{question['text']}” 1 is {low}, {question['points']} is {high}. {means.text}"
        title = f"Rating: {question['name']}"
        sections.append(replace(means, title=title, text=text, name=f"rating-{number}"))
    return sections


def _order_counts(records: Records) -> Counter[str]:
    return Counter(records.order(e) for e in records.participants if not records.absence(e))


def _orders(records: Records) -> Section:
    table = DataFrame(_order_counts(records).items(), columns=["Order", "Participants"])
    text = "The orders played by those who began every trial."
    return Section("Counterbalancing", text, table=table, name="orders")


def _warnings(records: Records, rows: DataFrame) -> list[str]:
    protocol, counts, warnings = records.settings["protocol"], _order_counts(records), []
    if counts.total() < protocol["participants"]:
        warnings.append(
            f"{counts.total()} of {protocol['participants']} participants have finished."
        )
    if len(counts) < records.protocol.order_count or len(set(counts.values())) > 1:
        warnings.append("The orders are not equally used, so learning may favour a condition.")
    if rows.duplicated(["chooser", "condition", "world_number"]).any():
        warnings.append(
            "Some participants met the same world under the same condition, so the opponent's "
            "runs repeat. The results hold for these worlds; its intervals overstate how well "
            "they hold for others."
        )
    return warnings


def _exclusions(records: Records) -> Section:
    entries = []
    for each in records.participants:
        name = each["participant"]
        if absence := records.absence(each):
            entries.append((name, "all", absence))
        flagged = ((trial, records.flag(trial)) for trial in records.played[name])
        entries += [(name, f"{t['trial']} ({t['condition']})", flag) for t, flag in flagged if flag]
    text = (
        f"{'These are left out' if entries else 'No trial is left out'}, apart from practice. "
        "The opponent's run is left out with its trial. "
        f"Participants who withdrew, and whose data is deleted: {records.withdrawn}."
    )
    table = DataFrame(entries, columns=["Participant", "Trial", "Reason"]) if entries else None
    return Section("Exclusions", text, table=table, name="exclusions")


def _settings(records: Records) -> Section:
    fingerprints = dict(records.settings)
    shown = fingerprints.pop("protocol") | {f"{k} (digest)": v for k, v in fingerprints.items()}
    entries = [
        (key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for key, value in shown.items()
    ]
    table = DataFrame(entries, columns=["Setting", "Value"])
    return Section("Settings", "As they were when the data was collected.", table=table)
