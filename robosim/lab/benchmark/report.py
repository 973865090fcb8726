"""The benchmark's page, and its leading table as Markdown."""

import math
from collections.abc import Hashable, Iterator, Mapping
from typing import Any

import pandas as pd
from matplotlib.figure import Figure

from robosim.core.measures import typeset
from robosim.lab.benchmark.standings import Standings
from robosim.lab.benchmark.suite import SPLITS, load_suite
from robosim.lab.figures.forecast_figure import plain
from robosim.lab.figures.groups import panels
from robosim.lab.figures.palette import style
from robosim.lab.markdown import markdown_table
from robosim.lab.reports.page import Page, Section
from robosim.lab.statistics import POOLED

HEADINGS = {"training": "Training partners", "held-out": "Held-out partners", POOLED: "All"}
SCALE = (
    "A score runs from random choice (0) to the best selector that is told the partner (1). "
    "Brackets hold 95% bootstrap intervals."
)
LOWEST_SHOWN = -1.0

Row = Mapping[Hashable, Any]


def benchmark_page(standings: Standings) -> Page:
    title = f"robosim benchmark, suite {standings.suite.number}"
    warnings = [*_departures(standings), *_left_out(standings)]
    sections = _unplayed(standings) if standings.pooled.empty else _sections(standings)
    return Page(title, [*_answer(standings)], [*sections], warnings)


def as_markdown(standings: Standings) -> str:
    """The pooled scores and those by domain."""
    pooled = as_headline(standings, in_full=True)
    if standings.pooled.empty:
        return pooled
    return "\n\n".join([pooled, markdown_table(_parts(standings)), _by_domain(standings)])


def as_headline(standings: Standings, in_full: bool = False) -> str:
    """The pooled scores, with what they must not be read without."""
    suite, tasks = standings.suite, sum(len(each.tasks) for each in standings.suite.parts)
    scope = (
        f"Interquartile means over {tasks - len(standings.unscaled)} tasks of suite {suite.number}."
    )
    notes = " ".join(
        [scope, SCALE, *_trainings(standings), *_departures(standings), *_left_out(standings)]
    )
    tables = [_leading(standings, whole) for whole in _kinds_of_entrant(standings)]
    if not in_full:
        tables = [each.filter(["Selector", "Tasks", *HEADINGS.values()]) for each in tables]
    return "\n\n".join([*map(markdown_table, tables), notes])


def as_text(standings: Standings) -> str:
    """For a terminal."""
    tables = [_leading(standings, whole) for whole in _kinds_of_entrant(standings)]
    legend = [_by_domain(standings)] if tables else []
    tables += [_parts(standings, intervals=False)] if tables else []
    reasons = (f"  {e.selector} in {e.part}: {e.reason}" for e in _reasons(standings).itertuples())
    notes = [*legend, *_departures(standings), *_left_out(standings), *reasons, *_answer(standings)]
    return "\n\n".join([*(each.to_string(index=False) for each in tables), "\n".join(notes)])


def _kinds_of_entrant(standings: Standings) -> list[bool]:
    """Those who played every task come first."""
    return sorted(set(standings.pooled.get("whole", ())), reverse=True)


def _sections(standings: Standings) -> Iterator[Section]:
    pooled, reference = standings.pooled, standings.reference
    for whole in _kinds_of_entrant(standings):
        title, name = ("Scores", "summary") if whole else ("Scores on part of the suite", "partial")
        text = (
            "Interquartile means over tasks and trainings, with domains weighing equally. "
            f"The gap is that of {reference}. The plain mean also counts the extreme tasks."
            if whole
            else f"Each is pooled over the tasks that it played, and compared with {reference} on "
            "those alone. These scores cannot be set beside the ones above."
        )
        table, numbers = _leading(standings, whole), pooled[pooled["whole"] == whole]
        yield Section(title, text, None, table, name, numbers)
    text = f"{_by_domain(standings)} The dashed line is the best that is told the partner."
    by_part = standings.by_part
    yield Section("By domain", text, _figure(standings), _parts(standings), "domains", by_part)
    yield from _unplayed(standings)
    text = "Means in the domain's own measure, with the score in brackets."
    yield Section("By task", text, None, _tasks(standings), "tasks", standings.by_task)


