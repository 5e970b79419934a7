"""The issued record: what each student was given, one JSON line a sheet. A student's last line is their sheet."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from grader import files
from grader.course.assignment import Assignment
from grader.errors import Place, UserError

FORMAT = 1

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


@dataclass(frozen=True, slots=True)
class IssuedExercise:
    """An exercise on a sheet: its parts with their labels, and what tells its variant from others."""

    exercise: str
    labels: tuple[tuple[str, str], ...]
    fingerprint: str


@dataclass(frozen=True, slots=True)
class IssuedSheet:
    """One sheet. The variants stay as the text of its line until they are needed, which keeps a big class small."""

    student: str
    sheet: str
    anonymous: bool
    posed: tuple[IssuedExercise, ...]
    line: str

    @staticmethod
    def of(data: dict[str, Any], line: str | None = None) -> "IssuedSheet":
        posed = tuple(
            IssuedExercise(problem["exercise"], tuple(problem["labels"].items()), problem["variant"]["fingerprint"])
            for problem in data["problems"]
        )
        line = line or _encode({"format": FORMAT, **data})
        return IssuedSheet(data["student"], data["sheet"], data.get("anonymous", False), posed, line)

    @property
    def labels(self) -> list[str]:
        return [label for posed in self.posed for _, label in posed.labels]

    def variants(self) -> list[dict[str, Any]]:
        return [problem["variant"] for problem in json.loads(self.line)["problems"]]


class IssuedRecord:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sheets: dict[str, list[IssuedSheet]] = {}
        self._lines: list[str] = []
        if path.exists():
            self._extend(self._read())

    def labels(self) -> dict[str, set[str]]:
        """The labels on each student's sheets."""
        return {id: {label for issued in own for label in issued.labels} for id, own in self.sheets.items()}

    def current(self, student: str) -> IssuedSheet | None:
        return self.sheets[student][-1] if student in self.sheets else None

    def add(self, sheets: Iterable[IssuedSheet]) -> None:
        """Lines are only ever added, and are on disk when this returns. Hold `locked` round reading and adding."""
        self._extend(sheets)
        files.write(self.path, "".join(f"{line}\n" for line in self._lines), durable=True)

    def _extend(self, sheets: Iterable[IssuedSheet]) -> None:
        for issued in sheets:
            self.sheets.setdefault(issued.student, []).append(issued)
            self._lines.append(issued.line)

    def _read(self) -> Iterator[IssuedSheet]:
        with self.path.open(encoding="utf-8-sig", errors="replace") as lines:
            for number, line in enumerate(map(str.strip, lines), 1):
                if not line:
                    continue
                try:
                    data = json.loads(line)
                    if data["format"] > FORMAT:
                        raise UserError("was written by a newer betahat. Upgrade to read it.", Place(self.path, number))
                    yield IssuedSheet.of(data, line)
                except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
                    mend = "Restore the file from git. After a merge conflict, keep the lines of both sides."
                    raise UserError(f"this line is damaged. {mend}", Place(self.path, number)) from error


@contextmanager
def locked(path: Path) -> Iterator[IssuedRecord]:
    """The record, with every other writer kept waiting."""
    with files.lock(path.with_name(f".{path.stem}.lock")):
        yield IssuedRecord(path)


def issued_record(assignment: Assignment) -> IssuedRecord:
    record = IssuedRecord(assignment.record_path)
    if not record.sheets:
        mend = f"Run `betahat generate {assignment.path}`, or restore the file if sheets went out."
        raise UserError(f"nothing has been issued. {mend}", Place(record.path))
    return record
