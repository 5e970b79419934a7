"""One student's version of an exercise."""

import hashlib
from collections.abc import Mapping
from contextlib import nullcontext
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from grader.answers.code import CodePart, CodeQuestion, standalone_grader
from grader.answers.question import Decimal, DrawnPart, Medium, Question
from grader.answers.results import Result
from grader.answers.typed_parts import mark_all
from grader.errors import UserError, suggestion
from grader.generate.printed import data_file, digest
from grader.lazy import cached_property
from grader.maths.text import Text
from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.model import Spec
from grader.spec.parts import Part
from grader.spec.scope import Scope

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader


@dataclass(frozen=True)
class Variant:
    """An exercise on one draw. `drawn` has the random values, and `drawn_parts` the parts that the student was set."""

    id: str
    scope: Scope = field(repr=False)
    drawn: Mapping[str, list[Value]] = field(repr=False)
    drawn_parts: Mapping[str, DrawnPart[Any]] = field(repr=False)
    _directions: dict[tuple[str, Medium], str] = field(default_factory=dict, init=False, repr=False, compare=False)

    @cached_property
    def parts(self) -> dict[str, Part]:
        return {name: each.part for name, each in self.drawn_parts.items()}

    @cached_property
    def questions(self) -> dict[str, Question[Any]]:
        """The parts whose answers are typed."""
        return {name: each for name, each in self.drawn_parts.items() if isinstance(each, Question)}

    @property
    def spec(self) -> Spec:
        return self.scope.spec

    @cached_property
    def title(self) -> Text:
        return self.spec.title.fill(self.scope)

    @cached_property
    def prompt(self) -> Text:
        return self.spec.prompt.fill(self.scope)

    @cached_property
    def asks(self) -> dict[str, Text]:
        return {name: part.ask.fill(self.scope) for name, part in self.parts.items()}

    @cached_property
    def solution(self) -> Text:
        """The worked solution; empty if the spec has none."""
        return self.spec.solution.fill(self.scope) if self.spec.solution else Text("")

    @property
    def keys(self) -> dict[str, str]:
        """For each typed part, text that is marked correct or, for a written part, the model answer."""
        return {name: question.key for name, question in self.questions.items()}

    @property
    def code_parts(self) -> dict[str, CodePart]:
        return {name: part for name, part in self.parts.items() if isinstance(part, CodePart)}

    @property
    def solutions(self) -> dict[str, str]:
        """For each code part that has one, the source of its model solution on this draw."""
        return {name: part.solution.text for name, part in self.code_parts.items() if part.solution}

    @cached_property
    def files(self) -> dict[str, str]:
        """The student's own data files, by name."""
        return {name: data_file(table, self.scope) for name, table in self.spec.files.items()}

    def instruction(self, name: str, medium: Medium = "typed") -> str:
        """How to give a part's answer."""
        if (name, medium) not in self._directions:
            self._directions[name, medium] = self.drawn_parts[name].directions(medium)
        return self._directions[name, medium]

    def shown(self) -> list[Expression]:
        """The expressions whose values the student is given."""
        return [*self.spec.printed_above, *[value for part in self.drawn_parts.values() for value in part.shown()]]

    @cached_property
    def printed(self) -> dict[str, str]:
        """A digest of each value that the student is given, by the source of its expression."""
        unique = {expression.source: expression for expression in self.shown()}
        return {source: digest(expression, self.scope) for source, expression in unique.items()}

    @cached_property
    def fingerprint(self) -> str:
        """The same for two variants only if they pose the same question. The order of options does not count."""
        offered = [part.offered for part in self.drawn_parts.values() if part.offered]
        return hashlib.sha256(repr((sorted(self.printed.items()), offered)).encode()).hexdigest()[:16]

    def mark(
        self,
        answers: Mapping[str, str],
        *,
        files: Mapping[str, bytes] | None = None,
        decimal: Decimal = "point",
        code: "CodeGrader | None" = None,
    ) -> Result:
        """Mark answers, given by part name. A code part's answer is its source text, or stands among `files`.

        Pass a `CodeGrader` as `code` to keep one sandbox for many calls.
        """
        for name in answers.keys() - self.parts.keys():
            mend = suggestion(name, self.parts) or f" Its parts are {', '.join(self.parts)}."
            raise UserError(f"{self.id} has no part '{name}'.{mend}")
        texts = {name: "" if answer is None else str(answer) for name, answer in answers.items()}
        results = mark_all(self.questions, texts, decimal)
        if tasks := {name: each for name, each in self.drawn_parts.items() if isinstance(each, CodeQuestion)}:
            with nullcontext(code) if code else standalone_grader() as grader:
                for name, task in tasks.items():
                    results[name] = task.mark(task.work(texts.get(name, ""), files or {}), grader)
        return Result({name: results[name] for name in self.parts})
