"""The answers that are not numbers: choices, attention checks and free text."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from pandas import DataFrame

from robosim.lab.reports.page import Section
from robosim.study.analysis.measures import Dataset
from robosim.study.analysis.report.figure import label_of
from robosim.study.data.store import PILOT
from robosim.study.design.questions import BETWEEN, MULTIPLE, SINGLE, TEXT, Question


def question_sections(data: Dataset) -> Iterator[Section]:
    for number, question in enumerate(data.protocol.questions, 1):
        if question.kind in (SINGLE, MULTIPLE) and not question.expected:
            yield _choices(data, question, number)
    if any(each.expected for each in data.protocol.questions):
        yield _attention(data)
    for number, question in enumerate(data.protocol.questions, 1):
        if question.kind == TEXT and not question.expected:
            yield _free_text(data, question, number)


def _choices(data: Dataset, question: Question, number: int) -> Section:
    layout = data.layout_at(question.when)
    chosen: dict[str, list[list[str]]] = defaultdict(list)
    for row, answers in data.questionnaires(question.when):
        options = question.chosen(answers.get(question.name, ""))
        if options or question.kind == MULTIPLE:
            chosen[label_of([row["levels"][name] for name in layout.factors])].append(options)
    rows = []
    for condition in (label_of(cell + group) for group in layout.groups for cell in layout.cells):
        given = chosen[condition]
        counts = Counter(option for each in given for option in each)
        rows += [(condition, e, counts[e], len(given)) for e in question.offered if given]
    numbers = DataFrame(rows, columns=["condition", "option", "chosen", "answers"])
    table = numbers.rename(columns=str.capitalize)
    table["Share"] = [f"{count / total:.0%}" for *_, count, total in rows]
    text = f"“{question.text}”"
    if question.kind == MULTIPLE:
        text += " Any number of options could be chosen, or none."
    if not rows:
        return Section(f"Choice: {question.name}", f"{text} There is no answer.")
    return Section(f"Choice: {question.name}", text, None, table, f"choice-{number}", numbers)


def _attention(data: Dataset) -> Section:
    records, allowed = data.records, data.protocol.max_failed_checks
    seated = [each for each in records.participants if each["role"] != PILOT]
    counts = Counter(map(records.failed_checks, seated))
    names = ", ".join(each.name for each in data.protocol.questions if each.expected)
    rule = "Nobody is left out for it, since the protocol sets no max_failed_checks."
    if allowed is not None:
        rule = f"Whoever failed more than {allowed} is left out, and listed under the exclusions."
    table = DataFrame(sorted(counts.items()), columns=["Checks failed", "Participants"])
    text = f"The checks are: {names}. One that is skipped is failed. {rule}"
    return Section("Attention checks", text, table=table, name="attention")


def _free_text(data: Dataset, question: Question, number: int) -> Section:
    rows = []
    for row, answers in data.questionnaires(question.when):
        if answer := answers.get(question.name):
            about = {"Trial": row["trial"]} if question.when == BETWEEN else {}
            if row["levels"]:
                about["Condition"] = label_of(list(row["levels"].values()))
            rows.append({"Participant": row["participant"], **about, "Answer": answer})
    text = f"“{question.text}” {'As typed.' if rows else 'There is no answer.'}"
    table = DataFrame(rows) if rows else None
    return Section(f"Free text: {question.name}", text, table=table, name=f"text-{number}")
