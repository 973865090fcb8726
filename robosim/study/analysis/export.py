"""The records as tidy CSV files, with their codebook."""

from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from tomllib import loads

from pandas import DataFrame

from robosim.domains.table.rules.clock import seconds
from robosim.files.disk import check_writable
from robosim.lab.tables import write_csv
from robosim.study.analysis.trials import FACTOR, factor_columns, protocol_met, trial_rows
from robosim.study.data.outputs import EXPORT, EXPORTED, claim_output
from robosim.study.data.records import Records
from robosim.study.data.store import Row
from robosim.study.design.protocol import OPERATOR
from robosim.study.design.questions import MULTIPLE, NUMBER, SCALE, SINGLE, Question

USED, LEVEL, RESULT = "used_GENERATOR_s", f"{FACTOR}NAME", "RESULT"
"""The codebook's entries for the columns that depend on the study."""


def export(records: Records, stations: Sequence[Path], force: bool) -> Path:
    folder, tables = claim_output(stations, EXPORT), tidy_tables(records)
    for name in EXPORTED:
        check_writable(folder / name, replace=force)
    for name in EXPORTED:
        if name in tables:
            write_csv(tables[name], folder / name)
        else:
            (folder / name).unlink(missing_ok=True)
    return folder


def tidy_tables(records: Records) -> dict[str, DataFrame]:
    """By file name. A study has only the files and columns that its design can fill."""
    known = loads((files("robosim_assets") / "codebook.toml").read_text(encoding="utf-8"))
    inputs = "clicks" if records.protocol.role == OPERATOR else "moves"
    results = {key for each in records.trials for key in each["outcome"] or ()}
    tables, entries = {}, []
    for name, rows in _rows(records).items():
        if rows or name in ("trials", "answers", inputs):
            file, meanings = f"{name}.csv", dict(_meanings(known[name], rows, results))
            tables[file] = DataFrame(rows, columns=list(meanings), dtype=object)
            entries += [(file, *each) for each in meanings.items()]
    for each in records.protocol.questions:
        entries.append(("answers.csv", f"question = {each.name}", f"{each.text} ({_form(each)})"))
    for name, items in records.protocol.subscales.items():
        names = ", ".join(each.name for each in items)
        entries.append(("subscales.csv", f"subscale = {name}", f"The mean score of: {names}."))
    return tables | {"codebook.csv": DataFrame(entries, columns=["file", "column", "meaning"])}


def _rows(records: Records) -> dict[str, list[Row]]:
    questions = {
        name: {each.name: each for each in protocol_met(records, name).questions}
        for name in records.by_name
    }

    def answer(row: Row) -> Row:
        question = questions[row["participant"]][row["question"]]
        passed = question.passes(row["answer"]) if question.expected else None
        return row | {
            "when": question.when,
            "score": question.score(row["answer"]),
            "passed": passed,
        }

    def timed(row: Row) -> Row:
        return row | {"time_s": seconds(row["tick"])}

    participants = [
        {
            **each,
            **factor_columns(each),
            "order": records.order(each),
            "debriefed": bool(each["debriefed"]),
            "failed_checks": records.failed_checks(each),
            "exclusion": records.absence(each),
            "versions": ", ".join(map(" ".join, each["versions"].items())),
        }
        for each in records.participants
    ]
    others = {
        "clicks": map(timed, records.clicks),
        "moves": (each | each["input"] for each in records.moves),
        "sums": (timed(each) | {"correct": bool(each["correct"])} for each in records.side_answers),
        "answers": map(answer, records.answers),
        "subscales": records.scores,
    }
    roles = {name: {"role": each["role"]} for name, each in records.by_name.items()}
    return {
        "participants": participants,
        "trials": list(trial_rows(records)),
        **{name: [e | roles[e["participant"]] for e in rows] for name, rows in others.items()},
    }


def _meanings(
    known: dict[str, str], rows: list[Row], results: set[str]
) -> Iterator[tuple[str, str]]:
    """The table's columns in order, each with what it means."""
    present = dict.fromkeys(key for row in rows for key in row)
    for column, meaning in known.items():
        if column == LEVEL:
            for key in filter(lambda key: key.startswith(FACTOR), present):
                yield key, meaning.replace("NAME", key.removeprefix(FACTOR))
        elif column == USED:
            for key in filter(lambda key: key.startswith("used_"), present):
                yield (
                    key,
                    meaning.replace("GENERATOR", key.removeprefix("used_").removesuffix("_s")),
                )
        elif column == RESULT:
            own = (key for key in present if key in results and key not in known)
            yield from ((key, meaning) for key in own if not key.startswith("used_"))
        elif column in present or not rows:
            yield column, meaning


def _form(question: Question) -> str:
    ends, options = question.ends or ("", ""), "; ".join(question.options or ())
    forms = {
        SCALE: f"1 = {ends[0]}, {question.points} = {ends[1]}",
        SINGLE: f"one of: {options}",
        MULTIPLE: f"any of: {options}",
        NUMBER: "a number",
    }
    parts = [forms.get(question.kind, "free text")]
    if question.reverse:
        parts.append("scored in reverse")
    if question.expected:
        parts.append(f"an attention check that expects {', '.join(question.expected)}")
    return ". ".join(parts)
