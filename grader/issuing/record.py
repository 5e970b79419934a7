"""The issued record: what each student was given, one JSON line a sheet. A student's last line is their sheet."""

import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from grader import files
from grader.course.assignment import Assignment
from grader.errors import Place, UserError

FORMAT = 2
RESTORE = "Restore the file from git. After a merge conflict, keep the lines of both sides."

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@cache
def betahat_version() -> str:
    from importlib.metadata import version

    return version("betahat")


@dataclass(frozen=True, slots=True)
class IssuedExercise:
    """An exercise on a sheet: its parts with their labels, and what tells its variant from others."""

    exercise: str
    labels: tuple[tuple[str, str], ...]
    fingerprint: str


@dataclass(frozen=True, slots=True)
class IssuedSheet:
    """One line of the record. The variants stay as text until they are needed, which keeps a big class small.

    `after_keys` is true of a sheet that replaced one whose keys the student had been shown.
    """

    student: str
    sheet: str
    anonymous: bool
    posed: tuple[IssuedExercise, ...]
    line: str
    after_keys: bool = False
    first_on_paper: bool = False

    @staticmethod
    def of(data: dict[str, Any], line: str | None = None) -> "IssuedSheet":
        """The sheet that this data describes. Without the `line` that it was read from, it gets a new one."""
        posed = tuple(
            IssuedExercise(problem["exercise"], tuple(problem["labels"].items()), problem["variant"]["fingerprint"])
            for problem in data["problems"]
        )
        line = line or _encode({"format": FORMAT, "betahat": betahat_version()} | data)
        anonymous, after_keys, on_paper = (
            bool(data.get(flag)) for flag in ("anonymous", "after_keys", "first_on_paper")
        )
        return IssuedSheet(data["student"], data["sheet"], anonymous, posed, line, after_keys, on_paper)

    @property
    def labels(self) -> list[str]:
        return [label for posed in self.posed for _, label in posed.labels]

    def data(self) -> dict[str, Any]:
        """The whole line, parsed."""
        return dict(json.loads(self.line))

    def variants(self) -> list[dict[str, Any]]:
        return [problem["variant"] for problem in self.data()["problems"]]


class IssuedRecord:
    """Every sheet of one assignment. `sheets` has each student's, once each, with the current one last.

    `first_on_paper` is true if the assignment was first issued as PDF alone. Hold `locked` to change the record.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.sheets: dict[str, list[IssuedSheet]] = {}
        self.first_on_paper = False
        self._lines: list[IssuedSheet] = []
        self._appending = path.with_name(f".{path.stem}.appending")
        self._ends_cleanly = False
        if path.exists():
            self._extend(self._read())

    def labels(self) -> dict[str, set[str]]:
        """The labels on each student's sheets."""
        return {id: {label for issued in own for label in issued.labels} for id, own in self.sheets.items()}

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

    def _extend(self, sheets: Iterable[IssuedSheet]) -> None:
        for issued in sheets:
            others = [other for other in self.sheets.get(issued.student, ()) if other.sheet != issued.sheet]
            self.sheets[issued.student] = [*others, issued]
            self.first_on_paper |= issued.first_on_paper
            self._lines.append(issued)

    def _read(self) -> Iterator[IssuedSheet]:
        content = self.path.read_bytes()
        self._ends_cleanly = content.endswith(b"\n")
        if not self._ends_cleanly and (self._appending.exists() or self.path.stat().st_size != len(content)):
            content = content.rpartition(b"\n")[0]
        for number, line in enumerate(map(str.strip, content.decode("utf-8-sig", "replace").split("\n")), 1):
            if not line:
                continue
            try:
                data = json.loads(line)
                if data["format"] > FORMAT:
                    raise UserError("was written by a newer betahat. Upgrade to read it.", Place(self.path, number))
                yield IssuedSheet.of(data, line)
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                raise UserError(f"this line is damaged. {RESTORE}", Place(self.path, number)) from error


@contextmanager
def locked(assignment: Assignment) -> Iterator[IssuedRecord]:
    """The assignment's record, with every other writer kept waiting."""
    path = assignment.record_path
    with files.lock(path.with_name(f".{path.stem}.lock")):
        yield IssuedRecord(path)


def issued_record(assignment: Assignment) -> IssuedRecord:
    """The assignment's record. It is an error if nothing has been issued."""
    record = IssuedRecord(assignment.record_path)
    if not record.sheets:
        mend = f"Run `betahat generate {assignment.path}`, or restore the file if sheets went out."
        raise UserError(f"nothing has been issued. {mend}", Place(record.path))
    return record
