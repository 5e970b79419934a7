"""Who is asking, whether they may, and the headers that every answer carries."""

import hmac
import secrets
from datetime import UTC, datetime

from flask import Blueprint, Response, g, redirect, render_template, request, session
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import Forbidden, NotFound

from grader.files import fingerprint
from grader.web.links import STAFF
from grader.web.site import classroom, site

_CLOSED = "default-src 'none'; base-uri 'none'; frame-ancestors 'none'; form-action 'self'"
# MathML has style attributes of its own.
PAGE_POLICY = (
    f"{_CLOSED}; script-src 'self'; connect-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
    "font-src 'self'; img-src 'self' data:"
)
REPORT_POLICY = f"{_CLOSED}; style-src 'unsafe-inline'; font-src data:; img-src data:"

_ASSETS = ("static", "shared_asset")
_OPEN_TO_ALL = ("access.sign_in", "access.sign_out", "access.signed_out")


class SignedOut(Forbidden):
    pass


access = Blueprint("access", __name__)


@access.before_app_request
def admit() -> None:
    """Every page of a class needs a link unless it is listed here, so a new one is closed by default."""
    g.arrived, g.person = datetime.now(UTC), None
    if request.endpoint in _ASSETS or request.routing_exception:
        return
    if site().classroom:
        g.snapshot = classroom().files.now()
        g.person = _signed_in()
    if site().classroom and request.endpoint in _OPEN_TO_ALL:
        g.caller = request.remote_addr
    elif site().classroom and g.person is None:
        raise SignedOut("You are not signed in. Open the personal link that your course's staff sent you.")
    else:
        g.caller = f"at {request.remote_addr}" if g.person is None else f"as {g.person}"
        site().requests.spend(g.caller)
    if request.blueprint == "staff" and g.person != STAFF:
        raise Forbidden("This page is for staff.")
    if request.method == "POST" and not _comes_from_our_page():
        raise Forbidden("This form is out of date, so nothing was done. Go back, reload the page and try again.")


def _signed_in() -> str | None:
    person: str | None = session.get("person")
    if person is None or (person != STAFF and person not in g.snapshot.people):
        return None
    return person if session.get("link") == _mark_of(classroom().database.token(person)) else None


def _mark_of(token: str) -> str:
    """Ties a session to its link, so that revoking the link ends it, without putting the link in the cookie."""
    return fingerprint(token.encode())


def _comes_from_our_page() -> bool:
    given = request.form.get("csrf", "").encode(errors="replace")
    return "csrf" in session and hmac.compare_digest(given, session["csrf"].encode())


@access.app_template_global()
def csrf() -> str:
    return str(session.setdefault("csrf", secrets.token_urlsafe(24)))


@access.after_app_request
def protect(response: Response) -> Response:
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
def sign_in(token: str) -> ResponseReturnValue:
    person = classroom().database.holder(token)
    if person is None or (person != STAFF and person not in g.snapshot.people):
        site().bad_links.spend(g.caller)
        raise NotFound("This link does not work. It may be cut short, or have been replaced. Ask staff for a new one.")
    if person != g.person:  # opening one's link again must not spoil the forms in other tabs
        session.clear()
        session.update(person=person, link=_mark_of(token))
    return redirect("/", 303)


@access.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    session.clear()
    return redirect("/signed-out", 303)


@access.get("/signed-out")
def signed_out() -> ResponseReturnValue:
    return render_template("notice.html", title="Signed out", message="To come back, open your personal link again.")
