"""The parts of an exercise, one record for each type of answer."""

from collections.abc import Iterator
from dataclasses import astuple
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import Field, field_validator, model_validator

from grader.errors import Place
from grader.solver.records import Limits, SourceFile, Suite, WrongSolver
from grader.spec.companions import needed_by
from grader.spec.expression import Expression
from grader.spec.fields import (
    Attached,
    Condition,
    Distance,
    FileName,
    Formula,
    Number,
    OneOrMore,
    Prose,
    Share,
)
from grader.spec.template import Template
from grader.spec.yamlfile import YamlModel

Symbols = Annotated[tuple[Annotated[str, Field(pattern=r"^[^\W\d]\w*$")], ...], OneOrMore]


class Mistake(YamlModel):
    key: Formula = Field(description="The wrong answer to which the mistake leads.")
    feedback: Prose = Field(description="What a student who gives it is told.")
    credit: Share = Field(Fraction(0), description="The share of the points that it earns.")
    when: Condition | None = Field(None, description="The draws on which the mistake makes sense.")
    name: str = Field("", description="What the staff report calls it; the feedback by default.")


class Option(YamlModel):
    text: Prose
    correct: Condition | None = Field(None, description="true, false or a condition.")
    feedback: Prose | None = Field(None, description="What a student who picks it is told.")
    when: Condition | None = Field(None, description="The draws on which the option is offered.")

    @model_validator(mode="before")
    @classmethod
    def _text_alone(cls, node: Any) -> Any:
        return {"text": node} if isinstance(node, str) else node


class PartBase(YamlModel):
    ask: Prose = Field(description="The question.")
    points: Number = Fraction(1)

    @property
    def place(self) -> Place:
        return self.ask.place

    def shown(self) -> Iterator[Template]:
        """The texts that every sheet prints."""
        yield self.ask

    @cached_property
    def printed(self) -> tuple[Expression, ...]:
        return tuple(expression for text in self.shown() for expression in text.expressions)

    def texts(self) -> Iterator[Template]:
        yield from self.shown()

    def deciding(self) -> Iterator[Expression]:
        """The expressions that decide what is right."""
        yield from ()

    def expressions(self) -> Iterator[Expression]:
        yield from self.deciding()
        for text in self.texts():
            yield from text.expressions


class TypedPart(PartBase):
    follow_through: Share | None = Field(None, description="The share earned by following on from a wrong answer.")


class KeyedPart(TypedPart):
    key: Formula = Field(description="The right answer; by default the variable with the part's name.")
    mistakes: tuple[Mistake, ...] = ()

    def texts(self) -> Iterator[Template]:
        yield from self.shown()
        yield from (mistake.feedback for mistake in self.mistakes)

    def deciding(self) -> Iterator[Expression]:
        yield self.key

    def expressions(self) -> Iterator[Expression]:
        yield from super().expressions()
        for mistake in self.mistakes:
            yield from filter(None, (mistake.key, mistake.when))


class NumericPart(KeyedPart):
    type: Literal["number", "vector", "matrix"]
    places: int | None = Field(None, ge=0, le=30, description="Accept the key rounded to so many decimal places.")
    figures: int | None = Field(None, ge=1, le=30, description="Accept the key rounded to so many figures.")
    tolerance: Distance | None = Field(None, description="Accept anything this near to the key.")
    exact: bool = Field(False, description="Ask for the exact value, though it has more than 4 places.")
    unit: Prose | None = None
    accept: Condition | None = Field(None, description="A condition on `answer`, where many answers are right.")
    labels: Annotated[tuple[Prose, ...], OneOrMore] = Field((), description="A name for each entry of a vector.")
    partial: Literal["entries"] | None = Field(None, description="Give credit for each right entry.")

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        if sum(rule is not None for rule in (self.places, self.figures, self.tolerance)) + self.exact > 1:
            raise ValueError("give at most one of places, figures, tolerance and exact")
        if self.labels and self.type != "vector":
            raise ValueError("only a vector has labels")
        return self

    def shown(self) -> Iterator[Template]:
        yield from filter(None, (self.ask, self.unit, *self.labels))

    def deciding(self) -> Iterator[Expression]:
        yield from filter(None, (self.key, self.accept))


class ExpressionPart(KeyedPart):
    type: Literal["expression"]
    symbols: Symbols = Field((), description="The symbols that an answer may use; the exercise's by default.")


class ChoicePart(TypedPart):
    type: Literal["choice"]
    options: tuple[Option, ...] = Field(min_length=2, max_length=26)
    multiple: bool = Field(False, description="Ask for every right option.")
    shuffle: bool = True

    def texts(self) -> Iterator[Template]:
        yield self.ask
        for option in self.options:
            yield from filter(None, (option.text, option.feedback))

    def deciding(self) -> Iterator[Expression]:
        yield from (option.correct for option in self.options if option.correct)

    def expressions(self) -> Iterator[Expression]:
        yield from super().expressions()
        yield from (option.when for option in self.options if option.when)


class CodeMistake(YamlModel):
    file: Attached | None = Field(None, description="A solver that makes the mistake.")
    replace: str = Field("", description="In place of `file`: text that stands once in the model solution.")
    by: str = Field("", description="What the mistaken solver has there instead.")
    feedback: str

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if bool(self.file) == bool(self.replace):
            raise ValueError("a mistake has either `file`, or `replace` and `by`")
        return self

    def solver(self, solution: SourceFile | None) -> WrongSolver:
        if self.file:
            return WrongSolver(self.file, self.feedback)
        if not solution or solution.text.count(self.replace) != 1:
            raise ValueError(f"`{self.replace.strip()}` should stand exactly once in the part's `solution`")
        edited = SourceFile(f"with `{' '.join(self.by.split())}`", solution.text.replace(self.replace, self.by))
        return WrongSolver(edited, self.feedback)


class CodePart(PartBase):
    type: Literal["code"]
    file: FileName = Field(description="The file that the student hands in.")
    tests: Attached = Field(description="The hidden pytest file.")
    public_tests: Attached | None = None
    starter: Attached | None = None
    solution: Attached | None = None
    forbid: Annotated[tuple[str, ...], OneOrMore] = Field((), description="Names such as numpy.linalg.lstsq.")
    limits: Limits = Limits()
    mistakes: tuple[CodeMistake, ...] = ()

    @field_validator("file")
    @classmethod
    def _is_module(cls, name: str) -> str:
        if not name.endswith(".py"):
            raise ValueError("this should end in .py")
        return name

    @model_validator(mode="after")
    def _keeps_secrets(self) -> Self:
        private = {source.name for source in (self.tests, self.solution) if source}
        if any(source and source.name in private for source in (self.public_tests, self.starter)):
            raise ValueError("the starter and public tests are handed out, so they cannot be the tests or the solution")
        if min(astuple(self.limits)) <= 0:
            raise ValueError("every limit should be more than 0")
        return self

    @model_validator(mode="after")
    def _read_now(self) -> Self:
        self.suite  # noqa: B018  # a copy sent to another machine cannot read the folder
        return self

    @cached_property
    def suite(self) -> Suite:
        return Suite(
            self.file,
            self.tests,
            self.public_tests,
            self.starter,
            self.solution,
            self.forbid,
            self.limits,
            tuple(mistake.solver(self.solution) for mistake in self.mistakes),
            needed_by(self.tests, Path(self.place.file).parent, self.file),
        )


Part = Annotated[NumericPart | ExpressionPart | ChoicePart | CodePart, Field(discriminator="type")]
