"""The Flask application: its settings, templates and error pages."""

import logging
import secrets
from collections.abc import Sequence
from datetime import datetime

from flask import Flask, g, jsonify, render_template, request, send_from_directory
from flask.typing import ResponseReturnValue
from jinja2 import StrictUndefined
from werkzeug.exceptions import (
    Conflict,
    HTTPException,
    InternalServerError,
    NotFound,
    RequestEntityTooLarge,
    SecurityError,
)

from grader.errors import UserError
from grader.files import MEGABYTE, fingerprint
from grader.render import pages, sheets
from grader.render.frame import STATIC
from grader.text import listing
from grader.web import forms, limits, lti
from grader.web.access import UPLOAD_BYTES, SignedOut, access
from grader.web.code_queue import WAITING
from grader.web.homework import homework
from grader.web.links import STAFF
from grader.web.marks import MarksWithheld
from grader.web.own_marks import own_marks
from grader.web.practice import practice
from grader.web.replies import is_from_script
from grader.web.site import Site, site
from grader.web.staff import staff

_TITLES = {403: "Not allowed", 404: "Not found", 413: "Too large", 429: "Too fast", 503: "Not ready yet"}
_STOCK_MESSAGES = {
    NotFound.description: "There is nothing at this address.",
    RequestEntityTooLarge.description: (
        f"What you sent is larger than the limit of {limits.REQUEST_BYTES // MEGABYTE} MB, so it was not taken. "
        "Clear a notebook's output to make it smaller."
    ),
}
_OUR_FAULT = "Something went wrong on our side, through no fault of yours. Try again, and tell staff if it goes on."

log = logging.getLogger("betahat")


def create_app(site: Site, hosts: Sequence[str] | None) -> Flask:
    """The application for a site. `hosts` lists the names under which it may be reached; None allows any."""
    app = Flask(__name__)
    key, is_secure = secrets.token_hex(32), site.address.startswith("https:")
    # Browsers share cookies among the ports of one host, so each course's has its own name.
    cookie = f"betahat-{fingerprint(site.address.encode(), bytes(site.folder))[:8]}"
    app.config.update(
        SECRET_KEY=site.classroom.database.setting("session key", key) if site.classroom else key,
        SESSION_COOKIE_NAME=f"__Host-{cookie}" if is_secure else cookie,
        SESSION_COOKIE_SECURE=is_secure,
        SESSION_COOKIE_SAMESITE="Lax",
        MAX_CONTENT_LENGTH=limits.REQUEST_BYTES,
        MAX_FORM_MEMORY_SIZE=limits.REQUEST_BYTES,
        MAX_FORM_PARTS=5000,
        SEND_FILE_MAX_AGE_DEFAULT=3600,
        TRUSTED_HOSTS=hosts,
    )
    app.extensions["betahat"] = site
    _set_up_templates(app)
    for blueprint in access, practice, homework, staff, own_marks:
        app.register_blueprint(blueprint)
    app.add_url_rule("/shared/<name>", view_func=shared_asset)
    app.register_error_handler(Exception, _explain)
    lti.install(app, site)
    return app


def _set_up_templates(app: Flask) -> None:
    app.jinja_options = app.jinja_options | {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.globals.update(pages.FUNCTIONS)
    app.jinja_env.filters.update(pages.FILTERS, when=_when, who=sheets.who, listing=listing)
    app.jinja_env.globals.update(forms=forms, limits=limits, STAFF=STAFF, WAITING=WAITING)


def _when(moment: datetime) -> str:
    return sheets.when(moment.astimezone(g.snapshot.course.zone))


def shared_asset(name: str) -> ResponseReturnValue:
    """The stylesheet and font that printed sheets have too."""
    return send_from_directory(STATIC, name)


def _explain(error: Exception) -> ResponseReturnValue:
    if isinstance(error, SecurityError):
        return f"This server answers at {site().address}. Staff can change that with --url.\n", 400
    http = error if isinstance(error, HTTPException) else _our_fault(error)
    status, message = http.code or 500, _STOCK_MESSAGES.get(http.description or "", http.description)
    if status == 413 and request.max_content_length == UPLOAD_BYTES:
        message = (
            f"The limit is {UPLOAD_BYTES // MEGABYTE} MB at a time. Send less, or copy it into the course's folder."
        )
    headers = [(name, value) for name, value in http.get_headers() if name != "Content-Type"]
    if is_from_script():
        return jsonify(error=message), status, headers
    title = "Please sign in" if isinstance(http, SignedOut) else _TITLES.get(status, "That did not work")
    return render_template("notice.html", title=title, message=message), status, headers


def _our_fault(error: Exception) -> HTTPException:
    """Log a fault by its route, as an address may hold a link. Only staff are told of a spec's: it may quote a key."""
    if isinstance(error, MarksWithheld) and g.get("person") == STAFF:
        return Conflict(f"No marks, keys or grades are given out until this is mended. {error}")
    is_spec = isinstance(error, UserError)
    log.error("%s failed: %s", request.endpoint, error, exc_info=None if is_spec else error)
    may_know = is_spec and g.get("person") == STAFF
    return InternalServerError(str(error) if may_know else _OUR_FAULT)
