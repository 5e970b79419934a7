"""Staff's decisions about an assignment. They live in `<assignment>.policy.yaml`, so they survive every regrade."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, PlainValidator, ValidationInfo, ValidatorFunctionWrapHandler, field_validator

from grader.course.assignment import Assignment
from grader.course.people import People
from grader.course.roster import ID_HEADINGS, Student, heading_key
from grader.course.terms import Moment
from grader.course.times import day_comes_first, time_in_cell
from grader.errors import Place, UserError, suggestion
from grader.spec import yamlfile
from grader.spec.fields import Number, OneOrMore, beside
from grader.spec.yamlfile import Node, Scalar, YamlModel

TOTAL = "total"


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


def _part(node: Node, info: ValidationInfo) -> str:
    assert info.context
    return _one_of(node, info.context["labels"] | info.context["parts"])


def _answer(node: Node) -> str:
    """`2a: [4 6; 6 14]` is a list to YAML, and an answer to us."""
    return str(node if isinstance(node, Scalar) else node.source or _text(node))


StudentId = Annotated[str, PlainValidator(_student)]
Label = Annotated[str, PlainValidator(_label)]


class Override(YamlModel):
    student: Annotated[Scalar, PlainValidator(_text)]
    part: Label | None = Field(None, description="A label; without it, the total after any late penalty.")
    score: Number
    reason: str = Field(min_length=1)
    was: Number | None = Field(None, description="The computed mark that is being replaced.")

    @field_validator("student")
    @classmethod
    def _known(cls, name: Scalar, info: ValidationInfo) -> Scalar:
        student = Scalar(_student(name, info))
        student.place = name.place
        return student


class PolicyFile(YamlModel):
    extensions: dict[StudentId, Moment] = Field(default={})
    extra_minutes: dict[StudentId, Annotated[int, Field(ge=0, le=1_000_000)]] = Field(default={})
    excused: Annotated[tuple[StudentId, ...], OneOrMore] = ()
    overrides: tuple[Override, ...] = ()
    answers: dict[StudentId, dict[Label, Annotated[str, PlainValidator(_answer)]]] = Field(default={})
    void: Annotated[tuple[Annotated[str, PlainValidator(_part)], ...], OneOrMore] = ()
    sheets: dict[StudentId, str] = Field(default={})
    times: Annotated[Path, PlainValidator(beside)] | None = None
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


@dataclass(frozen=True, slots=True)
class StudentDecisions:
    """What the policy says about one student. `overrides` is by label, or `TOTAL`."""

    extension: datetime | None = None
    excused: bool = False
    overrides: Mapping[str, Override] = field(default_factory=dict)
    answers: Mapping[str, str] = field(default_factory=dict)
    sheet: str | None = None
    submitted: datetime | None = None
    void: Collection[str] = ()
    release: bool = False
    extra_minutes: int = 0


@dataclass(frozen=True)
class Policy:
    file: PolicyFile
    times: Mapping[str, datetime]

    @cached_property
    def _overrides(self) -> dict[str, dict[str, Override]]:
        found: dict[str, dict[str, Override]] = {}
        for override in self.file.overrides:
            own, target = found.setdefault(override.student, {}), override.part or TOTAL
            if target in own:
                message = (
                    f"{override.student}'s {target} is also set on line {own[target].student.place.line}. Keep one."
                )
                raise UserError(message, override.student.place)
            own[target] = override
        return found

    def about(self, student: str) -> StudentDecisions:
        file = self.file
        return StudentDecisions(
            file.extensions.get(student),
            student in file.excused,
            self._overrides.get(student, {}),
            file.answers.get(student, {}),
            file.sheets.get(student),
            self.times.get(student),
            file.void,
            file.release,
            file.extra_minutes.get(student, 0),
        )


def load_policy(assignment: Assignment, issued: Mapping[str, Collection[str]], roster: Sequence[Student]) -> Policy:
    """The policy file, or an empty one. `issued` has the labels on each student's sheets, even if they have left."""
    if not assignment.policy_path.exists():
        return Policy(PolicyFile(), {})
    everyone = {id: Student(id) for id in issued} | {student.id: student for student in roster}
    people, root = People(list(everyone.values())), yamlfile.read(assignment.policy_path)
    context: dict[str, Any] = {
        "people": people,
        "zone": assignment.course.zone,
        "labels": {label for labels in issued.values() for label in labels},
        "parts": {f"{id}/{name}" for id, exercise in assignment.exercises.items() for name in exercise.spec.parts},
    }
    file = yamlfile.validate(PolicyFile, root, **context)
    return Policy(file, _read_times(file.times, people, assignment) if file.times else {})


_WHO = frozenset({*ID_HEADINGS, "student", "email", "emailaddress", "name", "fullname"})
_WHEN = (
    "submitted",
    "submittedat",
    "submissiontime",
    "lastmodifiedsubmission",
    "timestamp",
    "datetime",
    "date",
    "time",
)


def _read_times(path: Path, people: People, assignment: Assignment) -> dict[str, datetime]:
    """A table with a column that names the student and one that says when they submitted. The latest row counts."""
    from grader.tables import read_table

    table = read_table(path, is_header=lambda cells: not set(_WHEN).isdisjoint(map(heading_key, cells)))
    keys = [heading_key(heading) for heading in table.header]
    who = sorted((i for i, key in enumerate(keys) if key in _WHO), key=lambda i: keys[i] not in ID_HEADINGS)
    when = [keys.index(key) for key in _WHEN if key in keys]
    if not who or not when:
        raise UserError("needs the columns `id` and `submitted`.", Place(path, table.header_line))
    when = when[:2] if [keys[i] for i in when] == ["date", "time"] else when[:1]
    texts = [" ".join(row.cells[i] for i in when).strip(" -") for row in table.rows]
    day_first = day_comes_first(texts, assignment.course.day_first)
    times: dict[str, datetime] = {}
    for row, text in zip(table.rows, texts, strict=True):
        if not text:
            continue
        found = next((ids for i in who if len(ids := people.in_cell(row.cells[i])) == 1), None)
        if not found:
            raise UserError(f"'{row.cells[who[0]]}' is not exactly one student. Give their id.", table.place(row))
        moment = time_in_cell(text, assignment.course.zone, day_first, table.place(row))
        times[found[0]] = max(moment, times.get(found[0], moment))
    return times
