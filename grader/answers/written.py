"""Answers in the student's own words, which staff mark."""

from collections.abc import Collection, Iterator, Mapping
from fractions import Fraction
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from grader.answers.question import FULL, NONE, Decimal, Form, Medium, Obstacle, Question, Reading
from grader.answers.reading import UnreadableAnswer, limits
from grader.answers.results import json_number
from grader.lazy import cached_property
from grader.maths.text import Text
from grader.maths.values import Value, total
from grader.spec.fields import Number, Prose
from grader.spec.parts import TypedPart
from grader.spec.template import Template
from grader.spec.yamlfile import YamlModel


class RubricItem(YamlModel):
    """One thing that a marker looks for in a written answer."""

    text: Prose = Field(description="What an answer does to earn the points.")
    points: Number = Fraction(1)


class WrittenPart(TypedPart):
    """A part that asks for sentences. It is worth its rubric's points, unless it gives its own."""

    type: Literal["text"]
    answer: Prose = Field(description="The model answer.")
    rubric: dict[Annotated[str, Field(pattern=r"^\w[\w-]*$")], RubricItem] = Field(
        {}, description="What a marker looks for, by name."
    )

    @model_validator(mode="after")
    def _worth_its_rubric(self) -> Self:
        if self.rubric and "points" not in self.model_fields_set:
            object.__setattr__(self, "points", self.rubric_points(self.rubric))
        return self

    def texts(self) -> Iterator[Template]:
        yield from (self.ask, self.answer)
        yield from (item.text for item in self.rubric.values())

    def rubric_points(self, names: Collection[str]) -> Fraction:
        """The sum of the named items' points. A name that is not in the rubric adds nothing."""
        return total([item.points for name, item in self.rubric.items() if name in names])

    def rubric_credit(self, names: Collection[str], worth: Mapping[str, Fraction] | None = None) -> Fraction:
        """The share of the part's points that the named items earn, at most all. `worth` gives them other points."""
        earned = total([worth[name] for name in worth if name in names]) if worth else self.rubric_points(names)
        return min(FULL, earned / self.points) if self.points else NONE


class WrittenQuestion(Question[WrittenPart]):
    """A written part on one draw. Any answer that is not blank is `unmarked` until staff mark it."""

    part_class = WrittenPart
    marked_by_staff = True

    @staticmethod
    def read(form: Form, text: str, decimal: Decimal) -> Reading:
        if len(text) > limits.CHARACTERS:
            raise UnreadableAnswer(f"It has {len(text):,} characters, and the most is {limits.CHARACTERS:,}.")
        return Reading(text, "")

    @property
    def form(self) -> Form:
        return Form("text")

    @cached_property
    def model_answer(self) -> Text:
        return self.part.answer.fill(self.scope)

    @cached_property
    def rubric_texts(self) -> dict[str, Text]:
        """Each rubric item's wording on this draw, by name."""
        return {name: item.text.fill(self.scope) for name, item in self.part.rubric.items()}

    @property
    def key(self) -> str:
        return str(self.model_answer)

    def directions(self, medium: Medium) -> str:
        limit = "" if medium == "paper" else f", in at most {limits.CHARACTERS:,} characters"
        return f"Answer in your own words{limit}."

    def feedback_texts(self) -> Iterator[Text]:
        yield from (self.model_answer, *self.rubric_texts.values())

    def credit(self, answer: Value) -> Fraction:
        """No credit, as only staff can give any."""
        return NONE

    def faults(self) -> Iterator[Obstacle]:
        part, most = self.part, self.part.rubric_points(self.part.rubric)
        if part.rubric and most < part.points:
            sums = f"{json_number(most)} of the part's {json_number(part.points)} points"
            yield Obstacle(f"the rubric adds up to only {sums}, so nobody can earn full marks", part.place)
        if not self.key:
            yield Obstacle("the model answer is empty", part.answer.place)
