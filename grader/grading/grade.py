"""One student's grade for an assignment."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from fractions import Fraction
from string import ascii_lowercase
from typing import Literal, NamedTuple

from grader.answers.results import PartResult, Result
from grader.course.attention import Attention
from grader.course.journal import JournalEntry
from grader.course.roster import Student
from grader.lazy import cached_property
from grader.maths import values
from grader.solver.code_sources import CodeSources

Status = Literal["graded", "no submission", "excused", "held", "unmarked", "error"]


class MarkedPart(NamedTuple):
    """A part's result, with where the part comes from.

    `key` is None for code, and where nothing was submitted. `sheet` is the id of the sheet that the answer is on,
    `given` is its text before any correction, and `mark` is staff's mark of a written answer.
    """

    exercise: str
    name: str
    result: PartResult
    key: str | None = None
    void: bool = False
    sources: CodeSources | None = None
    sheet: str = ""
    given: str = ""
    mark: JournalEntry | None = None


@dataclass(frozen=True)
class Grade:
    """One student's marks, by label, and their total, which is None unless the status is `graded`.

    `penalty` is a share of the score. `work` names the kinds of work that were marked, `attempt` is the place of the
    one that counts among their attempts, and `pages` names its scanned pages. `replaced` holds the computed mark that
    each override first stood on, and `computed` what that mark is now. The `reason` for setting the total is for staff,
    and the `comment` for the student. `released` says that feedback has keys and solutions. `first_applied` is for the
    journal.
    """

    student: Student
    sheet: str
    status: Status
    parts: Mapping[str, MarkedPart]
    total: Fraction | None = None
    penalty: Fraction = Fraction(0)
    submitted: datetime | None = None
    work: tuple[str, ...] = ()
    replaced: Mapping[str, Fraction | None] = field(default_factory=dict)
    released: bool = False
    attention: tuple[Attention, ...] = ()
    reason: str = ""
    comment: str = ""
    attempt: int | None = None
    pages: tuple[str, ...] = ()
    first_applied: tuple[JournalEntry, ...] = ()
    computed: Mapping[str, Fraction | None] = field(default_factory=dict)

    def flattened(self) -> "Grade":
        """The same grade with its notes as plain text, which is far smaller to send and to keep."""
        noted = {label: marked for label, marked in self.parts.items() if marked.result.notes}
        plain = {label: marked._replace(result=marked.result.flattened()) for label, marked in noted.items()}
        return replace(self, parts={**self.parts, **plain}) if plain else self

    @property
    def has_keys(self) -> bool:
        """Whether the student's feedback gives away the keys of a sheet."""
        return self.released and bool(self.sheet)

    @property
    def attempted(self) -> Mapping[str, MarkedPart]:
        """The parts, or none if there is no work and no mark."""
        return self.parts if self.work or self.status == "graded" else {}

    @property
    def result(self) -> Result:
        """The parts as marked, before any penalty or override of the total."""
        return Result({label: marked.result for label, marked in self.parts.items()})

    @cached_property
    def points(self) -> Fraction:
        return values.total([marked.result.points for marked in self.parts.values()])

    @cached_property
    def percent(self) -> Fraction | None:
        return None if self.total is None or not self.points else 100 * self.total / self.points


def all_labels(grades: Iterable[Grade]) -> list[str]:
    """Every label on any sheet, with 2b before 10a."""
    labels = {label for grade in grades for label in grade.parts}
    return sorted(labels, key=lambda label: (int(label.rstrip(ascii_lowercase)), len(label), label))
