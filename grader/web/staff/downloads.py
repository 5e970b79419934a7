"""The report, and the files of grades that `betahat grade` also writes."""

from collections.abc import Mapping

from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, ServiceUnavailable

from grader.export import lms_grades, moodle_assignment
from grader.export.grades_csv import grades_csv, marks_to_give
from grader.render.feedback import feedback_html
from grader.web import replies
from grader.web.access import REPORT_POLICY
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import StudentMarks
from grader.web.site import classroom
from grader.web.staff.shared import served_assignment, staff
from grader.workflows.grade import TO_MARK

GRADES = "grades.csv"
_TITLES = {
    lms_grades.CANVAS: "Grades for Canvas",
    lms_grades.MOODLE: "Grades for Moodle's gradebook",
    lms_grades.BLACKBOARD: "Grades for Blackboard",
    lms_grades.BRIGHTSPACE: "Grades for Brightspace",
    moodle_assignment.WORKSHEET: "Moodle's grading worksheet, filled in",
    moodle_assignment.FEEDBACK_ZIP: "Feedback files for Moodle",
    GRADES: "Grades, with every part",
    TO_MARK: "Written answers to mark in a spreadsheet",
}
_BEING_MARKED = "Code is still being marked. Reload this page in a moment."


def offered(served: LiveAssignment, everyone: Mapping[str, StudentMarks]) -> dict[str, str]:
    """The titles of the files that there are, by name, with the LMS's own first."""
    grades = [marks.grade for marks in everyone.values()]
    names = {GRADES, *lms_grades.lms_gradebooks(served.assignment, served.issued.roster, grades)}
    if worksheet := classroom().marks.offline(served).worksheet:
        names |= {*moodle_assignment.returned_files(worksheet, grades, {}), moodle_assignment.FEEDBACK_ZIP}
    if any(grade.status == "unmarked" for grade in grades):
        names.add(TO_MARK)
    return {name: title for name, title in _TITLES.items() if name in names}


@staff.get("/work/<name>/report")
def report(name: str) -> ResponseReturnValue:
    if not (page := classroom().marks.report(served_assignment(name))):
        raise ServiceUnavailable(_BEING_MARKED, retry_after=2)
    return page, {"Content-Security-Policy": REPORT_POLICY}


@staff.get(f"/work/<name>/<any({', '.join(map(repr, _TITLES))}):file>")
def download(name: str, file: str) -> ResponseReturnValue:
    served = served_assignment(name)
    everyone, worksheet = classroom().marks.of_class(served), classroom().marks.offline(served).worksheet
    if any(marks.is_waiting for marks in everyone.values()):
        raise ServiceUnavailable(_BEING_MARKED, retry_after=2)
    grades = [marks.grade for marks in everyone.values()]
    if file in (GRADES, TO_MARK):
        content: str | bytes | None = grades_csv(grades) if file == GRADES else marks_to_give(grades)
    elif file in lms_grades.LMS_FILES:
        content = lms_grades.lms_gradebooks(served.assignment, served.issued.roster, grades).get(file)
    else:
        pages = _feedback(served, everyone) if worksheet and file == moodle_assignment.FEEDBACK_ZIP else {}
        content = moodle_assignment.returned_files(worksheet, grades, pages).get(file) if worksheet else None
    if not content:
        why = "No student may see their marks yet." if file.endswith(".zip") and worksheet else ""
        raise NotFound(f"There is no {file} for this assignment. {why}".strip())
    return replies.download(f"{name}-{file}", content)


def _feedback(served: LiveAssignment, everyone: Mapping[str, StudentMarks]) -> dict[str, bytes]:
    """The feedback of each student who may see it now. The journal notes whose holds keys."""
    pages, with_keys = {}, []
    for id in everyone:
        state = classroom().standing(served, id)
        if state.sees_marks or state.marks_wait_for_publishing:
            marks = classroom().marks.of(served, state)
            pages[id] = feedback_html(served.assignment, marks.grade, marks.sheet)
            with_keys += [(id, marks.grade.sheet, marks.case.stamp)] * bool(marks.grade.released and marks.grade.sheet)
    served.issued.record_keys_shown("file", with_keys)
    return pages
