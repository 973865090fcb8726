"""Where a study stands, in words."""

from pathlib import Path

from robosim.errors import InputError
from robosim.study.data.freeze import changes_since_freeze
from robosim.study.data.records import REHEARSAL, Records, read_station
from robosim.study.data.store import PILOT, RUNNING, STORE, Row, open_store
from robosim.study.design.plan import Plugins, StudyPlan
from robosim.study.design.protocol import PLACEHOLDER, PROTOCOL
from robosim.study.design.settings import frozen_settings

FINISHED = "finished"


def status_lines(folder: Path, plugins: Plugins) -> list[str]:
    records = read_station(folder, plugins)
    if records.scripted:
        return ["A rehearsal by scripted participants, not people.", *_roll(records)]
    if frozen_settings(records.participants):
        try:
            with open_store(folder) as store:
                changes = changes_since_freeze(StudyPlan(folder, plugins), store)
        except InputError as error:
            changes = str(error)
        protocol = records.protocol
        lines = [f"{protocol.title}: frozen."]
        if changes:
            lines.append(f"Changed since, so no one can be seated until it is undone: {changes}")
    else:
        plan = StudyPlan(folder, plugins)
        protocol, wording = plan.protocol, plan.wording
        lines = [f"{protocol.title}: not frozen; {folder / PROTOCOL} can still be edited."]
        if PLACEHOLDER in protocol.consent:
            lines.append(
                f"The consent text still says {PLACEHOLDER}, so only pilots can be seated."
            )
        if wording.own and (left := [each for each in wording.stock if each not in wording.own]):
            lines.append(
                f"[words] leaves {len(left)} of {len(wording.stock)} texts in English, "
                f"such as {left[0]!r}."
            )
    total, orders, groups = protocol.participants, protocol.order_count, protocol.group_count
    if total % (orders * groups):
        shared = f"{orders} orders in each of {groups} groups" if groups > 1 else f"{orders} orders"
        lines.append(f"{total} participants cannot share {shared} evenly.")
    holders = [e for e in records.participants if e["role"] != PILOT and not e["replaced"]]
    finished = sum(_progress(records, each) == FINISHED for each in holders)
    lines.append(
        f"{len(holders)} of {total} slots taken, {finished} finished, "
        f"{records.withdrawn} withdrawn."
    )
    if (folder / REHEARSAL / STORE).exists():
        lines.append(f"The scripted rehearsal in {folder / REHEARSAL} is not counted.")
    return lines + _roll(records)


def _roll(records: Records) -> list[str]:
    lines = []
    width = max(map(len, records.by_name), default=0)
    for each in records.participants:
        name, slot = each["participant"], f"slot {each['slot']}" if each["slot"] else "no slot"
        lines.append(f"{name:{width}}  {slot:8} {_state(records, each)}")
        for trial in records.played[name]:
            if flag := records.flag(trial):
                lines.append(f"{'':{width}}  trial {trial['trial']} is flagged ({flag})")
    return lines


def _progress(records: Records, participant: Row) -> str:
    playing = any(each["state"] == RUNNING for each in records.played[participant["participant"]])
    return records.absence(participant) or ("in the last trial" if playing else FINISHED)


def _state(records: Records, participant: Row) -> str:
    state = _progress(records, participant)
    if not (participant["debriefed"] or participant["replaced"]):
        state += ", not debriefed (--resume goes on)"
    order = records.order(participant)
    return f"{state}  [{order}]" if order else state
