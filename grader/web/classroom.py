"""A class at work: taking drafts and submissions on the assignment's terms, and having them marked."""

import logging
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from weakref import WeakKeyDictionary

from grader.errors import UserError
from grader.grading.grade import Grade
from grader.grading.student import StudentCase, grade_student
from grader.issuing.sheet import Sheet
from grader.solver.grading import CodeGrader
from grader.solver.records import CodeResult, Trust
from grader.submissions.database import FILE_NAME, Attempt, Database, Work
from grader.web import forms
from grader.web.code_queue import CodeQueue, Job, QueuedGrader
from grader.web.live_course import CourseFiles, LiveAssignment
from grader.web.standing import StudentState

_SECONDS_BETWEEN_ROUNDS = 2

log = logging.getLogger("betahat")


class Refused(Exception):
    """The terms do not allow this now."""

    def __init__(self, standing: StudentState) -> None:
        self.standing = standing


@dataclass(frozen=True, slots=True)
class Marks:
    """While code `is_waiting` to be run, the grade is not to be shown."""

    grade: Grade
    sheet: Sheet | None
    is_waiting: bool


def now() -> datetime:
    return datetime.now(UTC)


class Classroom:
    """Hidden tests have a queue of their own, so that a rush of submissions does not hold up the public ones."""

    def __init__(self, folder: Path, trust: Trust) -> None:
        self.files = CourseFiles(folder)
        course = self.files.now().course
        secret = course.secret()
        if any(served.assignment.has_code for served in self.files.now().assignments.values()):
            CodeGrader(secret, "", trust=trust, private=[folder]).prove()
        self.database = open_database(course.private)
        self._hidden = CodeQueue(secret, trust, folder, self.database)
        self._public = CodeQueue(secret, trust, folder, self.database)
        self._settled: WeakKeyDictionary[LiveAssignment, dict[str, tuple[object, Grade]]] = WeakKeyDictionary()
        self._closing = threading.Event()
        self._rounds = threading.Thread(target=self._make_rounds, daemon=True)
        self._rounds.start()

    def close(self) -> None:
        self._closing.set()
        self._rounds.join()
        self._hidden.close()
        self._public.close()
        self.database.close()

    def standing(self, served: LiveAssignment, student: str, at: datetime | None = None) -> StudentState:
        seat, terms = served.seat(student), served.assignment.terms
        attempts = self.database.attempts(served.name, student)
        started = self.database.started(seat) if terms.time_limit else None
        return StudentState(seat, terms, served.policy.about(student), attempts, started, at or now())

    def start(self, served: LiveAssignment, student: str) -> None:
        standing = self.standing(served, student)
        if standing.phase == "not started":
            self.database.start(standing.seat, standing.now)

    def draft(self, served: LiveAssignment, student: str) -> Work:
        draft = self.database.draft(served.seat(student))
        return draft.work if draft else Work()

    def revise(self, served: LiveAssignment, student: str, change: Callable[[Work], Work], at: datetime) -> Work:
        """Change the draft, if the student can still submit. Raises `Refused`."""
        with self.database.transaction(durable=False):
            standing = self.standing(served, student, at)
            if standing.phase != "open":
                raise Refused(standing)
            work = change(self.draft(served, student))
            self.database.save_draft(standing.seat, work, at)
        return work

    def submit(self, served: LiveAssignment, sheet: Sheet, work: Work, at: datetime) -> Attempt:
        """On disk when this returns. A repeat of the last submission gets its receipt again. Raises `Refused`."""
        with self.database.transaction():
            standing = self.standing(served, sheet.student.id, at)
            if standing.last and standing.last.work == work:
                return standing.last
            if standing.phase != "open":
                raise Refused(standing)
            attempt = self.database.submit(standing.seat, work, at)
        self._queue_code(served, sheet, work)
        return attempt

    def collect(self, served: LiveAssignment, student: str) -> None:
        """Submit the draft of a student whose time ran out before they submitted anything."""
        standing = self.standing(served, student)
        if standing.last or not standing.ends or standing.now <= standing.ends:
            return
        sheet = served.sheet(student)
        with self.database.transaction():
            draft = self.database.draft(standing.seat)
            if not draft or not draft.work or self.standing(served, student).last:
                return
            attempt = self.database.submit(standing.seat, forms.handed_in(sheet.items, draft.work), draft.at)
        self._queue_code(served, sheet, attempt.work)

    def marks(self, served: LiveAssignment, standing: StudentState, attempts: Sequence[Attempt]) -> Marks:
        student, assignment = standing.seat.student, served.assignment
        work = tuple(attempt.submission(assignment.course.zone) for attempt in attempts)
        case = StudentCase(served.students[student], tuple(served.record.sheets[student]), work, standing.rulings)
        code = QueuedGrader(self._hidden, student, served.name)
        return Marks(*grade_student(assignment, case, code, standing.now), code.is_waiting)

    def grades(self, served: LiveAssignment) -> dict[str, Grade | None]:
        """Each student's grade; None while their code waits. Only those with new work are marked again."""
        settled, submitters, at = self._settled.setdefault(served, {}), self.database.submitters(served.name), now()
        grades: dict[str, Grade | None] = {}
        for student in served.students:
            window = served.assignment.terms.window(served.policy.about(student).extension)
            state = submitters.get(student), window.is_closed(at)
            if student in settled and settled[student][0] == state:
                grades[student] = settled[student][1]
                continue
            standing = self.standing(served, student, at)
            marks = self.marks(served, standing, standing.attempts)
            grade = grades[student] = None if marks.is_waiting else marks.grade.flattened()
            if grade and grade.status != "error":
                settled[student] = state, grade
        return grades

    def public_tests(
        self, served: LiveAssignment, sheet: Sheet, work: Work, *, run: bool, trial: bool = False
    ) -> dict[str, CodeResult]:
        """By label. Unless told to `run` them, only those that were asked for before."""
        ask = self._public.result if run else self._public.known
        results = {
            label: ask(Job(sheet.student.id, served.name, part.suite, work.code, public=True, trial=trial))
            for label, part in forms.code_parts(sheet.items)
            if part.public_tests and forms.code_name(part, work)
        }
        return {label: result for label, result in results.items() if result}

    def _queue_code(self, served: LiveAssignment, sheet: Sheet, work: Work) -> None:
        for _, part in forms.code_parts(sheet.items) if work.files else ():
            self._hidden.result(Job(sheet.student.id, served.name, part.suite, work.code))

    def _make_rounds(self) -> None:
        self._guarded(self._queue_unmarked)
        while not self._closing.is_set():
            self._guarded(self._collect_all)
            self._closing.wait(_SECONDS_BETWEEN_ROUNDS)

    def _guarded(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Exception:
            log.exception("A background task failed.")

    def _queue_unmarked(self) -> None:
        """The queue needs no saving: it is whatever code has been submitted and has no result."""
        for served in self.files.now().assignments.values():
            best = served.assignment.terms.counts == "best"
            for student in self.database.submitters(served.name).keys() & served.students.keys():
                if self._closing.is_set():
                    return
                attempts = self.standing(served, student).on_sheet
                if with_code := [attempt for attempt in (attempts if best else attempts[-1:]) if attempt.work.files]:
                    with suppress(UserError):  # staff see it on the progress page
                        sheet = served.sheet(student)
                        for attempt in with_code:
                            self._queue_code(served, sheet, attempt.work)

    def _collect_all(self) -> None:
        assignments = self.files.now().assignments
        for seat in self.database.unsubmitted_starts():
            if (served := assignments.get(seat.assignment)) and seat.student in served.students:
                with suppress(UserError):
                    self.collect(served, seat.student)


def open_database(private: Path) -> Database:
    private.mkdir(mode=0o700, exist_ok=True)
    return Database(private / FILE_NAME)
