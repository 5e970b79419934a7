"""The words of a sheet, and what each part shows, for every format alike."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from grader.answers.question import Medium
from grader.answers.written import WrittenQuestion
from grader.issuing.sheet import WITHDRAWN, SheetPart
from grader.maths.text import Text
from grader.text import counted

YOUR_DATA = "Your data"
KEY = "Key"
MODEL_ANSWER = "Model answer"
WORKED_SOLUTION = "Worked solution"


class PartWording(NamedTuple):
    """What stands round a part's question. `key` is text to type, a model answer to read, or None if none is shown."""

    worth: str
    directions: str
    key_name: str = KEY
    key: Text | str | None = None


def points(value: Fraction) -> str:
    """A number of points, to at most two places."""
    return _points(*value.as_integer_ratio())


def _points(top: int, bottom: int) -> str:
    return str(top) if bottom == 1 else f"{round(top / bottom, 2):g}"


def worth(value: Fraction) -> str:
    """Points with their noun: "1 point", "2.5 points"."""
    return _worth(*value.as_integer_ratio())


@lru_cache(maxsize=256)
def _worth(top: int, bottom: int) -> str:
    return counted(_points(top, bottom), "point")


def how_to_answer(item: SheetPart, medium: Medium = "typed") -> str:
    """The directions under a part's question."""
    return WITHDRAWN if item.void else item.variant.instruction(item.name, medium)


def part_wording(item: SheetPart, solved: bool, medium: Medium = "typed") -> PartWording:
    """The words round a part's question. A withdrawn part asks for no answer and shows no key."""
    points, directions = "withdrawn" if item.void else worth(item.points), how_to_answer(item, medium)
    if item.void or not solved or not (key := item.key):
        return PartWording(points, directions)
    if isinstance(item.question, WrittenQuestion):
        return PartWording(points, directions, MODEL_ANSWER, item.question.model_answer)
    return PartWording(points, directions, KEY, key)
