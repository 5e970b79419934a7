"""What an LMS says about a launch and about a person, read into records."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import AliasChoices, AliasPath, BaseModel, BeforeValidator, ConfigDict, Field

from grader.course.headings import plain_cell
from grader.course.staff_list import INSTRUCTOR, MARKER
from grader.text import without_controls

LEARNER = "learner"

_CLAIM = "https://purl.imsglobal.org/spec/lti/claim/"
_GRADES = "https://purl.imsglobal.org/spec/lti-ags/claim/endpoint"
_MEMBERS = "https://purl.imsglobal.org/spec/lti-nrps/claim/namesroleservice"
_DEEP_LINKING = "https://purl.imsglobal.org/spec/lti-dl/claim/deep_linking_settings"
_IN_COURSE = "http://purl.imsglobal.org/vocab/lis/v2/membership"
_TEST_USER = "http://purl.imsglobal.org/vocab/lti/system/person#TestUser"


def _line(value: object) -> str:
    """Text on one line. An LMS gives null, or a variable's own name, for what it does not know."""
    text = plain_cell(without_controls(str(value), " ")) if isinstance(value, str | int) else ""
    return "" if text.startswith("$Person.") else text[:200]


_Line = Annotated[str, BeforeValidator(_line)]
_Address = Annotated[str, BeforeValidator(lambda value: value or "")]


def _at(*paths: tuple[str, ...], **options: Any) -> Any:
    return Field(validation_alias=AliasChoices(*(AliasPath(*path) for path in paths)), **options)


class _LmsMessage(BaseModel):
    """Part of a message from an LMS. Whatever else the message holds is ignored."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


class LmsPerson(_LmsMessage):
    """The user of a launch, or a member of a course. `user` is the LMS's own id for them."""

    user: str = _at(("sub",), ("user_id",), min_length=1, max_length=255)
    roles: tuple[str, ...] = _at((_CLAIM + "roles",), ("roles",))
    number: _Line = _at((_CLAIM + "lis", "person_sourcedid"), ("lis_person_sourcedid",), default="")
    email: _Line = ""
    name: _Line = ""
    given_name: _Line = ""
    family_name: _Line = ""
    status: _Line = "Active"

    @property
    def full_name(self) -> str:
        return self.name or f"{self.given_name} {self.family_name}".strip()

    @property
    def role(self) -> str:
        """`instructor`, `marker`, `learner` or nothing. Only roles in the course count, not those in the institution.

        An assistant is sent as an Instructor too, so that role is looked for first.
        """
        own = {role.removeprefix(_IN_COURSE).lstrip("#/") for role in self.roles}
        if any(role.removeprefix("Instructor#").startswith(("TeachingAssistant", "Grader")) for role in own):
            return MARKER
        if "Instructor" in own:
            return INSTRUCTOR
        return LEARNER if "Learner" in own and _TEST_USER not in self.roles else ""


class LmsLaunch(_LmsMessage):
    """The claims of a launch, other than who made it. `context` is the LMS's id for its course."""

    kind: Literal["LtiResourceLinkRequest", "LtiDeepLinkingRequest"] = _at((_CLAIM + "message_type",))
    version: Literal["1.3.0"] = _at((_CLAIM + "version",))
    nonce: str
    deployment: str = _at((_CLAIM + "deployment_id",))
    target: _Address = _at((_CLAIM + "target_link_uri",), default="")
    link: str = _at((_CLAIM + "resource_link", "id"), default="")
    context: str = _at((_CLAIM + "context", "id"), min_length=1)
    title: _Line = _at((_CLAIM + "context", "title"), (_CLAIM + "context", "label"), default="")
    assignment: _Address = _at((_CLAIM + "custom", "assignment"), default="")
    members_url: _Address = _at((_MEMBERS, "context_memberships_url"), default="")
    columns_url: _Address = _at((_GRADES, "lineitems"), default="")
    column_url: _Address = _at((_GRADES, "lineitem"), default="")
    scopes: tuple[str, ...] = _at((_GRADES, "scope"), default=())
    choice_settings: Mapping[str, Any] = _at((_DEEP_LINKING,), default={})
    return_url: _Address = _at((_DEEP_LINKING, "deep_link_return_url"), default="")

    @property
    def is_choice(self) -> bool:
        """Whether staff are picking an assignment to link to."""
        return self.kind == "LtiDeepLinkingRequest"


class ListedColumn(_LmsMessage):
    """A column in the LMS's gradebook that belongs to this tool, with the assignment that it was made for."""

    url: str = _at(("id",))
    assignment: _Address = _at(("resourceId",), default="")
