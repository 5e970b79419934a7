"""The tables of the web app's database, and opening a file of any version of them."""

import os
import sqlite3
from pathlib import Path

from grader.errors import Place, UserError

# Each step takes the database to the next version. Grading reads only the first step's tables.
_STEPS = (
    """
    CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
    CREATE TABLE links (person TEXT PRIMARY KEY, token TEXT NOT NULL UNIQUE);
    CREATE TABLE starts (assignment TEXT, student TEXT, sheet TEXT, at REAL, PRIMARY KEY (assignment, student, sheet));
    CREATE TABLE drafts (
        assignment TEXT, student TEXT, sheet TEXT, at REAL NOT NULL, answers TEXT NOT NULL, files TEXT NOT NULL,
        PRIMARY KEY (assignment, student, sheet)
    );
    CREATE TABLE submissions (
        number INTEGER PRIMARY KEY, receipt TEXT NOT NULL UNIQUE, assignment TEXT NOT NULL, student TEXT NOT NULL,
        sheet TEXT NOT NULL, at REAL NOT NULL, answers TEXT NOT NULL, files TEXT NOT NULL
    );
    CREATE INDEX submissions_by_student ON submissions (assignment, student);
    CREATE TABLE code_results (job TEXT PRIMARY KEY, result TEXT NOT NULL)
    """,
    """
    CREATE TABLE draft_notes (
        assignment TEXT, student TEXT, sheet TEXT, notes TEXT NOT NULL, PRIMARY KEY (assignment, student, sheet)
    );
    CREATE TABLE practice (student TEXT, exercise TEXT, outcome TEXT NOT NULL, PRIMARY KEY (student, exercise));
    CREATE TABLE ended_sessions (session TEXT PRIMARY KEY)
    """,
)
SCHEMA_VERSION = len(_STEPS)


def connect(path: Path, *, read_only: bool) -> sqlite3.Connection:
    """Open the file. Unless `read_only`, it is made if it is missing and brought up to date if it is old."""
    if not (read_only or path.exists()):
        path.touch(mode=0o600)
    address = f"{path.absolute().as_uri()}?{_reading_mode(path) if read_only else 'mode=rw'}"
    connection = sqlite3.connect(address, uri=True, timeout=30, isolation_level=None, check_same_thread=False)
    try:
        version = _version(connection, path, may_be_new=not read_only)
        if read_only:
            connection.execute("PRAGMA query_only = ON")
            return connection
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # without it, macOS leaves the data in the drive's cache
        if version < SCHEMA_VERSION:
            _migrate(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def _reading_mode(path: Path) -> str:
    """The way to read that neither folds a write-ahead log into the file nor leaves a new one beside it."""
    if Path(f"{path}-wal").exists():
        return "mode=ro"
    return "mode=rw" if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK) else "immutable=1"


def _version(connection: sqlite3.Connection, path: Path, *, may_be_new: bool) -> int:
    [(version, tables)] = connection.execute("SELECT *, (SELECT COUNT(*) FROM sqlite_master) FROM pragma_user_version")
    if version > SCHEMA_VERSION:
        raise UserError("was written by a newer betahat. Upgrade to read it.", Place(path))
    if version < 1 and (tables or not may_be_new):
        raise UserError("is not a database of betahat's.", Place(path))
    return int(version)


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        for step in _STEPS[_version(connection, path, may_be_new=True) :]:  # another process may have been first
            for statement in step.split(";"):
                connection.execute(statement)
        connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
