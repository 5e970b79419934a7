"""Where a launch that has been verified leads: to a sheet, to the staff's pages, or to the choice of a link."""

import logging

from flask import g, redirect, render_template, session, url_for
from flask.typing import ResponseReturnValue

from grader.course.staff_list import INSTRUCTOR
from grader.errors import UserError
from grader.issuing.reissuing import reissue
from grader.issuing.sheet import points_of
from grader.lti.client import PlatformClient
from grader.lti.messages import LEARNER, LmsLaunch, LmsPerson
from grader.lti.platforms import LAUNCH_PATH, origin_of
from grader.lti.roster_file import is_from_lms
from grader.lti.store import LmsCourse
from grader.maths.values import total
from grader.web.access import PAGE_POLICY, begin_guest_session, begin_session
from grader.web.live_assignment import LiveAssignment
from grader.web.lti.served_lms import lms
from grader.web.site import classroom, site


def entered(client: PlatformClient, launch: LmsLaunch, person: LmsPerson) -> ResponseReturnValue:
    """Sign in whoever made a verified launch and send them to their page, or say why they are turned away."""
    lms().launches.spend(f"{client.platform.key} {person.user}")
    course = lms().connection.course_of(client.platform, launch, person)
    if not course.is_connected:
        _leave_session(launch)
        return render_template("lms_unconnected.html", lms_course=course, may_ask=person.role == INSTRUCTOR), 403
    if launch.is_choice:
        if person.role != INSTRUCTOR or not lms().connection.staff_member(course, person).is_instructor:
            return _turned_away(launch, "Not allowed", "Only an instructor can link to an assignment.")
        return _choice(client, launch)
    if not person.role:
        return _turned_away(launch, "Not allowed", "In this course you are not a student, a teacher or an assistant.")
    if person.role == LEARNER:
        return _as_student(course, launch, person)
    begin_guest_session(lms().connection.staff_member(course, person))
    is_served = launch.assignment in g.snapshot.assignments
    return redirect(url_for("staff.progress", name=launch.assignment) if is_served else "/", 303)


def _leave_session(launch: LmsLaunch) -> None:
    """End the browser's session, so that whoever is turned away is not left signed in as its last user."""
    if not launch.is_choice:
        session.clear()
    g.person = g.staff = None


def _turned_away(launch: LmsLaunch, title: str, message: str) -> ResponseReturnValue:
    _leave_session(launch)
    return render_template("notice.html", title=title, message=message), 403


def _as_student(course: LmsCourse, launch: LmsLaunch, person: LmsPerson) -> ResponseReturnValue:
    if not (student := lms().connection.student_of(course, person, g.snapshot.people)):
        return _turned_away(
            launch,
            "Staff need to add you",
            f"{person.full_name or 'Your account'} could not be matched with the class list. Staff can see that you "
            "tried, and when they have matched you this link will work. Tell them if a deadline is near.",
        )
    if student not in g.snapshot.people:
        g.snapshot = classroom().files.now(at_once=True)
    for name, each in g.snapshot.assignments.items():
        if launch.assignment in ("", name):
            _give_first_sheet(each, student)
    begin_session(student)
    if not launch.assignment:
        return redirect("/", 303)
    served = g.snapshot.assignments.get(launch.assignment)
    if served and student in served.students and not served.issued.rules(student, g.arrived).is_withheld:
        return redirect(url_for("homework.sheet", name=served.name), 303)
    g.person, g.staff = student, None
    message = "Staff have not released this assignment, or have not issued your sheet. Ask them if you expected it."
    return render_template("notice.html", title="Not available yet", message=message), 404


def _give_first_sheet(served: LiveAssignment, student: str) -> None:
    """Issue a late joiner's sheet, where the roster is the LMS's and the assignment is done online."""
    issued = served.issued
    is_online = not (served.assignment.terms.on_paper or issued.is_withheld or issued.versions)
    if student in issued.without_sheet and is_online and is_from_lms(issued.roster):
        try:
            reissue(served.assignment, issued.without_sheet[student], replacing="")  # a second tab gets the same sheet
        except UserError as error:  # one faulty assignment must not keep them from signing in
            logging.getLogger("betahat").error("%s got no sheet of %s: %s", student, served.name, error)
        g.snapshot = classroom().files.now(at_once=True)


def _choice(client: PlatformClient, launch: LmsLaunch) -> ResponseReturnValue:
    """The page of assignments to link to. Its buttons post signed answers to the LMS, so it needs no session."""
    g.person = g.staff = None
    url = site().address + LAUNCH_PATH
    choices = [
        (served, client.link_to(launch, url, served.assignment.title, {"assignment": name}, _points(served)))
        for name, served in g.snapshot.assignments.items()
    ]
    targets = " ".join(sorted({origin_of(launch.return_url), *client.platform.page_origins}))
    policy = PAGE_POLICY.replace("form-action 'self'", f"form-action {targets}")
    page = render_template("lms_choice.html", choices=choices, return_url=launch.return_url)
    return page, {"Content-Security-Policy": policy}


def _points(served: LiveAssignment) -> float:
    """The most that any sheet is worth."""
    sheets = (own[-1] for own in served.record.sheets.values())
    return float(max((total([*points_of(served.assignment, sheet).values()]) for sheet in sheets), default=0))
