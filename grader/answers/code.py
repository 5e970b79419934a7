"""Answers that are Python code, which hidden tests mark."""

from collections.abc import Mapping
from dataclasses import astuple
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from grader.answers.question import NONE, DrawnPart
from grader.answers.results import PartResult
from grader.solver.records import Limits, SourceFile, Suite, Trust, WrongSolver
from grader.spec.companions import needed_by
from grader.spec.fields import (
    Attached,
    FileName,
    OneOrMore,
)
from grader.spec.parts import Part
from grader.spec.yamlfile import YamlModel

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader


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


class CodePart(Part):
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


class CodeQuestion(DrawnPart[CodePart]):
    """A code part on one draw."""

    part_class = CodePart

    @property
    def instruction(self) -> str:
        banned = f" Do not use {', '.join(self.part.forbid)}." if self.part.forbid else ""
        return f"Hand in {self.part.file}.{banned}"

    def work(self, text: str, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """The files that a student sent, with any `text` as this part's own file."""
        return {**files, self.part.file: text.encode(errors="replace")} if text.strip() else files

    def mark(self, work: Mapping[str, bytes], grader: "CodeGrader") -> PartResult:
        if not work:
            return PartResult("blank", NONE, self.part.points)
        graded = grader.grade(self.part.suite, work)
        return PartResult(
            graded.verdict,
            graded.share,
            self.part.points,
            (graded.feedback,),
            mistake=graded.mistake,
            staff_notes=graded.staff_notes,
            code=graded,
        )


def standalone_grader(trust: Trust = "others") -> "CodeGrader":
    """For code outside any course. With no secret to keep, every run meets the same cases."""
    from grader.solver.grading import CodeGrader

    return CodeGrader(b"no course", "", trust=trust, private=[Path.cwd()])
