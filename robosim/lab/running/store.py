"""A batch's settings, trials and results in SQLite. Results are committed as they arrive."""

import json
import platform
import reprlib
import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

lazy import pandas as pd

from robosim.errors import InputError
from robosim.files.versions import versions
from robosim.lab.running.job import EpisodeSpec, Row

STORE = "results.sqlite"
FORMAT_VERSION = 1
RANK_BY = "rank by"
"""The one setting that may change on resuming, as it decides only how results are reported."""
SCHEMA = f"""
BEGIN;
CREATE TABLE batch (domain TEXT, settings TEXT, platform TEXT);
CREATE TABLE episodes (trial TEXT PRIMARY KEY, position INTEGER, result TEXT, error TEXT);
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""
ADVICE = {
    "SQLITE_BUSY": "another batch is using it; wait for that to end",
    "SQLITE_NOTADB": "is not a store of results; choose another folder",
    "SQLITE_CORRUPT": "is damaged; run the batch again in another folder",
}


@dataclass(frozen=True)
class Results:
    domain: str
    settings: Mapping[str, Any]
    platform: str
    rows: pd.DataFrame
    """Every episode played, in the order of the trials. A failed one has text under `error`."""
    planned: int

    @property
    def failed(self) -> pd.DataFrame:
        return self.rows[self.rows["error"] != ""]

    @property
    def played(self) -> pd.DataFrame:
        """The episodes that did not fail."""
        return self.rows[self.rows["error"] == ""].infer_objects()


class Store:
    def __init__(self, database: sqlite3.Connection, name: object) -> None:
        self._database, self.name = database, name

    def check_settings(self, domain: str, settings: Mapping[str, Any]) -> None:
        """Refuse settings other than those of the stored batch, if there is one."""
        if stored := self._database.execute("SELECT domain, settings FROM batch").fetchone():
            self._check_same({"domain": stored[0]}, {"domain": domain})
            self._check_same(json.loads(stored[1]), json.loads(_with_versions(settings)))

    def plan(self, domain: str, settings: Mapping[str, Any], trials: Iterable[EpisodeSpec]) -> None:
        """Begin a batch or extend it. Leaving out a stored trial is refused."""
        with self._database as database:
            if not database.execute("SELECT 1 FROM batch").fetchone():
                machine = f"Python {platform.python_version()}, {platform.platform()}"
                batch = (domain, _with_versions(settings), machine)
                database.execute("INSERT INTO batch VALUES (?, ?, ?)", batch)
            database.execute("UPDATE batch SET settings = ?", (_with_versions(settings),))
            database.execute("UPDATE episodes SET position = NULL")
            database.executemany(
                "INSERT INTO episodes (position, trial) VALUES (?, ?) "
                "ON CONFLICT (trial) DO UPDATE SET position = excluded.position",
                enumerate(map(json.dumps, trials)),
            )
            if database.execute("SELECT 1 FROM episodes WHERE position IS NULL").fetchone():
                raise InputError(
                    f"{self.name}: holds a larger batch; ask for at least as many episodes "
                    "as before, or choose another --out"
                )

    def _check_same(self, stored: Mapping[str, Any], wanted: Mapping[str, Any]) -> None:
        changes = [
            f"{key} was {reprlib.repr(stored.get(key))}, now {reprlib.repr(wanted.get(key))}"
            for key in {**stored, **wanted}
            if key != RANK_BY and stored.get(key) != wanted.get(key)
        ]
        if changes:
            raise InputError(
                f"{self.name}: holds a batch with other settings ({'; '.join(changes)}); "
                "choose another --out"
            )

    def pending(self) -> tuple[int, Iterator[tuple[int, EpisodeSpec]]]:
        """How many trials are unplayed or failed, and each with its number."""
        query = "SELECT rowid, trial FROM episodes WHERE error IS NOT '' ORDER BY position"
        found = self._database.execute(query).fetchall()
        return len(found), ((number, json.loads(trial)) for number, trial in found)

    def finished(self) -> Iterator[tuple[int, EpisodeSpec]]:
        """Each trial that was played without an error, with its number."""
        query = "SELECT rowid, trial FROM episodes WHERE error = '' ORDER BY position"
        return ((number, json.loads(trial)) for number, trial in self._database.execute(query))

    def result(self, number: int) -> Row:
        query = "SELECT result FROM episodes WHERE rowid = ?"
        return dict(json.loads(self._database.execute(query, (number,)).fetchone()[0]))

    def add(self, played: Iterable[tuple[int, Row]]) -> None:
        with self._database as database:
            database.executemany(
                "UPDATE episodes SET result = ?, error = ? WHERE rowid = ?",
                [(json.dumps(row), ascii(row["error"])[1:-1], number) for number, row in played],
            )

    def results(self) -> Results:
        database = self._database
        cursor = database.execute(
            "SELECT trial, result FROM episodes WHERE result IS NOT NULL ORDER BY position"
        )
        parts = [
            pd.DataFrame([json.loads(trial) | json.loads(result) for trial, result in some])
            for some in iter(lambda: cursor.fetchmany(5000), [])
        ]
        if not parts:
            raise InputError(f"{self.name}: holds no episodes yet; run its batch again")
        rows = pd.concat(parts, ignore_index=True)
        rows["error"] = rows.pop("error")
        domain, settings, machine = database.execute("SELECT * FROM batch").fetchone()
        (planned,) = database.execute("SELECT count(*) FROM episodes").fetchone()
        return Results(domain, json.loads(settings), machine, rows, planned)


def _with_versions(settings: Mapping[str, Any]) -> str:
    return json.dumps({**settings, "versions": versions()})


@contextmanager
def open_store(folder: Path | None) -> Iterator[Store]:
    """The folder's store, held against other processes; with no folder, one in memory."""
    path = ":memory:" if folder is None else folder / STORE
    try:
        with closing(sqlite3.connect(path, timeout=1)) as database:
            database.execute("PRAGMA locking_mode = EXCLUSIVE")
            (version,) = database.execute("PRAGMA user_version").fetchone()
            if version > FORMAT_VERSION:
                raise InputError(f"{path}: is from a newer robosim; upgrade to open it")
            if not version and database.execute("SELECT 1 FROM sqlite_master").fetchone():
                raise InputError(f"{path}: {ADVICE['SQLITE_NOTADB']}")
            # With no write-ahead log, the one file holds every commit, even after a kill.
            database.executescript("PRAGMA journal_mode = DELETE; BEGIN EXCLUSIVE; COMMIT")
            if not version:
                database.executescript(SCHEMA)
            yield Store(database, folder)
    except sqlite3.Error as error:
        otherwise = f"{error}; is the disk full or read-only? Mend that and run the command again"
        raise InputError(f"{path}: {ADVICE.get(error.sqlite_errorname, otherwise)}") from error


def read_results(folder: Path) -> Results:
    if not (folder / STORE).is_file():
        raise InputError(f"{folder}: holds no {STORE}; give the --out folder of a batch")
    with open_store(folder) as store:
        return store.results()
