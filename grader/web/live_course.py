"""A course's files as they stand now. An edit is picked up at once, and a broken one keeps no student from working."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property, lru_cache
from pathlib import Path

from grader.course.assignment import Assignment, assignments_in
from grader.course.course import Course, load_course
from grader.course.roster import Roster, Student
from grader.course.staff_list import STAFF_FILE, StaffList, read_staff
from grader.errors import UserError
from grader.issuing.issued_assignment import IssuedAssignment, with_voids
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.issuing.reissuing import reworded
from grader.issuing.sheet import Sheet, open_sheet
from grader.spec import bank
from grader.web.standby import AssignmentLoader

_SECONDS_BETWEEN_LOOKS = 0.2
_SHEETS_KEPT = 1000
_TABLES, _IMAGES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"), (".png", ".jpg", ".jpeg", ".svg")
_WATCHED = (*bank.SUFFIXES, *_TABLES, *_IMAGES, ".json", ".jsonl", ".py")

Stamps = Mapping[Path, tuple[int, int]]

log = logging.getLogger("betahat")


@dataclass(frozen=True, eq=False)
class LiveAssignment:
    """An assignment that is being served.

    `stamps` are those of the files that it was loaded from, and `broken_edit` says why some could not be used.
    """

    issued: IssuedAssignment
    stamps: Stamps
    broken_edit: str = ""

    @property
    def name(self) -> str:
        return self.issued.name

    @property
    def assignment(self) -> Assignment:
        return self.issued.assignment

    @property
    def record(self) -> IssuedRecord:
        return self.issued.record

    @property
    def students(self) -> Mapping[str, Student]:
        return self.issued.students

    @property
    def fault(self) -> str:
        """What staff must mend before any mark, key or grade is given out; empty if nothing."""
        return self.broken_edit or str(self.issued.decisions.fault or "")

    def sheet(self, student: str, id: str | None = None) -> Sheet:
        """A student's sheet, by default their current one. Threads share it, so marking opens its own."""
        sheets = self.issued.sheets(student)
        issued = next((each for each in sheets if each.sheet == id), sheets[-1])
        return with_voids(self._opened(student, issued), self.issued.decisions.about(student))

    @cached_property
    def has_todays_wording(self) -> Callable[[str, IssuedSheet], bool]:
        """Whether no exercise on a student's sheet has been reworded since they were given it."""
        assignment, students = self.assignment, self.students
        return cache(
            lambda student, issued: bool(self.fault) or reworded(assignment, students[student], issued) is issued
        )

    @cached_property
    def _opened(self) -> Callable[[str, IssuedSheet], Sheet]:
        assignment, students = self.assignment, self.students
        return lru_cache(_SHEETS_KEPT)(lambda student, issued: open_sheet(assignment, students[student], issued))


@dataclass(frozen=True, eq=False)
class CourseSnapshot:
    """The course at one moment. `people` is the students who may sign in; `unserved` says what could not be loaded."""

    course: Course
    people: Mapping[str, Student] = field(default_factory=dict)
    assignments: Mapping[str, LiveAssignment] = field(default_factory=dict)
    unserved: tuple[str, ...] = ()
    staff: StaffList = field(default_factory=StaffList)
    roster: Roster = field(default_factory=lambda: Roster(()))

    @property
    def faults(self) -> list[str]:
        """Everything that staff must mend."""
        return list(dict.fromkeys(filter(None, (*self.unserved, *(each.fault for each in self.assignments.values())))))


