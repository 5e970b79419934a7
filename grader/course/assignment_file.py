"""The fields of an assignment's file, and the slots that its entries become."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from grader.course.terms import Terms
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.spec.fields import Number, OneOrMore, Prose, written_as
from grader.spec.yamlfile import Node, Scalar, YamlModel

OWN_FILES = ("answers.txt", "conftest.py", "sheet.html", "sheet.json", "sheet.md", "sheet.pdf")
"""What betahat itself puts in each student's folder."""


def _reference(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or not node:
        raise ValueError("this should be an exercise's id or path")
    return node


def _no_percentage(node: Node) -> Node:
    if isinstance(node, Scalar) and "%" in node:
        raise ValueError("this should be a number of points, and not a percentage")
    return node


Reference = Annotated[Scalar, PlainValidator(_reference), written_as("string")]
Points = Annotated[Number, BeforeValidator(_no_percentage)]
"""A number of points. Elsewhere 50% is one half, which nobody means by it here."""


class ExerciseEntry(YamlModel):
    """One entry under `exercises`, as the file gives it."""

    use: Reference | None = None
    pick: int = Field(1, ge=1)
    pool: Annotated[tuple[Reference, ...], OneOrMore] = Field((), alias="from")
    points: Points | None = None

    @model_validator(mode="before")
    @classmethod
    def _id_alone(cls, node: Any) -> Any:
        return {"use": node} if isinstance(node, str) else node

    @model_validator(mode="after")
    def _one_form(self) -> Self:
        if bool(self.use) == bool(self.pool):
            raise ValueError("each exercise is an id, `{use: id}` or `{pick: 1, from: [id, id]}`")
        if self.pick > max(len(set(self.pool)), 1):
            raise ValueError(f"{self.pick} exercises cannot be picked from {len(set(self.pool)) or 1}")
        return self

    @property
    def references(self) -> tuple[Scalar, ...]:
        return (self.use,) if self.use else self.pool


class AssignmentFile(Terms):
    """The fields of an assignment's file."""

    title: str = ""
    instructions: Prose | None = Field(None, description="Markdown for the top of every sheet.")
    exercises: Annotated[tuple[ExerciseEntry, ...], OneOrMore] = Field(min_length=1, max_length=200)


@dataclass(frozen=True, slots=True)
class Slot:
    """One entry of the assignment: `pick` of these exercises, each scaled to `points` if that is set."""

    choices: tuple[str, ...]
    pick: int
    points: Fraction | None
    place: Place


def slot_for(entry: ExerciseEntry, choices: Mapping[str, Exercise]) -> Slot:
    """The slot for an entry with these exercises. Unequal ones are all scaled to the largest."""
    totals, place = [exercise.points for exercise in choices.values()], entry.references[0].place
    points = max(totals) if entry.points is None and len(set(totals)) > 1 else entry.points
    if points and 0 in totals:
        raise UserError("an exercise whose parts have no points cannot be scaled.", place)
    return Slot(tuple(choices), entry.pick, points, place)


def handed_out(exercise: Exercise) -> Iterator[str]:
    """The names of the exercise's files in a student's folder."""
    yield from exercise.spec.files
    for part in exercise.spec.code_parts:
        yield part.file
        if part.public_tests:
            yield part.public_tests_name


def check_file_names(slots: tuple[Slot, ...], exercises: Mapping[str, Exercise]) -> None:
    """Refuse two exercises that can share a sheet and would put a file of one name in the student's folder."""
    uses = [(name.lower(), id, slot) for slot in slots for id in slot.choices for name in handed_out(exercises[id])]
    for name, id, slot in uses:
        if name in OWN_FILES:
            raise UserError(f"{id} hands out {name}, which is a name that betahat needs. Rename it.", slot.place)
    for (name, first, slot), (other_name, second, other) in combinations(uses, 2):
        if name == other_name and (slot is not other or slot.pick > 1 or first == second):
            raise UserError(f"{first} and {second} both use the file name {name}. Rename it in one.", other.place)
