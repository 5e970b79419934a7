"""A class at work: taking drafts and submissions on the assignment's terms, and having them marked."""

import threading
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path

from grader.errors import UserError
from grader.issuing.reissuing import reissue, reword
from grader.issuing.sheet import Sheet, SheetPart
from grader.solver.grading import CodeGrader
from grader.solver.records import CodeResult, Trust
from grader.submissions.attempts import Attempt, SheetKey, Work
from grader.submissions.database import FILE_NAME, Database
from grader.submissions.online import StudentState, student_state
from grader.web import entries
from grader.web.answer_form import AnswerForm
from grader.web.code_queue import CodeJob, CodeQueue
from grader.web.drafts import DraftRevision, VersionedDraft
from grader.web.live_assignment import LiveAssignment
from grader.web.live_course import CourseFiles
from grader.web.marks import ClassMarks
from grader.web.public_tests import public_results


class WorkRefused(Exception):
    """The refusal of a draft or a submission that the assignment's terms do not allow now."""

    def __init__(self, standing: StudentState) -> None:
        self.standing = standing


class LiveClassroom:
    """A course that is being served, with its database and its marks.

    Hidden tests have a queue of their own, so that a rush of submissions does not hold up the public ones.
    The lock `deciding` is held from checking a decision by staff until it is on disk.
    """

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
        self.deciding = threading.RLock()
        self._closing = threading.Event()
        self._catching_up = threading.Thread(target=self._queue_unmarked, daemon=True)
        self._catching_up.start()

    def close(self) -> None:
        self._closing.set()
        self._catching_up.join()
        self._hidden.close()
        self._public.close()
        self.database.close()

    def standing(self, served: LiveAssignment, student: str, at: datetime | None = None) -> StudentState:
        """What the student may do and has handed in, at this moment or now."""
        return student_state(served.issued, self.database, student, at or datetime.now(UTC))

    def ready_for(self, served: LiveAssignment, state: StudentState) -> tuple[LiveAssignment, StudentState]:
        """The assignment and the state, once the student has today's wording and, if they saw keys, fresh numbers."""
        student = state.seat.student
        current = served.issued.sheets(student)[-1]
        if state.needs_fresh_numbers(current.sheet):
            reissue(served.assignment, served.students[student], replacing=current.sheet, after_keys=True)
        elif state.phase != "open" or served.has_todays_wording(student, current):
            return served, state
        else:
            reword(served.assignment, served.students[student], current)
        served = self.files.now(at_once=True).assignments[served.name]
        return served, self.standing(served, student, state.now)

    def start(self, standing: StudentState) -> None:
        """Start the student's clock, if their quiz is waiting for that."""
        if standing.phase == "not started":
            self.database.start(standing.seat, standing.now)

    def form(self, served: LiveAssignment, standing: StudentState, sheet: Sheet) -> AnswerForm:
        """The student's draft on their current sheet."""
        with self.database.reading():
            return answer_form(served, standing, sheet, self._draft(standing.seat, sheet))

    def _draft(self, seat: SheetKey, sheet: Sheet) -> VersionedDraft:
        saved = self.database.draft(seat)
        return entries.from_stored(sheet.items, saved.work if saved else Work(), self.database.draft_notes(seat))

    def revise(
        self, served: LiveAssignment, sheet: Sheet, change: Callable[[VersionedDraft], DraftRevision], at: datetime
    ) -> tuple[StudentState, DraftRevision]:
        """Change the draft, if the student can still submit. Raises `WorkRefused`.

        The draft's time moves only when its work does, since it dates a quiz that is submitted automatically.
        """
        with self.database.transaction(durable=False):
            standing = _if_open(self.standing(served, sheet.student.id, at))
            revision = change(before := self._draft(standing.seat, sheet))
            if revision.draft != before:
                work, notes = entries.to_stored(sheet.items, revision.draft)
                self.database.save_draft_notes(standing.seat, notes)
                if work != entries.work_of(sheet.items, before.entries):
                    self.database.save_draft(standing.seat, work, at)
        return standing, revision

    def submit(self, served: LiveAssignment, standing: StudentState, sheet: Sheet, work: Work) -> Attempt:
        """Write a submission to disk. A repeat of the last one gets its receipt again. Raises `WorkRefused`."""
        self.marks.note_what_marks_stand_on(served, standing)
        with self.database.transaction():
            standing = self.standing(served, sheet.student.id, standing.now)  # another tab may have submitted
            if standing.last and standing.last.work == work:
                return standing.last
            attempt = self.database.submit(_if_open(standing).seat, work, standing.now)
        self._queue_code(served, sheet, work)
        return attempt

    def public_tests(
        self, served: LiveAssignment, sheet: Sheet, work: Work, *, run: bool, trial: bool = False
    ) -> dict[str, CodeResult]:
        return public_results(self._public, sheet.student.id, served.name, sheet.items, work, run=run, trial=trial)

    def _queue_code(self, served: LiveAssignment, sheet: Sheet, work: Work) -> None:
        for _, part in entries.code_parts(sheet.items) if work.files else ():
            self._hidden.result(CodeJob(sheet.student.id, served.name, part.suite, work.code))

    def _queue_unmarked(self) -> None:
        """Queue the code that was submitted and has no result, as is left when a server stops."""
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


def _if_open(standing: StudentState) -> StudentState:
    if standing.phase != "open" or standing.needs_fresh_numbers(standing.seat.sheet):
        raise WorkRefused(standing)
    return standing


def open_parts(sheet: Sheet, standing: StudentState) -> list[SheetPart]:
    """The parts that take an answer: all but those that are withdrawn or locked."""
    unlocked = (problem for problem in sheet.problems if problem.number not in standing.locked)
    return [item for problem in unlocked for item in problem.items if not item.void]


def answer_form(served: LiveAssignment, standing: StudentState, sheet: Sheet, draft: VersionedDraft) -> AnswerForm:
    submitted = standing.last.work if standing.last else None
    return AnswerForm(open_parts(sheet, standing), draft, served.assignment.course.settings.decimal, submitted)


def open_database(private: Path) -> Database:
    """The database in a course's private folder. Both are made if they are missing."""
    private.mkdir(mode=0o700, exist_ok=True)
    return Database(private / FILE_NAME)
