"""Starting a new term's course from the last one's."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from grader import files
from grader.course.assignment_file import AssignmentFile
from grader.course.assignment_paths import assignments_under
from grader.course.course import SECRET_VARIABLE, SETTINGS, Course, load_course
from grader.errors import Place, UserError
from grader.generate.exercise import Exercise
from grader.generate.needed import needed_files
from grader.spec import bank, yamlfile
from grader.workflows.init import STARTERS

_DATES = ("opens", "due", "closes")


@dataclass(frozen=True, slots=True)
class NewTerm:
    """A new term's course: the files that were written, and what staff must now do."""

    written: list[Path]
    to_do: list[str]


def start_term(folder: Path, old: Path) -> NewTerm:
    """Copy the settings, assignments and exercises of the course in `old`, and make a new secret.

    Only files known to be of those kinds are copied, so nothing about a student can come along.
    """
    if folder.exists() and any(path.name != ".git" for path in folder.iterdir()):
        raise UserError("is not empty. Name a new folder for the new term.", Place(folder))
    assignments = assignments_under(old)
    if not (old / SETTINGS).is_file() and not assignments:
        raise UserError(f"is not a course: it has no {SETTINGS} and no assignment.", Place(old))
    course, to_do = load_course(old), list[str]()
    needed = [*assignments, *_own_files(old / "exercises"), *_needed(old, assignments, course, to_do)]
    sources = {Path(SETTINGS): STARTERS / SETTINGS, Path(".gitignore"): STARTERS / "gitignore"}
    for path in (*(old / name for name in sources if (old / name).is_file()), *needed):
        name = Path(os.path.relpath(path, old))
        if name.parts[0] != os.pardir:
            sources[name] = path
        elif not os.path.exists(os.path.normpath(folder / name)):
            to_do.append(f"{path} lies outside {old}, and was not copied. Mend the path to it.")

    contents = {folder / name: path.read_bytes() for name, path in sources.items()}
    (folder / "exercises").mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        files.write(path, content)
    new = load_course(folder)
    new.make_secret()
    dates = [line for path in assignments for line in _dates(folder / path.relative_to(old))]
    return NewTerm([*contents, new.private / "secret"], [*_steps(new, old, dates), *dict.fromkeys(to_do)])


def _steps(course: Course, old: Path, dates: list[str]) -> Iterator[str]:
    if dates:
        why = "Change last term's dates before you issue anything: an assignment that has closed shows its solutions."
        yield "\n    ".join([why, *dates])
    yield f"Put the new class's roster in {course.roster_path or course.folder / 'roster.csv'}."
    if (old / "staff.csv").exists():
        yield f"List this term's staff in {course.folder / 'staff.csv'}."
    yield "Keep a copy of the new secret, and keep it from students."
    if os.environ.get(SECRET_VARIABLE):
        yield f"Unset {SECRET_VARIABLE}, or set it to the new secret: it is used in place of the file."


def _own_files(folder: Path) -> Iterator[Path]:
    for home, folders, names in os.walk(folder, followlinks=True):
        folders[:] = sorted(name for name in folders if not name.startswith(".") and name != "__pycache__")
        yield from (path for name in sorted(names) if name[0] != "." and (path := Path(home, name)).is_file())


def _needed(old: Path, assignments: list[Path], course: Course, to_do: list[str]) -> Iterator[Path]:
    """The specs that assignments name by path, and the data, pictures and code that they and the others use."""
    specs = list(bank.specs_in(old / "exercises").values())
    for path in assignments:
        try:
            file = yamlfile.validate(AssignmentFile, yamlfile.read(path), zone=course.zone)
            yield from file.instructions.images if file.instructions else ()
            for entry in file.exercises:
                specs += [bank.find(name, old, name.place) for name in entry.references]
        except UserError as error:
            to_do.append(f"Mend the copy of {error}")
    for path in dict.fromkeys(spec for spec in specs if not spec.is_relative_to(bank.BUNDLED)):
        yield path
        try:
            yield from (path.parent / name for name in needed_files(Exercise.at(path)))
        except UserError as error:
            to_do.append(f"Mend the copy of {error}")


def _dates(path: Path) -> list[str]:
    try:
        fields = yamlfile.read(path)
    except UserError:
        return []
    return [f"{name.place}: {name}: {value}" for name, value in fields.items() if name in _DATES]
