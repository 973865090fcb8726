"""The files that robosim writes in a study's folder, and removing those alone."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from robosim.errors import InputError
from robosim.lab.tables import made_folder
from robosim.study.data.store import STORE, Row, Store, open_store
from robosim.study.design.settings import Settings, describe_changes, frozen_settings
from robosim.study.sessions.outcomes import RECORDINGS

REPORT, EXPORT, FIT = OUTPUTS = "report", "export", "fit"
"""Each is a folder, and the command that fills it."""
_TIDY = ("participants", "trials", "clicks", "moves", "sums", "answers", "subscales", "codebook")
EXPORTED = tuple(f"{each}.csv" for each in _TIDY)
_MEASURES = r"score|lead|reward|answered|delay|help|sums|(rating|subscale)-[1-9]\d{0,2}"
_BOTH = f"summary|order-effects|{_MEASURES}"
_TABLES = (
    r"(order-)?differences|asking|answering|table-4|items|(choice|text)-[1-9]\d{0,2}|attention"
    "|tests|levels|orders|exclusions"
)
WRITTEN = {
    REPORT: {
        "figures": rf"({_BOTH}|finished)\.(svg|pdf)",
        "tables": rf"({_BOTH}|{_TABLES})\.(csv|tex)",
        ".": r"report\.html",
    },
    EXPORT: {".": "|".join(map(re.escape, EXPORTED))},
    FIT: {".": r"population(-level-[\w-]*)?\.toml"},
    RECORDINGS: {".": r"trial-\d+(-opponent)?\.robosim"},
}
"""For each kind of folder, the names of robosim's files in each of its subfolders."""


def claim_output(stations: Sequence[Path], kind: str) -> Path:
    """The first station's folder for `kind`. The others note that their data is going there.

    They note the way there and the way back, which both hold only while the stations are moved
    or copied together.
    """
    first = stations[0].resolve()
    for station in map(Path.resolve, stations[1:]):
        try:
            note = json.dumps([_way(station, first / kind), _way(first, station)])
        except ValueError:  # They are on different drives.
            note = json.dumps([str(first / kind), str(station)])
        with open_store(station) as store:
            store.put("outputs", {"folder": note})
    return made_folder(stations[0] / kind)


def _way(start: Path, end: Path) -> str:
    return Path(os.path.relpath(end, start)).as_posix()


def clear(folder: Path, kind: str, within: Path | None = None) -> list[str]:
    """Remove robosim's files, but follow no link out of `within`. Says what is left."""
    notes = []
    for name, pattern in WRITTEN[kind].items():
        part = folder / name
        if not part.is_dir():
            continue
        if within and not part.resolve().is_relative_to(within.resolve()):
            notes.append(f"{part.resolve()} is outside this study; clear it yourself.")
            continue
        for path in sorted(part.iterdir()):
            # The second form is a draft that a crash left.
            if not re.fullmatch(rf"{pattern}|\.({pattern})\..*part", path.name) or path.is_dir():
                continue
            if path.is_symlink():
                notes.append(f"{path} was a link to {path.resolve()}; delete that yourself.")
            try:
                path.unlink()
            except OSError as error:
                reason = f"cannot be removed ({error.strerror}); is it open?"
                raise InputError(f"{path}: {reason}") from error
        if part != folder or kind == RECORDINGS:
            with suppress(OSError):  # It stays if the user has files in it.
                part.rmdir()
    if left := [str(e.relative_to(folder)) for e in sorted(folder.rglob("*")) if e.is_file()]:
        notes.append(f"Check the files that are left in {folder}: {', '.join(left)}.")
    return notes


def remove_outputs(store: Store) -> list[str]:
    """Clear each output that holds this station's data, and say what was done."""
    folders, notes = [store.folder / each for each in OUTPUTS], []
    for row in store.rows("outputs"):
        joint, is_ours = _joint_output(store, row)
        if is_ours:
            folders.append(joint)
        else:
            notes.append(
                f"This station's data also went into a joint {joint.name}, at {joint}. Since then "
                "a folder was moved or copied, so that was not touched; delete it yourself."
            )
    for folder in filter(Path.is_dir, dict.fromkeys(folders)):
        if not folder.is_symlink():
            notes.append(f"Cleared {folder}; make it again with 'robosim study {folder.name}'.")
        notes += clear(folder, folder.name, within=folder.parent)
        if folder.name == FIT:
            notes.append("Delete any batch, recording or model that you made with its population.")
    return notes


def _joint_output(store: Store, row: Row) -> tuple[Path, bool]:
    """Where it is, and whether it belongs with this station rather than with a copy of it."""
    here = store.folder.resolve()
    if row["folder"].startswith("["):
        there, back = json.loads(row["folder"])
        joint = noted = Path(os.path.normpath(here / there))
        is_ours = (joint.parent / back).resolve() == here
    else:
        # Older stores hold an absolute path. Trust it only for a neighbour, with no copy nearby.
        noted = Path(row["folder"])
        joint = here.parent / noted.parent.name / noted.name
        others = (e for e in here.parent.glob(f"*/{STORE}") if e.parent != here)
        is_ours = not any(row["folder"].encode() in each.read_bytes() for each in others)
    if is_ours and joint.name in OUTPUTS and (joint.parent / STORE).is_file():
        with open_store(joint.parent) as first:
            ours, theirs = _settings(store), _settings(first)
        if not (ours and theirs and describe_changes(ours, theirs)):
            return joint, True
    return noted, False


def _settings(store: Store) -> Settings | None:
    return frozen_settings(store.rows("participants"))
