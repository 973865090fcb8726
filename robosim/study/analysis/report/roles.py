"""What is particular to a role: the opponent, asking and answering, and the paper's table 4."""

from collections.abc import Iterator
from dataclasses import replace

from pandas import DataFrame

from robosim.lab.figures.groups import share
from robosim.lab.reports.comparison import NONE, Comparison
from robosim.lab.reports.page import Section
from robosim.lab.reports.paper_table import lead_section
from robosim.lab.statistics import POOLED, Design
from robosim.study.analysis.measures import ASKED, SCORE, Dataset
from robosim.study.analysis.report.figure import label_of
from robosim.study.analysis.trials import is_opponents


def opponent_name(data: Dataset) -> str:
    """Where conditions have different ones, they are taken as one."""
    selectors = {each.selector for each in data.protocol.cells.values()}
    return selectors.pop() if len(selectors) == 1 else "the opponents"


def against_opponent(data: Dataset) -> Comparison:
    rows, name = DataFrame(data.rows), opponent_name(data)
    rows["chooser"] = [name if is_opponents(each) else data.who for each in data.rows]
    design = replace(data.outcomes[0].design, group="chooser", finished=data.metric.finished)
    return Comparison(rows, design, data.who)


def asking_section(rows: DataFrame) -> Section:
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


def asking_in_words(rows: DataFrame) -> str:
    parts = (
        f"{chooser} in {(some > 0).sum()} of {len(some)} trials"
        for chooser, some in rows.groupby("chooser", sort=False)["requests"]
    )
    return f"Asked the bystander at least once: {', '.join(parts)}."


def answering(data: Dataset) -> tuple[list[str], list[Section]]:
    """The bystanders' answers in words, and as a table."""
    rows = DataFrame(each for each in data.trials if "times_asked" in each)
    if rows.empty:
        return [], []
    rows["waited"] = rows["answer_delay_s"].astype(float).fillna(0) * rows["times_answered"]
    rows["trials"], rows["heeded"] = 1, rows["requests_made"] - rows["requests_ignored"]
    counts = ["trials", "times_asked", "times_answered", "waited", "requests_made", "heeded"]
    numbers = rows.groupby("condition", sort=False)[counts].sum()
    if len(numbers) > 1:
        numbers.loc[POOLED] = numbers.sum()
    numbers["answer_delay_s"] = numbers.pop("waited") / numbers["times_answered"]
    numbers = numbers.reset_index().astype({e: int for e in counts if e != "waited"})

    def part(some: str, whole: str) -> list[str]:
        pairs = zip(numbers[some], numbers[whole], strict=True)
        return [f"{a} of {b} ({a / b:.0%})" if b else NONE for a, b in pairs]

    table = DataFrame(
        {
            "Condition": numbers["condition"],
            "Trials": numbers["trials"],
            "Answered": part("times_answered", "times_asked"),
            "Mean time to answer (s)": numbers["answer_delay_s"].map("{:.1f}".format, "ignore"),
            "Lines heeded": part("heeded", "requests_made"),
        }
    ).fillna(NONE)
    *_, answered, delay, _ = table.iloc[-1]
    words = f"Times that {data.who} answered when the robot asked: {answered}"
    words += "." if delay == NONE else f", after {delay} s on average."
    text = (
        f"{ASKED} A line is one spoken sentence, and is heeded if a useful move is under way "
        "while it stands. These are totals, in which whoever was asked more counts for more."
    )
    section = Section("Answering the robot", text, None, table, "answering", numbers)
    return ["The robot never asked." if answered == NONE else words], [section]


def selectors_section(data: Dataset) -> Iterator[Section]:
    """The first selector's lead over each other, a row for each group of partners."""
    factors = data.protocol.all_factors
    chosen = [each.name for each in factors if any(level.selector for level in each.levels)]
    for factor in chosen:
        grouping = [name for name in data.layout.between if name != factor]
        heading = " / ".join(grouping).capitalize() or "Group"
        rows = DataFrame(
            {
                SCORE: each[SCORE],
                "participant": each["participant"],
                "selector": each["levels"][factor],
                "group": label_of([each["levels"][name] for name in grouping]),
            }
            for each in data.trials
        )
        metric = data.metric
        design = Design(SCORE, metric.label, metric.minimise, "group", "participant")
        note = (
            "The layout and the test are those of table 4 in “AlegAATr the Bandit”. That test "
            "ignores any pairing, which the differences between levels below make use of."
        )
        for each in lead_section(rows, design, "table-4", note):
            assert each.table is not None
            yield replace(each, table=each.table.rename(columns={"group": heading}))
