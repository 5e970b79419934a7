"""What a course remembers about its LMS: who is who, which columns there are, and what has been sent."""

import json
import sqlite3
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from grader.errors import Place, UserError
from grader.lti.messages import ListedColumn, LmsPerson

STORE_FILE = "lti.sqlite3"

_SECONDS_NONCES_ARE_KEPT = 86400
_SCHEMA = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS launches (nonce TEXT PRIMARY KEY, at REAL NOT NULL, claims TEXT);
CREATE TABLE IF NOT EXISTS courses (
    code TEXT PRIMARY KEY, platform, issuer, context, title, asked_by, members_url, columns_url, columns_scope,
    is_connected DEFAULT 0
);
CREATE TABLE IF NOT EXISTS accounts (
    issuer, user, name, email, number, student DEFAULT '', is_barred DEFAULT 0, launched DEFAULT 0,
    PRIMARY KEY (issuer, user)
);
CREATE TABLE IF NOT EXISTS enrolments (course, user, is_listed, PRIMARY KEY (course, user));
CREATE TABLE IF NOT EXISTS guests (course, id, PRIMARY KEY (course, id));
CREATE TABLE IF NOT EXISTS columns (course, url, assignment, listed_as, PRIMARY KEY (course, url));
CREATE TABLE IF NOT EXISTS deliveries (url, user, score, points, is_confirmed, PRIMARY KEY (url, user));
"""


class LmsCourse(NamedTuple):
    """A course in an LMS from which staff have launched. Until it `is_connected`, its launches sign nobody in."""

    code: str
    platform: str
    issuer: str
    context: str
    title: str
    asked_by: str
    members_url: str
    columns_url: str
    columns_scope: str
    is_connected: bool = False


class LmsAccount(NamedTuple):
    """A learner in the LMS, and the `student` that they are matched with, if any.

    One that `is_barred` was unmatched by staff, so only staff match it again. `launched` is when they last did, or 0.
    """

    issuer: str
    user: str
    name: str
    email: str
    number: str
    student: str
    is_barred: bool
    launched: float


class Delivery(NamedTuple):
    """The last total that was sent to a gradebook cell. Unless it `is_confirmed`, the cell may hold it or not."""

    score: float | None
    points: float | None
    is_confirmed: bool


class LmsStore:
    """The database of a course's dealings with its LMS. It is safe to share among threads, and with other processes."""

    def __init__(self, private: Path) -> None:
        self._path, self._lock = private / STORE_FILE, threading.RLock()
        if not self._path.exists():
            self._path.touch(mode=0o600)
        self._connection = sqlite3.connect(self._path, timeout=30, isolation_level=None, check_same_thread=False)
        for statement in _SCHEMA.split(";"):
            self._run(statement)

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _run(self, statement: str, *values: object) -> list[Any]:
        try:
            with self._lock:
                return self._connection.execute(statement, values).fetchall()
        except sqlite3.DatabaseError as error:
            raise UserError(f"cannot be used: {error}. Check the disk, or restore it.", Place(self._path)) from error

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._lock, self._connection:
            self._run("BEGIN IMMEDIATE")
            yield

    def use_nonce(self, nonce: str, claims: object = None) -> bool:
        """Use up a launch's nonce, and keep its `claims` for `take_claims`. False if it was used before."""
        with self.transaction():
            self._run("DELETE FROM launches WHERE at < ?", time.time() - _SECONDS_NONCES_ARE_KEPT)
            if self._run("SELECT 1 FROM launches WHERE nonce = ?", nonce):
                return False
            self._run("INSERT INTO launches VALUES (?, ?, ?)", nonce, time.time(), json.dumps(claims))
            return True

    def take_claims(self, nonce: str) -> Any:
        """The claims kept with a nonce, the first time that they are asked for, and otherwise None."""
        with self.transaction():
            found = self._run("SELECT claims FROM launches WHERE nonce = ?", nonce)
            self._run("UPDATE launches SET claims = 'null' WHERE nonce = ?", nonce)
        return json.loads(found[0][0]) if found else None

    def courses(self) -> dict[str, LmsCourse]:
        return {row[0]: LmsCourse(*row) for row in self._run("SELECT * FROM courses ORDER BY rowid")}

    def save_course(self, course: LmsCourse) -> None:
        """Keep what a launch said about a course. Whether it is connected stays as it was."""
        changing = ("title", "asked_by", "members_url", "columns_url", "columns_scope")
        changes = ", ".join(f"{name} = coalesce(nullif(excluded.{name}, ''), {name})" for name in changing)
        self._run(
            f"INSERT INTO courses VALUES (?{', ?' * 8}, 0) ON CONFLICT (code) DO UPDATE SET {changes}", *course[:9]
        )

    def connect(self, code: str) -> None:
        self._run("UPDATE courses SET is_connected = 1 WHERE code = ?", code)

    def forget_course(self, code: str) -> list[str]:
        """Disconnect a course, and return the ids of the staff who came from it."""
        with self.transaction():
            guests = self.guests(code)
            self._run("DELETE FROM courses WHERE code = ?", code)
            for table in "enrolments", "guests", "columns":
                self._run(f"DELETE FROM {table} WHERE course = ?", code)
        return guests

    def guests(self, code: str) -> list[str]:
        """The ids of the staff who have come from a course. Each is their email, if the LMS gave one."""
        return [row[0] for row in self._run("SELECT id FROM guests WHERE course = ?", code)]

    def note_guest(self, course: LmsCourse, id: str) -> None:
        self._run("INSERT OR IGNORE INTO guests VALUES (?, ?)", course.code, id)

    def accounts(self, course: LmsCourse) -> list[LmsAccount]:
        """The course's learners."""
        joined = "accounts JOIN enrolments USING (user) WHERE issuer = ? AND course = ? ORDER BY accounts.rowid"
        return [LmsAccount(*row) for row in self._run(f"SELECT accounts.* FROM {joined}", course.issuer, course.code)]

    def matches(self, issuer: str) -> dict[str, str]:
        """The student of each matched user of a site, whether or not they are still enrolled."""
        return dict(self._run("SELECT user, student FROM accounts WHERE issuer = ? AND student != ''", issuer))

    def enrol(self, course: LmsCourse, people: Iterable[LmsPerson], *, launched: float = 0) -> None:
        for person in people:
            self._run(
                "INSERT INTO accounts VALUES (?, ?, ?, ?, ?, '', 0, ?) ON CONFLICT (issuer, user) DO UPDATE SET "
                "name = ?3, email = ?4, number = ?5, launched = max(launched, ?6)",
                *(course.issuer, person.user, person.full_name, person.email, person.number, launched),
            )
            self._run("INSERT OR IGNORE INTO enrolments VALUES (?, ?, 0)", course.code, person.user)

    def replace_enrolments(self, course: LmsCourse, people: Iterable[LmsPerson]) -> None:
        with self.transaction():
            self._run("DELETE FROM enrolments WHERE course = ?", course.code)
            self.enrol(course, people)
            self._run("UPDATE enrolments SET is_listed = 1 WHERE course = ?", course.code)

    def is_listed(self, course: LmsCourse, user: str) -> bool:
        """Whether the LMS's last list of members had this user as a learner."""
        return bool(
            self._run("SELECT 1 FROM enrolments WHERE course = ? AND user = ? AND is_listed", course.code, user)
        )

    def match(self, issuer: str, user: str, student: str) -> None:
        """Match a user with a student or, given no student, bar them from being matched except by staff."""
        statement = "UPDATE accounts SET student = ?, is_barred = ? WHERE issuer = ? AND user = ?"
        self._run(statement, student, not student, issuer, user)

    def columns(self, course: LmsCourse) -> dict[str, str]:
        """The assignment of each gradebook column, by the column's address."""
        query = "SELECT url, assignment FROM columns WHERE course = ? AND assignment != '' ORDER BY rowid"
        return dict(self._run(query, course.code))

    def note_column(self, course: LmsCourse, url: str, assignment: str) -> None:
        """Keep the column that a launch named."""
        statement = "INSERT INTO columns VALUES (?, ?, ?, NULL) ON CONFLICT (course, url) DO UPDATE SET assignment = ?3"
        self._run(statement, course.code, url, assignment)

    def note_listed_columns(self, course: LmsCourse, listed: Sequence[ListedColumn]) -> None:
        """Keep the LMS's list of columns. What a launch said of one stands, until the list's word on it changes."""
        with self.transaction():
            for url, assignment in ((column.url, column.assignment) for column in listed if column.assignment):
                self._run(
                    "INSERT INTO columns VALUES (?, ?, ?3, ?3) ON CONFLICT (course, url) DO UPDATE SET listed_as = ?3, "
                    "assignment = CASE WHEN listed_as != ?3 THEN ?3 ELSE assignment END",
                    *(course.code, url, assignment),
                )

    def forget_column(self, url: str) -> None:
        with self.transaction():
            for table in "columns", "deliveries":
                self._run(f"DELETE FROM {table} WHERE url = ?", url)

    def deliveries(self, url: str) -> dict[str, Delivery]:
        """What was last sent to each cell of a column, by user."""
        rows = self._run("SELECT user, score, points, is_confirmed FROM deliveries WHERE url = ?", url)
        return {user: Delivery(*rest) for user, *rest in rows}

    def note_delivery(self, url: str, user: str, delivery: Delivery) -> None:
        self._run("INSERT OR REPLACE INTO deliveries VALUES (?, ?, ?, ?, ?)", url, user, *delivery)

    def doubt_deliveries(self) -> None:
        """Have every total sent again."""
        self._run("UPDATE deliveries SET is_confirmed = 0 WHERE score IS NOT NULL")
