"""Grading a class: gather each student's case, and grade the cases wherever there is room."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from grader.course.assignment import Assignment
from grader.course.roster import Student
from grader.errors import Place, UserError
from grader.grading.case import StudentCase
from grader.grading.grade import Grade
from grader.grading.student import grade_student
from grader.issuing.issued_assignment import IssuedAssignment
from grader.issuing.sheet import Sheet
from grader.parallel.running import Parallelism, run_all
from grader.solver.records import Trust
from grader.submissions.records import Submission
from grader.submissions.sources import ReceivedWork, WorkSource, combined

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader

Page = TypeVar("Page")

# Rough costs of one student, which decide how the work is shared out.
_SECONDS_TYPED, _SECONDS_CODE = 0.003, 0.03


def graded_students(issued: IssuedAssignment, with_work: Collection[str]) -> Mapping[str, Student]:
    """The students who get a grade. Once any shares an anonymous version, the versions with no work get none."""
    sharing = issued.students.keys() - issued.holders.keys()
    if not (sharing & {*with_work} or (sharing and issued.assignment.terms.on_paper)):
        return issued.holders
    unused = {version.student for version in issued.versions} - {*with_work}
    return {id: student for id, student in issued.students.items() if id not in unused}


def case_of(
    issued: IssuedAssignment,
    student: str,
    attempts: Sequence[Submission],
    now: datetime,
    replaced: Mapping[str, Fraction | None] | None = None,
) -> StudentCase:
    """The student's case at this moment, for these attempts."""
    rules = issued.rules(student, now)
    return StudentCase(issued.students[student], issued.sheets(student), attempts, rules, replaced or {})


def gather(issued: IssuedAssignment, sources: Sequence[WorkSource], now: datetime) -> ReceivedWork:
    """The work in all of the sources."""
    if not issued.holders:
        mend = "Restore the roster that the sheets were issued from, or run `betahat generate`."
        raise UserError(f"nobody on the roster has a sheet. {mend}", Place(issued.record.path))
    return combined(issued, [source.read(issued, now) for source in sources])


@dataclass(frozen=True)
class GradingTask(Generic[Page]):
    """The job of grading one case, and of making its page with `present`.

    `private` lists folders that students' code must not read.
    """

    assignment: Assignment
    secret: bytes = field(repr=False)
    present: Callable[[Assignment, Grade, Sheet | None], Page]
    trust: Trust = "others"
    private: tuple[Path, ...] = ()

    @cached_property
    def code(self) -> "CodeGrader":
        from grader.solver.grading import CodeGrader

        private = (self.assignment.course.folder, *self.private)
        return CodeGrader(self.secret, self.assignment.name, trust=self.trust, private=private)

    def __call__(self, case: StudentCase) -> tuple[Grade, Page]:
        grade, sheet = grade_student(self.assignment, case, self.code)
        page = self.present(self.assignment, grade, sheet)
        return grade.flattened(), page

    def prepare(self) -> None:
        if self.assignment.has_code:
            self.code.prove()

    def warm_up(self) -> None:
        if self.assignment.has_code:
            self.code.warm_up()

    def close(self) -> None:
        self.code.close()


def grade_all(
    task: GradingTask[Page], cases: Sequence[StudentCase], where: Parallelism
) -> Iterator[tuple[Grade, Page]]:
    """Each case's grade and page, in order."""
    attempts = [work for case in cases for work in case.attempts]
    seconds = sum(_SECONDS_TYPED + _SECONDS_CODE * len(work.files) for work in attempts)
    return run_all(task, cases, where, max(seconds / len(cases), 0.0002))
