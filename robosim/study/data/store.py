"""One station's participants, trials, inputs and answers, in SQLite."""

import json
import os
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from robosim.errors import InputError

STORE, LOCK = "study.sqlite", ".study.lock"
IN_USE = "close the program that has it open, and try again"
FORMAT_VERSION = 2
APPLICATION_ID = 0x524F4253
SCHEMA = f"""
BEGIN;
CREATE TABLE station (slots JSON, withdrawn INTEGER);
INSERT INTO station VALUES (NULL, 0);
CREATE TABLE outputs (folder TEXT PRIMARY KEY);
CREATE TABLE participants (
    participant TEXT PRIMARY KEY COLLATE NOCASE, role TEXT, slot INTEGER, consented_at TEXT,
    settings JSON, versions JSON,
    instructed INTEGER DEFAULT 0, debriefed INTEGER DEFAULT 0, replaced INTEGER DEFAULT 0
);
CREATE TABLE trials (
    participant TEXT REFERENCES participants ON DELETE CASCADE, trial INTEGER,
    condition TEXT, world_number INTEGER, world TEXT, scenario JSON, started_at TEXT,
    opponent JSON, outcome JSON, state TEXT, tick INTEGER DEFAULT 0, lag_s REAL DEFAULT 0,
    questioned INTEGER DEFAULT 0,
    PRIMARY KEY (participant, trial)
);
CREATE TABLE clicks (
    participant TEXT REFERENCES participants ON DELETE CASCADE, trial INTEGER,
    tick INTEGER, generator TEXT
);
CREATE INDEX clicks_by_trial ON clicks (participant, trial);
CREATE TABLE answers (
    participant TEXT REFERENCES participants ON DELETE CASCADE, trial INTEGER,
    question TEXT, answer TEXT,
    PRIMARY KEY (participant, trial, question)
);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = 1;
COMMIT;
"""
_WHOSE = "participant TEXT REFERENCES participants ON DELETE CASCADE"
SINCE_VERSION_2 = f"""
CREATE TABLE moves ({_WHOSE}, trial INTEGER, tick INTEGER, made_at TEXT, input JSON);
CREATE INDEX moves_by_trial ON moves (participant, trial);
CREATE TABLE side_answers (
    {_WHOSE}, trial INTEGER, tick INTEGER, problem TEXT, answer INTEGER, correct INTEGER
);
CREATE INDEX side_answers_by_trial ON side_answers (participant, trial);
CREATE TABLE questionnaires ({_WHOSE}, time TEXT, PRIMARY KEY (participant, time));
CREATE TABLE pilots ({_WHOSE}, slot INTEGER);
"""
JSON_COLUMNS = {"input", "slots", "settings", "versions", "scenario", "opponent", "outcome"}

PERSON, PILOT, SCRIPTED = "person", "pilot", "scripted"
RUNNING, ENDED, CLOSED, CRASHED = "running", "ended", "closed", "crashed"

Row = dict[str, Any]


class FolderBusyError(InputError):
    pass


