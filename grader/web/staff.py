"""The staff's pages. `access.admit` keeps everyone else out of this blueprint."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, ServiceUnavailable
from werkzeug.utils import secure_filename

from grader.analysis.copying import copying_notices
from grader.course.roster import Roster
from grader.export.grades_csv import grades_csv
from grader.grading import notices
from grader.grading.cohort import GatheredClass
from grader.grading.grade import Grade
from grader.render.report import report_html
from grader.web import replies
from grader.web.access import REPORT_POLICY
from grader.web.links import link, links_csv, write_links
from grader.web.live_course import LiveAssignment
from grader.web.review import review_page
from grader.web.site import classroom, site

staff = Blueprint("staff", __name__, url_prefix="/staff")


@staff.get("/")
def overview() -> ResponseReturnValue:
    database = classroom().database
    rows = [
        (served, len(database.submitters(name).keys() & served.students.keys()))
        for name, served in g.snapshot.assignments.items()
    ]
    return render_template("staff.html", rows=rows)


def _served(name: str) -> LiveAssignment:
    if name not in g.snapshot.assignments:
        raise NotFound("No assignment of this name has been issued.")
    served: LiveAssignment = g.snapshot.assignments[name]
    return served


@staff.get("/work/<name>/")
def progress(name: str) -> ResponseReturnValue:
    served, database = _served(name), classroom().database
    grades = classroom().grades(served)
    percents = [float(grade.percent) for grade in grades.values() if grade and grade.percent is not None]
    return render_template(
        "progress.html",
        served=served,
        grades=grades,
        submitters=database.submitters(name),
        drafting=database.drafting(name),
        mean=sum(percents) / len(percents) if percents else None,
    )


@staff.get("/work/<name>/student")
def student(name: str) -> ResponseReturnValue:
    served, id = _served(name), request.args.get("id", "")
    if id not in served.students:
        raise NotFound("This student has no sheet.")
    standing = classroom().standing(served, id)
    receipt = next((each for each in standing.attempts if each.receipt == request.args.get("receipt")), None)
    return review_page(served, standing, receipt, for_staff=True)


def _final_grades(served: LiveAssignment) -> list[Grade]:
    grades = list(classroom().grades(served).values())
    if waiting := grades.count(None):
        message = f"Code is still being marked for {waiting:,} of the students. Reload this page in a moment."
        raise ServiceUnavailable(message, retry_after=2)
    return list(filter(None, grades))


@staff.get("/work/<name>/report")
def report(name: str) -> ResponseReturnValue:
    served = _served(name)
    grades = _final_grades(served)
    without_sheet = tuple(notices.not_issued(id) for id in g.snapshot.people if id not in served.students)
    gathered = GatheredClass(served.assignment, Roster(()), served.policy, (), without_sheet)
    attention = gathered.undismissed(grades, *copying_notices(served.assignment, grades))
    return report_html(served.assignment, grades, attention), {"Content-Security-Policy": REPORT_POLICY}


@staff.get("/work/<name>/grades.csv")
def grades(name: str) -> ResponseReturnValue:
    return replies.download(secure_filename(f"{name}-grades.csv"), grades_csv(_final_grades(_served(name))))


@staff.get("/links")
def links() -> ResponseReturnValue:
    renewed = g.snapshot.people.get(request.args.get("renewed"))
    new_link = link(classroom().database, site().address, renewed.id) if renewed else None
    return render_template("links.html", renewed=renewed, new_link=new_link)


@staff.get("/links.csv")
def links_file() -> ResponseReturnValue:
    return replies.download("links.csv", links_csv(classroom().database, site().address, g.snapshot.people.values()))


@staff.post("/links")
def revoke() -> ResponseReturnValue:
    if (id := request.form.get("student", "")) not in g.snapshot.people:
        raise NotFound("No such student is on the roster.")
    classroom().database.revoke(id)
    write_links(classroom().database, site().address, g.snapshot.people.values())
    return redirect(url_for(".links", renewed=id), 303)
