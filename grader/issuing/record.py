"""The issued record: what each student was given, one JSON line a sheet. A student's newest sheet counts."""

import json
import logging
import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from grader import files
from grader.course.assignment import Assignment
from grader.errors import Place, UserError
from grader.issuing.migration import migrate
from grader.text import listing, without_controls

FORMAT = 2
RESTORE = "Restore the file from git. After a merge conflict, keep the lines of both sides."

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@cache
def betahat_version() -> str:
    from importlib.metadata import version

    return version("betahat")


@dataclass(frozen=True, slots=True)
class IssuedExercise:
    """An exercise on a sheet: its parts with their labels, and what tells its variant from others.

    `copy` names the copy that it was drawn from, and is empty in format 1. `reworded` names any later one whose wording
    the student was given.
    """

    exercise: str
    labels: tuple[tuple[str, str], ...]
    fingerprint: str
    copy: str = ""
    reworded: str = ""


@dataclass(frozen=True, slots=True, weakref_slot=True)
class IssuedSheet:
    """One line of the record. The variants stay as text until they are needed, which keeps a big class small.

    `after_keys` is true of a sheet that replaced one whose keys the student had been shown. `restored` is
    true of a line that makes an earlier sheet current again.
    """

    student: str
    sheet: str
    anonymous: bool
    posed: tuple[IssuedExercise, ...]
    line: str
    after_keys: bool = False
    first_on_paper: bool = False
    restored: bool = False

    @staticmethod
    def of(data: dict[str, Any], line: str | None = None) -> "IssuedSheet":
        """The sheet that this data describes. Without the `line` that it was read from, it gets a new one."""
        posed = tuple(
            IssuedExercise(
                _text(problem["exercise"]),
                tuple(problem["labels"].items()),
                _text(problem["variant"]["fingerprint"]),
                _text(problem.get("copy", "")),
                _text(problem.get("reworded", "")),
            )
            for problem in data["problems"]
        )
        line = line or _encode({"format": FORMAT, "betahat": betahat_version()} | data)
        flags = {flag: bool(data.get(flag)) for flag in ("anonymous", "after_keys", "first_on_paper", "restored")}
        return IssuedSheet(_text(data["student"]), _text(data["sheet"]), posed=posed, line=line, **flags)

    @property
    def labels(self) -> list[str]:
        return [label for posed in self.posed for _, label in posed.labels]

    @property
    def has_copies(self) -> bool:
        """Whether its exercises have copies, which those of format 1 lack."""
        return all(posed.copy for posed in self.posed)

    def data(self) -> dict[str, Any]:
        """The whole line, parsed."""
        return dict(json.loads(self.line))

    def variants(self) -> list[dict[str, Any]]:
        """The frozen variant of each exercise."""
        return [problem["variant"] for problem in self.data()["problems"]]


# Sheets by their line, for as long as anything holds them: a server that reads a record again parses only new lines.
_parsed: WeakValueDictionary[str, IssuedSheet] = WeakValueDictionary()


def _text(value: object) -> str:
    if not isinstance(value, str):
        raise TypeError(value)
    return value


