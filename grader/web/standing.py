"""What the assignment's terms let one student do and see at one moment."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Literal

from grader.course.policy import StudentDecisions
from grader.course.terms import StudentDates, Terms
from grader.submissions.database import Attempt, SheetKey
from grader.web import limits

Phase = Literal["not open", "not started", "open", "no attempts left", "time is up", "closed"]


@dataclass(frozen=True, slots=True)
class StudentState:
    """`attempts` is oldest first, and holds those on earlier sheets too."""

    seat: SheetKey
    terms: Terms
    rulings: StudentDecisions
    attempts: Sequence[Attempt]
    started: datetime | None
    now: datetime

    @property
    def window(self) -> StudentDates:
        return self.terms.window(self.rulings.extension)

    @property
    def on_sheet(self) -> list[Attempt]:
        return [attempt for attempt in self.attempts if attempt.seat == self.seat]

    @property
    def last(self) -> Attempt | None:
        return next(reversed(self.on_sheet), None)

    @property
    def left(self) -> int | None:
        """Work that was submitted before uses no new attempt."""
        if self.terms.attempts is None:
            return None
        return max(0, self.terms.attempts - len({attempt.work.digest for attempt in self.on_sheet}))

    @property
    def minutes(self) -> int:
        """This student's time for a quiz; 0 if there is no limit."""
        return self.terms.time_limit + self.rulings.extra_minutes if self.terms.time_limit else 0

    @property
    def ends(self) -> datetime | None:
        """When this student's clock runs out."""
        if not (self.started and self.terms.time_limit):
            return None
        ends = self.started + timedelta(minutes=self.minutes)
        return min(ends, self.window.closes.astimezone(UTC)) if self.window.closes else ends

    @property
    def is_closed(self) -> bool:
        return self.rulings.release or self.window.is_closed(self.now)

    @property
    def phase(self) -> Phase:
        if self.window.opens and self.now < self.window.opens:
            return "not open"
        if self.is_closed:
            return "closed"
        if self.terms.time_limit and not self.started:
            return "not started"
        if self.ends and self.now > self.ends:
            return "time is up"
        if self.left == 0 or len(self.on_sheet) >= limits.SUBMISSIONS:
            return "no attempts left"
        return "open"

    @property
    def sees_sheet(self) -> bool:
        return self.phase not in ("not open", "not started")

    @property
    def sees_marks(self) -> bool:
        when = self.terms.feedback
        allowed = self.rulings.release or when == "at-once" or (when == "after-close" and self.is_closed)
        return allowed and self.sees_sheet

    @property
    def penalty(self) -> Fraction:
        """The share that work submitted now would lose."""
        return self.terms.late.penalty(self.window.lateness(self.now)) if self.terms.late else Fraction(0)
