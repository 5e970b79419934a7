"""A class at work: taking drafts and submissions on the assignment's terms, and having them marked."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from grader.errors import UserError
from grader.issuing.reissuing import reissue, reword
from grader.issuing.sheet import Sheet
from grader.solver.grading import CodeGrader
from grader.solver.records import CodeResult, Trust
from grader.submissions.database import FILE_NAME, Attempt, Database, SheetKey, Work
from grader.submissions.online import StudentState, student_state
from grader.web import forms
from grader.web.code_queue import CodeQueue, Job
from grader.web.live_course import CourseFiles, LiveAssignment
from grader.web.marks import ClassMarks

log = logging.getLogger("betahat")


class Refused(Exception):
    """The terms do not allow this now."""

    def __init__(self, standing: StudentState) -> None:
        self.standing = standing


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
        self.marks = ClassMarks(self.database, self._hidden)
        self._closing = threading.Event()
        self._catching_up = threading.Thread(target=self._guarded, args=[self._queue_unmarked], daemon=True)
        self._catching_up.start()

    def close(self) -> None:
        self._closing.set()
        self._catching_up.join()
        self._hidden.close()
        self._public.close()
        self.database.close()

    def standing(self, served: LiveAssignment, student: str, at: datetime | None = None) -> StudentState:
        return student_state(served.issued, self.database, student, at or now())

    def ready_for(self, served: LiveAssignment, student: str) -> LiveAssignment:
        """The assignment, once a student who may work has today's wording and, if they saw keys, fresh numbers."""
        state, current = self.standing(served, student), served.issued.sheets(student)[-1]
        if state.needs_fresh_numbers(current.sheet):
            reissue(served.assignment, served.students[student], replacing=current.sheet, after_keys=True)
        elif state.phase != "open" or served.has_todays_wording(student, current):
            return served
        else:
            reword(served.assignment, served.students[student], current)
        return self.files.now(at_once=True).assignments[served.name]

    def start(self, served: LiveAssignment, student: str) -> None:
        standing = self.standing(served, student)
        if standing.phase == "not started":
            self.database.start(standing.seat, standing.now)

    def draft(self, served: LiveAssignment, student: str) -> Work:
        draft = self.database.draft(SheetKey(served.name, student, served.issued.sheets(student)[-1].sheet))
        return draft.work if draft else Work()

    def revise(self, served: LiveAssignment, student: str, change: Callable[[Work], Work], at: datetime) -> Work:
        """Change the draft, if the student can still submit. Raises `Refused`."""
        with self.database.transaction(durable=False):
            standing = self.standing(served, student, at)
            if standing.phase != "open" or standing.needs_fresh_numbers(standing.seat.sheet):
                raise Refused(standing)
            work = change(self.draft(served, student))
            self.database.save_draft(standing.seat, work, at)
        return work

    def submit(self, served: LiveAssignment, sheet: Sheet, work: Work, at: datetime) -> Attempt:
        """On disk when this returns. A repeat of the last submission gets its receipt again. Raises `Refused`."""
        self.marks.note_what_marks_stand_on(served, self.standing(served, sheet.student.id, at))
        with self.database.transaction():
            standing = self.standing(served, sheet.student.id, at)
            if standing.last and standing.last.work == work:
                return standing.last
            if standing.phase != "open" or standing.needs_fresh_numbers(standing.seat.sheet):
                raise Refused(standing)
            attempt = self.database.submit(standing.seat, work, at)
        self._queue_code(served, sheet, work)
        return attempt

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

    def _guarded(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Exception:
            log.exception("A background task failed.")

    def _queue_unmarked(self) -> None:
        """The queue needs no saving: it is whatever code has been submitted and has no result."""
        for served in self.files.now().assignments.values():
            best = served.assignment.terms.counts == "best"
            for student in self.database.active(served.name) & served.students.keys():
                if self._closing.is_set():
                    return
                attempts = self.standing(served, student).on_sheet
                if with_code := [attempt for attempt in (attempts if best else attempts[-1:]) if attempt.work.files]:
                    with suppress(UserError):  # staff see it on the progress page
                        sheet = served.sheet(student)
                        for attempt in with_code:
                            self._queue_code(served, sheet, attempt.work)


def open_database(private: Path) -> Database:
    private.mkdir(mode=0o700, exist_ok=True)
    return Database(private / FILE_NAME)
