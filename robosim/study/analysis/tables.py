"""The records as tidy tables, and their export."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path
from tomllib import loads

from pandas import DataFrame

from robosim.domains.table.rules.clock import seconds
from robosim.files.disk import check_writable
from robosim.lab.tables import write_csv
from robosim.study.data.outputs import EXPORT, EXPORTED, claim_output
from robosim.study.data.records import Records
from robosim.study.data.store import Row

USED = "used_GENERATOR_s"


def _meanings() -> dict[str, dict[str, str]]:
    """For each table, its columns in order."""
    return loads((files("robosim_assets") / "codebook.toml").read_text(encoding="utf-8"))


def trial_rows(records: Records) -> Iterator[Row]:
    """Two for each trial: the operator's, then the opponent's on the same world."""
    clicks = Counter((each["participant"], each["trial"]) for each in records.clicks)
    for trial in records.trials:
        participant, scenario = records.by_name[trial["participant"]], trial["scenario"]
        protocol, exclusion = participant["settings"]["protocol"], records.exclusion(trial)
        shared = {
            **trial,
            "role": participant["role"],
            "bystander": scenario["bystander"]["kind"],
            "pace": scenario["bystander"]["pace"],
            "seed": scenario["seed"],
            "time_limit": scenario["time_limit"],
            "click_timing": protocol["clicks"],
            "included": not exclusion,
            "exclusion": exclusion,
        }
        count = clicks[trial["participant"], trial["trial"]]
        yield {**shared, **(trial["outcome"] or {}), "chooser": shared["role"], "clicks": count}
        recording = trial["recording"].replace(".", "-opponent.")
        matched = {"chooser": trial["selector"], "recording": recording, "lag_s": None}
        yield {**shared, **trial["opponent"], **matched}


def tidy_tables(records: Records) -> dict[str, DataFrame]:
    def with_role(row: Row) -> Row:
        return {**row, "role": records.by_name[row["participant"]]["role"]}

    rows = {
        "participants": [
            {
                **each,
                "order": records.order(each),
                "debriefed": bool(each["debriefed"]),
                "exclusion": records.absence(each),
                "versions": ", ".join(map(" ".join, each["versions"].items())),
            }
            for each in records.participants
        ],
        "trials": list(trial_rows(records)),
        "clicks": [{**with_role(each), "time_s": seconds(each["tick"])} for each in records.clicks],
        "answers": [with_role(each) for each in records.answers],
    }
    tables = {}
    for name, meanings in _meanings().items():
        used = dict.fromkeys(key for row in rows[name] for key in row if key.startswith("used_"))
        columns = [each for each in meanings if each != USED] + list(used)
        tables[name] = DataFrame(rows[name], columns=columns, dtype=object)
    return tables


def codebook(records: Records, tables: dict[str, DataFrame]) -> DataFrame:
    entries = []
    for name, meanings in _meanings().items():
        for column in tables[name]:
            generator = str(column).removeprefix("used_").removesuffix("_s")
            meaning = meanings.get(str(column)) or meanings[USED].replace("GENERATOR", generator)
            entries.append((f"{name}.csv", column, meaning))
    for each in records.settings["protocol"]["questions"]:
        ends = each["ends"]
        scale = f"1 = {ends[0]}, {each['points']} = {ends[1]}" if ends else "free text"
        entries.append(("answers.csv", f"question = {each['name']}", f"{each['text']} ({scale})"))
    return DataFrame(entries, columns=["file", "column", "meaning"])


def export(records: Records, stations: Sequence[Path], force: bool) -> Path:
    folder, tables = claim_output(stations, EXPORT), tidy_tables(records)
    tables["codebook"] = codebook(records, tables)
    for name in EXPORTED:
        check_writable(folder / name, replace=force)
    for name in EXPORTED:
        write_csv(tables[name.removesuffix(".csv")], folder / name)
    return folder
