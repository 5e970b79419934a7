"""What all the staff pages have in common. `access.admit` decides who may reach each."""

import re

from flask import Blueprint, flash, g, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound
from werkzeug.urls import iri_to_uri

from grader.course.people import squash
from grader.course.roster import Student
from grader.files import fingerprint
from grader.issuing.sheet import Problem, Sheet, SheetPart
from grader.web.links import login_of
from grader.web.live_assignment import LiveAssignment

staff = Blueprint("staff", __name__, url_prefix="/staff")

_STAFF_ADDRESS = re.compile(r"/staff/[!-~]*")


def served_assignment(name: str) -> LiveAssignment:
    """The assignment that an address names. What is decided from now on is news to the page that is being made."""
    if name not in g.snapshot.assignments:
        raise NotFound("No assignment of this name has been issued.")
    served: LiveAssignment = g.snapshot.assignments[name]
    seen(served)
    return served


@staff.app_template_global()
def seen(served: LiveAssignment) -> str:
    """How far the decisions had got when this request first looked: the journal's length, and the policy's stamp."""
    known: dict[str, str] = g.setdefault("seen", {})
    return known.setdefault(served.name, f"{served.issued.decisions.journal.length} {policy_stamp(served)}")


def policy_stamp(served: LiveAssignment) -> str:
    """A short text that changes when the policy file, or its table of marks, is saved."""
    marks = served.issued.decisions.policy.file.marks
    stamps = [stamp for path, stamp in served.stamps.items() if path.stem == f"{served.name}.policy"]
    return fingerprint(ascii((stamps, marks and served.stamps.get(marks.absolute()))).encode())


def class_list(served: LiveAssignment) -> dict[str, Student]:
    """Everyone whom the assignment concerns, with or without a sheet."""
    return {**served.students, **served.issued.without_sheet}


def named_student(served: LiveAssignment, id: str) -> Student:
    """The student whose id is in an address or a hidden field."""
    if not (student := served.students.get(id) or served.issued.without_sheet.get(id)):
        raise NotFound("No such student is on the roster.")
    return student


def labelled(sheet: Sheet, label: str) -> tuple[Problem, SheetPart]:
    """The part with this label, and the problem that it is in."""
    return next((each, item) for each in sheet.problems for item in each.items if item.label == label)


def is_searched_for(student: Student) -> bool:
    """Whether the student fits the words in the address's `q`, whatever their accents and capitals."""
    if not (words := request.args.get("q", "")[:200].split()):
        return True
    text = squash(f"{student.id} {student.name} {student.email} {login_of(student)}")
    return all(squash(word) in text for word in words)


@staff.app_template_global()
def this_page() -> str:
    """The address of the page in hand, for a form to come back to."""
    return iri_to_uri(request.full_path.removesuffix("?"))


@staff.app_template_global()
def way_back() -> str:
    """The staff page that the form in hand names, or else the one above the address that it was sent to."""
    back = request.form.get("back", "")
    return back if _STAFF_ADDRESS.fullmatch(back) else iri_to_uri(f"{request.path.rpartition('/')[0]}/")


def done(message: str) -> ResponseReturnValue:
    """Go back to the page that the form came from, and say there what was done."""
    flash(message[:400])
    return redirect(way_back(), 303)
