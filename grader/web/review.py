"""The page that shows submitted work, with as much of its marking as the reader may see."""

from flask import render_template

from grader.grading.grade import Grade
from grader.render.feedback import summary
from grader.submissions.database import Attempt, Work
from grader.web import forms
from grader.web.live_course import LiveAssignment
from grader.web.site import classroom
from grader.web.standing import StudentState


def review_page(
    served: LiveAssignment, standing: StudentState, receipt: Attempt | None = None, *, for_staff: bool = False
) -> str:
    """One submission, or with no `receipt` the one that counts. What may not be seen never reaches the template."""
    attempts = [receipt] if receipt else standing.attempts
    marks = classroom().marks(served, standing, attempts) if for_staff or standing.sees_marks else None
    grade = marks.grade if marks and not marks.is_waiting else None
    # Of the attempts, the marks are those of the one that was submitted at the grade's time.
    counted = (attempt for attempt in reversed(attempts) if grade and attempt.at.timestamp() == _time(grade))
    shown = next(counted, attempts[-1] if attempts else None)

    sheet = marks.sheet if marks and marks.sheet else served.sheet(standing.seat.student)
    work = shown.work if shown and shown.seat.sheet == sheet.id else Work()
    is_marked = bool(grade and marks and marks.sheet)
    return render_template(
        "review.html",
        served=served,
        standing=standing,
        sheet=sheet,
        shown=shown,
        is_receipt=receipt is not None,
        for_staff=for_staff,
        work=work,
        echoes=forms.echoes(sheet.items, work, served.assignment.course.settings.decimal),
        public={} if marks else classroom().public_tests(served, sheet, work, run=True),
        summary=summary(grade) if grade else [],
        marks=grade.parts if grade and is_marked else None,
        solved=for_staff or bool(grade and grade.released),
        is_waiting=bool(marks and marks.is_waiting),
    )


def _time(grade: Grade) -> float | None:
    return grade.submitted.timestamp() if grade.submitted else None
