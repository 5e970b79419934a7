"""Grading one student: a pure function of what was issued, their work and staff's decisions.

The terminal, CI and the web app all call `grade_student`.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.answers.question import Irreconcilable
from grader.answers.results import PartResult, Result
from grader.course.assignment import Assignment
from grader.course.journal import JournalEntry
from grader.course.policy import TOTAL
from grader.grading import notices
from grader.grading.attempt import ZERO, MarkedAttempt, mark_attempt, withdrawn
from grader.grading.case import StudentCase, kinds_of
from grader.grading.grade import Grade, MarkedPart, Status
from grader.grading.staff_marks import StaffMarks
from grader.issuing.issued_assignment import with_voids
from grader.issuing.record import IssuedSheet
from grader.issuing.sheet import Sheet, open_sheet, points_of
from grader.submissions.records import Submission

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader


def grade_student(assignment: Assignment, case: StudentCase, code: "CodeGrader") -> tuple[Grade, Sheet | None]:
    """The grade, and the sheet that it was marked against. There is no sheet if there is nothing to show."""
    grader, decisions = _StudentGrader(assignment, case, code), case.decisions
    if case.attempts or decisions.overrides or decisions.of_kind("answer"):
        grade, marked = grader.counting(case.attempts or [Submission(case.student.id)])
        sheet = marked.sheet if marked else None
    else:
        grade = replace(grader.without_marks("no submission"), attention=decisions.conflicts)
        sheet = grader.opened(case.sheets[-1]) if case.rules.keys_are_due and not case.shares_a_version else None
    released = case.rules.keys_are_due and grade.status != "held"
    return replace(grade, released=released, first_applied=tuple(grader.first_applied)), sheet


@dataclass
class _StudentGrader:
    """Chooses among one student's attempts, and totals each."""

    assignment: Assignment
    case: StudentCase
    code: "CodeGrader"
    first_applied: list[JournalEntry] = field(default_factory=list)
    _before: dict[str, tuple[Grade, MarkedAttempt | None]] = field(default_factory=dict)

    def counting(self, attempts: Sequence[Submission]) -> tuple[Grade, MarkedAttempt | None]:
        """The grade of the attempt that counts. One with no total might be the best, so it counts until settled."""
        graded = [
            self._graded(work) for work in (attempts if self.case.rules.terms.counts == "best" else attempts[-1:])
        ]
        return max(reversed(graded), key=lambda pair: (pair[0].total is None, pair[0].total or ZERO))

    def opened(self, issued: IssuedSheet) -> Sheet:
        """The sheet with its variants, and its void parts withdrawn."""
        return with_voids(open_sheet(self.assignment, self.case.student, issued), self.case.decisions)

    def without_marks(self, status: Status) -> Grade:
        """A grade in which every part of the latest sheet is blank, and there is no total."""
        issued, decisions = self.case.sheets[-1], self.case.decisions
        points = points_of(self.assignment, issued)
        parts = {}
        for posed in issued.posed:
            for name, label in posed.labels:
                blank = MarkedPart(posed.exercise, name, PartResult("blank", ZERO, points[label]))
                parts[label] = withdrawn(blank) if decisions.is_void(label, posed.exercise, name) else blank
        sheet = "" if self.case.shares_a_version else issued.sheet
        return Grade(self.case.student, sheet, "excused" if decisions.excused else status, parts)

    def _sheet_named(self, work: Submission) -> str:
        """The id of the sheet that the work answers. Work that does not say answers the last one handed out."""
        case = self.case
        if any(issued.after_keys and issued.sheet == work.sheet for issued in case.sheets):
            return work.sheet or ""
        usual = next(issued.sheet for issued in reversed(case.sheets) if not issued.after_keys)
        must_say = case.shares_a_version and len(case.sheets) > 1 and case.attempts
        return (case.decisions.value("sheet") or work.sheet or ("" if must_say else usual)).strip().lower()

    def _graded(self, work: Submission) -> tuple[Grade, MarkedAttempt | None]:
        """One attempt's grade and marks. It is held if the sheet that it names cannot be used."""
        case, named = self.case, self._sheet_named(work)
        issued = next((each for each in case.sheets if each.sheet == named), None)
        try:
            sheet, cause = issued and self.opened(issued), "it is not one of theirs"
        except Irreconcilable as error:
            if issued is case.sheets[-1] or case.shares_a_version:
                raise
            sheet, cause = None, error.message
        if not (issued and sheet):
            is_only_suspected = work.unsettled and not (named or work.answered)  # an unmatched copy may be theirs
            items = () if is_only_suspected else (notices.unknown_sheet(case, named, cause),)
            return replace(self.without_marks("held"), work=kinds_of(work), attention=items, pages=work.pages), None
        before, earlier = self._counted_before(issued)
        if before and before.status == "held":
            return before, earlier
        staff = StaffMarks(case, first_applied=self.first_applied)
        marked = mark_attempt(self.assignment, case, work, (issued, sheet), earlier, self.code, staff)
        grade = self._totalled(work, marked, staff)
        return replace(grade, work=tuple(dict.fromkeys((*grade.work, *(before.work if before else ()))))), marked

    def _counted_before(self, issued: IssuedSheet) -> tuple[Grade | None, MarkedAttempt | None]:
        """The grade that counted before this sheet of fresh numbers, from the sheets with the same exercises."""
        if not issued.after_keys:
            return None, None
        layout = [(posed.exercise, posed.labels) for posed in issued.posed]
        sheets = self.case.sheets[: self.case.sheets.index(issued)]
        ids = {each.sheet for each in sheets if [(posed.exercise, posed.labels) for posed in each.posed] == layout}
        if not (attempts := [work for work in self.case.attempts if self._sheet_named(work) in ids]):
            return None, None
        if issued.sheet not in self._before:
            self._before[issued.sheet] = self.counting(attempts)
        return self._before[issued.sheet]

    def _totalled(self, work: Submission, marked: MarkedAttempt, staff: StaffMarks) -> Grade:
        """The grade of a marked attempt, with staff's overrides."""
        case, overrides, parts = self.case, self.case.decisions.overrides, dict(marked.parts)
        replaced: dict[str, Fraction | None] = {}
        computed: dict[str, Fraction | None] = {}
        for label, entry in overrides.items():
            if label not in (TOTAL, *parts):
                staff.attention.append(notices.no_such_part(case.student.id, entry))
            elif label != TOTAL and not parts[label].void:
                result = parts[label].result
                computed[label] = result.earned if result.has_mark else None
                replaced[label] = staff.replaced(entry, computed[label])
                parts[label] = parts[label]._replace(result=staff.overridden(result, entry))

        results = Result({label: part.result for label, part in parts.items()})
        score = None if work.unsettled else marked.after_penalties(results)
        whole = overrides.get(TOTAL)
        if whole:
            computed[TOTAL], replaced[TOTAL] = score, staff.replaced(whole, score)
            score = whole.value["score"] if staff.fits(whole, results.points) else None
        decided = (*staff.attention, *case.decisions.conflicts)
        is_held = any(item.holds for item in (*decided, *marked.attention)) or (work.unsettled and not whole)
        status = "excused" if case.decisions.excused else _status(score, results, is_held=is_held)
        of_parts = (item for label, part in parts.items() for item in notices.of_part(case.student.id, label, part))
        return Grade(
            case.student,
            marked.sheet.id,
            status,
            parts,
            score if status == "graded" else None,
            marked.penalty,
            marked.submitted,
            kinds_of(work),
            replaced,
            attention=(*of_parts, *marked.attention, *decided),
            reason=whole.why if whole else "",
            comment=whole.value.get("comment", "") if whole else "",
            attempt=next((place for place, each in enumerate(case.attempts) if each is work), None),
            pages=work.pages,
            computed=computed,
        )


def _status(score: Fraction | None, result: Result, *, is_held: bool) -> Status:
    if score is None and any(part.verdict == "error" for part in result.parts.values()):
        return "error"
    return "held" if is_held else "unmarked" if score is None else "graded"
