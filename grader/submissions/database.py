"""The web app's SQLite store. A submission is only ever added, and is on disk when its transaction ends."""

import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from grader.errors import Place, UserError
from grader.submissions.attempts import Attempt, Draft, SheetKey, Work, receipt_of
from grader.submissions.schema import connect

FILE_NAME = "web.sqlite3"

_OF_SEAT = "WHERE assignment = ? AND student = ? AND sheet = ?"
_ATTEMPTS = "SELECT receipt, assignment, student, sheet, at, answers, files FROM submissions"


class Database:
    """A course's links, drafts and submissions. It is safe to share among threads, and with other processes.

    Opened `read_only`, a file of any earlier version is read as it is and never altered.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._lock = threading.RLock()
        with self._explained():
            self._connection = connect(path, read_only=read_only)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.DatabaseError as error:
            mend = "Check the disk's space and permissions, or restore the file from a backup."
            raise UserError(f"cannot be used: {error}. {mend}", Place(self.path)) from error

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, self._explained():
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, *, durable: bool = True) -> Iterator[None]:
        """Write all or nothing while other writers wait. What is not `durable` survives a crash but no power cut."""
        with self._lock:
            self._run(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
            try:
                with self._connection:
                    self._run("BEGIN IMMEDIATE")
                    yield
            finally:
                self._run("PRAGMA synchronous = FULL")

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Make several reads with no write by another thread between them."""
        with self._lock:
            yield

    def setting(self, name: str, default: str) -> str:
        """A setting's value. If it has none, `default` is stored as its value."""
        self._run("INSERT OR IGNORE INTO settings VALUES (?, ?)", name, default)
        return str(self._run("SELECT value FROM settings WHERE name = ?", name)[0][0])

    def set(self, name: str, value: str) -> None:
        self._run("INSERT OR REPLACE INTO settings VALUES (?, ?)", name, value)

    def token(self, person: str) -> str:
        """The secret part of the person's link. It is made on first use."""
        with self._lock:
            if found := self._run("SELECT token FROM links WHERE person = ?", person):
                return str(found[0][0])
            # Hex, since mail programs drop a closing dash or underscore from a link.
            self._run("INSERT OR IGNORE INTO links VALUES (?, ?)", person, secrets.token_hex(20))
            return self.token(person)

    def holder(self, token: str) -> str | None:
        return next((row[0] for row in self._run("SELECT person FROM links WHERE token = ?", token)), None)

    def revoke(self, person: str) -> None:
        self._run("DELETE FROM links WHERE person = ?", person)

    def end_session(self, id: str) -> None:
        """Note a sign-out, so that no copy of the session's cookie works."""
        self._run("INSERT OR IGNORE INTO ended_sessions VALUES (?)", id)

    def has_ended(self, session: str) -> bool:
        return bool(self._run("SELECT 1 FROM ended_sessions WHERE session = ?", session))

    def start(self, seat: SheetKey, at: datetime) -> None:
        """Start a quiz's clock, unless it has been started before."""
        self._run("INSERT OR IGNORE INTO starts VALUES (?, ?, ?, ?)", *seat, at.timestamp())

    def started(self, seat: SheetKey) -> datetime | None:
        return next((_moment(row[0]) for row in self._run(f"SELECT at FROM starts {_OF_SEAT}", *seat)), None)

    def active(self, assignment: str) -> frozenset[str]:
        """The students who have submitted, or have started a quiz."""
        tables = (f"SELECT student FROM {table} WHERE assignment = ?1" for table in ("submissions", "starts"))
        return frozenset(row[0] for row in self._run(" UNION ".join(tables), assignment))

    def save_draft(self, seat: SheetKey, work: Work, at: datetime) -> None:
        self._run("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?, ?, ?)", *seat, at.timestamp(), *work.as_json)

    def draft(self, seat: SheetKey) -> Draft | None:
        rows = self._run(f"SELECT at, answers, files FROM drafts {_OF_SEAT}", *seat)
        return next((Draft(_work(answers, files), _moment(at)) for at, answers, files in rows), None)

    def save_draft_notes(self, seat: SheetKey, notes: str) -> None:
        self._run("INSERT OR REPLACE INTO draft_notes VALUES (?, ?, ?, ?)", *seat, notes)

    def draft_notes(self, seat: SheetKey) -> str | None:
        """What the web app keeps beside a draft, as JSON. None of it is ever marked."""
        return next((row[0] for row in self._run(f"SELECT notes FROM draft_notes {_OF_SEAT}", *seat)), None)

    def drafting(self, assignment: str) -> frozenset[str]:
        """The students who have saved anything."""
        return frozenset(row[0] for row in self._run("SELECT student FROM drafts WHERE assignment = ?", assignment))

    def submit(self, seat: SheetKey, work: Work, at: datetime) -> Attempt:
        attempt = Attempt(receipt_of(secrets.token_hex(6)), seat, at, work)
        statement = "INSERT INTO submissions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)"
        self._run(statement, attempt.receipt, *seat, at.timestamp(), *work.as_json)
        return attempt

    def attempts(self, assignment: str, student: str) -> list[Attempt]:
        """A student's submissions on all their sheets, oldest first."""
        rows = self._run(f"{_ATTEMPTS} WHERE assignment = ? AND student = ? ORDER BY number", assignment, student)
        return list(map(_attempt, rows))

    def attempt(self, receipt: str) -> Attempt | None:
        return next(map(_attempt, self._run(f"{_ATTEMPTS} WHERE receipt = ?", receipt)), None)

    def submitters(self, assignment: str) -> dict[str, int]:
        """How many times each student has submitted."""
        return dict(self._run("SELECT student, COUNT(*) FROM submissions WHERE assignment = ? GROUP BY 1", assignment))

    def practice(self, student: str) -> dict[str, str]:
        """How the student last did at each exercise that they have practised, with the latest last."""
        return dict(self._run("SELECT exercise, outcome FROM practice WHERE student = ? ORDER BY rowid", student))

    def save_practice(self, student: str, exercise: str, outcome: str) -> None:
        with self.transaction(durable=False):
            self._run("INSERT OR REPLACE INTO practice VALUES (?, ?, ?)", student, exercise, outcome)

    def code_result(self, job: str) -> str | None:
        return next((row[0] for row in self._run("SELECT result FROM code_results WHERE job = ?", job)), None)

    def save_code_result(self, job: str, result: str) -> None:
        with self.transaction(durable=False):
            self._run("INSERT OR REPLACE INTO code_results VALUES (?, ?)", job, result)


def _moment(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)


def _work(answers: str, files: str) -> Work:
    return Work(json.loads(answers), json.loads(files))


def _attempt(row: tuple[Any, ...]) -> Attempt:
    receipt, assignment, student, sheet, at, answers, files = row
    return Attempt(receipt, SheetKey(assignment, student, sheet), _moment(at), _work(answers, files))
