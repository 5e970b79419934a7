"""A student's sheet: numbered problems whose parts have labels and points."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import product
from string import ascii_lowercase
from typing import Any, NamedTuple

from grader.answers.code import CodeQuestion
from grader.answers.question import Irreconcilable, Question
from grader.course.assignment import Assignment
from grader.course.assignment_file import Slot
from grader.course.roster import Student
from grader.errors import Place, UserError
from grader.generate.frozen import DamagedVariant
from grader.generate.variant import Variant
from grader.issuing.edits import QuestionChanged, issued_variant
from grader.issuing.migration import fit_format_1
from grader.issuing.record import RESTORE, IssuedSheet
from grader.maths.text import Text
from grader.maths.values import total
from grader.spec.parts import Part

WITHDRAWN = "This part was withdrawn, and counts for nobody."
_LETTERS = [*ascii_lowercase, *map("".join, product(ascii_lowercase, repeat=2))]


class SheetPart(NamedTuple):
    """One part as it stands on a sheet. A code part has a `task`, and no `question`."""

    label: str
    name: str
    points: Fraction
    variant: Variant
    question: Question[Any] | None
    void: bool = False

    @property
    def part(self) -> Part:
        return self.variant.parts[self.name]

    @property
    def task(self) -> CodeQuestion | None:
        drawn = self.variant.drawn_parts[self.name]
        return drawn if isinstance(drawn, CodeQuestion) else None

    @property
    def key(self) -> str | None:
        """The part's key. None for code, and where an edit to the spec has left the key with no value."""
        try:
            return self.question.key if self.question else None
        except UserError:
            return None

    @property
    def ask(self) -> Text:
        return self.variant.asks[self.name]

    @property
    def options(self) -> Sequence[Text]:
        return getattr(self.question, "texts", ())

    @property
    def instruction(self) -> str:
        return self.variant.instruction(self.name)

    @property
    def comments(self) -> list[str]:
        """The question and its directions, each on one line, as they stand above the part in answers.txt."""
        return [_one_line(str(self.ask)), _one_line(self.instruction)]


@lru_cache(maxsize=4096)
def _one_line(text: str) -> str:
    return " ".join(text.split())


@dataclass(frozen=True, slots=True)
class Problem:
    """One exercise as it stands on a sheet."""

    number: int
    variant: Variant
    items: tuple[SheetPart, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A student's sheet, opened: ready to show and to mark. `items` has the parts of all its problems."""

    student: Student
    id: str
    problems: tuple[Problem, ...]
    items: list[SheetPart] = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "items", [item for problem in self.problems for item in problem.items])

    @property
    def points(self) -> Fraction:
        return total([item.points for item in self.items])


def labels_for(number: int, parts: Sequence[str]) -> dict[str, str]:
    """Each part's label: `2` for the only part of the second problem, and otherwise `2a`, `2b`, …"""
    if len(parts) == 1:
        return {parts[0]: str(number)}
    return {name: f"{number}{letter}" for name, letter in zip(parts, _LETTERS, strict=False)}


def slots_of(assignment: Assignment, issued: IssuedSheet) -> Iterator[Slot]:
    """The assignment's entry for each exercise on a sheet, wherever in the list it now stands."""
    free = [slot for slot in assignment.slots for _ in range(slot.pick)]
    in_order = len(free) >= len(issued.posed) and all(
        posed.exercise in slot.choices for posed, slot in zip(issued.posed, free, strict=False)
    )
    for posed in issued.posed:
        fitting = [slot for slot in free if posed.exercise in slot.choices]
        if not fitting:
            message = f"'{posed.exercise}' was issued to {issued.student}, but is no longer in the assignment."
            raise _with_mend(message, Place(assignment.path))
        slot = fitting[0] if in_order else min(fitting, key=lambda slot: len(slot.choices))
        free.remove(slot)
        yield slot


