"""Answers that are Python code, which hidden tests mark."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import astuple, replace
from functools import cached_property, lru_cache
from pathlib import Path, PurePath
from typing import TYPE_CHECKING, Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from grader.answers.question import NONE, DrawnPart, Medium
from grader.answers.results import PartResult
from grader.errors import Place
from grader.solver.handout import runnable_tests
from grader.solver.records import CodeResult, Limits, SourceFile, Suite, Trust, WrongSolver
from grader.spec.code_template import PROSE, CodeTemplate, code_template
from grader.spec.companions import needed_by, values_for
from grader.spec.expression import Expression
from grader.spec.fields import Attached, Condition, FileName, OneOrMore, Share
from grader.spec.parts import Part
from grader.spec.scope import Scope
from grader.spec.yamlfile import YamlModel

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader


class CodeMistake(YamlModel):
    """A known-wrong solver: a file of its own, or an edit of the model solution."""

    file: Attached | None = Field(None, description="A solver that makes the mistake.")
    replace: str = Field("", description="In place of `file`: text that stands once in the model solution.")
    by: str = Field("", description="What the mistaken solver has there instead.")
    feedback: str
    credit: Share = Field(NONE, description="The share that a solver which behaves just like it earns at least.")
    when: Condition | None = Field(None, description="The draws on which it is a mistake.")

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if bool(self.file) == bool(self.replace):
            raise ValueError("a mistake has either `file`, or `replace` and `by`")
        return self

    def solver(self, solution: SourceFile | None) -> WrongSolver:
        if self.file:
            return WrongSolver(self.file, self.feedback, self.credit)
        if not solution or solution.text.count(self.replace) != 1:
            raise ValueError(f"`{self.replace.strip()}` should stand exactly once in the part's `solution`")
        name = f"with `{self.by.strip()}`" if self.by.strip() else f"without `{self.replace.strip()}`"
        edited = SourceFile(" ".join(name.split()), solution.text.replace(self.replace, self.by))
        return WrongSolver(edited, self.feedback, self.credit)


class CodePart(Part):
    """A part that asks for a Python file. In a spec its files may hold `<< >>`; in a variant they are filled in."""

    type: Literal["code"]
    file: FileName = Field(description="The file that the student hands in.")
    tests: Attached = Field(description="The hidden pytest file.")
    public_tests: Attached | None = None
    starter: Attached | None = None
    solution: Attached | None = None
    forbid: Annotated[tuple[str, ...], OneOrMore] = Field((), description="Names such as numpy.linalg.lstsq.")
    limits: Limits = Limits()
    mistakes: tuple[CodeMistake, ...] = ()
    _drawn_from: tuple["CodePart", Scope] | None = None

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
        """All that is needed to mark the part."""
        if self._drawn_from:
            written, scope = self._drawn_from
            return written._suite_of(self, scope)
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

    @property
    def public_tests_name(self) -> str:
        """The name of the public tests in a student's folder; empty if there are none."""
        return PurePath(self.public_tests.name).name if self.public_tests else ""

    @property
    def handouts(self) -> dict[str, str]:
        """The files that a student gets, by name: the starter under `file`, and what `pytest` needs to try it.

        conftest.py is the same for every part, so the handouts of several can share a folder.
        """
        tests = runnable_tests(self.public_tests, self.file) if self.public_tests else {}
        return {self.file: self.starter.text if self.starter else "", **tests}

    def deciding(self) -> Iterator[Expression]:
        yield from (mistake.when for mistake in self.mistakes if mistake.when)

    def check(self, name: str, known: Collection[str], symbols: Collection[str]) -> None:
        for source in filter(None, (self.starter, self.solution, self.public_tests)):
            self.template(source, frozenset(known))
        self._rewritten(frozenset(known), self.suite.mistakes, lambda template: template.text)

    def template(self, source: SourceFile, known: frozenset[str]) -> CodeTemplate:
        """One of the part's files, parsed. A fault in an edit of the model solution is placed at the part."""
        return code_template(source.text, _place_of(source.name, self.place), known)

    def filled(self, source: SourceFile, scope: Scope) -> SourceFile:
        """One of the part's files on one draw."""
        return SourceFile(source.name, self.template(source, _names(scope)).fill(scope))

    def on(self, scope: Scope) -> "CodePart":
        """The part as one draw sets it. Its `suite` is filled in when first used, which issuing never does."""
        sources = {
            name: self.filled(source, scope)
            for name in ("starter", "solution", "public_tests")
            if (source := getattr(self, name))
        }
        drawn = self.model_copy(update=sources)
        drawn._drawn_from = self, scope
        del drawn.suite
        return drawn

    def _suite_of(self, drawn: "CodePart", scope: Scope) -> Suite:
        """The suite of this part on one draw. A wrong solver that is the model solution on this draw is left out."""
        pairs = zip(self.mistakes, self.suite.mistakes, strict=True)
        apply = [solver for mistake, solver in pairs if not mistake.when or mistake.when.holds(scope)]
        wrong = self._rewritten(_names(scope), apply, lambda template: template.fill(scope))
        if drawn.solution and drawn.solution != self.solution:
            wrong = [solver for solver in wrong if solver.source.text != drawn.solution.text]
        return replace(
            self.suite,
            starter=drawn.starter,
            solution=drawn.solution,
            public_tests=drawn.public_tests,
            mistakes=tuple(wrong),
            values=values_for(self.suite, scope),
        )

    def _rewritten(
        self, known: frozenset[str], wrong: Iterable[WrongSolver], write: Callable[[CodeTemplate], str]
    ) -> list[WrongSolver]:
        return [
            replace(
                each,
                source=SourceFile(each.source.name, write(self.template(each.source, known))),
                feedback=write(code_template(each.feedback, self.place, known, PROSE)),
            )
            for each in wrong
        ]


