"""The services of one platform: its keys, a course's members and gradebook, and deep linking."""

import threading
import time
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple, cast

import jwt
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat, load_pem_private_key
from pylti1p3.assignments_grades import AssignmentsGradesService
from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.grade import Grade
from pylti1p3.lineitem import LineItem
from pylti1p3.registration import Registration
from pylti1p3.service_connector import ServiceConnector

from grader import files
from grader.errors import Place, UserError
from grader.lti.messages import ListedColumn, LmsLaunch, LmsPerson
from grader.lti.platforms import KEY_FILE, LmsPlatform
from grader.lti.transport import LmsFailure, PlatformSession, explained

_SCORE_SCOPE = "https://purl.imsglobal.org/spec/lti-ags/scope/score"
_MEMBERS_SCOPE = "https://purl.imsglobal.org/spec/lti-nrps/scope/contextmembership.readonly"
_MOST_PAGES = 1000
_SECONDS_KEYS_LAST, _SECONDS_BETWEEN_FETCHES = 3600, 5


class LmsTotal(NamedTuple):
    """A total as the LMS is told it."""

    score: float
    points: float


class SigningKey:
    """The course's private key, and its public half as a platform fetches it."""

    def __init__(self, private: Path) -> None:
        try:
            key = load_pem_private_key(files.read_bytes(private / KEY_FILE, files.MEGABYTE), None)
            self.private = jwt.PyJWK(jwt.algorithms.RSAAlgorithm.to_jwk(cast(Any, key), as_dict=True))
        except (UserError, ValueError, TypeError, jwt.PyJWTError) as error:
            mend = "Restore it, or delete it and run `betahat lti register` for a new one."
            raise UserError(f"is missing or damaged. {mend}", Place(private / KEY_FILE)) from error
        self.public = key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo).decode()
        self.key_set = {"keys": [Registration.get_jwk(self.public)]}


class _TokenKeeper(ServiceConnector):
    """A connector that keeps its own access tokens, so that two registrations on one site never share one."""

    def __init__(self, registration: Registration, session: PlatformSession) -> None:
        super().__init__(registration, session)
        self.tokens: dict[str, tuple[str, float]] = {}

    def _get_cached_access_token(self, scope_key: str) -> str | None:
        token, expires = self.tokens.get(scope_key, ("", 0))
        return token if time.monotonic() < expires else None

    def _cache_access_token(self, scope_key: str, access_token: str, expires_in: float) -> None:
        self.tokens[scope_key] = access_token, time.monotonic() + float(expires_in) - 30


class PlatformClient:
    """Calls one platform. Every call raises `LmsFailure` if it does not succeed."""

    def __init__(self, platform: LmsPlatform, key: SigningKey) -> None:
        self.platform, self._session = platform, PlatformSession(platform)
        self._registration = (
            Registration()
            .set_issuer(platform.issuer)
            .set_client_id(platform.client_id)
            .set_auth_token_url(platform.token_url)
            .set_auth_audience(platform.token_audience)
            .set_tool_private_key(cast(str, key.private))  # as text, it would be parsed again for each signature
            .set_tool_public_key(key.public)
        )
        self._connector = _TokenKeeper(self._registration, self._session)
        self._keys: dict[str | None, jwt.PyJWK] = {}
        self._fetched, self._fetching = float("-inf"), threading.Lock()

    def close(self) -> None:
        self._session.close()

    def public_key(self, id: str | None) -> jwt.PyJWK | None:
        """The platform's key of this id. They are fetched again after an hour, or when one is unknown."""
        age = time.monotonic() - self._fetched
        is_due = age > (_SECONDS_KEYS_LAST if id in self._keys else _SECONDS_BETWEEN_FETCHES)
        # Only the first fetch is waited for, or a slow LMS could tie up every thread of the server.
        if (is_due or not self._keys) and self._fetching.acquire(timeout=0 if id in self._keys else 2):
            try:
                if time.monotonic() - self._fetched > _SECONDS_BETWEEN_FETCHES:
                    self._fetch_keys()
            finally:
                self._fetching.release()
        if not self._keys:
            raise LmsFailure("the LMS's keys could not be fetched.")
        return self._keys.get(id)

    def _fetch_keys(self) -> None:
        try:
            with explained(self.platform):
                found = jwt.PyJWKSet(self._session.get(self.platform.keys_url).json()["keys"])
        except jwt.PyJWTError as error:
            raise LmsFailure("the LMS's key set holds no key that can be used.") from error
        self._keys, self._fetched = {key.key_id: key for key in found.keys}, time.monotonic()

    def members(self, url: str) -> list[LmsPerson]:
        """The course's active members."""
        pages = self._pages(_MEMBERS_SCOPE, url, "application/vnd.ims.lti-nrps.v2.membershipcontainer+json")
        with explained(self.platform):
            people = [LmsPerson.model_validate(member) for page in pages for member in page["members"]]
        return [*{person.user: person for person in people if person.status in ("", "Active")}.values()]

    def columns(self, url: str, scope: str) -> list[ListedColumn]:
        """This tool's columns in the course's gradebook."""
        pages = self._pages(scope, url, "application/vnd.ims.lis.v2.lineitemcontainer+json")
        with explained(self.platform):
            return [ListedColumn.model_validate(column) for page in pages for column in page]

    def _pages(self, scope: str, url: str, media_type: str) -> Iterator[Any]:
        try:
            for number, page in enumerate(self._connector.get_paginated_data([scope], url, accept=media_type)):
                if number == _MOST_PAGES:
                    raise LmsFailure(f"the LMS's list goes on for more than {_MOST_PAGES} pages.")
                yield page["body"]
        except Exception:
            self._connector.tokens.clear()
            raise

    def send(self, column: str, user: str, total: LmsTotal | None) -> None:
        """Set a user's grade in a column or, with no total, clear it."""
        grade = Grade().set_user_id(user).set_timestamp(datetime.now(UTC).isoformat(timespec="milliseconds"))
        if total:
            grade.set_score_given(total.score).set_score_maximum(total.points)
        grade.set_activity_progress("Completed" if total else "Initialized")
        grade.set_grading_progress("FullyGraded" if total else "NotReady")
        service = AssignmentsGradesService(self._connector, cast(Any, {"scope": [_SCORE_SCOPE], "lineitem": column}))
        try:
            with explained(self.platform):
                service.put_grade(grade)
        except LmsFailure as failure:
            if failure.status == 401:
                self._connector.tokens.clear()
            raise

    def link_to(self, launch: LmsLaunch, url: str, title: str, custom: Mapping[str, str], points: float) -> str:
        """The signed answer to a deep-linking launch: one link, with a gradebook column if it has any points."""
        link = DeepLinkResource().set_url(url).set_title(title).set_custom_params(custom)
        if points:
            column = LineItem().set_score_maximum(points).set_label(title)
            link.set_lineitem(column.set_resource_id(custom["assignment"]))
        answer = DeepLink(self._registration, launch.deployment, cast(Any, launch.choice_settings))
        claims = answer.get_message_jwt([link])
        return str(answer.encode_jwt({name: value for name, value in claims.items() if value is not None}))  # type: ignore[no-untyped-call]
