"""A course's files as they stand now. An edit is picked up at once; a broken one leaves the last good version up."""

import logging
import threading
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, lru_cache
from pathlib import Path

from grader.course.assignment import Assignment, assignments_in, load_assignment
from grader.course.course import Course, load_course
from grader.course.policy import Policy, load_policy
from grader.course.roster import Student
from grader.errors import UserError
from grader.issuing.drawing import enrolled
from grader.issuing.record import IssuedRecord
from grader.issuing.sheet import Sheet, open_sheet
from grader.spec import bank
from grader.submissions.database import SheetKey

_SECONDS_BETWEEN_LOOKS = 0.2
_SHEETS_KEPT = 1000
_WATCHED = (*bank.SUFFIXES, ".csv", ".xlsx", ".jsonl", ".py")

log = logging.getLogger("betahat")


@dataclass(frozen=True, eq=False)
class LiveAssignment:
    """An issued assignment. `students` holds those who have a sheet."""

    assignment: Assignment
    record: IssuedRecord
    policy: Policy
    students: Mapping[str, Student]

    @property
    def name(self) -> str:
        return self.assignment.name

    def seat(self, student: str) -> SheetKey:
        return SheetKey(self.name, student, self.record.sheets[student][-1].sheet)

    @cached_property
    def sheet(self) -> Callable[[str], Sheet]:
        """A student's sheet, to show and to read answers with. Threads share it, so marking opens its own."""
        assignment, students, sheets = self.assignment, self.students, self.record.sheets
        return lru_cache(_SHEETS_KEPT)(lambda student: open_sheet(assignment, students[student], sheets[student][-1]))

    def is_over(self, now: datetime) -> bool:
        """Whether every student may see the solutions."""
        terms, file = self.assignment.terms, self.policy.file
        extensions = (None, *file.extensions.values())
        closed = all(terms.window(extension).is_closed(now) for extension in extensions)
        return file.release or (closed and "on-release" not in (terms.solutions, terms.feedback))


@dataclass(frozen=True, eq=False)
class CourseSnapshot:
    """`people` is everyone who may sign in, and `faults` says which edits could not be used."""

    course: Course
    people: Mapping[str, Student] = field(default_factory=dict)
    assignments: Mapping[str, LiveAssignment] = field(default_factory=dict)
    faults: tuple[str, ...] = ()


class CourseFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._snapshot = CourseSnapshot(load_course(folder))
        self._looked = time.monotonic()
        self._stamps = self._stamped()
        self._snapshot = _load(folder, self._snapshot)
        self._report()

    def now(self) -> CourseSnapshot:
        with self._lock:
            if time.monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS:
                if (stamps := self._stamped()) != self._stamps:
                    self._reload()
                    self._stamps = stamps
                self._looked = time.monotonic()
            return self._snapshot

    def _reload(self) -> None:
        last = self._snapshot
        try:
            self._snapshot = _load(self._folder, last)
        except (UserError, OSError) as error:
            self._snapshot = CourseSnapshot(last.course, last.people, last.assignments, (str(error),))
        self._report()

    def _report(self) -> None:
        for fault in self._snapshot.faults:
            log.warning("Not used: %s", fault)

    def _stamped(self) -> dict[Path, tuple[int, int]]:
        stamps = {}
        for path in self._watched():
            with suppress(OSError):
                status = path.stat()
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps

    def _watched(self) -> Iterator[Path]:
        course = self._snapshot.course
        folders = {self._folder, self._folder / "issued"}
        if course.settings.roster:
            yield course.folder / course.settings.roster
        for served in self._snapshot.assignments.values():
            yield from filter(None, [served.policy.file.times])
            paths = (exercise.path for exercise in served.assignment.exercises.values())
            folders.update(path.parent for path in paths if not path.is_relative_to(bank.BUNDLED))
        nearby = [path for folder in folders for path in folder.glob("*")]
        for path in (*nearby, *(self._folder / "exercises").rglob("*")):
            if path.suffix.lower() in _WATCHED:
                yield path.absolute()


def _load(folder: Path, last: CourseSnapshot) -> CourseSnapshot:
    course = load_course(folder)
    roster = course.roster().students
    people = {student.id: student for student in roster}
    assignments, faults = {}, []
    for path in assignments_in(folder):
        if not (folder / "issued" / f"{path.stem}.jsonl").is_file():
            continue
        try:
            assignments[path.stem] = _serve(path, roster)
        except UserError as error:
            faults.append(str(error))
            if path.stem in last.assignments:
                assignments[path.stem] = last.assignments[path.stem]
    for served in assignments.values():
        people |= {id: student for id, student in served.students.items() if served.record.sheets[id][-1].anonymous}
    return CourseSnapshot(course, people, assignments, tuple(faults))


def _serve(path: Path, roster: tuple[Student, ...]) -> LiveAssignment:
    assignment = load_assignment(path)
    record = IssuedRecord(assignment.record_path)
    students = {student.id: student for student in enrolled(record, roster)}
    served = LiveAssignment(assignment, record, load_policy(assignment, record.labels(), roster), students)
    # One sheet with each exercise shows whether an edit still fits what was issued.
    holders = {posed.exercise: id for id in students for posed in record.sheets[id][-1].posed}
    for student in set(holders.values()):
        served.sheet(student)
    return served
