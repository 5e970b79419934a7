"""Marked answers and keys in one spelling, so that those of different students can be compared."""

import math
import re

from grader.answers.numeric import NumericPart
from grader.course.assignment import Assignment
from grader.maths.rounding import magnitude
from grader.spec.parts import Part

PartId = tuple[str, str]
"""An exercise and the name of a part. Picks give one part different labels on different sheets."""

Comparable = tuple[float, ...] | str

_ENTRY = re.compile(r"(?:^|(?<=\[)|(?<=[,=] ))(-?\d+(?:\.\d+)?(?:e-?\d+)?)(?:/([1-9]\d*))?(?=[,\]]|$)")
_SIGN = re.compile(r"(?=[+-])")
_EXACT_FIGURES = 10


def parts_of(assignment: Assignment) -> dict[PartId, Part]:
    """Every part that the assignment can set, in its order."""
    exercises = assignment.exercises.values()
    return {(exercise.id, name): part for exercise in exercises for name, part in exercise.spec.parts.items()}


def comparable(part: Part, text: str) -> Comparable:
    """A key, or an answer as it was read: its numbers rounded as the part asks, or else its terms in order.

    Floats will do, since no mark depends on this.
    """
    if isinstance(part, NumericPart):
        numbers = [float(top) / float(bottom or 1) for top, bottom in _ENTRY.findall(text)]
        return tuple([_rounded(part, number) for number in numbers]) if numbers and _finite(numbers) else text
    terms = _SIGN.split(re.sub(r"[\s*·]", "", text.replace("−", "-")))
    return " ".join(sorted(term.removeprefix("+") for term in terms if term))


def _finite(numbers: list[float]) -> bool:
    return all(map(math.isfinite, numbers))


def _rounded(part: NumericPart, number: float) -> float:
    if part.tolerance:
        return round(number, -magnitude(part.tolerance))
    if part.places is not None:
        return round(number, part.places)
    return float(f"{number:.{part.figures or _EXACT_FIGURES}g}")
