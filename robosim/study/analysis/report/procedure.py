"""How the study went: its orders, what is left out, and its settings."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from pandas import DataFrame

from robosim.lab.reports.comparison import Comparison
from robosim.lab.reports.page import Section
from robosim.lab.statistics import Design
from robosim.study.analysis.measures import SCORE, Dataset
from robosim.study.data.records import Records
from robosim.study.design.protocol import BYSTANDER


def order_effects(data: Dataset) -> Iterator[Section]:
    rows = DataFrame(data.trials).sort_values("trial", kind="stable")
    if rows["trial"].nunique() < 2:
        return
    score, first = data.outcomes[0].design, ""
    if data.matched:
        rows[SCORE] -= rows["opponent"].map(lambda outcome: outcome[SCORE])
        first = " minus the opponent's on the same world, and then"
    rows[SCORE] -= rows.groupby("condition")[SCORE].transform("mean")
    rows = rows.assign(position="trial " + rows["trial"].astype(str), chooser=data.who)
    label, decimals = f"{score.label}, adjusted", score.decimals
    design = Design(
        SCORE, label, score.minimise, "chooser", "participant", "position", None, decimals
    )
    means, *tests = Comparison(rows, design).sections()
    text = (
        f"Each trial's value{first} minus the mean of its condition. What is left drifts from "
        "trial to trial if participants learn or tire. Means with 95% t intervals, with the "
        "participant as the unit."
    )
    yield _without_chooser(replace(means, title="Order effects", text=text, name="order-effects"))
    text = (
        "Each later trial minus the first, with a paired t-test. Holm p is corrected for all the "
        "rows here; Tukey-Kramer ignores the pairing."
    )
    yield from (_without_chooser(replace(e, text=text, name="order-differences")) for e in tests)


def _without_chooser(section: Section) -> Section:
    """The column is there only because a comparison needs a group."""
    assert section.table is not None
    return replace(section, table=section.table.drop(columns="Chooser"))


def _order_counts(data: Dataset) -> Counter[str]:
    return Counter(map(data.records.order, data.participants))


def orders_section(data: Dataset) -> Section:
    table = DataFrame(_order_counts(data).items(), columns=["Order", "Participants"])
    text = "The orders played by those who are analysed."
    return Section("Counterbalancing", text, table=table, name="orders")


def warnings_about(data: Dataset) -> Iterator[str]:
    protocol, counts, trials = data.protocol, _order_counts(data), DataFrame(data.trials)
    if counts.total() < protocol.participants:
        yield f"{counts.total()} of {protocol.participants} participants have finished and count."
    if len(counts) < protocol.order_count * protocol.group_count or len(set(counts.values())) > 1:
        if protocol.order_count > 1:
            yield "The orders are not equally used, so learning may favour a condition."
        else:
            yield "The groups are not of equal size, so they have not all met the same worlds."
    if data.matched and trials.duplicated(["condition", "world_number"]).any():
        yield (
            "Some participants met the same world under the same condition, so the opponent's "
            "runs repeat. The results hold for these worlds; its intervals overstate how well "
            "they hold for others."
        )
    if data.metric.finished and not data.matched and (short := (~trials["completed"]).sum()):
        yield f"{short} of {len(trials)} trials ran to the limit, and count at the limit."
    lost = sum("times_asked" not in each for each in data.trials)
    if protocol.role == BYSTANDER and lost:
        yield f"Recordings are missing, so the answers to the robot lack {lost} of the trials."


def exclusions_section(records: Records) -> Section:
    entries = []
    for each in records.participants:
        name = each["participant"]
        if absence := records.absence(each):
            entries.append((name, "all", absence))
        flagged = ((trial, records.flag(trial)) for trial in records.played[name])
        entries += [(name, f"{t['trial']} ({t['condition']})", flag) for t, flag in flagged if flag]
    has_opponent = any(each["opponent"] for each in records.trials)
    opponents = "An opponent's run is left out with its trial. " if has_opponent else ""
    text = (
        f"{'These are left out' if entries else 'No trial is left out'}, apart from practice. "
        f"{opponents}Participants who withdrew, and whose data is deleted: {records.withdrawn}."
    )
    table = DataFrame(entries, columns=["Participant", "Trial", "Reason"]) if entries else None
    return Section("Exclusions", text, table=table, name="exclusions")


def settings_section(records: Records) -> Section:
    fingerprints = dict(records.settings)
    shown = fingerprints.pop("protocol") | {f"{k} (digest)": v for k, v in fingerprints.items()}
    entries = [
        (key, value if isinstance(value, str) else json.dumps(value, ensure_ascii=False))
        for key, value in shown.items()
    ]
    table = DataFrame(entries, columns=["Setting", "Value"])
    return Section("Settings", "As they were when the data was collected.", table=table)
