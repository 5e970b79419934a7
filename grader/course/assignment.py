"""An assignment: which exercises, for how many points, and on what terms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from grader.course.copies import ExerciseCopies
from grader.course.course import SETTINGS, Course, load_course
from grader.course.terms import Terms
from grader.errors import Place, UserError, suggestion
from grader.generate.exercise import Exercise
from grader.maths.text import Text
from grader.spec import bank, yamlfile
from grader.spec.fields import Number, OneOrMore, Prose, written_as
from grader.spec.yamlfile import Node, Scalar, YamlModel

POLICY_SUFFIXES = (".policy.yaml", ".policy.yml")
OWN_FILES = ("answers.txt", "conftest.py", "sheet.html", "sheet.json", "sheet.md", "sheet.pdf")
"""What betahat itself puts in each student's folder."""


def _reference(node: Node) -> Scalar:
    if not isinstance(node, Scalar) or not node:
        raise ValueError("this should be an exercise's id or path")
    return node


Reference = Annotated[Scalar, PlainValidator(_reference), written_as("string")]


class ExerciseEntry(YamlModel):
    """One entry under `exercises`, as the file gives it."""

    use: Reference | None = None
    pick: int = Field(1, ge=1)
    pool: Annotated[tuple[Reference, ...], OneOrMore] = Field((), alias="from")
    points: Number | None = None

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


@dataclass(frozen=True)
class Assignment:
    """A loaded assignment. `exercises` has today's version of each, which for an issued bundled one is its copy.

    `accepted_edits` is the policy file's `accept_edits` in lower case, or the fault that keeps it from being read.
    One that `is_as_issued` heeds no edit to an exercise: it can show sheets, but its keys may be out of date.
    """

    name: str
    path: Path
    course: Course
    title: str
    terms: AssignmentFile
    slots: tuple[Slot, ...]
    exercises: Mapping[str, Exercise]
    copies: ExerciseCopies = field(compare=False, repr=False)
    instructions: Text = field(default_factory=lambda: Text(""))
    accepted_edits: frozenset[str] | UserError = frozenset()
    is_as_issued: bool = False
    points_by_layout: dict[object, Mapping[str, Fraction]] = field(default_factory=dict, compare=False, repr=False)

    @property
    def has_code(self) -> bool:
        return any(exercise.spec.code_parts for exercise in self.exercises.values())

    @property
    def record_path(self) -> Path:
        return _record_path(self.course, self.name)

    @property
    def submissions_folder(self) -> Path:
        """Where the course keeps work that did not come through the web app."""
        return self.course.folder / "submissions" / self.name

    @property
    def journal_path(self) -> Path:
        """The file of decisions that staff made in the browser."""
        return self.path.with_name(f"{self.name}.decisions.jsonl")

    @property
    def policy_path(self) -> Path:
        usual, other = (self.path.with_name(self.name + suffix) for suffix in POLICY_SUFFIXES)
        if usual.exists() and other.exists():
            raise UserError(
                f"there is also {usual.name}. Put your decisions in one, and delete the other.", Place(other)
            )
        return other if other.exists() else usual


def load_assignment(name: str | Path) -> Assignment:
    """The assignment at this path. The `.yaml` may be left off."""
    path = _find(Path(name))
    course = load_course(path.parent)
    root = yamlfile.read(path)
    if "parts" in root:
        raise UserError(f"is an exercise. An assignment lists it, as `exercises: [{path.stem}]`.", Place(path))
    file = yamlfile.validate(AssignmentFile, root, zone=course.zone)
    exercises: dict[str, Exercise] = {}
    found: dict[str, Path] = {}
    copies = ExerciseCopies(_record_path(course, path.stem))
    slots = tuple(_slot(entry, _choices(entry, course, copies, found, exercises)) for entry in file.exercises)
    _check_file_names(slots, exercises)
    copies.load_issued()
    assignment = _assignment(path, course, file, slots, exercises, copies)
    return replace(assignment, accepted_edits=_accepted_edits(assignment))


