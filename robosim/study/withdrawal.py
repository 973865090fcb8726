"""Removing a participant, and every file that was made from their data."""

import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from robosim.errors import InputError
from robosim.lab.tables import made_folder
from robosim.study.admission import find
from robosim.study.store import PERSON, STORE, Store, open_store, sole_use
from robosim.study.trial import RECORDINGS

REPORT, EXPORT = "report", "export"
EXPORTED = ("participants.csv", "trials.csv", "clicks.csv", "answers.csv", "codebook.csv")
WRITTEN = {REPORT: ("report.html", "figures", "tables"), EXPORT: EXPORTED}


def claim_output(stations: Sequence[Path], kind: str) -> Path:
    """The first station's folder for `kind`. The others note that their data is going there."""
    output = made_folder(stations[0] / kind)
    for station in stations[1:]:
        with open_store(station) as store:
            store.put("outputs", {"folder": str(stations[0].resolve() / kind)})
    return output


def clear_output(folder: Path) -> None:
    """Remove what robosim writes in a report or export folder, and nothing else."""
    for name in WRITTEN.get(folder.name, ()):
        _remove(folder / name)


def remove_outputs(store: Store) -> list[str]:
    """Clear each report and export that holds this station's data, and say what was done."""
    joint = [Path(each["folder"]) for each in store.rows("outputs")]
    notes = []
    for folder in [*(store.folder / kind for kind in WRITTEN), *joint]:
        if folder.is_dir():
            clear_output(folder)
            left = ", ".join(each.name for each in sorted(folder.iterdir()))
            notes.append(
                f"Cleared {folder}; make it again with 'robosim study {folder.name}'."
                + f" Check your own files there: {left}." * bool(left)
            )
        elif folder in joint:
            notes.append(f"The joint {folder.name} is no longer at {folder}; delete it yourself.")
    return notes


def withdraw(folder: Path, name: str, confirm: Callable[[str], bool]) -> list[str]:
    """Only a count of withdrawals remains. The slot is free again."""
    if not (folder / STORE).is_file():
        raise InputError(f"{folder}: holds no participant; give a study's folder")
    with sole_use(folder), open_store(folder) as store:
        known = find(store, name)
        name, trials = known["participant"], store.rows("trials", participant=known["participant"])
        if not confirm(f"Delete {name} and their {len(trials)} trials for good?"):
            return ["Nothing was removed."]
        # The files go first: if that fails, the command can be given again.
        notes = remove_outputs(store)
        for each in folder.glob(f"{RECORDINGS}/*"):
            if each.name == name:
                _remove(each)
        with store.together():
            store.remove("participants", participant=name)
            count = store.rows("station")[0]["withdrawn"] + (known["role"] == PERSON)
            store.change("station", {}, withdrawn=count)
        store.compact()
    return [f"{name} is withdrawn. Copies and backups that you made are yours to delete.", *notes]


def _remove(path: Path) -> None:
    try:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{path}: cannot be removed ({error.strerror}); is it open?") from error
