"""Who is asking, whether they may, and the headers that every answer carries."""

import hmac
import secrets
import time
from collections.abc import Callable
from dataclasses import astuple
from datetime import UTC, datetime
from typing import TypeVar

from flask import Blueprint, Response, current_app, g, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from werkzeug.exceptions import Forbidden, NotFound

from grader.course.staff_list import StaffMember
from grader.files import MEGABYTE, fingerprint
from grader.web.links import STAFF, guest_holder, staff_member
from grader.web.site import classroom, site

_CLOSED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
# MathML has style attributes of its own.
PAGE_POLICY = (
    f"{_CLOSED}; script-src 'self'; connect-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "font-src 'self'; img-src 'self' data:"
)
REPORT_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; font-src data:; img-src data:"

UPLOAD_BYTES = 200 * MEGABYTE
"""The limit on a request to a view that `takes_uploads`."""

_ASSETS = ("static", "shared_asset")
_GUEST_SECONDS = 12 * 3600
_HOW_TO_SIGN_IN = "Open the personal link that staff sent you, or open the assignment again from your course's page."

View = TypeVar("View", bound=Callable[..., ResponseReturnValue])
_open_views: set[object] = set()
_foreign_views: set[object] = set()
_markers_views: set[object] = set()
_upload_views: set[object] = set()


def open_to_all(view: View) -> View:
    """Lets a view be reached without signing in. It goes under the route's decorator."""
    _open_views.add(view)
    return view


def from_another_site(view: View) -> View:
    """Lets a view take posts from another site, with no sign-in. The view must check them itself."""
    _foreign_views.add(view)
    return open_to_all(view)


def for_markers(view: View) -> View:
    """Opens a view to markers, who are refused by every other. It goes under the route's decorator."""
    _markers_views.add(view)
    return view


def takes_uploads(view: View) -> View:
    """Lets staff send a view up to `UPLOAD_BYTES`. It goes under the route's decorator."""
    _upload_views.add(view)
    return view


class SignedOut(Forbidden):
    """The refusal of a visitor who has no valid session."""


access = Blueprint("access", __name__)


@access.before_app_request
def admit() -> None:
    """Refuse whoever may not make this request, and otherwise say who they are.

    `g.person` is a student's id, or `STAFF` for any member of staff, who is then `g.staff`.
    A new route is closed by default: to visitors, to markers and, under /staff, to students.
    """
    g.arrived, g.person, g.staff = datetime.now(UTC), None, None
    if request.endpoint in _ASSETS or request.routing_exception:
        return
    view = current_app.view_functions[request.endpoint or ""]
    if site().classroom:
        _identify()
    if site().classroom and view in _open_views:
        g.caller = request.remote_addr
    elif site().classroom and g.person is None:
        raise SignedOut(f"You are not signed in. {_HOW_TO_SIGN_IN}")
    else:
        g.caller = f"at {request.remote_addr}" if g.person is None else f"as {session['person']}"
        site().requests.spend(g.caller)
        _check_role(view)
    if g.staff and view in _upload_views:
        request.max_content_length = UPLOAD_BYTES
    if request.method == "POST" and view not in _foreign_views and not _comes_from_our_page():
        raise Forbidden("This page is from an earlier sign-in, so nothing was done. Reload it, and try again.")


def _identify() -> None:
    """Say who is signed in, and which state of the course they get. Only staff wait for an edit to be checked."""
    g.snapshot = classroom().files.now(patient=False)
    if (holder := _session_holder()) is not None:
        g.staff = _staff_member(holder)
        g.person = STAFF if g.staff else holder
    if g.staff:
        g.snapshot = classroom().files.now()


def _check_role(view: object) -> None:
    area = str(request.url_rule).split("/")[1]
    if area == "staff" and not g.staff:
        raise Forbidden("This page is for staff.")
    if g.staff and not (g.staff.is_instructor or view in _markers_views or area in ("", "practice")):
        raise Forbidden("This is for instructors. A marker can see work, mark it and answer requests.")


def _staff_member(holder: str) -> StaffMember | None:
    if "guest" in session and holder == session["person"]:
        return StaffMember(*session["guest"]) if time.time() < session["until"] else None
    return staff_member(g.snapshot, holder)


def _is_listed(holder: str) -> bool:
    return holder in g.snapshot.people or _staff_member(holder) is not None


def _session_holder() -> str | None:
    """Whose link the session began with, unless it has ended or they have left the course."""
    holder: str | None = session.get("person")
    if holder is None or not _is_listed(holder) or "csrf" not in session:
        return None
    database = classroom().database
    is_current = session.get("link") == _mark_of(database.token(holder)) and not database.has_ended(session_id())
    return holder if is_current else None


def session_id() -> str:
    """An id for this session. Two sessions of one person have different ids."""
    return fingerprint(csrf().encode())


def begin_session(holder: str) -> None:
    """Sign the visitor in as a student, by id, or as staff, by `links.holder_of`."""
    if holder != _session_holder():  # opening one's link again must not spoil the forms in other tabs
        session.clear()
        session.update(person=holder, link=_mark_of(classroom().database.token(holder)))
        csrf()


def begin_guest_session(member: StaffMember) -> None:
    """Sign the visitor in as staff for whom an LMS vouches. They are not in staff.csv, so it lasts 12 hours."""
    begin_session(guest_holder(member.id))
    session.update(guest=astuple(member), until=time.time() + _GUEST_SECONDS)


def _mark_of(token: str) -> str:
    """A stand-in for the link in the cookie, by which replacing the link ends the session."""
    return fingerprint(token.encode())


def _comes_from_our_page() -> bool:
    given = request.form.get("csrf", "").encode(errors="replace")
    return "csrf" in session and hmac.compare_digest(given, session["csrf"].encode())


def csrf() -> str:
    """The session's token against requests from other sites."""
    return str(session.setdefault("csrf", secrets.token_urlsafe(24)))


@access.app_template_global()
def csrf_field() -> Markup:
    """The hidden field that every form needs."""
    return Markup('<input type="hidden" name="csrf" value="{}">').format(csrf())


@access.after_app_request
def protect(response: Response) -> Response:
    """Add the headers that keep other sites and caches away from a page."""
    headers = response.headers
    headers.setdefault("Content-Security-Policy", PAGE_POLICY)
    headers["X-Content-Type-Options"] = "nosniff"
    headers["Referrer-Policy"] = "no-referrer"
    headers["Cross-Origin-Resource-Policy"] = "same-origin"
    if site().address.startswith("https:"):
        headers["Strict-Transport-Security"] = "max-age=15552000"
    if request.endpoint not in _ASSETS:
        headers["Cache-Control"] = "no-store"
    return response


@access.get("/link/<token>")
@open_to_all
def sign_in(token: str) -> ResponseReturnValue:
    holder = classroom().database.holder(token)
    if holder is None or not _is_listed(holder):
        site().bad_links.spend(g.caller)
        raise NotFound("This link does not work. It may be cut short, or have been replaced. Ask staff for a new one.")
    begin_session(holder)
    return redirect("/", 303)


@access.post("/sign-out")
@open_to_all
def sign_out() -> ResponseReturnValue:
    """End this session on the server too, so that a copy of its cookie is of no use."""
    if g.person is not None:
        classroom().database.end_session(session_id())
    session.clear()
    return redirect("/signed-out", 303)


@access.get("/signed-out")
@open_to_all
def signed_out() -> ResponseReturnValue:
    return render_template("notice.html", title="Signed out", message=_HOW_TO_SIGN_IN)