class IssuedRecord:
    """Every sheet of one assignment. `sheets` has each student's, once each, with the current one last.

    `first_on_paper` is true if the assignment was first issued as PDF alone. Hold `locked` to change the record.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sheets: dict[str, list[IssuedSheet]] = {}
        self.first_on_paper = False
        self._lines: list[IssuedSheet] = []
        self._appending = path.with_name(f".{path.stem}.appending.tmp")
        self._ends_cleanly = False
        if path.exists():
            self._extend(self._read())

    def current(self, student: str) -> IssuedSheet | None:
        return self.sheets[student][-1] if student in self.sheets else None

    def add(self, sheets: Iterable[IssuedSheet]) -> None:
        """Add all of these sheets or, if the process is killed, none. They are on disk when this returns."""
        self._extend(sheets)
        files.write(self.path, "".join(f"{issued.line}\n" for issued in self._lines), durable=True)
        self._appending.unlink(missing_ok=True)
        self._ends_cleanly = True

    def append(self, issued: IssuedSheet) -> None:
        """Add one sheet without writing the others again. A marker file tells readers to pass over half a line."""
        if not self._ends_cleanly:
            self.add([issued])
            return
        files.write(self._appending, "", durable=True)
        with self.path.open("ab") as file:
            file.write(f"{issued.line}\n".encode())
            file.flush()
            os.fsync(file.fileno())
        self._appending.unlink()
        self._extend([issued])

    def replace(self, sheets: Mapping[IssuedSheet, IssuedSheet]) -> None:
        """Put these sheets in the place of others. The file changes with the next `add`."""
        lines, self._lines, self.sheets, self._ends_cleanly = self._lines, [], {}, False
        self._extend(sheets.get(issued, issued) for issued in lines)

    def _extend(self, sheets: Iterable[IssuedSheet]) -> None:
        """Take in more lines. One that repeats a sheet, as a rewording or a merge leaves, displaces no newer sheet."""
        for issued in sheets:
            own = self.sheets.setdefault(issued.student, [])
            same = next((place for place, other in enumerate(own) if other.sheet == issued.sheet), None)
            if same is None:
                own.append(issued)
            elif issued.restored:
                self.sheets[issued.student] = [*own[:same], *own[same + 1 :], issued]
            elif issued.has_copies:
                own[same] = issued
            self.first_on_paper |= issued.first_on_paper
            self._lines.append(issued)

    def _read(self) -> Iterator[IssuedSheet]:
        content = self.path.read_bytes()
        self._ends_cleanly = content.endswith(b"\n")
        if not self._ends_cleanly and (self._appending.exists() or self.path.stat().st_size != len(content)):
            content = content.rpartition(b"\n")[0]
        for number, line in enumerate(map(str.strip, content.decode("utf-8-sig", "replace").split("\n")), 1):
            if line:
                yield _parsed.get(line) or _parsed.setdefault(line, self._parse(line, number))

    def _parse(self, line: str, number: int) -> IssuedSheet:
        try:
            data = json.loads(line)
            if data["format"] > FORMAT:
                raise UserError("was written by a newer betahat. Upgrade to read it.", Place(self.path, number))
            return IssuedSheet.of(data, line)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise UserError(f"this line is damaged. {RESTORE}", Place(self.path, number)) from error


@contextmanager
def locked(assignment: Assignment) -> Iterator[IssuedRecord]:
    """The assignment's record, with every other writer kept waiting."""
    path = assignment.record_path
    with files.lock(path.with_name(f".{path.stem}.lock")):
        record = IssuedRecord(path)
        if migrated := _migrate(assignment, record):
            assignment.copies.keep(posed.exercise for issued in migrated for posed in issued.posed)
            record.add([])
        yield record


def issued_record(assignment: Assignment) -> IssuedRecord:
    """The assignment's record, migrated if it is of format 1. It is an error if nothing has been issued."""
    record = IssuedRecord(assignment.record_path)
    if not record.sheets:
        mend = f"Run `betahat generate {assignment.path}`, or restore the file if sheets went out."
        raise UserError(f"nothing has been issued. {mend}", Place(record.path))
    if not all(sheets[-1].has_copies for sheets in record.sheets.values()):
        with suppress(OSError), locked(assignment) as migrated:
            return migrated
        _migrate(assignment, record)  # a course that cannot be written to is migrated afresh on each run
    return record


def _migrate(assignment: Assignment, record: IssuedRecord) -> list[IssuedSheet]:
    """Give copies to the sheets of format 1, in memory, and return those sheets.

    While any enrolled student's sheet does not fit the specs, none is migrated: that edit has yet to be undone.
    """
    if all(sheets[-1].has_copies for sheets in record.sheets.values()):
        return []
    emails = {student.id: student.email for student in assignment.course.roster().students}
    migrated, matched = {}, set()
    for issued in (each for sheets in record.sheets.values() for each in sheets if not each.has_copies):
        data = issued.data()
        try:
            matched |= {line for problem in data["problems"] for line in migrate(assignment, problem)}
        except UserError:
            if issued is record.current(issued.student) and (issued.student in emails or issued.anonymous):
                return []
            continue
        email = {"email": emails[issued.student]} if emails.get(issued.student) else {}
        migrated[issued] = IssuedSheet.of({"student": issued.student, **email, **data, "format": FORMAT})
    if migrated:
        record.replace(migrated)
    if matched:
        options = without_controls(listing(sorted(matched), separator="\n  "))
        logging.getLogger("betahat").warning("%s: these options were reworded after issue:\n  %s", record.path, options)
    return list(migrated.values())
