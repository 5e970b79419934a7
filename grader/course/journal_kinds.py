"""The kinds of entry that a journal holds, and the type of each one's value."""

from fractions import Fraction
from functools import cache
from typing import Annotated, Any, NotRequired

from pydantic import AwareDatetime, Field, NonNegativeInt, TypeAdapter
from typing_extensions import TypedDict

_Score = Annotated[Fraction, Field(ge=0)]


class _Extension(TypedDict):
    """A new due date."""

    due: AwareDatetime
    despite_release: NotRequired[bool]


class _Override(TypedDict):
    """A mark that staff set, and the computed mark that it replaces."""

    score: _Score
    bonus: NotRequired[bool]
    comment: NotRequired[str]
    was: NotRequired[Fraction]


class _Mark(TypedDict):
    """A written answer's rubric items or score, and the sheet that it was marked on."""

    items: NotRequired[list[str]]
    score: NotRequired[_Score]
    comment: NotRequired[str]
    sheet: NotRequired[str]


class _RubricPoints(TypedDict):
    """A rubric item's new points."""

    points: Fraction
    was: Fraction


KINDS: dict[str, Any] = {
    "extension": _Extension,
    "extra-minutes": NonNegativeInt,
    "excuse": bool,
    "override": _Override,  # of a label, or of the total
    "answer": str,  # corrected text; the basis is the stamp of the text that it replaces
    "typed-in": str,  # the text in a box of a scanned page; the basis is the stamp of the scan
    "mark": _Mark,  # of a written answer; the basis is the stamp of its text
    "rubric": _RubricPoints,  # the part is exercise/part/item, and `was` is what the exercise gave it then
    "sheet": str,
    "reissue": str,  # the sheet that was replaced; the basis is the new one
    "upload": bool,  # whether the upload that the part names counts
    "request": str,  # a student's query about a part; the basis numbers their queries about it
    "reply": str,  # to the request that has the same part and basis
    "void": bool,
    "release": bool,
    "dismiss": bool,  # the part is an attention item's id
    "assign": str,  # the part is a file's name
    "ignore": bool,
    "keys-shown": str,  # the part says how, the basis is the sheet, and the value stamps the work known by then
    "marks-shown": bool,
    "first-applied": str,  # what a mark from a file stood on when it was first used
    "undo": str,  # the id of an entry
}
"""The type of each kind of entry's value. Fractions and times are written as text."""


@cache
def value_type(kind: str) -> TypeAdapter[Any]:
    """What reads and writes the values of this kind of entry."""
    return TypeAdapter(KINDS[kind])
