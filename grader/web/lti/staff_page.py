"""The instructor's page about the LMS: its courses, the roster, accounts to match, and totals that are waiting."""

from flask import Blueprint, g, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.errors import UserError
from grader.lti.roster_file import is_from_lms
from grader.web.links import write_links
from grader.web.lti.served_lms import disconnect, lms
from grader.web.site import classroom, site

staff_page = Blueprint("lms", __name__, url_prefix="/staff/lms")


@staff_page.app_template_global()
def lms_counts() -> tuple[int, int]:
    """How many people have launched and wait to be matched, and how many totals could not be sent."""
    connection = lms().connection
    accounts = (account for course in connection.connected() for account in connection.store.accounts(course))
    unmatched = {each[:2] for each in accounts if each.launched and each.student not in g.snapshot.people}
    return len(unmatched), lms().sender.held_up


@staff_page.get("")
def overview(done: str = "", fault: str = "") -> str:
    connection = lms().connection
    try:
        accounts, is_taken = connection.accounts(), is_from_lms(g.snapshot.course.roster())
    except UserError as error:
        accounts, is_taken, fault = [], False, str(error)
    matched = {match.student for _, match in accounts}
    return render_template(
        "lms.html",
        done=done,
        fault=fault,
        lms_courses=list(connection.courses().values()),
        sender=lms().sender,
        columns=list(lms().sender.columns()),
        is_taken=is_taken,
        unmatched=sorted((pair for pair in accounts if not pair[1].student), key=lambda pair: -pair[0].launched),
        matched=[pair for pair in accounts if pair[1].student],
        without_account=[student for id, student in g.snapshot.people.items() if id not in matched],
    )


def _back() -> ResponseReturnValue:
    lms().sender.hurry()
    return redirect(url_for(".overview"), 303)


@staff_page.post("/course")
def course() -> ResponseReturnValue:
    if (code := request.form.get("code", "")) not in lms().connection.courses():
        raise NotFound("No course of the LMS has this code.")
    if request.form.get("action") == "connect":
        lms().connection.store.connect(code)
    else:
        disconnect(lms().connection, classroom().database, code)
    return _back()


@staff_page.post("/roster")
def roster() -> ResponseReturnValue:
    try:
        change = lms().connection.take_roster()
    except UserError as error:
        return overview(fault=f"The roster was not taken: {error}"), 409
    g.snapshot = classroom().files.now(at_once=True)
    write_links(classroom().database, site().address, g.snapshot)
    lms().sender.hurry()
    return overview(done=str(change))


@staff_page.post("/match")
def match() -> ResponseReturnValue:
    """Match an account, or undo its match. Whoever it signed in as before gets a new link, which ends that session."""
    connection, student = lms().connection, request.form.get("student", "")
    issuer, _, user = request.form.get("account", "").partition(" ")
    if all(account[:2] != (issuer, user) for account, _ in connection.accounts()):
        raise NotFound("The LMS no longer lists this account.")
    if student and student not in g.snapshot.people:
        raise NotFound("No such student is on the roster.")
    for former in connection.match_by_hand(issuer, user, student):
        classroom().database.revoke(former)
    write_links(classroom().database, site().address, g.snapshot)
    return _back()


@staff_page.post("/totals")
def totals() -> ResponseReturnValue:
    if request.form.get("action") == "all":
        lms().connection.store.doubt_deliveries()
    return _back()
