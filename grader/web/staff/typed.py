"""Reading what staff type into a form."""

from datetime import datetime
from fractions import Fraction
from functools import cache

from flask import render_template, request
from flask.typing import ResponseReturnValue
from pydantic import TypeAdapter, ValidationError

from grader.course.people import People
from grader.course.times import parse_time
from grader.errors import UserError, suggestion
from grader.spec.fields import Number
from grader.text import without_controls
from grader.web.live_assignment import LiveAssignment
from grader.web.staff.shared import staff

TEXT_CHARACTERS = 5000
_KEPT_FIELDS = ("text", "comment", "reply", "why")


class FormRefused(Exception):
    """A staff form that was not acted on. The message gives the cause and the mend."""

    def __init__(self, message: str, status: int = 400) -> None:
        self.message, self.status = message, status


@staff.app_errorhandler(FormRefused)
def _explain(refusal: FormRefused) -> ResponseReturnValue:
    sent = [text for name in _KEPT_FIELDS if (text := request.form.get(name, "").strip())]
    return render_template("staff/refused.html", message=refusal.message, sent=sent), refusal.status


def text(name: str, *, needed: str = "") -> str:
    """A field's text. If it is `needed`, that is what to say when it is empty."""
    given = without_controls(request.form.get(name, "").replace("\r\n", "\n")).strip()
    if len(given) > TEXT_CHARACTERS:
        raise FormRefused(f"That has {len(given):,} characters, and the most is {TEXT_CHARACTERS:,}.")
    if needed and not given:
        raise FormRefused(needed)
    return given


@cache
def _number() -> TypeAdapter[Fraction]:
    return TypeAdapter(Number)


def points(name: str) -> Fraction:
    """A number of points that is not negative, such as 2, 1,5 or 4/3."""
    given = text(name, needed="Give a number of points.")
    try:
        return _number().validate_python(None if "%" in given else given)
    except ValidationError:
        raise FormRefused(f"'{given[:40]}' is not a number of points. Give one such as 2, 0.5 or 4/3.") from None


def student(name: str, served: LiveAssignment) -> str:
    """The id of the student whom a field names, by id, email or name."""
    people, given = People(list(served.students.values())), text(name, needed="Say whose it is.")
    if len(found := people.find(given)) != 1:
        mend = f" It could be {people.describe(found)}." if found else suggestion(given, people.students)
        raise FormRefused(f"'{given[:80]}' is not exactly one student who has a sheet.{mend}")
    return found[0]


def moment(name: str, served: LiveAssignment) -> datetime:
    """A date and time on the course's clock."""
    course = served.assignment.course
    try:
        return parse_time(text(name, needed="Give a date and time."), course.zone, course.day_first)
    except UserError as error:
        raise FormRefused(error.message) from error
