"""The trials as tidy rows, from which both the report and the export are made."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from robosim.domains import find_domain
from robosim.recording.file import read_recording
from robosim.study.analysis.bystanders.conduct import Conduct
from robosim.study.data.records import Records
from robosim.study.data.store import Row
from robosim.study.design.protocol import BYSTANDER, OPERATOR, PARTNER, Protocol
from robosim.study.design.settings import protocol_of

FACTOR = "factor_"
"""Before a factor's name in its column, since the name may be any other column's."""


def protocol_met(records: Records, participant: str) -> Protocol:
    """A pilot's may differ from the study's in every way."""
    return protocol_of(records.by_name[participant]["settings"])


def factor_columns(row: Row) -> Row:
    return {FACTOR + name: level for name, level in row["levels"].items()}


def conduct_in(records: Records, trial: Row) -> Conduct | None:
    """None if the recording is missing."""
    path = Path(records.by_name[trial["participant"]]["station"], trial["recording"])
    return Conduct(read_recording(path, find_domain)) if path.exists() else None


def trial_rows(records: Records) -> Iterator[Row]:
    """The participant's row for each trial, then any opponent's on the same world."""
    clicks, moves = (
        Counter((each["participant"], each["trial"]) for each in inputs)
        for inputs in (records.clicks, records.moves)
    )
    protocols = {name: protocol_met(records, name) for name in records.by_name}
    for trial in records.trials:
        name, exclusion = trial["participant"], records.exclusion(trial)
        protocol, key = protocols[name], (name, trial["trial"])
        shared = {
            **trial,
            **factor_columns(trial),
            **_setting(protocol, trial),
            "role": records.by_name[name]["role"],
            "included": not exclusion,
            "exclusion": exclusion,
        }
        own = {"clicks": clicks[key]} if protocol.role == OPERATOR else {"moves": moves[key]}
        if protocol.role == BYSTANDER and (conduct := conduct_in(records, trial)):
            own |= conduct.answering()
        # A domain's results come first, so that none can stand in for one of the study's columns.
        yield {**(trial["outcome"] or {}), **shared, **own, "chooser": _chooser(shared)}
        if trial["opponent"]:
            recording = trial["recording"].replace(".", "-opponent.")
            matched = {"chooser": trial["selector"], "recording": recording, "lag_s": None}
            yield {**trial["opponent"], **shared, **matched}


def is_opponents(row: Row) -> bool:
    return bool(row["opponent"]) and row["chooser"] != row["role"]


def _chooser(row: Row) -> str:
    return str(row["role"] if row["opponent"] else row["selector"])


def _setting(protocol: Protocol, trial: Row) -> Row:
    scenario = trial["scenario"]
    setting = {"seed": scenario["seed"]}
    if protocol.role != PARTNER:
        setting |= {"pace": scenario["bystander"]["pace"], "time_limit": scenario["time_limit"]}
    if protocol.role == OPERATOR:
        setting |= {"bystander": scenario["bystander"]["kind"], "click_timing": protocol.clicks}
    return setting