class Store:
    """A write is on the disk when it returns. Tables and columns are named by code, never data."""

    def __init__(self, database: sqlite3.Connection, folder: Path) -> None:
        self._database, self.folder = database, folder

    def rows(self, table: str, **where: object) -> list[Row]:
        """In the order in which they were added."""
        cursor = self._execute(f"SELECT * FROM {table} {_where(where)} ORDER BY rowid", where)
        names = [column[0] for column in cursor.description]
        return [
            {
                name: json.loads(value) if value and name in JSON_COLUMNS else value
                for name, value in zip(names, values, strict=True)
            }
            for values in cursor
        ]

    def slot_followed(self, participant: Row) -> int:
        """A pilot follows a slot without taking it. In version 1, always the first."""
        rows = [participant, *self.rows("pilots", participant=participant["participant"])]
        return int(rows[-1]["slot"] or 1)

    def add(self, table: str, **values: object) -> None:
        marks = ", ".join("?" for _ in values)
        self._execute(f"INSERT INTO {table} ({', '.join(values)}) VALUES ({marks})", values)

    def change(self, table: str, where: Mapping[str, object], **values: object) -> None:
        columns = ", ".join(f"{name} = ?" for name in values)
        self._execute(f"UPDATE {table} SET {columns} {_where(where)}", values, where)

    def put(self, table: str, key: Mapping[str, object], **values: object) -> None:
        with self.together():
            self.remove(table, **key)
            self.add(table, **key, **values)

    def remove(self, table: str, **where: object) -> None:
        self._execute(f"DELETE FROM {table} {_where(where)}", where)

    def allow_readers(self) -> None:
        """From now on, writes go through a write-ahead log, which no reader can block."""
        self._execute("PRAGMA journal_mode = WAL").fetchall()

    def compact(self) -> None:
        """Write the file afresh and empty its log, so that nothing removed lingers in either."""
        self._execute("VACUUM")
        if self._execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()[0][0]:
            raise InputError(f"{self.folder / STORE}: is being read; {IN_USE}")

    @contextmanager
    def together(self) -> Iterator[None]:
        """The writes inside all happen, or none does."""
        with _plain_errors(self.folder / STORE), self._database:
            self._database.execute("BEGIN IMMEDIATE")
            yield

    def _execute(self, statement: str, *parts: Mapping[str, object]) -> sqlite3.Cursor:
        values = [
            json.dumps(value) if name in JSON_COLUMNS else value
            for part in parts
            for name, value in part.items()
        ]
        with _plain_errors(self.folder / STORE):
            return self._database.execute(statement, values)


def _where(columns: Mapping[str, object]) -> str:
    return "WHERE " + " AND ".join(f"{name} IS ?" for name in columns) if columns else ""


@contextmanager
def _plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        match getattr(error, "sqlite_errorname", ""):
            case "SQLITE_NOTADB" | "SQLITE_CORRUPT":
                advice = "restore it from a backup"
            case "SQLITE_BUSY":
                advice = IN_USE
            case _:
                advice = "is the folder read-only or full?"
        raise InputError(f"{path}: {error}; {advice}") from error


@contextmanager
def open_store(folder: Path, durable: bool = True, upgrade: bool = False) -> Iterator[Store]:
    """Without `upgrade` a file of an earlier version stays as it is, as reading needs no more."""
    path = folder / STORE
    address = f"file:{quote(os.fsencode(path))}"
    if not os.access(folder, os.W_OK) and not any(folder.glob(f"{STORE}-*")):
        address += "?immutable=1"  # Otherwise even reading needs to make the log's files.
    with (
        _plain_errors(path),
        closing(sqlite3.connect(address, isolation_level=None, uri=True)) as database,
    ):
        # Each write is copied from the log at once, unless a reader is in the way.
        database.executescript(
            f"PRAGMA synchronous = {'EXTRA' if durable else 'OFF'}; PRAGMA fullfsync = ON;"
            "PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON; PRAGMA wal_autocheckpoint = 1"
        )
        if not database.execute("SELECT 1 FROM sqlite_master").fetchall():
            database.executescript(SCHEMA)
        if database.execute("PRAGMA application_id").fetchall() != [(APPLICATION_ID,)]:
            raise InputError(f"{path}: is not a robosim study's store; choose another folder")
        version = database.execute("PRAGMA user_version").fetchall()[0][0]
        if version > FORMAT_VERSION:
            raise InputError(f"{path}: is from a newer robosim; upgrade to open it")
        if version < 2 and upgrade:
            database.executescript(f"BEGIN; {SINCE_VERSION_2} PRAGMA user_version = 2; COMMIT;")
        elif version < 2:
            database.executescript(SINCE_VERSION_2.replace("CREATE TABLE", "CREATE TEMP TABLE"))
        yield Store(database, folder)


@contextmanager
def sole_use(folder: Path) -> Iterator[None]:
    """Keep other sessions out. SQLite's lock is portable, and ends with its process."""
    path = folder / LOCK
    with _plain_errors(path), closing(sqlite3.connect(path, timeout=0.5)) as lock:
        try:
            lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorname != "SQLITE_BUSY":
                raise
            raise FolderBusyError(
                f"{folder}: is in use; close its participant's window first. "
                "A second station needs a folder of its own"
            ) from error
        yield
