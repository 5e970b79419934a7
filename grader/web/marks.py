"""The class's marks while the server runs, from all of its work. They are the marks that `betahat grade` gives."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction

from grader.course.attention import Attention
from grader.errors import UserError
from grader.export import results
from grader.grading.case import StudentCase
from grader.grading.cohort import case_of, graded_students
from grader.grading.grade import Grade
from grader.grading.student import grade_student
from grader.issuing.sheet import Sheet
from grader.submissions.attempts import Attempt
from grader.submissions.database import Database
from grader.submissions.online import StudentState, student_state
from grader.submissions.records import Submission
from grader.submissions.sources import ReceivedWork, joined
from grader.web.code_queue import CodeJob, CodeQueue, QueuedGrader
from grader.web.folder_work import FolderWork
from grader.web.live_assignment import LiveAssignment
from grader.web.remembered import LastComparison, SettledMarks, next_change
from grader.workflows.review import ClassReview, review_class, undismissed


class MarksWithheld(UserError):
    """No mark, key or grade can be given out until staff mend a file."""


@contextmanager
def withholding() -> Iterator[None]:
    """Raise any fault in the course's files as `MarksWithheld`."""
    try:
        yield
    except UserError as error:
        raise MarksWithheld(error.message, error.place) from error


@dataclass(frozen=True, slots=True)
class StudentMarks:
    """One student's grade, with what it was worked out from. It is not final until the `awaited` code has run.

    `counted` is the attempt in the web app that the marks are for, if they are for one.
    """

    grade: Grade
    sheet: Sheet | None
    awaited: Sequence[CodeJob]
    case: StudentCase
    counted: Attempt | None = None
    overlaps: Sequence[Attention] = ()

    @property
    def is_waiting(self) -> bool:
        return bool(self.awaited)

    @property
    def is_late(self) -> bool:
        """Whether the work that counts came after the student's due date, or an LMS says so."""
        if self.grade.submitted:
            return self.case.rules.window.is_late(self.grade.submitted)
        is_flagged = self.grade.attempt is not None and self.case.attempts[self.grade.attempt].late
        return is_flagged and not self.case.decisions.extension

    @property
    def so_far(self) -> Grade:
        """The grade, less the items that say only that code has not been run yet."""
        if not self.is_waiting:
            return self.grade
        return replace(self.grade, attention=tuple(item for item in self.grade.attention if item.kind != "error"))


@dataclass
class _AssignmentMemory:
    """What is remembered about one assignment: the work in its submissions folder, and its marks."""

    folder: FolderWork = field(default_factory=FolderWork)
    settled: dict[str, SettledMarks[StudentMarks]] = field(default_factory=dict)
    comparison: LastComparison = field(default_factory=LastComparison)
    report: tuple[object, str] = None, ""


