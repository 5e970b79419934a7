"""Grading a class: gather each student's case, and grade the cases wherever there is room."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.policy import Policy, load_policy
from grader.course.roster import Roster, Student
from grader.errors import Place, UserError
from grader.grading import notices
from grader.grading.grade import Grade
from grader.grading.student import StudentCase, grade_student
from grader.issuing.drawing import check_ids, enrolled
from grader.issuing.record import issued_record
from grader.issuing.sheet import Sheet
from grader.parallel.running import Parallelism, run_all
from grader.solver.records import Trust
from grader.submissions.collecting import collect
from grader.submissions.expecting import expected_work
from grader.submissions.online import read_online
from grader.submissions.records import FileDecisions

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader

Page = TypeVar("Page")

# Rough costs of one student, which decide how the work is shared out.
_SECONDS_TYPED, _SECONDS_CODE = 0.003, 0.03


@dataclass(frozen=True, slots=True)
class GatheredClass:
    """A class, ready to be graded. `attention` is what reading the submissions raised."""

    assignment: Assignment
    roster: Roster
    policy: Policy
    cases: tuple[StudentCase, ...]
    attention: tuple[Attention, ...]

    def undismissed(self, grades: Sequence[Grade], *more: Attention) -> list[Attention]:
        """Every item that staff have not dismissed, those that hold a mark back first."""
        items = (*self.attention, *(item for grade in grades for item in grade.attention), *more)
        dismissed = set(self.policy.file.dismiss)
        return sorted(
            (item for item in items if item.holds or item.id not in dismissed), key=lambda item: not item.holds
        )


def gather(
    assignment: Assignment,
    sources: Sequence[Path],
    *,
    release: bool = False,
    replaced: Mapping[str, Mapping[str, Fraction | None]] | None = None,
    ignore: Sequence[str] = (),
) -> GatheredClass:
    """`replaced` gives, by student, the marks that overrides replaced in the last run.

    `ignore` names what to pass over, besides what the policy does.
    """
    record, roster = issued_record(assignment), assignment.course.roster()
    check_ids(record, roster.students)
    students = enrolled(record, roster.students)
    if not students:
        mend = "Restore the roster that the sheets were issued from, or run `betahat generate`."
        raise UserError(f"nobody on the roster has a sheet. {mend}", Place(record.path))
    policy = load_policy(assignment, record.labels(), roster.students)
    online = read_online(assignment, sources)
    settled = FileDecisions(policy.file.assign, (*policy.file.ignore, *ignore))
    intake = collect(online.others, students, expected_work(assignment, record), settled)

    def case(student: Student) -> StudentCase:
        rulings, work = policy.about(student.id), intake.submissions.get(student.id)
        rulings = replace(rulings, release=True) if release else rulings
        sheets = tuple(record.sheets[student.id])
        return StudentCase(
            student, sheets, online.joined(student.id, work), rulings, (replaced or {}).get(student.id, {})
        )

    without_sheet = [student.id for student in roster.students if student.id not in record.sheets]
    anonymous_only = len(without_sheet) == len(roster.students)
    attention = (*intake.attention, *(() if anonymous_only else map(notices.not_issued, without_sheet)))
    attention += tuple(online.overlaps(intake.submissions))
    return GatheredClass(assignment, roster, policy, tuple(map(case, students)), attention)


@dataclass(frozen=True)
class GradingTask(Generic[Page]):
    """The task of grading a case and making its page. `private` lists folders that student code must not read."""

    assignment: Assignment
    secret: bytes = field(repr=False)
    present: Callable[[Assignment, Grade, Sheet | None], Page]
    trust: Trust = "others"
    private: tuple[Path, ...] = ()
    now: datetime = field(default_factory=lambda: datetime.now(UTC))

    @cached_property
    def code(self) -> "CodeGrader":
        from grader.solver.grading import CodeGrader

        private = (self.assignment.course.folder, *self.private)
        return CodeGrader(self.secret, self.assignment.name, trust=self.trust, private=private)

    def __call__(self, case: StudentCase) -> tuple[Grade, Page]:
        grade, sheet = grade_student(self.assignment, case, self.code, self.now)
        page = self.present(self.assignment, grade, sheet)
        return grade.flattened(), page

    def prepare(self) -> None:
        if self.assignment.has_code:
            self.code.prove()

    def close(self) -> None:
        self.code.close()


def grade_all(
    task: GradingTask[Page], cases: Sequence[StudentCase], where: Parallelism
) -> Iterator[tuple[Grade, Page]]:
    attempts = [work for case in cases for work in case.attempts]
    seconds = sum(_SECONDS_TYPED + _SECONDS_CODE * len(work.files) for work in attempts)
    return run_all(task, cases, where, max(seconds / len(cases), 0.0002))
