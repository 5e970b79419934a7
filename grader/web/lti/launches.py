"""The steps of a launch: login, a check of cookies, the LMS's signed answer, and entry."""

import secrets
from typing import Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from flask import Blueprint, Response, current_app, jsonify, make_response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from itsdangerous import BadData, URLSafeTimedSerializer
from werkzeug.exceptions import MethodNotAllowed

from grader.lti.client import PlatformClient
from grader.lti.messages import LmsLaunch, LmsPerson
from grader.lti.platforms import CHOOSE_PATH, KEYS_PATH, LAUNCH_PATH, LOGIN_PATH
from grader.lti.transport import LmsFailure
from grader.lti.verifying import LaunchRefused, verified
from grader.web.access import from_another_site, open_to_all
from grader.web.lti.entering import entered
from grader.web.lti.served_lms import lms
from grader.web.site import site

_SECONDS_TO_LAUNCH = 600
_LOGIN_FIELDS = ("iss", "client_id", "login_hint", "lti_message_hint")
_USED = "It has been used already."

launches = Blueprint("lti", __name__)


class _PendingLaunch(NamedTuple):
    """A launch that is under way. It travels signed, as the `state`, so a stranger's login stores nothing here."""

    platform: str
    nonce: str

    @property
    def cookie(self) -> str:
        """The name of the cookie that ties it to one browser. Each has its own, so that two tabs can launch at once."""
        return f"{current_app.config['SESSION_COOKIE_NAME']}-{self.nonce[:8]}"

    @property
    def state(self) -> str:
        return _states().dumps(self)

    @property
    def is_this_browsers(self) -> bool:
        return request.cookies.get(self.cookie) == self.nonce


def _states() -> URLSafeTimedSerializer:
    return URLSafeTimedSerializer(current_app.config["SECRET_KEY"], "lti state")


def _login_of_request() -> tuple[_PendingLaunch, PlatformClient]:
    try:
        login = _PendingLaunch(*_states().loads(request.values.get("state", ""), max_age=_SECONDS_TO_LAUNCH))
        return login, lms().connection.clients[login.platform]
    except (BadData, KeyError) as error:
        raise LaunchRefused("It has expired, or did not begin here.") from error


def _cookie_options() -> dict[str, Any]:
    names = ("secure", "samesite", "partitioned", "httponly")
    return {name: current_app.config[f"SESSION_COOKIE_{name.upper()}"] for name in names}


@launches.get(KEYS_PATH)
@open_to_all
def keys() -> ResponseReturnValue:
    return jsonify(lms().connection.key.key_set)


@launches.route(LOGIN_PATH, methods=["GET", "POST"])
@from_another_site
def login() -> ResponseReturnValue:
    given = {name: request.values[name] for name in _LOGIN_FIELDS if request.values.get(name)}
    fitting = [
        client
        for client in lms().connection.clients.values()
        if client.platform.issuer == given.get("iss") and given.get("client_id") in (None, client.platform.client_id)
    ]
    if len(fitting) != 1 or "login_hint" not in given:
        raise LaunchRefused("It does not come from an LMS that is registered here.")
    begun = _PendingLaunch(fitting[0].platform.key, secrets.token_hex(20))
    if request.values.get("target_link_uri", "").endswith(CHOOSE_PATH):  # picking a link signs nobody in
        return _to_platform(begun, fitting[0], given)
    response = make_response(redirect(url_for(".check", state=begun.state) + f"&{urlencode(given)}", 303))
    response.set_cookie(begun.cookie, begun.nonce, max_age=_SECONDS_TO_LAUNCH, **_cookie_options())
    return response


@launches.get("/lti/check")
@open_to_all
def check() -> ResponseReturnValue:
    """Go on if the browser kept our cookie. If not, the LMS's hints are still unused, and serve for a new window."""
    begun, client = _login_of_request()
    given = {name: request.args[name] for name in _LOGIN_FIELDS if name in request.args}
    if begun.is_this_browsers:
        return _to_platform(begun, client, given)
    return render_template("lms_new_window.html", address=f"{LOGIN_PATH}?{urlencode(given)}")


def _to_platform(begun: _PendingLaunch, client: PlatformClient, given: dict[str, str]) -> ResponseReturnValue:
    query = {name: text for name, text in given.items() if name.endswith("_hint")} | {
        "scope": "openid",
        "response_type": "id_token",
        "response_mode": "form_post",
        "prompt": "none",
        "client_id": client.platform.client_id,
        "redirect_uri": site().address + LAUNCH_PATH,
        "state": begun.state,
        "nonce": begun.nonce,
    }
    url = client.platform.auth_url
    return redirect(f"{url}{'&' if urlsplit(url).query else '?'}{urlencode(query)}", 303)


@launches.route(LAUNCH_PATH, methods=["GET", "POST"])
@from_another_site
def launch() -> ResponseReturnValue:
    """Check the LMS's answer. Signing in takes one more step, as a post from another site may bring no cookie."""
    if request.method != "POST":
        raise MethodNotAllowed(["POST"], "This address is for the LMS. Open the assignment from your course's page.")
    begun, client = _login_of_request()
    if not (token := request.form.get("id_token")):
        raise LaunchRefused("The LMS did not sign you in. Your session there may have ended.")
    message, person = verified(client, token, begun.nonce, site().address)
    kept = None if message.is_choice else [message.model_dump(), person.model_dump()]
    if not lms().connection.store.use_nonce(begun.nonce, kept):
        raise LaunchRefused(_USED)
    if message.is_choice:
        return entered(client, message, person)
    return redirect(url_for(".enter", state=request.values["state"]), 303)


@launches.get("/lti/enter")
@open_to_all
def enter() -> Response:
    begun, client = _login_of_request()
    if not begun.is_this_browsers:
        raise LaunchRefused(f"{_USED[:-1]}, or it began in another browser.")
    if not (kept := lms().connection.store.take_claims(begun.nonce)):
        raise LaunchRefused(_USED)
    message, person = LmsLaunch.model_construct(**kept[0]), LmsPerson.model_construct(**kept[1])
    response = make_response(entered(client, message, person))
    response.delete_cookie(begun.cookie, **_cookie_options())
    return response


@launches.errorhandler(LaunchRefused)
def _refused(error: LaunchRefused) -> ResponseReturnValue:
    message = f"{error} Open the assignment again from your course's page, and tell staff if this goes on."
    return render_template("notice.html", title="This launch was refused", message=message), 403


@launches.errorhandler(LmsFailure)
def _failed(error: LmsFailure) -> ResponseReturnValue:
    message = f"You could not be signed in, through no fault of yours: {error} Try again, or use your personal link."
    return render_template("notice.html", title="The LMS did not answer", message=message), 502
