"""What the time of a submission means for it: a late penalty, and items for staff."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from fractions import Fraction

from grader.course.attention import Attention
from grader.course.times import EndOfDay
from grader.grading import notices
from grader.grading.case import StudentCase
from grader.issuing.record import IssuedExercise
from grader.submissions.records import Submission


def late_penalty(case: StudentCase, work: Submission, submitted: datetime | None) -> tuple[Fraction, list[Attention]]:
    """The share of its score that the work loses. With no time, an LMS's word that it was late costs one day."""
    rules, student = case.rules, case.student.id
    if submitted:
        penalty = rules.penalty_at(submitted)
        if isinstance(submitted, EndOfDay) and rules.penalty_at(submitted.start) < penalty:
            return penalty, [notices.date_alone(student, submitted, penalty)]
        return penalty, [notices.after_close(student, submitted)] if rules.window.is_closed(submitted) else []
    if not (rules.terms.late and rules.window.due and case.attempts):
        return Fraction(0), []
    if work.late:
        least = Fraction(0) if rules.decisions.extension else rules.penalty_at(rules.window.due + timedelta(seconds=1))
        return least, [notices.late_with_no_time(student, least)]
    could_be_late = rules.window.is_late(rules.now) and not work.on_time
    return Fraction(0), [notices.no_time(student, case.stamp)] if could_be_late else []


def after_keys(
    case: StudentCase, work: Submission, submitted: datetime | None, answered: Sequence[IssuedExercise]
) -> list[Attention]:
    """An item if the work answers a variant whose keys had gone to the student before it arrived."""
    if not (showings := case.rules.keys_shown()):
        return []
    variants = {(posed.exercise, posed.fingerprint) for posed in answered}
    exposed = {s.sheet for s in case.sheets if any((p.exercise, p.fingerprint) in variants for p in s.posed)}
    first = min((entry for entry in showings if entry.basis in exposed), key=lambda entry: entry.at, default=None)
    if not first or first.value == case.stamp:
        return []
    is_earlier = submitted <= first.at if submitted else work.on_time and not case.decisions.extension
    return [] if is_earlier else [notices.after_keys(case.student.id, first, case.stamp)]
