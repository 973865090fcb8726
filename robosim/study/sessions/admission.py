"""All that is checked before a participant sits down."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from robosim.errors import InputError
from robosim.files.disk import check_writable
from robosim.lab.tables import made_folder
from robosim.study.data.freeze import changes_since_freeze
from robosim.study.data.records import Records
from robosim.study.data.store import (
    PERSON,
    PILOT,
    SCRIPTED,
    STORE,
    Row,
    Store,
    open_store,
    sole_use,
)
from robosim.study.design.plan import Plugins, StudyPlan
from robosim.study.design.protocol import PLACEHOLDER, PROTOCOL
from robosim.study.design.settings import describe_changes
from robosim.study.sessions.outcomes import RECORDINGS
from robosim.study.sessions.recovery import recover
from robosim.study.sessions.session import Session

PSEUDONYM = re.compile(r"[A-Za-z0-9][A-Za-z0-9_-]{0,31}")
# An id names a folder, and Windows keeps these names for devices.
RESERVED = re.compile(rf"con|prn|aux|nul|com\d|lpt\d|{SCRIPTED}.*", re.IGNORECASE)


@dataclass(frozen=True)
class Arrival:
    name: str
    pilot: bool = False
    resume: bool = False
    replaces: str | None = None
    slots: str | None = None
    """The station's share of the slots, as FIRST-LAST. The folder remembers it."""


@contextmanager
def admit(folder: Path, arrival: Arrival, plugins: Plugins = None) -> Iterator[Session]:
    """The arrival's session, with sole use of the folder."""
    plan, name = StudyPlan(folder, plugins), _usable(arrival.name)
    if arrival.replaces and (arrival.pilot or arrival.resume):
        raise InputError("--replaces is for a new participant; drop --pilot and --resume")
    check_writable(folder / STORE)
    check_writable(made_folder(folder / RECORDINGS) / "any")
    with sole_use(folder), open_store(folder, upgrade=True) as store:
        check_unchanged(plan, store)
        store.allow_readers()
        recover(store, plugins)
        session = (_resume if arrival.resume else _enrol)(plan, store, name, arrival)
        # Also a trial write: a store that cannot take it is refused now, not at the first click.
        store.change("station", {}, slots=_share(plan, store, arrival.slots))
        yield session


def check_unchanged(plan: StudyPlan, store: Store) -> None:
    if changes := changes_since_freeze(plan, store):
        raise InputError(
            f"{store.folder}: the study was frozen at its first participant, and has changed "
            f"({changes}). Undo that, or start another study in a new folder"
        )


def find(store: Store, name: str) -> Row:
    found = store.rows("participants", participant=name.strip())
    if not found:
        raise InputError(
            f"{store.folder}: has no participant {name[:40]!r}; 'robosim study status' lists them"
        )
    return found[0]


def _usable(typed: str) -> str:
    name = typed.strip()
    if not PSEUDONYM.fullmatch(name) or RESERVED.fullmatch(name):
        raise InputError(
            f"the id {typed[:40]!r} cannot be used; give a pseudonym such as P01, of up to 32 "
            "letters A to Z, digits, - and _"
        )
    return name


def _resume(plan: StudyPlan, store: Store, name: str, _: Arrival) -> Session:
    known = find(store, name)
    if known["debriefed"] or known["replaced"]:
        why = "has finished" if known["debriefed"] else "was replaced"
        raise InputError(f"{known['participant']} {why}, so there is nothing to resume")
    if changes := describe_changes(known["settings"], plan.settings):
        raise InputError(f"{name} began under other settings ({changes}); start a new pilot")
    return Session(plan, store, known["participant"], known["role"], store.slot_followed(known))


def _enrol(plan: StudyPlan, store: Store, name: str, arrival: Arrival) -> Session:
    for known in store.rows("participants", participant=name):
        advice = "choose another"
        if not (known["debriefed"] or known["replaced"]):
            advice += ", or add --resume if this is the same person"
        raise InputError(f"the id {known['participant']} is taken; {advice}")
    if (store.folder / RECORDINGS / name).exists():
        raise InputError(f"{store.folder / RECORDINGS / name}: already exists; choose another id")
    if arrival.pilot:
        earlier = len(store.rows("participants", role=PILOT))  # They take the groups in turn.
        return Session(plan, store, name, PILOT, 1 + earlier % plan.protocol.group_count)
    if PLACEHOLDER in plan.protocol.consent:
        raise InputError(
            f"{store.folder / PROTOCOL}: consent: still says {PLACEHOLDER}; write your own text, "
            "or try the study with --pilot"
        )
    if arrival.replaces:
        dropout = _replaceable(store, arrival.replaces)
        return Session(plan, store, name, PERSON, dropout["slot"], dropout["participant"])
    first, last = _share(plan, store, arrival.slots) or (1, plan.protocol.participants)
    taken = {each["slot"] for each in store.rows("participants", replaced=False)}
    for slot in range(first, last + 1):
        if slot not in taken:
            return Session(plan, store, name, PERSON, slot)
    raise InputError(
        f"{store.folder}: slots {first} to {last} are all taken; to fill a dropout's slot, "
        "add --replaces with their id"
    )


def _replaceable(store: Store, name: str) -> Row:
    dropout = find(store, name)
    if dropout["role"] == PILOT or dropout["replaced"]:
        raise InputError(f"--replaces: {name} holds no slot; name the participant who does")
    if not Records.of(store).lacks_data(dropout):
        raise InputError(f"--replaces: {name} played every trial soundly, and keeps their slot")
    return dropout


def _share(plan: StudyPlan, store: Store, typed: str | None) -> list[int] | None:
    total = plan.protocol.participants
    if typed is None:
        kept: list[int] | None = store.rows("station")[0]["slots"]
        return kept if kept and kept[1] <= total else None
    ends = re.fullmatch(r"\s*(\d{1,9})\s*[-–]\s*(\d{1,9})\s*", typed)
    if not (ends and 1 <= int(ends[1]) <= int(ends[2]) <= total):
        raise InputError(f"--slots: give FIRST-LAST, within 1-{total}, not {typed[:40]!r}")
    return [int(ends[1]), int(ends[2])]