class CourseFiles:
    """Watches a course's folder, and loads again whichever assignments an edit touches."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loader = AssignmentLoader()
        self._lock = threading.Lock()
        self._snapshot = CourseSnapshot(load_course(folder))
        self._looked = time.monotonic()
        self._stamps = stamped(self._watched())
        self._snapshot = _load(folder, self._loader, self._snapshot, self._stamps)
        self._report()

    def now(self, *, at_once: bool = False) -> CourseSnapshot:
        """The course as it stands. Files are looked at five times a second at most, unless `at_once`."""
        with self._lock:
            if at_once or time.monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS:
                if (stamps := stamped(self._watched())) != self._stamps:
                    self._reload(stamps)
                self._looked = time.monotonic()
            for served in self._snapshot.assignments.values():
                served.issued.decisions.journal.refresh()
            return self._snapshot

    def look_soon(self) -> None:
        """Have the next request look at the files, since one has just been changed."""
        with self._lock:
            self._looked = -_SECONDS_BETWEEN_LOOKS

    def _reload(self, stamps: Stamps) -> None:
        last, self._stamps = self._snapshot, stamps
        try:
            self._snapshot = _load(self._folder, self._loader, last, stamps)
        except (UserError, OSError) as error:
            kept = {name: replace(served, broken_edit=str(error)) for name, served in last.assignments.items()}
            self._snapshot = replace(last, assignments=kept, unserved=(str(error),), staff=read_staff(self._folder))
        self._report()

    def _report(self) -> None:
        for fault in (*self._snapshot.faults, *self._snapshot.staff.faults):
            log.warning("Not used: %s", fault)

    def _watched(self) -> Iterator[Path]:
        course = self._snapshot.course
        folders = {self._folder}
        if course.settings.roster:
            yield course.folder / course.settings.roster
        for served in self._snapshot.assignments.values():
            policy = served.issued.decisions.policy.file
            yield from filter(None, [policy.times, policy.marks])
            paths = (exercise.path for exercise in served.assignment.exercises.values())
            folders.update(path.parent for path in paths if not path.is_relative_to(bank.BUNDLED))
            if served.assignment.is_as_issued:  # its exercises are copies, and the files to be mended lie elsewhere
                named = [self._folder / name for each in served.assignment.terms.exercises for name in each.references]
                folders.update(named, (path.parent for path in named))
        nearby = [
            path
            for folder in folders
            if not folder.is_relative_to(self._folder / "issued")
            for path in folder.glob("*")
        ]
        for path in (*nearby, *(self._folder / "issued").glob("*.jsonl"), *(self._folder / "exercises").rglob("*")):
            if path.suffix.lower() in _WATCHED and not path.name.endswith(".decisions.jsonl"):
                yield path


def stamped(paths: Iterable[Path]) -> Stamps:
    """When each file that exists was last changed, and its size."""
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path.absolute()] = status.st_mtime_ns, status.st_size
    return stamps


def _load(folder: Path, loader: AssignmentLoader, last: CourseSnapshot, stamps: Stamps) -> CourseSnapshot:
    course = load_course(folder)
    roster = course.roster()
    people = {student.id: student for student in roster.students}
    names = {path.stem: path for path in assignments_in(folder) if (folder / "issued" / f"{path.stem}.jsonl").is_file()}
    assignments, unserved = {}, []
    for name, path in names.items():
        own = {file: stamp for file, stamp in stamps.items() if not _is_anothers(file, name, names, folder)}
        before = last.assignments.get(name)
        if before and before.stamps == own and not before.fault:
            assignments[name] = before
            continue
        try:
            issued, fault = loader.load(path, course, roster)
            assignments[name] = LiveAssignment(issued, own, fault)
        except UserError as error:
            if before:
                assignments[name] = replace(before, broken_edit=str(error))
            else:
                unserved.append(str(error))
    for served in assignments.values():
        people |= {id: served.students[id] for id in (version.student for version in served.issued.versions)}
    return CourseSnapshot(course, people, assignments, tuple(unserved), read_staff(folder), roster)


def _is_anothers(file: Path, name: str, names: Mapping[str, Path], folder: Path) -> bool:
    """Whether the file is the list of staff, or another assignment, or its policy or its record."""
    if file == folder.absolute() / STAFF_FILE:
        return True
    owner = file.stem.removesuffix(".policy")
    is_there = file.parent in (folder.absolute(), folder.absolute() / "issued")
    return owner != name and owner in names and is_there and file.suffix in (*bank.SUFFIXES, ".jsonl")