def load_as_issued(path: Path, stand_in: Path | None = None) -> Assignment:
    """The assignment with only the exercises that are on sheets, each from its copy. `stand_in` replaces its file."""
    course = load_course(path.parent)
    file = yamlfile.validate(AssignmentFile, yamlfile.read(path, stand_in), zone=course.zone)
    copies = ExerciseCopies(_record_path(course, path.stem))
    exercises, slots = dict[str, Exercise](), []
    for entry in file.exercises:
        ids = (each.stem if each.suffix.lower() in bank.SUFFIXES else each.name for each in map(Path, entry.references))
        if found := {id: exercise for id in ids if (exercise := copies.use_issued(id))}:
            exercises |= found
            slots.append(_slot(entry, found))
    return replace(_assignment(path, course, file, tuple(slots), exercises, copies), is_as_issued=True)


def _assignment(
    path: Path,
    course: Course,
    file: AssignmentFile,
    slots: tuple[Slot, ...],
    exercises: Mapping[str, Exercise],
    copies: ExerciseCopies,
) -> Assignment:
    title = file.title or path.stem
    return Assignment(path.stem, path, course, title, file, slots, exercises, copies, _instructions(file))


def _record_path(course: Course, name: str) -> Path:
    return course.issued / f"{name}.jsonl"


def policy_entries(assignment: Assignment, *fields: str) -> list[str]:
    """The texts under these fields of the policy file, whatever faults the rest of it has."""
    policy = yamlfile.read(assignment.policy_path) if assignment.policy_path.is_file() else {}
    nodes = [node for name, node in policy.items() if name.lower() in fields]
    return [
        str(each) for node in nodes for each in (node if isinstance(node, list) else [node]) if isinstance(each, str)
    ]


def _accepted_edits(assignment: Assignment) -> frozenset[str] | UserError:
    try:
        return frozenset(map(str.lower, policy_entries(assignment, "accept_edits")))
    except UserError as error:
        return error


def _instructions(file: AssignmentFile) -> Text:
    if not file.instructions:
        return Text("")
    for value in file.instructions.expressions:
        raise UserError("instructions are the same for everyone, so `<< >>` cannot print a value here.", value.place)
    return file.instructions.filled([])


def assignments_in(folder: Path) -> list[Path]:
    return [
        path
        for path in sorted(folder.iterdir())
        if path.suffix in bank.SUFFIXES and path.name != SETTINGS and not path.name.endswith(POLICY_SUFFIXES)
        if not path.name.startswith(".")
    ]


def _find(path: Path) -> Path:
    for candidate in (path, *(Path(f"{path}{suffix}") for suffix in bank.SUFFIXES)):
        if candidate.is_file():
            return candidate
    if path.is_dir() and (inside := assignments_in(path)):
        raise UserError(f"is a folder. Name an assignment, such as {inside[0]}.", Place(path))
    others = [other.name for other in assignments_in(path.parent)] if path.parent.is_dir() else []
    raise UserError(f"there is no such assignment.{suggestion(path.name, others)}", Place(path))


def _choices(
    entry: ExerciseEntry, course: Course, copies: ExerciseCopies, found: dict[str, Path], exercises: dict[str, Exercise]
) -> dict[str, Exercise]:
    """The entry's exercises by id. `found` and `exercises` gather the paths and exercises of all entries."""
    ids: list[str] = []
    for reference in entry.references:
        try:
            path = bank.find(reference, course.folder, reference.place)
        except UserError:
            if not copies.pinned(reference) or reference in bank.catalogue(course.folder):
                raise
            path = bank.BUNDLED / f"{reference}.yaml"  # it has left the bank since it was issued
        if path.stem not in exercises:
            exercises[path.stem] = copies.use(path)
        if (first := found.setdefault(path.stem, path)).resolve() != path.resolve():
            raise UserError(f"{path} has the same id as {first}. Rename one.", reference.place)
        ids.append(path.stem)
    return {id: exercises[id] for id in ids}


def _slot(entry: ExerciseEntry, choices: Mapping[str, Exercise]) -> Slot:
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


def _check_file_names(slots: tuple[Slot, ...], exercises: Mapping[str, Exercise]) -> None:
    """Two exercises that can share a sheet cannot both put a file of one name in the student's folder."""
    uses = [(name.lower(), id, slot) for slot in slots for id in slot.choices for name in handed_out(exercises[id])]
    for name, id, slot in uses:
        if name in OWN_FILES:
            raise UserError(f"{id} hands out {name}, which is a name that betahat needs. Rename it.", slot.place)
    for (name, first, slot), (other_name, second, other) in combinations(uses, 2):
        if name == other_name and (slot is not other or slot.pick > 1 or first == second):
            raise UserError(f"{first} and {second} both use the file name {name}. Rename it in one.", other.place)
