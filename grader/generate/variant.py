"""One student's version of an exercise."""

import hashlib
from collections.abc import Mapping
from contextlib import ExitStack
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from grader.answers.choice import ChoiceQuestion
from grader.answers.question import Decimal, Question
from grader.answers.results import PartResult, Result
from grader.answers.typed_parts import mark_all
from grader.errors import UserError, suggestion
from grader.files import csv_text
from grader.maths import printing, rounding
from grader.maths.figures import Plot, Table
from grader.maths.text import Text
from grader.maths.values import Value, describe, entries, is_number
from grader.solver.records import Trust
from grader.spec.expression import Expression
from grader.spec.model import Spec
from grader.spec.parts import CodePart, Part
from grader.spec.scope import Scope

if TYPE_CHECKING:
    from grader.solver.grading import CodeGrader

_LONGEST_KEPT = 80


@dataclass(frozen=True)
class Variant:
    """`parts` holds the parts that the student was set, and `questions` those of them whose answers are typed."""

    id: str
    scope: Scope = field(repr=False)
    drawn: Mapping[str, list[Value]] = field(repr=False)
    parts: Mapping[str, Part] = field(repr=False)
    questions: Mapping[str, Question[Any]] = field(repr=False)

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
        """For each typed part, text that is marked correct."""
        return {name: question.key for name, question in self.questions.items()}

    @property
    def code_parts(self) -> dict[str, CodePart]:
        return {name: part for name, part in self.parts.items() if part.type == "code"}

    @cached_property
    def files(self) -> dict[str, str]:
        """The student's own data files, by name."""
        return {name: _csv(table, self.scope) for name, table in self.spec.files.items()}

    def instruction(self, name: str) -> str:
        """How to give a part's answer."""
        if name in self.questions:
            return self.questions[name].instruction
        part = self.code_parts[name]
        banned = f" Do not use {', '.join(part.forbid)}." if part.forbid else ""
        return f"Hand in {part.file}.{banned}"

    def shown(self) -> list[Expression]:
        """The expressions whose values the student is given."""
        expressions = list(self.spec.printed_above)
        for name, part in self.parts.items():
            expressions += part.printed
            if type(question := self.questions.get(name)) is ChoiceQuestion:
                expressions += [value for option in question.options for value in option.text.expressions]
        return expressions

    @cached_property
    def printed(self) -> dict[str, str]:
        """A digest of each value that the student is given, by the source of its expression."""
        unique = {expression.source: expression for expression in self.shown()}
        return {source: digest(expression, self.scope) for source, expression in unique.items()}

    @cached_property
    def fingerprint(self) -> str:
        """The same for two variants only if they pose the same question. The order of options does not count."""
        offered = [sorted(question.order) for question in self.questions.values() if type(question) is ChoiceQuestion]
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
        with ExitStack() as stack:
            for name, part in self.code_parts.items():
                work = dict(files or {})
                if texts.get(name, "").strip():
                    work[part.file] = texts[name].encode(errors="replace")
                if not work:
                    results[name] = PartResult("blank", Fraction(0), part.points)
                    continue
                code = code or stack.enter_context(standalone_grader())
                graded = code.grade(part.suite, work)
                results[name] = PartResult(
                    graded.verdict,
                    graded.share,
                    part.points,
                    (graded.feedback,),
                    mistake=graded.mistake,
                    staff_notes=graded.staff_notes,
                    code=graded,
                )
        return Result({name: results[name] for name in self.parts})


def standalone_grader(trust: Trust = "others") -> "CodeGrader":
    """For code outside any course. With no secret to keep, every run meets the same cases."""
    from grader.solver.grading import CodeGrader

    return CodeGrader(b"no course", "", trust=trust, private=[Path.cwd()])


def digest(expression: Expression, scope: Scope) -> str:
    """A printed value in short. Text starts with a quote. A figure's own headings and labels are only wording."""
    value = expression(scope)
    if type(value) is int and value.bit_length() < 64:
        return str(value)
    if type(value) is Table:
        value = tuple([cell for cell in entries(value.rows) if type(cell) is not str or cell not in expression.source])
    try:
        if type(value) is Plot:
            text = repr((value.points, [(line.intercept, line.slope) for line in value.lines]))
        else:
            text = "'" * isinstance(value, str) + printing.typed(value)
    except TypeError as error:
        raise expression.failure(error) from error
    if len(text) <= _LONGEST_KEPT:
        return text
    return f"{text[:24]}… #{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def _csv(expression: Expression, scope: Scope) -> str:
    table = expression(scope)
    if type(table) is not Table:
        raise UserError(f"a file should be a table(...), not {describe(table)}.", expression.place)
    if any(is_number(cell) and rounding.places(cell) > printing.LONGEST_DECIMAL for cell in entries(table.rows)):
        raise UserError("a number in this file has endless decimals. Round it in its variable.", expression.place)
    return csv_text([printing.typed(cell) for cell in row] for row in (table.header, *table.rows))
