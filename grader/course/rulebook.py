"""The one place that decides what is open, late, visible and handed in, for every command and page."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from fractions import Fraction
from typing import Literal

from grader.course.decisions import StudentDecisions
from grader.course.journal import JournalEntry
from grader.course.terms import StudentDates, Terms
from grader.lazy import cached_property

MOST_SUBMISSIONS = 100
"""By one student to one sheet, whatever `attempts` allows."""

Phase = Literal["withheld", "not open", "not started", "open", "no attempts left", "time is up", "closed"]
Showing = Literal["page", "site", "file"]
"""How keys went out: on a page of the web app, on a published site, or in a file that staff may hand on."""


@dataclass(frozen=True, slots=True)
class WebActivity:
    """What a student has done in the web app on one sheet. Only different submissions use attempts."""

    started: datetime | None = None
    attempts_used: int = 0
    submissions: int = 0
    last_submitted: datetime | None = None


@dataclass(frozen=True)
class StudentRules:
    """What one student may do and see at one moment.

    `printed_first` says that the assignment was first issued as PDF alone. `has_seen_all_keys` is true where the
    student was shown the keys and no exercise could give them fresh numbers. `is_kept_back` is true in the web app
    of an assignment that lies in a subfolder and waits for its release.
    """

    terms: Terms
    decisions: StudentDecisions
    now: datetime
    printed_first: bool = False
    activity: WebActivity = WebActivity()
    has_own_sheet: bool = True
    has_seen_all_keys: bool = False
    is_kept_back: bool = False

    @cached_property
    def window(self) -> StudentDates:
        return self.terms.window(self.decisions.extension)

    @cached_property
    def is_released(self) -> bool:
        """Whether staff have released everything. An extension that they gave afterwards runs its course first."""
        reopened = (self.decisions.value("extension") or {}).get("despite_release") and not self.window.is_late(
            self.now
        )
        return self.decisions.release and not reopened

    @property
    def is_closed(self) -> bool:
        return self.is_released or self.window.is_closed(self.now)

    @property
    def is_withheld(self) -> bool:
        """Whether the assignment is not yet the student's to see online: on paper, on shared sheets or kept back."""
        is_paper = self.terms.on_paper or (self.printed_first and not self.terms.opens)
        if self.decisions.release or self.decisions.of_kind("marks-shown"):
            return self.is_kept_back
        return is_paper or self.is_kept_back or not (self.has_own_sheet or self.marks_are_due)

    @property
    def left(self) -> int | None:
        """The attempts that remain, or None if there is no limit."""
        return None if self.terms.attempts is None else max(0, self.terms.attempts - self.activity.attempts_used)

    @property
    def minutes(self) -> int:
        """The student's time for a quiz, or 0 if there is no limit."""
        return self.terms.time_limit + self.decisions.extra_minutes if self.terms.time_limit else 0

    @property
    def ends(self) -> datetime | None:
        """When the student's clock runs out, if it has been started."""
        if not (self.activity.started and self.terms.time_limit):
            return None
        ends = self.activity.started + timedelta(minutes=self.minutes)
        return min(ends, self.window.closes.astimezone(UTC)) if self.window.closes else ends

    @property
    def draft_counts(self) -> bool:
        """Whether the draft is handed in, as it is when a quiz ends before anything was submitted."""
        return bool(self.ends and (self.is_closed or self.now > self.ends) and not self.activity.submissions)

    @property
    def phase(self) -> Phase:
        if self.is_withheld:
            return "withheld"
        if self.window.opens and self.now < self.window.opens:
            return "not open"
        if self.is_closed or self.terms.on_paper or self.has_seen_all_keys or not self.has_own_sheet:
            return "closed"
        if self.terms.time_limit and not self.activity.started:
            return "not started"
        if self.ends and self.now > self.ends:
            return "time is up"
        if self.left == 0 or self.activity.submissions >= MOST_SUBMISSIONS:
            return "no attempts left"
        return "open"

    def penalty_at(self, submitted: datetime) -> Fraction:
        """The share of its score that work submitted at that moment loses."""
        late, due = self.terms.late, self.window.due
        return late.penalty(due, submitted) if late and due else Fraction(0)

    @property
    def penalty(self) -> Fraction:
        """The share that work submitted now would lose."""
        return self.penalty_at(self.now)

    @property
    def sees_sheet(self) -> bool:
        return self.phase not in ("withheld", "not open", "not started")

    @property
    def marks_are_due(self) -> bool:
        when = self.terms.feedback
        return self.is_released or when == "at-once" or (when == "after-close" and self.is_closed)

    @property
    def keys_are_due(self) -> bool:
        """Whether the student's feedback has keys and worked solutions. They never come before marks."""
        by_date = self.terms.solutions == "after-close" and self.is_closed and not self.terms.on_paper
        return self.is_released or (by_date and self.marks_are_due)

    @property
    def sees_marks(self) -> bool:
        """Whether marks are shown: when they are due, or when staff have published those of this very work."""
        last = self.activity.last_submitted
        published = any(not last or last < entry.at for entry in self.decisions.of_kind("marks-shown"))
        return self.sees_sheet and (self.marks_are_due or published)

    @property
    def sees_keys(self) -> bool:
        return self.sees_sheet and self.keys_are_due

    @property
    def marks_wait_for_publishing(self) -> bool:
        """Whether there is no date to wait for, so that publishing is itself staff's word that marks are due."""
        undated = self.window.due is None and self.window.closes is None
        return undated and self.terms.feedback == "after-close" and self.sees_sheet

    def shows_verdicts_on_arrival(self, *, of_code: bool) -> bool:
        """Whether a system that takes work for us, by dates of its own, may show verdicts as the work arrives."""
        when = self.terms.feedback
        return not self.is_withheld and (self.is_released or when == "at-once" or (of_code and when != "on-release"))

    def keys_shown(self, *ways: Showing) -> list[JournalEntry]:
        """The times that keys went to the student, in these ways or in any. The basis of each is its sheet."""
        return [entry for entry in self.decisions.of_kind("keys-shown") if not ways or entry.part in ways]

    def needs_fresh_numbers(self, sheet: str) -> bool:
        """Whether work is open again on a sheet whose keys the student was shown."""
        is_open = self.phase in ("open", "not started")
        return is_open and any(entry.basis == sheet for entry in self.keys_shown("page", "site"))