def _by_domain(standings: Standings) -> str:
    return (
        "Scores by domain are plain means. A final + or − marks a selector that is clearly "
        f"ahead of or behind {standings.reference} there."
    )


def _verdict(row: Row) -> int:
    """1 or −1 if the interval of the difference from the reference lies above or below 0."""
    return int(row["difference_low"] > 0) - int(row["difference_high"] < 0)


def _number(value: float, form: str = ".2f") -> str:
    return "" if math.isnan(value) else typeset(value, f"z{form}")


def _estimate(row: Row, name: str, form: str = ".2f") -> str:
    value, low, high = (_number(row[name + end], form) for end in ("", "_low", "_high"))
    return value and f"{value} ({low}, {high})"


def _ranked(standings: Standings) -> list[Row]:
    overall = standings.pooled[standings.pooled["split"] == POOLED]
    return [*overall.sort_values(["whole", "score"], ascending=False).to_dict("records")]


def _leading(standings: Standings, whole: bool) -> pd.DataFrame:
    cells = {(e["selector"], e["split"]): e for e in standings.pooled.to_dict("records")}
    reference = standings.reference
    splits = [each for each in SPLITS if (reference, each) in cells]
    rows = []
    for overall in _ranked(standings):
        name = overall["selector"]
        if overall["whole"] != whole:
            continue
        row = {"Selector": name} if whole else {"Selector": name, "Tasks": overall["tasks"]}
        for split in [*splits, POOLED] if len(splits) > 1 else splits:
            found = cells.get((name, split))
            row[HEADINGS[split]] = _estimate(found, "score") if found else ""
        compared = name != reference
        row[f"Ahead of {reference}"] = _estimate(overall, "difference") if compared else ""
        row["Gap to 1 closed"] = _estimate(overall, "closed", ".0%") if compared else ""
        rows.append(row | {"Plain mean": _number(overall["mean"])})
    return pd.DataFrame(rows)


def _answer(standings: Standings) -> Iterator[str]:
    if standings.pooled.empty:
        yield "No task was scored."
        return
    ranked, reference = _ranked(standings), standings.reference
    yield f"{ranked[0]['selector']} has the highest score, {_estimate(ranked[0], 'score')}."
    verdicts: dict[str, list[str]] = {}
    for row in ranked:
        verdict = {1: "Ahead of", 0: "Not told apart from", -1: "Behind"}[_verdict(row)]
        if row["selector"] != reference:
            scope = "" if row["whole"] else f" (on {row['tasks']} tasks)"
            verdicts.setdefault(verdict, []).append(row["selector"] + scope)
    if verdicts:
        yield " ".join(f"{how} {reference}: {', '.join(who)}." for how, who in verdicts.items())
    yield " ".join([SCALE, *_trainings(standings)])


def _trainings(standings: Standings) -> Iterator[str]:
    for name in standings.selectors:
        counts = [len(each.trainings[name]) for each in standings.parts if name in each.trainings]
        if (most := max(counts, default=0)) > 1:
            amount = most if min(counts) == most else f"{min(counts)} to {most}"
            yield f"{name} is pooled over {amount} trainings."
        if given := [each.part.name for each in standings.parts if name in each.retrained]:
            where = "" if len(given) == len(counts) else f" in {', '.join(given)}"
            yield f"{name} played with given models{where}."


def _departures(standings: Standings) -> Iterator[str]:
    played, suite = standings.suite, load_suite()
    worlds = {each.name: each.worlds for each in suite.parts}
    changes = {
        "only some of its tasks": [e.tasks for e in played.parts] != [e.tasks for e in suite.parts],
        "another number of worlds": any(e.worlds != worlds[e.name] for e in played.parts),
        f"seed {played.seed} in place of its own": played.seed != suite.seed,
    }
    if any(changes.values()):
        what = "; ".join(words for words, changed in changes.items() if changed)
        yield f"These are not the suite's figures, as the run had {what}."