def points_of(assignment: Assignment, issued: IssuedSheet) -> Mapping[str, Fraction]:
    """What each label is worth today."""
    layout = tuple([(posed.exercise, posed.labels) for posed in issued.posed])
    if layout not in assignment.points_by_layout:
        assignment.points_by_layout[layout] = _points(assignment, issued)
    return assignment.points_by_layout[layout]


def _points(assignment: Assignment, issued: IssuedSheet) -> dict[str, Fraction]:
    points: dict[str, Fraction] = {}
    for posed, slot in zip(issued.posed, slots_of(assignment, issued), strict=True):
        exercise = assignment.exercises[posed.exercise]
        parts = exercise.spec.parts
        for name, label in posed.labels:
            if name not in parts:
                message = f"part '{name}' is gone, but {issued.student}'s sheet has it as {label}."
                raise _with_mend(message, Place(exercise.path))
        own = {label: parts[name].points for name, label in posed.labels}
        if slot.points is not None and (unscaled := total(list(own.values()))):
            own = {label: value * slot.points / unscaled for label, value in own.items()}
        points |= own
    return points


def assemble(assignment: Assignment, student: Student, issued: IssuedSheet, variants: Sequence[Variant]) -> Sheet:
    """The sheet that has these variants under the issued labels, with today's points."""
    points = points_of(assignment, issued)
    problems = (
        problem(number, variant, dict(posed.labels), points)
        for number, (posed, variant) in enumerate(zip(issued.posed, variants, strict=True), 1)
    )
    return Sheet(student, issued.sheet, tuple(problems))


def problem(number: int, variant: Variant, labels: Mapping[str, str], points: Mapping[str, Fraction]) -> Problem:
    items = [
        SheetPart(label, name, points[label], variant, variant.questions.get(name)) for name, label in labels.items()
    ]
    return Problem(number, variant, tuple(items))


def lone_problem(variant: Variant) -> Problem:
    """A variant as the only problem of a sheet that belongs to no assignment."""
    labels = labels_for(1, list(variant.parts))
    return problem(1, variant, labels, {label: variant.parts[name].points for name, label in labels.items()})


def open_sheet(assignment: Assignment, student: Student, issued: IssuedSheet) -> Sheet:
    """The sheet as its student read it, with today's keys and points. Raises `Irreconcilable`."""
    variants = []
    points_of(assignment, issued)  # first refuses an exercise or a part that is gone
    for posed, frozen in zip(issued.posed, issued.variants(), strict=True):
        try:
            today = assignment.exercises[posed.exercise]
            variants.append(issued_variant(assignment, posed, frozen) if posed.copy else fit_format_1(today, frozen))
            if variants[-1].parts.keys() != dict(posed.labels).keys():
                raise _damaged(assignment, issued)
        except DamagedVariant as error:
            raise _damaged(assignment, issued) from error
        except QuestionChanged:
            raise
        except Irreconcilable as error:
            if posed.copy == assignment.copies.today[posed.exercise].name:
                raise _damaged(assignment, issued, f" {error.message}") from error
            message = f"{posed.exercise} no longer fits the sheet issued to {issued.student}: {error.message}"
            raise _with_mend(message, error.place) from error
    return assemble(assignment, student, issued, variants)


def _damaged(assignment: Assignment, issued: IssuedSheet, cause: str = "") -> UserError:
    lines: list[str] = []
    with suppress(OSError):
        lines = list(map(str.strip, assignment.record_path.read_text("utf-8-sig", "replace").split("\n")))
    place = Place(assignment.record_path, lines.index(issued.line) + 1 if issued.line in lines else None)
    return UserError(f"the sheet issued to {issued.student} is damaged.{cause} {RESTORE}", place)


def _with_mend(message: str, place: Place | None) -> Irreconcilable:
    mend = "Undo the edit (to drop a part, `void` it in the policy file), or draw again with `generate --reissue`."
    return Irreconcilable(f"{message} {mend}", place)
