"""An assignment as the server holds it between edits."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.issuing.issued_assignment import IssuedAssignment, with_voids
from grader.issuing.record import IssuedRecord, IssuedSheet
from grader.issuing.reissuing import reworded
from grader.issuing.sheet import Sheet, open_sheet
from grader.web.stamps import Stamps

_SHEETS_KEPT = 1000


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
