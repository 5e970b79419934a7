"""Work in the web app's database: one student's state there, and the database as a source."""

from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

from grader.course.rulebook import StudentRules, WebActivity
from grader.issuing.issued_assignment import IssuedAssignment, locked_problems
from grader.issuing.record import IssuedSheet
from grader.submissions.attempts import Attempt, SheetKey
from grader.submissions.database import FILE_NAME, Database
from grader.submissions.sources import ReceivedWork


@dataclass(frozen=True, kw_only=True)
class StudentState(StudentRules):
    """A student's rules, with what they have handed in online.

    `attempts` is oldest first, and holds those on earlier sheets too. `has_fresh_numbers` says that their sheet
    replaced one whose keys they had seen, and `locked` numbers the problems on it that take no answer.
    """

    seat: SheetKey
    attempts: Sequence[Attempt]
    has_fresh_numbers: bool
    locked: set[int]

    @property
    def on_sheet(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.seat == self.seat]

    @property
    def last(self) -> Attempt | None:
        return next(reversed(self.on_sheet), None)

    @property
    def seconds_left(self) -> float | None:
        """The time left on the student's clock, if it has been started."""
        return (self.ends - self.now).total_seconds() if self.ends else None


def student_state(issued: IssuedAssignment, database: Database, student: str, now: datetime) -> StudentState:
    """The student's state at this moment. A quiz's draft that counts is among the attempts, though it is not stored."""
    rules, sheets = issued.rules(student, now), issued.sheets(student)
    stored, current = database.attempts(issued.name, student), sheets[-1]
    attempts, activity = list(stored), WebActivity()
    for sheet in sheets:
        seat = SheetKey(issued.name, student, sheet.sheet)
        activity = _activity(database, seat, sheet, stored, activity, is_timed=bool(rules.terms.time_limit))
        is_replaced = sheet is not current and not activity.submissions
        if activity.started and (is_replaced or replace(rules, activity=activity).draft_counts):
            draft = database.draft(seat)
            if draft and draft.work:
                later = (place for place, attempt in enumerate(attempts) if attempt.at > draft.at)
                attempts.insert(next(later, len(attempts)), draft.handed_in(seat))
    return StudentState(
        rules.terms,
        rules.decisions,
        now,
        rules.printed_first,
        replace(activity, last_submitted=attempts[-1].at if attempts else None),
        rules.has_own_sheet,
        rules.has_seen_all_keys,
        rules.is_kept_back,
        seat=SheetKey(issued.name, student, current.sheet),
        attempts=attempts,
        has_fresh_numbers=current.after_keys,
        locked=locked_problems(sheets, current, rules.decisions),
    )


def _activity(
    database: Database,
    seat: SheetKey,
    sheet: IssuedSheet,
    stored: Sequence[Attempt],
    before: WebActivity,
    is_timed: bool,
) -> WebActivity:
    """What was done on one sheet. Fresh numbers, unlike a reissue by staff, bring no fresh attempts."""
    own = [attempt for attempt in stored if attempt.seat == seat]
    used = len({attempt.work.digest for attempt in own}) + (before.attempts_used if sheet.after_keys else 0)
    return WebActivity(database.started(seat) if is_timed else None, used, len(own))


@dataclass(frozen=True, slots=True)
class DatabaseSource:
    """The web app's database and any backups of it, read as one."""

    paths: Sequence[Path]

    def read(self, issued: IssuedAssignment, now: datetime) -> ReceivedWork:
        found: dict[str, dict[str, Attempt]] = {}
        for path in self.paths:
            with closing(Database(path, read_only=True)) as database:
                for student in sorted(database.active(issued.name) & issued.students.keys()):
                    for attempt in student_state(issued, database, student, now).attempts:
                        found.setdefault(student, {})[attempt.receipt] = attempt
        zone = issued.assignment.course.zone
        return ReceivedWork(
            {id: [attempt.submission(zone) for attempt in self._in_order([*own.values()])] for id, own in found.items()}
        )

    def _in_order(self, attempts: list[Attempt]) -> list[Attempt]:
        """The attempts by time. A draft in an old backup is left out where the student went on working."""
        if len(self.paths) == 1:
            return attempts
        attempts.sort(key=lambda attempt: attempt.at)
        last = {attempt.seat: attempt for attempt in attempts}
        return [attempt for attempt in attempts if not attempt.is_automatic or last[attempt.seat] is attempt]


def has_work(path: Path, assignment: str) -> bool:
    with closing(Database(path, read_only=True)) as database:
        return bool(database.active(assignment))


def rules_with_activity(issued: IssuedAssignment, students: Sequence[str], now: datetime) -> dict[str, StudentRules]:
    """Each student's rules for use outside the web app, which heed what they have done there."""
    rules = {id: issued.rules(id, now) for id in students}
    if (path := issued.assignment.course.private / FILE_NAME).is_file():
        with closing(Database(path, read_only=True)) as database:
            rules |= {id: student_state(issued, database, id, now) for id in database.active(issued.name) & {*rules}}
    return rules