@lru_cache(maxsize=1024)
def _place_of(name: str, part: Place) -> Place:
    is_edit = name.startswith(("with `", "without `"))
    return Place(f"{part} ({name})" if is_edit else Path(part.file).parent / name)


def _names(scope: Scope) -> frozenset[str]:
    return frozenset({"pi", *scope.spec.all_symbols, *scope.spec.data, *scope.spec.variables})


class CodeQuestion(DrawnPart[CodePart]):
    """A code part on one draw. Its `part` has the files filled in.

    `other_versions` is the part on this draw in other versions of the exercise, whose files the student may have.
    """

    part_class = CodePart

    def __init__(self, part: CodePart, scope: Scope) -> None:
        super().__init__(part.on(scope), scope)
        self._as_written = part
        self.other_versions: tuple[CodePart, ...] = ()

    @property
    def starters(self) -> list[str]:
        """The text of each starter that the student may have, with today's first."""
        parts = self.part, *self.other_versions
        return list(dict.fromkeys(part.starter.text if part.starter else "" for part in parts))

    def shown(self) -> Iterator[Expression]:
        yield from super().shown()
        for source in filter(None, (self._as_written.starter, self._as_written.public_tests)):
            yield from self._as_written.template(source, _names(self.scope)).expressions

    def directions(self, medium: Medium) -> str:
        banned = f" Do not use {', '.join(self.part.forbid)}." if self.part.forbid else ""
        return f"Hand in {self.part.file}.{banned}"

    def work(self, text: str, files: Mapping[str, bytes]) -> Mapping[str, bytes]:
        """The files that a student sent, with any `text` as this part's own file."""
        return {**files, self.part.file: text.encode(errors="replace")} if text.strip() else files

    def mark(self, work: Mapping[str, bytes], grader: "CodeGrader") -> PartResult:
        if not work:
            return PartResult("blank", NONE, self.part.points)
        return self.result(grader.grade(self.part.suite, work))

    def result(self, graded: CodeResult) -> PartResult:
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