class ClassMarks:
    """Marks students' work on request, and remembers each grade until something that it depends on changes.

    Whatever gives marks raises `MarksWithheld` while a file that they depend on is faulty.
    """

    def __init__(self, database: Database, queue: CodeQueue) -> None:
        self._database, self._queue = database, queue
        self._memories: defaultdict[str, _AssignmentMemory] = defaultdict(_AssignmentMemory)

    def offline(self, served: LiveAssignment) -> ReceivedWork:
        """The work in the course's submissions folder."""
        if served.fault:
            raise MarksWithheld(served.fault)
        with withholding():
            return self._memories[served.name].folder.read(served, for_marks=True)

    def uploaded(self, served: LiveAssignment, student: str) -> Sequence[Submission]:
        """A student's work in the submissions folder, or none while the folder cannot be read. It never raises."""
        return list(filter(_is_something, self._in_folder(served).get(student, ())))

    def uploaders(self, served: LiveAssignment) -> set[str]:
        """The students who have `uploaded` work."""
        return {id for id, work in self._in_folder(served).items() if any(map(_is_something, work))}

    def _in_folder(self, served: LiveAssignment) -> Mapping[str, Sequence[Submission]]:
        with suppress(UserError):
            return self._memories[served.name].folder.read(served, for_marks=False).attempts
        return {}

    def of(self, served: LiveAssignment, state: StudentState) -> StudentMarks:
        """The marks of the work that counts."""
        return self._marks(served, state, self.offline(served))

    def of_attempt(self, served: LiveAssignment, state: StudentState, attempt: Attempt) -> StudentMarks:
        """The marks of one submission, whether or not it counts."""
        self.offline(served)
        before = [each for each in state.attempts[: state.attempts.index(attempt)] if each.seat != attempt.seat]
        work = [each.submission(served.assignment.course.zone) for each in (*before, attempt)]
        case = case_of(served.issued, state.seat.student, work, state.now)
        last_counts = replace(case.rules, terms=case.rules.terms.model_copy(update={"counts": "last"}))
        return replace(self._graded(served, replace(case, rules=last_counts)), counted=attempt)

    def of_class(self, served: LiveAssignment) -> dict[str, StudentMarks]:
        """Each student's marks, without their sheets. Only those for whom something has changed are marked again."""
        offline, issued, now = self.offline(served), served.issued, datetime.now(UTC)
        settled, submitters = self._memories[served.name].settled, self._database.submitters(served.name)
        timed = self._database.active(served.name) if served.assignment.terms.time_limit else frozenset()
        specs = {path: stamp for path, stamp in served.stamps.items() if path != served.record.path.absolute()}
        everyone = {}
        for id, student in graded_students(issued, offline.attempts.keys() | submitters.keys()).items():
            known, work = settled.get(id), (submitters.get(id), offline.attempts.get(id))
            if known and not all(map(self._queue.is_pending, known.marks.awaited)):
                known = None
            glance = served, issued.decisions.about(id), work, id in timed
            if known and known.glance == glance and now < known.until:
                everyone[id] = known.marks
                continue
            state = student_state(issued, self._database, id, now)
            timing = state.activity.last_submitted, state.keys_are_due, state.window.is_late(now)
            facts = specs, student, issued.sheets(id), state.decisions, work, timing
            if known and known.facts == facts:
                marks = known.marks
            else:
                marks = self._marks(served, state, offline)
                marks = replace(marks, grade=marks.grade.flattened(), sheet=None)
            if marks.is_waiting or marks.grade.status != "error":
                settled[id] = SettledMarks(marks, facts, glance, next_change(state, has_begun_a_quiz=id in timed))
            everyone[id] = marks
        return everyone

    def items(
        self, served: LiveAssignment, everyone: Mapping[str, StudentMarks], *, patience: float = 0
    ) -> list[Attention]:
        """The class's open items. Those from comparing students' work may be up to `patience` seconds old."""
        return self._review(served, everyone, patience).attention

    def items_about(self, served: LiveAssignment, marks: StudentMarks) -> list[Attention]:
        """One student's open items, with those from the last comparison of the class's work."""
        shared = (*self.offline(served).attention, *self._memories[served.name].comparison.found.items)
        own = (item for item in shared if item.student == marks.grade.student.id)
        return undismissed(served.issued, (*own, *marks.overlaps, *marks.so_far.attention))

    def report(self, served: LiveAssignment) -> str | None:
        """The staff report, or None while any code is waiting to be run."""
        everyone, memory = self.of_class(served), self._memories[served.name]
        if any(marks.is_waiting for marks in everyone.values()):
            return None
        facts = served, everyone, self.offline(served), served.issued.decisions.for_class("dismiss")
        if (known := memory.report)[0] != facts:
            known = memory.report = facts, self._review(served, everyone, 0).report()
        return known[1]

    def look_soon(self, served: LiveAssignment) -> None:
        """Have the next request look at the submissions folder, since it has just been changed."""
        self._memories[served.name].folder.look_soon()

    def _review(self, served: LiveAssignment, everyone: Mapping[str, StudentMarks], patience: float) -> ClassReview:
        memory, grades = self._memories[served.name], [marks.so_far for marks in everyone.values()]
        alike = memory.comparison.current(served.issued, grades, patience)
        found = [*self.offline(served).attention, *(item for marks in everyone.values() for item in marks.overlaps)]
        return review_class(served.issued, found, [marks.case for marks in everyone.values()], grades, alike)

    def note_what_marks_stand_on(self, served: LiveAssignment, state: StudentState) -> None:
        """Have the journal keep what staff's marks apply to now, before the student changes their work."""
        if any(not entry.by for kind in ("override", "mark") for entry in state.decisions.of_kind(kind)):
            with suppress(UserError):
                self.of(served, state)

    def _marks(self, served: LiveAssignment, state: StudentState, offline: ReceivedWork) -> StudentMarks:
        student, zone = state.seat.student, served.assignment.course.zone
        online = [attempt.submission(zone) for attempt in state.attempts]
        attempts, overlaps = joined(served.issued, online, offline.attempts.get(student, ()))
        replaced = _last_replaced(served, student) if state.decisions.overrides else None
        marks = self._graded(served, case_of(served.issued, student, attempts, state.now, replaced))
        if not marks.is_waiting:
            served.issued.remember(marks.grade.first_applied)
        origins = () if marks.grade.attempt is None else attempts[marks.grade.attempt].origins
        counted = next(
            (each for each, work in zip(state.attempts, online, strict=True) if work.origins[0] in origins), None
        )
        return replace(marks, counted=counted, overlaps=overlaps)

    def _graded(self, served: LiveAssignment, case: StudentCase) -> StudentMarks:
        code = QueuedGrader(self._queue, case.student.id, served.name)
        with withholding():
            return StudentMarks(*grade_student(served.assignment, case, code), code.awaited, case)


def _is_something(work: Submission) -> bool:
    """Whether the work has any content. A student who is held because an unmatched file may be theirs has none."""
    return bool(work.answered or work.files or work.pages)


def _last_replaced(served: LiveAssignment, student: str) -> dict[str, Fraction | None] | None:
    """The marks that the student's overrides replaced in the last run of `grade`, where the journal has none."""
    if served.issued.decisions.about(student).of_kind("first-applied"):
        return None
    with suppress(UserError, KeyError):
        path = served.assignment.results_folder / results.NAME
        return dict(results.read_earlier(path, served.name)[student].overridden)
    return None
