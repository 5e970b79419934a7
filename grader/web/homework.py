"""A student's pages. No address names a student: it is always the one who is signed in."""

from collections.abc import Mapping

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Conflict, Forbidden, NotFound

from grader.issuing.sheet import Sheet
from grader.submissions.database import Attempt, Work
from grader.submissions.online import StudentState
from grader.web import forms, replies
from grader.web.classroom import Refused
from grader.web.links import STAFF
from grader.web.live_course import LiveAssignment
from grader.web.review import review_page
from grader.web.site import classroom, site

_REFUSALS = {
    "not open": "This assignment is not open yet.",
    "not started": "You have not started this quiz.",
    "no attempts left": "You have no attempts left.",
    "time is up": "Your time is up.",
    "closed": "This assignment has closed.",
}

homework = Blueprint("homework", __name__)


@homework.get("/")
def home() -> ResponseReturnValue:
    if not site().classroom:
        return redirect(url_for("practice.topics"), 303)
    if g.person == STAFF:
        return redirect(url_for("staff.overview"), 303)
    own = [served for served in g.snapshot.assignments.values() if g.person in served.students]
    standings = [(served, classroom().standing(served, g.person)) for served in own]
    return render_template("home.html", standings=[pair for pair in standings if not pair[1].is_withheld])


def _own(name: str) -> LiveAssignment:
    served: LiveAssignment | None = g.snapshot.assignments.get(name) if site().classroom else None
    if not served or g.person not in served.students or served.issued.rules(g.person, g.arrived).is_withheld:
        raise NotFound("You have no assignment of this name.")
    return classroom().ready_for(served, g.person)


@homework.get("/work/<name>/")
def sheet(name: str) -> ResponseReturnValue:
    served = _own(name)
    standing = classroom().standing(served, g.person)
    if not standing.sees_sheet:
        return render_template("door.html", served=served, standing=standing)
    if standing.phase == "open":
        return _form(served, standing, served.sheet(g.person), classroom().draft(served, g.person))
    return review_page(served, standing)


def _form(
    served: LiveAssignment,
    standing: StudentState,
    sheet: Sheet,
    draft: Work,
    unreadable: Mapping[str, str] | None = None,
) -> str:
    """`unreadable` is given, if only empty, when a submission was turned back."""
    work = draft.handed_in()
    return render_template(
        "work.html",
        served=served,
        standing=standing,
        sheet=sheet,
        work=draft,
        echoes=forms.echoes(sheet.items, draft, served.assignment.course.settings.decimal),
        public=classroom().public_tests(served, sheet, work, run=False),
        has_changes=_with_earlier(draft, standing) != (standing.last.work if standing.last else Work()),
        unreadable=unreadable,
    )


def _with_earlier(draft: Work, standing: StudentState) -> Work:
    return draft.handed_in(standing.last.work if standing.last else None)


@homework.post("/work/<name>/start")
def start(name: str) -> ResponseReturnValue:
    classroom().start(_own(name), g.person)
    return redirect(url_for(".sheet", name=name), 303)


@homework.post("/work/<name>/")
def answer(name: str) -> ResponseReturnValue:
    served, action = _own(name), request.form.get("action", "save")
    sheet = served.sheet(g.person)
    if request.form.get("sheet") != sheet.id:
        raise Conflict("You have been given a new sheet, so these answers were not taken. Open the assignment again.")
    try:
        draft = classroom().revise(served, g.person, lambda draft: forms.posted(request, sheet.items, draft), g.arrived)
        if action.startswith("submit"):
            return _submit(served, sheet, draft, anyway=action == "submit-anyway")
    except Refused as refused:
        return _refuse(sheet, refused.standing)
    if replies.is_from_script():
        return replies.saved(sheet.items, draft, served.assignment.course.settings.decimal)
    if action.startswith("test-"):
        site().submissions.spend(g.caller)
        classroom().public_tests(served, sheet, draft.handed_in(), run=True, trial=True)
    return redirect(url_for(".sheet", name=name, _anchor=action if action.startswith("test-") else "hand-in"), 303)


def _submit(served: LiveAssignment, sheet: Sheet, draft: Work, *, anyway: bool) -> ResponseReturnValue:
    site().submissions.spend(g.caller)
    standing = classroom().standing(served, g.person, g.arrived)
    work = _with_earlier(draft, standing)
    unreadable = {} if anyway else forms.unreadable(sheet.items, work, served.assignment.course.settings.decimal)
    if not work or (unreadable and not (standing.last and standing.last.work == work)):
        return _form(served, standing, sheet, draft, unreadable), 422
    return _to_receipt(classroom().submit(served, sheet, work, g.arrived))


def _to_receipt(attempt: Attempt) -> ResponseReturnValue:
    return redirect(url_for(".receipt", name=attempt.seat.assignment, receipt=attempt.receipt), 303)


def _refuse(sheet: Sheet, standing: StudentState) -> ResponseReturnValue:
    """A second click on the last attempt's button is no fault, and gets the first one's receipt."""
    if standing.last and not replies.is_from_script():
        work = _with_earlier(forms.posted(request, sheet.items, standing.last.work), standing)
        if work == standing.last.work:
            return _to_receipt(standing.last)
    kept = f"Your submission with receipt {standing.last.receipt} stands." if standing.last else ""
    raise Forbidden(
        f"{_REFUSALS.get(standing.phase, _REFUSALS['closed'])} What you have just sent was not taken. {kept}".strip()
    )


@homework.get("/work/<name>/receipt-<receipt>")
def receipt(name: str, receipt: str) -> ResponseReturnValue:
    served = _own(name)
    standing = classroom().standing(served, g.person)
    attempt = next((attempt for attempt in standing.attempts if attempt.receipt == receipt), None)
    if not attempt or not standing.sees_sheet:
        raise NotFound("You have no submission with this receipt.")
    return review_page(served, standing, attempt)


@homework.get("/work/<name>/<file>")
def handout(name: str, file: str) -> ResponseReturnValue:
    served = _own(name)
    if not (standing := classroom().standing(served, g.person)).sees_sheet or not standing.has_own_sheet:
        raise NotFound
    return replies.handout(served.sheet(g.person).items, file)
