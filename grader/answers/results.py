"""The marks of a part and of an exercise."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from grader.maths.text import Text
from grader.maths.values import total
from grader.solver.records import CodeResult, Verdict

OPENINGS = {
    "unmarked": "Not marked yet.",
    "correct": "Correct.",
    "partial": "Partly right.",
    "incorrect": "Not right.",
    "blank": "No answer.",
}


def verdict_for(credit: Fraction) -> Verdict:
    return "correct" if credit == 1 else "partial" if credit else "incorrect"


def json_number(value: Fraction) -> int | float:
    """A score as people and JSON want it: a whole number, or a decimal of at most four places."""
    top, bottom = value.as_integer_ratio()
    return top if bottom == 1 else round(top / bottom, 4)


def json_mark(value: Fraction | None) -> int | float | None:
    """A mark as a JSON number, or None where there is no mark."""
    return None if value is None else json_number(value)


@dataclass(frozen=True, slots=True)
class PartResult:
    """One marked part. `credit` is the share of `points` earned. `staff_notes` is never shown to the student."""

    verdict: Verdict
    credit: Fraction
    points: Fraction
    notes: tuple[Text | str, ...] = ()
    typed: str = ""
    read_as: str = ""
    mistake: str | None = None
    followed: bool = False
    staff_notes: str = ""
    code: CodeResult | None = None

    @property
    def has_mark(self) -> bool:
        """Whether the part has a mark. The verdicts `error` and `unmarked` have none, which is not a zero."""
        return self.verdict not in ("error", "unmarked")

    @property
    def earned(self) -> Fraction:
        return self.points if self.credit == 1 else self.credit and self.credit * self.points

    @property
    def score(self) -> float | None:
        """The points earned, or None if the part has no mark."""
        return json_number(self.earned) if self.has_mark else None

    @property
    def max_score(self) -> float:
        return json_number(self.points)

    @property
    def feedback(self) -> str:
        """All that the student is told, as plain text."""
        withdrawn = self.verdict == "blank" and self.notes
        opening = [OPENINGS[self.verdict]] if self.verdict in OPENINGS and not (self.code or withdrawn) else []
        read = [f"Read as {self.read_as}."] if self.read_as else []
        return " ".join([*read, *opening, *map(str, self.notes)])

    def flattened(self) -> "PartResult":
        """The same result with its notes as plain text."""
        return replace(self, notes=tuple(map(str, self.notes))) if self.notes else self

    def as_json(self) -> dict[str, Any]:
        return {"verdict": self.verdict, "score": self.score, "max_score": self.max_score, "feedback": self.feedback}


@dataclass(frozen=True, slots=True)
class Result:
    """Marked parts, by name. There is no score while any part's verdict is `error` or `unmarked`."""

    parts: Mapping[str, PartResult]

    @property
    def earned(self) -> Fraction | None:
        if not all(part.has_mark for part in self.parts.values()):
            return None
        return total([part.earned for part in self.parts.values()])

    @property
    def points(self) -> Fraction:
        return total([part.points for part in self.parts.values()])

    @property
    def score(self) -> float | None:
        return json_mark(self.earned)

    @property
    def max_score(self) -> float:
        return json_number(self.points)

    def as_json(self) -> dict[str, Any]:
        parts = {name: part.as_json() for name, part in self.parts.items()}
        return {"score": self.score, "max_score": self.max_score, "parts": parts}
