"""The page that shows submitted work, with as much of its marking as the student may see."""

from flask import render_template

from grader.answers.question import Irreconcilable
from grader.issuing.sheet import Sheet
from grader.render.feedback import summary
from grader.render.scans import own_pages
from grader.submissions.attempts import Attempt, Work
from grader.submissions.online import StudentState
from grader.web import entries, readings
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import MarksWithheld, StudentMarks
from grader.web.site import classroom

_WITHHELD = "Marks cannot be shown just now, through no fault of yours. Your work is safe."


def review_page(served: LiveAssignment, standing: StudentState, receipt: Attempt | None = None) -> str:
    """One submission, or with no `receipt` the one that counts. What may not be seen never reaches the template."""
    student, marks, is_withheld = standing.seat.student, None, False
    try:
        if standing.sees_marks:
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
    sheet = _sheet(served, student, marks, shown)
    work = shown.work if shown and (not sheet or shown.seat.sheet == sheet.id) else Work()
    shows_keys = bool(grade and grade.released and standing.sees_keys and is_marked)
    if sheet and marks and shows_keys:
        served.issued.record_keys_shown("page", [(student, sheet.id, marks.case.stamp)])
    current = served.sheet(student)
    return render_template(
        "review.html",
        served=served,
        standing=standing,
        sheet=sheet,
        current=current,
        shown=shown,
        is_receipt=receipt is not None,
        work=work,
        given=entries.given,
        form=classroom().form(served, standing, current),
        is_uploaded=bool(classroom().marks.uploaded(served, student)),
        carried=carried_problems(served, standing, sheet, shown) if sheet else set(),
        echoes=readings.echoes(sheet.items if sheet else (), work, served.assignment.course.settings.decimal),
        public=classroom().public_tests(served, sheet, work, run=True) if sheet and not marks else {},
        summary=lines,
        marks=grade.parts if grade and is_marked else None,
        solved=shows_keys,
        pages=own_pages(served.assignment, grade) if grade and is_marked else "",
        is_waiting=bool(marks and marks.is_waiting),
    )


def _sheet(served: LiveAssignment, student: str, marks: StudentMarks | None, shown: Attempt | None) -> Sheet | None:
    """The sheet that the work answers, or None if it is an earlier one that today's exercises no longer fit."""
    try:
        return marks.sheet if marks and marks.sheet else served.sheet(student, shown.seat.sheet if shown else None)
    except Irreconcilable:
        return None


def carried_problems(served: LiveAssignment, standing: StudentState, sheet: Sheet, attempt: Attempt | None) -> set[int]:
    """The numbers of the problems on a sheet of fresh numbers that, given this attempt, keep an earlier mark."""
    student = standing.seat.student
    if not any(issued.after_keys and issued.sheet == sheet.id for issued in served.issued.sheets(student)):
        return set()
    uploaded = classroom().marks.uploaded(served, student)
    if not uploaded and all(each.seat.sheet == sheet.id for each in standing.attempts):
        return set()
    work = attempt.work if attempt and attempt.seat.sheet == sheet.id else Work()
    return {
        problem.number
        for problem in sheet.problems
        if not any(entries.given(item, work) for item in problem.items if not item.void)
    }
