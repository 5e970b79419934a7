"""A course's files as they stand now. An edit is picked up at once, and a broken one keeps no student from working."""

import logging
import threading
import time
from collections.abc import Iterator, Mapping, Set
from dataclasses import dataclass, field, replace
from itertools import chain
from pathlib import Path
from typing import Literal

from grader.course.assignment_paths import course_assignments
from grader.course.course import Course, load_course
from grader.course.roster import Roster, Student
from grader.course.staff_list import STAFF_FILE, StaffList, read_staff
from grader.errors import UserError
from grader.spec import bank
from grader.web.live_assignment import LiveAssignment
from grader.web.stamps import Stamps, stamped
from grader.web.standby import AssignmentLoader

_SECONDS_BETWEEN_LOOKS = 0.2
_TABLES, _IMAGES = (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods"), (".png", ".jpg", ".jpeg", ".svg")
_WATCHED = (*bank.SUFFIXES, *_TABLES, *_IMAGES, ".json", ".jsonl", ".py")

log = logging.getLogger("betahat")


@dataclass(frozen=True, eq=False)
class CourseSnapshot:
    """The course at one moment. `people` is the students who may sign in; `unserved` says what could not be loaded.

    `homes` are the folders that hold the files of issued assignments, even faulty ones.
    """

    course: Course
    people: Mapping[str, Student] = field(default_factory=dict)
    assignments: Mapping[str, LiveAssignment] = field(default_factory=dict)
    unserved: tuple[str, ...] = ()
    staff: StaffList = field(default_factory=StaffList)
    roster: Roster = field(default_factory=lambda: Roster(()))
    homes: frozenset[Path] = frozenset()

    @property
    def faults(self) -> list[str]:
        """Everything that staff must mend."""
        return list(dict.fromkeys(filter(None, (*self.unserved, *(each.fault for each in self.assignments.values())))))


class CourseFiles:
    """Watches a course's folder, and loads again whichever assignments an edit touches.

    Loading has a thread of its own, since an edited exercise is tried on every sheet and students need not wait for it.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._loader = AssignmentLoader(on_long_check=self._let_students_go_on)
        self._changed = threading.Condition()
        self._loading: Literal["", "briefly", "at length"] = ""
        self._snapshot = CourseSnapshot(load_course(folder))
        self._looked = time.monotonic()
        self._stamps = stamped(self._watched())
        self._finish(_load(folder, self._loader, self._snapshot, self._stamps))

    def now(self, *, at_once: bool = False, patient: bool = True) -> CourseSnapshot:
        """The course as it stands. Files are looked at five times a second at most, unless `at_once`.

        While an edit is being tried on a large class's sheets, a caller who is not `patient` gets the course before it.
        """

        def may_go_on() -> bool:
            return not self._loading or (self._loading == "at length" and not patient)

        with self._changed:
            self._changed.wait_for(may_go_on)
            if not self._loading and (at_once or time.monotonic() - self._looked > _SECONDS_BETWEEN_LOOKS):
                stamps, self._looked = stamped(self._watched()), time.monotonic()
                if stamps != self._stamps:
                    self._loading = "briefly"
                    threading.Thread(target=self._reload, args=[stamps], daemon=True).start()
                    self._changed.wait_for(may_go_on)
            for served in self._snapshot.assignments.values():
                served.issued.decisions.journal.refresh()
            return self._snapshot

    def look_soon(self) -> None:
        """Have the next request look at the files, since one has just been changed."""
        with self._changed:
            self._looked = -_SECONDS_BETWEEN_LOOKS

    def _let_students_go_on(self) -> None:
        with self._changed:
            self._loading = "at length"
            self._changed.notify_all()

    def _reload(self, stamps: Stamps) -> None:
        last, before, self._stamps = self._snapshot, self._stamps, stamps
        snapshot = last
        try:
            grown = _with_new_sheets(self._loader, last, dict(stamps.items() ^ before.items()).keys(), stamps)
            snapshot = grown or _load(self._folder, self._loader, last, stamps)
        except Exception as error:
            if not isinstance(error, UserError | OSError):
                log.exception("The course could not be loaded.")
            kept = {name: replace(served, broken_edit=str(error)) for name, served in last.assignments.items()}
            snapshot = replace(last, assignments=kept, unserved=(str(error),), staff=read_staff(self._folder))
        finally:
            self._finish(snapshot)

    def _finish(self, snapshot: CourseSnapshot) -> None:
        with self._changed:
            self._snapshot, self._loading = snapshot, ""
            self._changed.notify_all()
        for fault in (*snapshot.faults, *snapshot.staff.faults):
            log.warning("Not used: %s", fault)

    def _watched(self) -> Iterator[Path]:
        course = self._snapshot.course
        folders = {self._folder, *self._snapshot.homes}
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


def _with_new_sheets(
    loader: AssignmentLoader, last: CourseSnapshot, changed: Set[Path], stamps: Stamps
) -> CourseSnapshot | None:
    """The course if no file has `changed` but by a student's sheet being reworded or replaced, and otherwise None.

    That happens once for each student after an edit or a reopening, so it must not load the whole assignment again.
    """
    records = {served.record.path.absolute(): served for served in last.assignments.values() if not served.fault}
    if not changed <= records.keys() & stamps.keys():
        return None
    assignments = dict(last.assignments)
    for path in changed:
        if not (issued := loader.with_new_sheets(records[path].issued)):
            return None
        assignments[issued.name] = LiveAssignment(issued, {**records[path].stamps, path: stamps[path]})
    return replace(last, assignments=assignments)


def _load(folder: Path, loader: AssignmentLoader, last: CourseSnapshot, stamps: Stamps) -> CourseSnapshot:
    course = load_course(folder)
    roster = course.roster()
    people = {student.id: student for student in roster.students}
    found = course_assignments(course)
    names = {name: path for name, path in found.paths.items() if course.record_path(name).is_file()}
    homes = frozenset(path.parent for path in (*names.values(), *chain(*found.namesakes.values())))
    assignments, unserved = {}, list(map(str, found.faults))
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
    return CourseSnapshot(course, people, assignments, tuple(unserved), read_staff(folder), roster, homes)


def _is_anothers(file: Path, name: str, names: Mapping[str, Path], folder: Path) -> bool:
    """Whether the file is the list of staff, or another assignment, or its policy or its record."""
    if file == folder.absolute() / STAFF_FILE:
        return True
    owner = file.stem.removesuffix(".policy")
    is_there = owner in names and file.parent in (names[owner].absolute().parent, folder.absolute() / "issued")
    return owner != name and is_there and file.suffix in (*bank.SUFFIXES, ".jsonl")
