"""The files of a course that grading one assignment reads, so that it can be graded somewhere else."""

from collections.abc import Iterator
from pathlib import Path

from grader.course.assignment import Assignment, policy_entries
from grader.course.assignment_paths import assignments_in
from grader.course.copies import copies_named_in
from grader.course.course import SETTINGS
from grader.errors import Place, UserError
from grader.generate.needed import needed_files
from grader.spec import bank


def course_files(assignment: Assignment) -> dict[str, Path]:
    """The files by their names within the course. The secret and the installed bank are not among them."""
    course = assignment.course
    paths = [course.folder / SETTINGS, course.roster_path, assignment.path, assignment.policy_path]
    paths += [assignment.journal_path, *_issued(assignment)]
    paths += [assignment.policy_path.parent / name for name in policy_entries(assignment, "times", "marks")]
    for exercise in assignment.exercises.values():
        if not exercise.path.is_relative_to(bank.BUNDLED):
            paths += [exercise.path, *(exercise.path.parent / name for name in needed_files(exercise))]
    return {name_within(course.folder, path): path for path in paths if path and path.is_file()}


def _issued(assignment: Assignment) -> Iterator[Path]:
    """The record, what is kept beside it under the assignment's name, and the copies that it names."""
    own = f"{assignment.name}."
    names = (f"{path.stem}." for path in assignments_in(assignment.path.parent))
    longer = tuple(name for name in names if name.startswith(own) and name != own)
    for path in sorted(assignment.course.issued.glob("*")):
        if path.name.startswith(own) and not path.name.startswith(longer) and path.suffix != ".tmp":
            yield path
    yield from assignment.copies.paths(copies_named_in(assignment.record_path))


def name_within(folder: Path, path: Path) -> str:
    """A file's path from a folder. It is an error if the file is outside."""
    whole = path.parent.resolve() / path.name
    if not whole.is_relative_to(folder.resolve()):
        raise UserError(f"is outside the course, so it cannot go with it. Move it into {folder}.", Place(path))
    return whole.relative_to(folder.resolve()).as_posix()
