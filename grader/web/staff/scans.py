"""An exam's scans on the staff pages: their pictures, and matching each copy to its student."""

from flask import Response, render_template
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.course.journal import JournalEntry
from grader.render.sheets import who
from grader.scanning.layout import NAME
from grader.scanning.readings import WHOLE_PAGE, scan_of
from grader.scanning.store import ScanStore
from grader.submissions.scan_files import scans_among
from grader.submissions.scans import ScannedExam
from grader.web.access import for_markers
from grader.web.live_assignment import LiveAssignment
from grader.web.site import classroom
from grader.web.staff import typed
from grader.web.staff.recording import record
from grader.web.staff.shared import done, served_assignment, staff
from grader.web.staff.typed import FormRefused

staff.add_app_template_global(scan_of)


@staff.get("/work/<name>/scans/pictures/<stamp>/<label>.jpg")
@for_markers
def scan_picture(name: str, stamp: str, label: str) -> ResponseReturnValue:
    if not (picture := ScanStore(served_assignment(name).assignment).picture(stamp, label)):
        raise NotFound("There is no such scan.")
    return Response(picture, mimetype="image/jpeg")


@staff.app_template_global()
def has_picture(served: LiveAssignment, stamp: str, label: str = WHOLE_PAGE) -> bool:
    return bool(ScanStore(served.assignment).picture(stamp, label))


def _exam(served: LiveAssignment) -> ScannedExam:
    classroom().marks.offline(served)  # first reads any new scans, and refuses while a file is faulty
    if not (files := scans_among(served.assignment, [served.assignment.submissions_folder])):
        raise NotFound("This assignment has no scans.")
    return ScannedExam(served.issued, files)


@staff.get("/work/<name>/scans/copies")
def copies(name: str) -> ResponseReturnValue:
    """Each copy of a shared version with the name that is written on it, those that match nobody first."""
    served, rows = served_assignment(name), []
    exam = _exam(served)
    for copy in exam.copies:
        if stamp := next((each.stamp for each in copy.boxes() if each.box.label == NAME), None):
            rows.append((copy, stamp, exam.student_of(copy)))
    matched = {student for _, _, student in rows}
    free_first = sorted(served.issued.roster.students, key=lambda student: student.id in matched)
    rows.sort(key=lambda row: row[2] is not None)
    return render_template("staff/copies.html", served=served, rows=rows, students=free_first, name_box=NAME)


@staff.post("/work/<name>/scans/copies")
def match_copy(name: str) -> ResponseReturnValue:
    served, copy = served_assignment(name), typed.text("copy")
    if copy not in (each.name for each in _exam(served).copies):
        raise FormRefused("This copy is no longer among the scans.", 409)
    student = typed.student("student", served)
    record(served, [JournalEntry("assign", student, part=copy)])
    return done(f"{copy.capitalize()} now counts for {who(served.students[student])}.")