def _left_out(standings: Standings) -> Iterator[str]:
    if len(tasks := standings.unscaled):
        names = "; ".join(tasks["part"] + " with " + tasks["task"])
        yield f"Not scored, as the best was not clearly ahead of random choice: {names}."
    for name, rows in standings.unplayed.groupby("selector", sort=False):
        yield f"{name} has no score in {', '.join(rows['part'])}."


def _reasons(standings: Standings) -> pd.DataFrame:
    """A row for each reason that a selector has no score."""
    parts = standings.unplayed.groupby(["selector", "reason"], sort=False)["part"].agg(", ".join)
    return parts.reset_index()[["selector", "part", "reason"]]


def _unplayed(standings: Standings) -> Iterator[Section]:
    if len(rows := standings.unplayed):
        shown = _reasons(standings).rename(columns=str.capitalize)
        text = "These parts are left out of the selector's score; they do not count as 0."
        yield Section("What was not played", text, table=shown, name="unplayed", numbers=rows)


def _figure(standings: Standings) -> Figure:
    rows = standings.by_part
    splits = [each for each in SPLITS if each in set(rows["split"])]
    parts = [each.name for each in standings.suite.parts if each.name in set(rows["part"])]
    rows = rows[rows["part"].isin(parts)]
    names = [each["selector"] for each in _ranked(standings)]
    height = 0.8 + len(parts) * max(0.35, 0.085 * len(names))
    figure, grid = panels([HEADINGS[each] for each in splits], height)
    handles = {}
    for axes, split in zip(grid, splits, strict=True):
        for at, name in enumerate(names):
            own = rows[(rows["split"] == split) & (rows["selector"] == name)]
            y = own["part"].map(parts.index) + 0.8 * ((at + 0.5) / len(names) - 0.5)
            colour, _, marker = style(at)
            axes.hlines(y, own["score_low"], own["score_high"], colour, linewidth=1.2)
            shown = own["score"].clip(lower=LOWEST_SHOWN)
            (handles[name],) = axes.plot(shown, y, marker, color=colour, markersize=5)
        for stripe in range(0, len(parts), 2):
            axes.axhspan(stripe - 0.5, stripe + 0.5, color="#f0f2f4", zorder=0, linewidth=0)
        axes.axvline(0, color="grey", linewidth=0.8)
        axes.axvline(1, color="grey", linewidth=0.8, linestyle="--")
        axes.set_yticks(range(len(parts)), parts)
        axes.set_ylim(len(parts) - 0.5, -0.5)
    grid[0].set_xlim(left=max(LOWEST_SHOWN - 0.05, grid[0].get_xlim()[0]))
    cut = " (lower ones are drawn at −1)" if rows["score"].min() < LOWEST_SHOWN else ""
    figure.supxlabel(f"Score{cut}", fontsize=10)
    labels = [plain(name) for name in handles]
    figure.legend(handles.values(), labels, loc="outside upper center", ncols=5, frameon=False)
    return figure


def _parts(standings: Standings, intervals: bool = True) -> pd.DataFrame:
    rows = standings.by_part[standings.by_part["split"] == POOLED]
    names = [each["selector"] for each in _ranked(standings)]
    table = {part: {"Part": part} | dict.fromkeys(names, "no score") for part in rows["part"]}
    for row in rows.to_dict("records"):
        score = _estimate(row, "score") if intervals else _number(row["score"])
        table[row["part"]][row["selector"]] = score + {1: " +", 0: "  ", -1: " −"}[_verdict(row)]
    return pd.DataFrame(table.values())


def _tasks(standings: Standings) -> pd.DataFrame:
    table: dict[tuple[str, str], dict[str, str]] = {}
    for each in standings.by_task.to_dict("records"):
        described = {
            "Part": each["part"],
            "Partner": each["task"],
            "Split": each["split"],
            "Measure": each["measure"],
            "Random": _number(each["chance"]),
            "Best": f"{_number(each['best'])} ({each['best_selector']})",
        }
        scaled = f" ({_number(each['score'])})" if each["scaled"] else ""
        row = table.setdefault((each["part"], each["task"]), described)
        row[each["selector"]] = _number(each["value"]) + scaled
    return pd.DataFrame(table.values()).fillna("")
