"""Grading one student: a pure function of what was issued, today's specs, their work and the policy.

The terminal, CI and the web app all call `grade_student`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from fractions import Fraction
from typing import TYPE_CHECKING

from grader.answers.question import Irreconcilable
from grader.answers.results import PartResult, Result, verdict_for
from grader.course.assignment import Assignment
from grader.course.attention import Attention
from grader.course.policy import TOTAL, Override, StudentDecisions
from grader.course.roster import Student
from grader.errors import UserError
from grader.grading import notices
from grader.grading.grade import Grade, MarkedPart, Status
from grader.issuing.record import IssuedSheet
from grader.issuing.sheet import Sheet, open_sheet, points_of
from grader.submissions.merging import module_name
from grader.submissions.records import Submission

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader

ZERO = Fraction(0)


@dataclass(frozen=True, slots=True)
class StudentCase:
    """All that concerns one student. `sheets` and `attempts` are oldest first.

    `replaced` holds the computed marks that stood behind their overrides when those were first applied.
    """

    student: Student
    sheets: tuple[IssuedSheet, ...]
    attempts: tuple[Submission, ...] = ()
    rulings: StudentDecisions = field(default_factory=StudentDecisions)
    replaced: Mapping[str, Fraction | None] = field(default_factory=dict)


def grade_student(
    assignment: Assignment, case: StudentCase, code: "CodeGrader", now: datetime
) -> tuple[Grade, Sheet | None]:
    """The grade, and the sheet that it was marked against. There is none if it has nothing to show."""
    terms, rulings = assignment.terms, case.rulings
    closed = terms.solutions == "after-close" and terms.window(rulings.extension).is_closed(now)
    released = rulings.release or closed
    attempts = case.attempts if terms.counts == "best" else case.attempts[-1:]
    if not attempts and not (rulings.answers or rulings.overrides):
        issued = case.sheets[-1]
        grade = _unmarked(assignment, case, issued, "no submission")
        return replace(grade, released=released), open_sheet(assignment, case.student, issued) if released else None

    graded = [_grade(assignment, case, work, code) for work in attempts or [Submission(case.student.id)]]
    # An attempt with no total might be the best, so it wins until it is settled. Of equal ones, the latest counts.
    grade, sheet = max(reversed(graded), key=lambda pair: (pair[0].total is None, pair[0].total or ZERO))
    return replace(grade, released=released and grade.status != "held"), sheet


def _unmarked(assignment: Assignment, case: StudentCase, issued: IssuedSheet, status: Status) -> Grade:
    points = points_of(assignment, issued)
    parts = {
        label: _voided(label, MarkedPart(posed.exercise, name, PartResult("blank", ZERO, points[label])), case.rulings)
        for posed in issued.posed
        for name, label in posed.labels
    }
    return Grade(case.student, issued.sheet, "excused" if case.rulings.excused else status, parts)


def _grade(
    assignment: Assignment, case: StudentCase, work: Submission, code: "CodeGrader"
) -> tuple[Grade, Sheet | None]:
    student, rulings, latest = case.student, case.rulings, case.sheets[-1]
    named = (rulings.sheet or work.sheet or latest.sheet).strip().lower()
    issued = next((issued for issued in reversed(case.sheets) if issued.sheet == named), None)
    try:
        sheet = open_sheet(assignment, student, issued) if issued else None
        cause = "it is not one of theirs"
    except Irreconcilable as error:
        if issued is latest:
            raise
        sheet, cause = None, error.message
    if not sheet:
        notice = notices.unknown_sheet(student.id, named, cause, latest.sheet)
        return replace(_unmarked(assignment, case, latest, "held"), work=_kinds(work), attention=(notice,)), None

    parts = dict(_marked_parts(assignment, sheet, work, rulings, code))
    replaced = {label: _earned(parts[label].result) for label in rulings.overrides if label in parts}
    for label, override in rulings.overrides.items():
        if label != TOTAL:
            parts[label] = _overridden(parts.get(label), override)
    attention = [notice for label, marked in parts.items() for notice in notices.of_part(student.id, label, marked)]
    if len(case.sheets) > 1 and work.answers and not (rulings.sheet or work.sheet):
        attention.append(notices.which_sheet(student.id, [issued.sheet for issued in case.sheets]))

    submitted = rulings.submitted or work.submitted
    penalty, lateness = _penalty(assignment, case, submitted, work.late)
    result = Result({label: marked.result for label, marked in parts.items()})
    earned = result.earned
    total = None if earned is None or work.unsettled else earned * (1 - penalty)
    if TOTAL in rulings.overrides:
        replaced[TOTAL], total = total, _within(rulings.overrides[TOTAL], result.points)
    status: Status = "graded" if total is not None else "error" if earned is None else "held"
    if rulings.excused:
        status, total = "excused", None

    first = {label: case.replaced.get(label, now) for label, now in replaced.items()}
    changed = notices.of_overrides(student.id, rulings.overrides, first, replaced)
    return Grade(
        student,
        sheet.id,
        status,
        parts,
        total,
        penalty,
        submitted,
        _kinds(work),
        first,
        attention=(*attention, *lateness, *changed),
        reason=rulings.overrides[TOTAL].reason if TOTAL in rulings.overrides else "",
    ), sheet


def _kinds(work: Submission) -> tuple[str, ...]:
    return (*(["answers"] if work.answers or work.unclear else []), *sorted(map(module_name, work.files)))


def _earned(result: PartResult) -> Fraction | None:
    return None if result.verdict == "error" else result.earned


def _marked_parts(
    assignment: Assignment, sheet: Sheet, work: Submission, rulings: StudentDecisions, code: "CodeGrader"
) -> Iterator[tuple[str, MarkedPart]]:
    answers = {**work.answers, **rulings.answers}
    for problem in sheet.problems:
        typed = {item.name: answers[item.label] for item in problem.items if item.question and item.label in answers}
        results = problem.variant.mark(typed, files=work.files, decimal=assignment.course.settings.decimal, code=code)
        for item in problem.items:
            result = replace(results.parts[item.name], points=item.points)
            if item.label in work.unclear and item.label not in rulings.answers:
                result = PartResult("invalid", ZERO, item.points, (work.unclear[item.label],))
            elif item.label in rulings.answers:
                result = replace(result, notes=(*result.notes, "Staff corrected the text of this answer."))
            yield item.label, _voided(item.label, MarkedPart(problem.variant.id, item.name, result, item.key), rulings)


def _voided(label: str, marked: MarkedPart, rulings: StudentDecisions) -> MarkedPart:
    if not rulings.void or (label not in rulings.void and f"{marked.exercise}/{marked.name}" not in rulings.void):
        return marked
    result = PartResult("blank", ZERO, ZERO, ("This part was withdrawn, and counts for nobody.",), marked.result.typed)
    return replace(marked, result=result, key=None, void=True)


def _within(override: Override, points: Fraction) -> Fraction:
    if override.score > points:
        message = f"{float(override.score):g} is more than the {float(points):g} points that can be had."
        raise UserError(message, override.student.place)
    return override.score


def _overridden(marked: MarkedPart | None, override: Override) -> MarkedPart:
    if marked is None:
        raise UserError(f"{override.student}'s sheet has no part {override.part}.", override.student.place)
    if marked.void:
        return marked
    result = marked.result
    # A score typed as 1.33 or 0.67 may stand for all of a part that scaling made worth thirds.
    is_all = abs(override.score - result.points) <= Fraction(1, 200)
    credit = Fraction(1) if is_all else _within(override, result.points) / result.points
    notes, why = ("Staff set this mark.",), f"Override: {override.reason}"
    given = PartResult(verdict_for(credit), credit, result.points, notes, result.typed, result.read_as, staff_notes=why)
    return replace(marked, result=given)


def _penalty(
    assignment: Assignment, case: StudentCase, submitted: datetime | None, flagged: bool
) -> tuple[Fraction, list[Attention]]:
    """`flagged` is an LMS's word that the work was late, with no time."""
    terms, student = assignment.terms, case.student.id
    window = terms.window(case.rulings.extension)
    if submitted:
        penalty = terms.late.penalty(window.lateness(submitted)) if terms.late else ZERO
        closed = window.is_closed(submitted)
        return penalty, [notices.after_close(student, submitted)] if closed else []
    if not (flagged and terms.late):
        return ZERO, []
    least = ZERO if case.rulings.extension or terms.late.grace_minutes else terms.late.penalty(timedelta(seconds=1))
    return least, [notices.late_with_no_time(student, least)]
