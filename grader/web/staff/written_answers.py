"""A class's written answers, sorted by question, with identical ones together."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from grader.course.marks_table import text_stamp
from grader.files import fingerprint
from grader.grading.grade import MarkedPart
from grader.web.marks import StudentMarks


class WrittenAnswer(NamedTuple):
    """One student's written answer, under its label on their sheet."""

    student: str
    label: str
    marked: MarkedPart


@dataclass(frozen=True, slots=True)
class SameAnswers:
    """Answers that have the same text and the same model answer, and so are marked once."""

    key: str
    answers: list[WrittenAnswer] = field(default_factory=list)

    @property
    def unmarked(self) -> list[WrittenAnswer]:
        return [answer for answer in self.answers if not answer.marked.mark]

    @property
    def example(self) -> WrittenAnswer:
        """One of the answers: a marked one, if there is any."""
        return next((answer for answer in self.answers if answer.marked.mark), self.answers[0])


def is_for_staff(marked: MarkedPart) -> bool:
    """Whether the part has text that staff have marked, or must. An override takes it out of their hands."""
    result = marked.result
    return bool(result.typed and (result.verdict == "unmarked" or marked.mark))


def answer_key(marked: MarkedPart) -> str:
    """A digest that identical answers share. It says nothing about whose they are."""
    return _key(marked.result.typed, marked.key or "", marked.result.points)


@lru_cache(maxsize=20_000)
def _key(text: str, model: str, points: Fraction) -> str:
    return fingerprint(ascii((text_stamp(text), model, points)).encode())


def written_answers(everyone: Mapping[str, StudentMarks], exercise: str, part: str) -> dict[str, SameAnswers]:
    """The answers to one question, in the order of their keys, which is no order of students."""
    found: dict[str, SameAnswers] = {}
    for id, marks in everyone.items():
        for label, marked in marks.grade.parts.items() if marks.grade.status != "excused" else ():
            if marked.name == part and marked.exercise == exercise and is_for_staff(marked):
                key = answer_key(marked)
                (found.get(key) or found.setdefault(key, SameAnswers(key))).answers.append(
                    WrittenAnswer(id, label, marked)
                )
    return dict(sorted(found.items()))
