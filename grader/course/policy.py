"""The policy file, `<assignment>.policy.yaml`, in which staff write decisions that survive every regrade."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime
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

from grader.course.assignment import Assignment
from grader.course.journal import JournalEntry
from grader.course.marks_table import read_marks
from grader.course.people import People
from grader.course.roster import Student
from grader.course.terms import Moment
from grader.course.time_columns import read_times
from grader.errors import Place, UserError, suggestion
from grader.spec import yamlfile
from grader.spec.fields import Number, OneOrMore, beside
from grader.spec.yamlfile import Fields, Node, Scalar, YamlModel

TOTAL = "total"
_MOST_FAULTS = 100
_COPY = re.compile(r"copy [1-9][0-9]*")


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
    return name if info.context["on_paper"] and _COPY.fullmatch(name) else _student(node, info)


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
    part: Label | None = Field(None, description="A label; without it, the total after any late penalty.")
    score: Number
    reason: str = Field(min_length=1)
    comment: str = Field("", description="For the student, who does not see the reason.")
    bonus: bool = Field(False, description="Allow a score above the points that can be had.")
    was: Number | None = Field(None, description="The computed mark that is being replaced.")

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
        seen: dict[tuple[str, str], OverrideFields] = {}
        for each in self.overrides:
            target = each.part or TOTAL
            if (first := seen.setdefault((each.student, target), each)) is not each:
                message = f"{each.student}'s {target} is also set on line {first.student.place.line}. Keep one."
                raise UserError(message, each.student.place)
        return self


@dataclass(frozen=True)
class Policy:
    """The policy file and the tables that it names. `fault` says what had to be left out, if anything."""

    file: PolicyFile = field(default_factory=PolicyFile)
    times: Mapping[str, datetime] = field(default_factory=dict)
    marks: Sequence[JournalEntry] = ()
    fault: UserError | None = None

    def entries(self) -> Iterator[JournalEntry]:
        """Its decisions, in the form that the journal gives to those made by button."""
        file = self.file
        yield from (JournalEntry("extension", {"due": due}, id) for id, due in file.extensions.items())
        yield from (JournalEntry("extra-minutes", minutes, id) for id, minutes in file.extra_minutes.items())
        yield from (JournalEntry("excuse", student=id) for id in file.excused)
        yield from (JournalEntry("sheet", sheet, id) for id, sheet in file.sheets.items())
        for each in file.overrides:
            value = {"score": each.score, "bonus": each.bonus, "comment": each.comment, "was": each.was}
            yield JournalEntry("override", value, str(each.student), each.part or TOTAL, why=each.reason)
        for id, answers in file.answers.items():
            if not _COPY.fullmatch(id):
                yield from (JournalEntry("answer", text, id, label) for label, text in answers.items())
        yield from self.marks
        yield from (JournalEntry("assign", id, part=name) for name, id in file.assign.items())
        for kind, parts in ("void", file.void), ("ignore", file.ignore), ("dismiss", file.dismiss):
            yield from (JournalEntry(kind, part=part) for part in parts)
        if file.release:
            yield JournalEntry("release")


@dataclass(frozen=True, slots=True)
class PolicyNames:
    """What a policy file can name: every student, and for each label the parts that have it on some sheet."""

    students: Sequence[Student]
    labels: Mapping[str, Collection[str]]


def load_policy(assignment: Assignment, names: PolicyNames) -> Policy:
    """The assignment's policy, which is empty if it has no such file. Raises `UserError` at any fault."""
    path = assignment.policy_path
    return _policy(yamlfile.read(path), assignment, names) if path.exists() else Policy()


def salvage_policy(assignment: Assignment, names: PolicyNames, fault: UserError, spare: Path) -> Policy:
    """What can be used of a faulty policy, so that students can go on working.

    Faulty entries are left out one by one. If the file is not YAML at all, the earlier copy `spare` stands in.
    """
    for is_spare in False, True:
        with suppress(UserError):
            root = yamlfile.read(spare if is_spare else assignment.policy_path)
            for table in "times", "marks":
                root.pop(Scalar(table), None)
            for _ in range(_MOST_FAULTS):
                try:
                    return replace(_policy(root, assignment, names), fault=fault)
                except UserError as error:
                    if not _drop_entry(root, error.place):
                        break
    return Policy(fault=fault)


def _drop_entry(root: Fields, place: Place | None) -> bool:
    """Remove the entry, or else the whole field, that begins last at or before the place."""
    line = (place.line if place else None) or 0
    if not (begun := [name for name in root if (name.place.line or 0) <= line]):
        return False
    entries = root[begun[-1]]
    earlier = [] if isinstance(entries, Scalar) else [each for each in entries if (each.place.line or 0) <= line]
    if not earlier:
        del root[begun[-1]]
    elif isinstance(entries, Fields):
        del entries[next((name for name in earlier if name.place is place), earlier[-1])]
    else:
        entries.remove(next((each for each in earlier if each.place is place), earlier[-1]))
    return True


def _policy(root: Fields, assignment: Assignment, names: PolicyNames) -> Policy:
    people = People(names.students)
    parts = {f"{id}/{name}" for id, exercise in assignment.exercises.items() for name in exercise.spec.parts}
    context = {"people": people, "zone": assignment.course.zone, "labels": names.labels, "parts": parts}
    file = yamlfile.validate(PolicyFile, root, on_paper=assignment.terms.on_paper, **context)
    return Policy(
        file,
        read_times(file.times, people, assignment.course.zone, assignment.course.day_first) if file.times else {},
        tuple(read_marks(file.marks, people, names.labels)) if file.marks else (),
    )
