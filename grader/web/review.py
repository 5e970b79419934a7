"""The page that shows submitted work, with as much of its marking as the reader may see."""

from flask import render_template

from grader.render.feedback import summary
from grader.submissions.database import Attempt, Work
from grader.submissions.online import StudentState
from grader.web import forms
from grader.web.live_course import LiveAssignment
from grader.web.marks import MarksWithheld
from grader.web.site import classroom

_WITHHELD = "Marks cannot be shown just now, through no fault of yours. Your work is safe."


def review_page(
    served: LiveAssignment, standing: StudentState, receipt: Attempt | None = None, *, for_staff: bool = False
) -> str:
    """One submission, or with no `receipt` the one that counts. What may not be seen never reaches the template."""
    student, marks, is_withheld = standing.seat.student, None, False
    try:
        if for_staff or standing.sees_marks:
            class_marks = classroom().marks
            marks = class_marks.of_attempt(served, standing, receipt) if receipt else class_marks.of(served, standing)
    except MarksWithheld:
        is_withheld = True
    grade = marks.grade if marks and not marks.is_waiting else None
    shown = receipt or (marks.counted if marks and grade else next(reversed(standing.attempts), None))
    is_marked = bool(grade and marks and marks.sheet)
    lines = summary(grade) if grade else [_WITHHELD] * is_withheld
    if not (is_marked or standing.has_own_sheet):
        return render_template("notice.html", title=served.assignment.title, message=" ".join(lines))
    sheet = marks.sheet if marks and marks.sheet else served.sheet(student, shown.seat.sheet if shown else None)
    work = shown.work if shown and shown.seat.sheet == sheet.id else Work()
    shows_keys = bool(grade and grade.released and standing.sees_keys and is_marked)
    if marks and shows_keys and not for_staff:
        served.issued.record_keys_shown("page", [(student, sheet.id, marks.case.stamp)])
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
        summary=lines,
        marks=grade.parts if grade and is_marked else None,
        solved=(for_staff and not is_withheld) or shows_keys,
        is_waiting=bool(marks and marks.is_waiting),
    )
