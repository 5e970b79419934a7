"""An assignment: which exercises, for how many points, and on what terms."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from pathlib import Path

from grader.course.assignment_file import AssignmentFile, ExerciseEntry, Slot, check_file_names, slot_for
from grader.course.assignment_paths import POLICY_SUFFIXES, assignments_in
from grader.course.copies import ExerciseCopies
from grader.course.course import Course, load_course
from grader.errors import Place, UserError, suggestion
from grader.generate.exercise import Exercise
from grader.lazy import cached_property
from grader.maths.text import Text
from grader.spec import bank, yamlfile


@dataclass(frozen=True)
class Assignment:
    """A loaded assignment. `exercises` has today's version of each, which for an issued bundled one is its copy.

    `accepted_edits` is the policy file's `accept_edits` in lower case, or the fault that keeps it from being read.
    One that `is_as_issued` heeds no edit to an exercise: it can show sheets, but its keys may be out of date.
    `points_by_layout` remembers what each label is worth, for each arrangement of exercises on a sheet.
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

    @cached_property
    def is_in_subfolder(self) -> bool:
        return self.path.parent.resolve() != self.course.folder.resolve()

    @property
    def record_path(self) -> Path:
        return self.course.record_path(self.name)

    @property
    def submissions_folder(self) -> Path:
        """Where the course keeps work that did not come through the web app."""
        return self.course.folder / "submissions" / self.name

    @property
    def sheets_folder(self) -> Path:
        """Where `generate` writes, unless it is told otherwise."""
        return self.course.folder / "sheets" / self.name

    @property
    def results_folder(self) -> Path:
        """Where `grade` writes, unless it is told otherwise."""
        return self.course.results / self.name

    @property
    def journal_path(self) -> Path:
        """The journal of what staff decided by button, and of who was shown keys."""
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
    copies = ExerciseCopies(course.record_path(path.stem))
    slots = tuple(slot_for(entry, _choices(entry, course, copies, found, exercises)) for entry in file.exercises)
    check_file_names(slots, exercises)
    copies.load_issued()
    assignment = _assignment(path, course, file, slots, exercises, copies)
    return replace(assignment, accepted_edits=_accepted_edits(assignment))


def load_as_issued(path: Path, stand_in: Path | None = None) -> Assignment:
    """The assignment with only the exercises that are on sheets, each from its copy. `stand_in` replaces its file."""
    course = load_course(path.parent)
    file = yamlfile.validate(AssignmentFile, yamlfile.read(path, stand_in), zone=course.zone)
    copies = ExerciseCopies(course.record_path(path.stem))
    exercises, slots = dict[str, Exercise](), []
    for entry in file.exercises:
        ids = (each.stem if each.suffix.lower() in bank.SUFFIXES else each.name for each in map(Path, entry.references))
        if found := {id: exercise for id in ids if (exercise := copies.use_issued(id))}:
            exercises |= found
            slots.append(slot_for(entry, found))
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
    return file.instructions.constant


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
