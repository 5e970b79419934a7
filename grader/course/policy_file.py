"""The fields of a policy file, checked against the students and the parts that it can name."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import (
    Field,
    PlainValidator,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
    model_validator,
)

from grader.course.assignment_file import Points
from grader.course.people import People
from grader.course.terms import Moment
from grader.errors import UserError, suggestion
from grader.spec.fields import OneOrMore, beside
from grader.spec.yamlfile import Node, Scalar, YamlModel

COPY = re.compile(r"copy [1-9][0-9]*")
"""The name of a printed copy of an exam, which may stand for a student under `answers`."""


def _text(node: Node) -> Scalar:
    if not isinstance(node, Scalar):
        raise ValueError("this should be text")
    return node


def _student(node: Node, info: ValidationInfo) -> str:
    assert info.context
    people: People = info.context["people"]
    found = people.find(name := _text(node))
    if len(found) > 1:
        raise UserError(f"'{name}' could be {people.describe(found)}. Give the id.", name.place)
    if not found:
        raise UserError(f"no student is called '{name}'.{suggestion(name, people.students)}", name.place)
    return found[0]


def _student_or_copy(node: Node, info: ValidationInfo) -> str:
    """A student's id, or the name of a printed copy of an exam, such as `copy 17`."""
    assert info.context
    name = _text(node).lower()
    return name if info.context["on_paper"] and COPY.fullmatch(name) else _student(node, info)


def _one_of(node: Node, known: Collection[str]) -> str:
    text = _text(node)
    for name in text, text.lower():
        if name in known:
            return str(name)
    raise UserError(
        f"there is no part '{text}'.{suggestion(text, known) or ' Give its label, such as 2a.'}", text.place
    )


def _label(node: Node, info: ValidationInfo) -> str:
    assert info.context
    return _one_of(node, info.context["labels"])


def _label_or_total(node: Node, info: ValidationInfo) -> str | None:
    return None if _text(node).lower() == "total" else _label(node, info)


def _part(node: Node, info: ValidationInfo) -> str:
    assert info.context
    name = _one_of(node, {*info.context["labels"], *info.context["parts"]})
    if len(meanings := sorted(info.context["labels"].get(name, ()))) > 1:
        message = (
            f"{name} is not the same question on every sheet. Name the one that you mean: {' or '.join(meanings)}."
        )
        raise UserError(message, node.place)
    return name


def _answer(node: Node) -> str:
    """`2a: [4 6; 6 14]` is a list to YAML, and an answer to us."""
    return str(node if isinstance(node, Scalar) else node.source or _text(node))


StudentId = Annotated[str, PlainValidator(_student)]
StudentOrCopy = Annotated[str, PlainValidator(_student_or_copy)]
Label = Annotated[str, PlainValidator(_label)]


class OverrideFields(YamlModel):
    """An entry of `overrides`: a mark that staff set."""

    student: Annotated[Scalar, PlainValidator(_text)]
    part: Annotated[str, PlainValidator(_label_or_total)] | None = Field(None, description="By default, the total.")
    score: Points
    reason: str = Field(min_length=1)
    comment: str = Field("", description="For the student, who does not see the reason.")
    bonus: bool = Field(False, description="Allow a score above the points that can be had.")
    was: Points | None = Field(None, description="The computed mark that is being replaced.")

    @field_validator("student")
    @classmethod
    def _known(cls, name: Scalar, info: ValidationInfo) -> Scalar:
        student = Scalar(_student(name, info))
        student.place = name.place
        return student


class PolicyFile(YamlModel):
    """The fields of a policy file."""

    extensions: dict[StudentId, Moment] = Field(default={})
    extra_minutes: dict[StudentId, Annotated[int, Field(ge=0, le=1_000_000)]] = Field(default={})
    excused: Annotated[tuple[StudentId, ...], OneOrMore] = ()
    overrides: tuple[OverrideFields, ...] = ()
    answers: dict[StudentOrCopy, dict[Label, Annotated[str, PlainValidator(_answer)]]] = Field(default={})
    void: Annotated[tuple[Annotated[str, PlainValidator(_part)], ...], OneOrMore] = ()
    sheets: dict[StudentId, str] = Field(default={})
    times: Annotated[Path, PlainValidator(beside)] | None = None
    marks: Annotated[Path, PlainValidator(beside)] | None = None
    assign: dict[str, str] = Field(default={})
    ignore: Annotated[tuple[str, ...], OneOrMore] = ()
    dismiss: Annotated[tuple[str, ...], OneOrMore] = ()
    accept_edits: Annotated[tuple[Annotated[str, PlainValidator(_part)], ...], OneOrMore] = ()
    release: bool = False

    @field_validator("extensions", "extra_minutes", "answers", "sheets", mode="wrap")
    @classmethod
    def _each_once(cls, node: Any, read: ValidatorFunctionWrapHandler) -> Any:
        if len(by_student := read(node)) < len(node):
            raise ValueError("one student is here twice, under two names. Keep one")
        return by_student

    @model_validator(mode="after")
    def _one_override_each(self) -> Self:
        seen: dict[tuple[str, str | None], OverrideFields] = {}
        for each in self.overrides:
            if (first := seen.setdefault((each.student, each.part), each)) is not each:
                what = f"{each.student}'s {each.part or 'total'}"
                message = f"{what} is also set on line {first.student.place.line}. Keep one."
                raise UserError(message, each.student.place)
        return self
