"""Removing a participant, and every file that was made from their data."""

from collections.abc import Callable
from pathlib import Path

from robosim.errors import InputError
from robosim.study.data.outputs import clear, remove_outputs
from robosim.study.data.store import PERSON, STORE, open_store, sole_use
from robosim.study.sessions.admission import find
from robosim.study.sessions.outcomes import RECORDINGS


def withdraw(folder: Path, name: str, confirm: Callable[[str], bool]) -> list[str]:
    """Only a count of withdrawals remains. The slot is free again."""
    if not (folder / STORE).is_file():
        raise InputError(f"{folder}: holds no participant; give a study's folder")
    with sole_use(folder), open_store(folder) as store:
        known = find(store, name)
        name, trials = known["participant"], store.rows("trials", participant=known["participant"])
        if not confirm(f"Delete {name} and their {len(trials)} trials for good?"):
            return ["Nothing was removed."]
        store.compact()  # A reader would keep old pages alive: refuse before anything is removed.
        # The files go first: if that fails, the command can be given again.
        notes = remove_outputs(store)
        for each in folder.glob(f"{RECORDINGS}/*"):
            if each.name == name:
                notes += clear(each, RECORDINGS, within=folder)
        with store.together():
            store.remove("participants", participant=name)
            count = store.rows("station")[0]["withdrawn"] + (known["role"] == PERSON)
            store.change("station", {}, withdrawn=count)
        store.compact()
    return [f"{name} is withdrawn. Copies and backups that you made are yours to delete.", *notes]
