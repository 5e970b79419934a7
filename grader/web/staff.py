"""The staff's pages. `access.admit` keeps everyone else out of this blueprint."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound, ServiceUnavailable
from werkzeug.utils import secure_filename

from grader.export.grades_csv import grades_csv
from grader.web import replies
from grader.web.access import REPORT_POLICY, for_markers
from grader.web.links import link, links_csv, write_links
from grader.web.live_course import LiveAssignment
from grader.web.marks import MarksWithheld
from grader.web.review import review_page
from grader.web.site import classroom, site
from grader.workflows.review import ClassReview

staff = Blueprint("staff", __name__, url_prefix="/staff")


@staff.get("/")
@for_markers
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
@for_markers
def progress(name: str) -> ResponseReturnValue:
    served, database = _served(name), classroom().database
    try:
        grades = {
            id: None if marks.is_waiting else marks.grade for id, marks in classroom().marks.of_class(served).items()
        }
        fault = ""
    except MarksWithheld as error:
        grades, fault = {}, str(error)
    percents = [float(grade.percent) for grade in grades.values() if grade and grade.percent is not None]
    return render_template(
        "progress.html",
        served=served,
        grades=grades,
        fault=fault,
        submitters=database.submitters(name),
        drafting=database.drafting(name),
        mean=sum(percents) / len(percents) if percents else None,
    )


@staff.get("/work/<name>/student")
@for_markers
def student(name: str) -> ResponseReturnValue:
    served, id = _served(name), request.args.get("id", "")
    if id not in served.students:
        raise NotFound("This student has no sheet.")
    standing = classroom().standing(served, id)
    receipt = next((each for each in standing.attempts if each.receipt == request.args.get("receipt")), None)
    return review_page(served, standing, receipt, for_staff=True)


def _review(served: LiveAssignment) -> ClassReview:
    if not (review := classroom().marks.review(served)):
        raise ServiceUnavailable("Code is still being marked. Reload this page in a moment.", retry_after=2)
    return review


@staff.get("/work/<name>/report")
def report(name: str) -> ResponseReturnValue:
    return _review(_served(name)).report(), {"Content-Security-Policy": REPORT_POLICY}


@staff.get("/work/<name>/grades.csv")
def grades(name: str) -> ResponseReturnValue:
    return replies.download(secure_filename(f"{name}-grades.csv"), grades_csv(_review(_served(name)).grades))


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
    write_links(classroom().database, site().address, g.snapshot)
    return redirect(url_for(".links", renewed=id), 303)
