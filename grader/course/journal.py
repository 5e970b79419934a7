"""An assignment's journal: what staff decided by button and who was shown keys, one JSON line each, only ever added."""

import json
import os
import secrets
import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from grader import files
from grader.course.journal_kinds import value_type
from grader.errors import Place, UserError

FORMAT = 1


class Matter(NamedTuple):
    """The subject of a journal entry, such as the override of 2a. Of entries on one matter, the latest is in force."""

    kind: str
    part: str = ""
    basis: str = ""


@dataclass(frozen=True, slots=True)
class JournalEntry:
    """One decision or event. With no `student` it concerns the class. `replaces` is what the policy file said then."""

    kind: str
    value: Any = True
    student: str = ""
    part: str = ""
    basis: str = ""
    by: str = ""
    why: str = ""
    replaces: str = ""
    at: datetime = field(default_factory=lambda: datetime.now(UTC))
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def matter(self) -> Matter:
        return Matter(self.kind, self.part, self.basis)


class Journal:
    """The entries of one journal file. Threads may share it, and other processes may add to the file.

    A damaged line is passed over, and is the journal's `fault`. Nothing can be added until it is mended.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self._lock = threading.RLock()
        self._forget()
        self.refresh()

    def _forget(self) -> None:
        self.fault: UserError | None = None
        self._entries: dict[str, list[JournalEntry]] = {}
        self._in_file_order: list[JournalEntry] = []
        self._undone: set[str] = set()
        self._in_force: dict[str, dict[Matter, JournalEntry]] = {}
        self._taken_in = b""
        self._file_state: tuple[int, int] | None = None

    def history(self, student: str = "") -> list[JournalEntry]:
        """Every entry about a student, or about the class, oldest first."""
        with self._lock:
            return sorted(self._entries.get(student, ()), key=lambda entry: entry.at)

    @property
    def length(self) -> int:
        """How many entries there are."""
        return len(self._in_file_order)

    def since(self, length: int) -> list[JournalEntry]:
        """The entries that were added after the journal had this length, in the file's order."""
        with self._lock:
            return self._in_file_order[length:]

    def is_undone(self, entry: JournalEntry) -> bool:
        return entry.id in self._undone

    def in_force(self, student: str = "") -> Mapping[Matter, JournalEntry]:
        """The entry that stands on each matter. It is the very same mapping until an entry is added to it."""
        with self._lock:
            if student not in self._in_force:
                entries = (each for each in self.history(student) if each.kind != "undo" and not self.is_undone(each))
                self._in_force[student] = {entry.matter: entry for entry in entries}
            return self._in_force[student]

    def students(self) -> list[str]:
        """The students whom any entry names."""
        with self._lock:
            return list(filter(None, self._entries))

    def add(self, *entries: JournalEntry) -> None:
        """Append entries. They are on disk when this returns."""
        if not entries:
            return
        lines = b"".join(map(_line, entries))
        with self._lock, files.lock(self.path.with_name(f".{self.path.stem}.lock")):
            self.refresh()
            if self.fault:
                raise self.fault
            with self.path.open("ab") as file:
                file.truncate(len(self._taken_in))  # a line that a crash cut short was never acknowledged
                file.write(b"\n" * (self._taken_in[-1:] not in b"\n") + lines)
                file.flush()
                os.fsync(file.fileno())
            if not self._taken_in:
                files.sync_folder(self.path.parent)
            self.refresh()

    def undo(self, entries: Sequence[JournalEntry], by: str, why: str = "") -> None:
        """Take entries back. Whatever stood before them is in force again."""
        at = datetime.now(UTC)
        self.add(*(JournalEntry("undo", entry.id, entry.student, by=by, why=why, at=at) for entry in entries))

    def refresh(self) -> None:
        """Take in what has been added to the file since it was last read."""
        with self._lock:
            try:
                status = self.path.stat()
            except FileNotFoundError:
                if self._file_state:
                    self._forget()
                return
            if (status.st_mtime_ns, status.st_size) == self._file_state:
                return
            content = self.path.read_bytes()
            last = content.rpartition(b"\n")[2]
            content = content if _is_json(last) else content.removesuffix(last)
            if not content.startswith(self._taken_in):
                self._forget()
            for entry in list(self._parsed(content[len(self._taken_in) :])):
                self._entries.setdefault(entry.student, []).append(entry)
                self._in_file_order.append(entry)
                self._in_force.pop(entry.student, None)
                if entry.kind == "undo":
                    self._undone.add(entry.value)
            self._taken_in, self._file_state = content, (status.st_mtime_ns, status.st_size)

    def _parsed(self, added: bytes) -> Iterator[JournalEntry]:
        for offset, line in enumerate(added.split(b"\n"), 1):
            try:
                if line.strip():
                    yield _entry(json.loads(line))
            except UserError as error:
                self.fault = self.fault or UserError(error.message, self._place(offset))
            except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
                mend = "Restore the file from git. After a merge conflict, keep the lines of both sides."
                self.fault = self.fault or UserError(f"this line is damaged. {mend}", self._place(offset))

    def _place(self, offset: int) -> Place:
        return Place(self.path, self._taken_in.count(b"\n") + offset)


def _is_json(line: bytes) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True


_TEXTS = tuple(each.name for each in fields(JournalEntry) if each.type is str)


def _line(entry: JournalEntry) -> bytes:
    adapter = value_type(entry.kind)
    value = adapter.dump_python(adapter.validate_python(entry.value), mode="json")
    texts = {name: text for name in _TEXTS if (text := getattr(entry, name))}
    return json.dumps({"format": FORMAT, "at": entry.at.isoformat(), **texts, "value": value}).encode() + b"\n"


def _entry(data: dict[str, Any]) -> JournalEntry:
    if data["format"] > FORMAT:
        raise UserError("was written by a newer betahat. Upgrade to read it.")
    texts = {name: str(data.get(name, "")) for name in _TEXTS}
    at = datetime.fromisoformat(data["at"]).astimezone(UTC)
    return JournalEntry(value=value_type(data["kind"]).validate_python(data["value"]), at=at, **texts)
