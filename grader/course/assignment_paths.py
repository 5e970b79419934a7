"""Finding a course's assignments among its files, in one way for every command and page."""

import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from grader import files
from grader.course.course import SETTINGS, Course
from grader.errors import Place, UserError
from grader.spec import bank, yamlfile

POLICY_SUFFIXES = (".policy.yaml", ".policy.yml")
_NO_ASSIGNMENTS = {"exercises", "issued", "results", "sheets", "submissions", "__pycache__"}
"""The folders of a course in which no assignment is looked for."""


class CourseAssignments(NamedTuple):
    """The file of each assignment by name, and the `namesakes` in subfolders of which any may be the one issued."""

    paths: dict[str, Path]
    namesakes: dict[str, list[Path]]

    @property
    def faults(self) -> list[UserError]:
        return [
            UserError(f"{second} has the same name. Rename the one that was not issued.", Place(first))
            for first, second, *_ in self.namesakes.values()
        ]


def course_assignments(course: Course) -> CourseAssignments:
    """The assignments beside course.yaml and, for each other issued record, the one of its name in a subfolder."""
    issued = {record.stem for record in course.issued.glob("*.jsonl")}
    paths = {path.stem: path for path in assignments_in(course.folder) if path.stem in issued or _is_assignment(path)}
    missing, below = issued - paths.keys(), dict[str, list[Path]]()
    for path in _candidates(course.folder) if missing else ():
        if path.stem in missing and _is_assignment(path):
            below.setdefault(path.stem, []).append(path)
    paths |= {name: found[0] for name, found in below.items() if len(found) == 1}
    return CourseAssignments(paths, {name: found for name, found in below.items() if len(found) > 1})


def assignments_in(folder: Path) -> list[Path]:
    """The YAML files in this very folder that may be assignments, going by their names."""
    return [
        path
        for path in sorted(folder.iterdir())
        if path.suffix in bank.SUFFIXES and path.name != SETTINGS and not path.name.endswith(POLICY_SUFFIXES)
        if not path.name.startswith(".") and path.is_file()
    ]


def assignments_under(folder: Path) -> list[Path]:
    """Every assignment's file in a course's folder and below it, issued or not."""
    return list(filter(_is_assignment, _candidates(folder)))


def _candidates(folder: Path) -> Iterator[Path]:
    """The files that may be assignments, here and in folders that are not courses or students' work."""
    with suppress(PermissionError):
        yield from assignments_in(folder)
        for path in sorted(folder.iterdir()):
            is_skipped = path.name.startswith(".") or path.name in _NO_ASSIGNMENTS or path.is_symlink()
            if path.is_dir() and not is_skipped and not os.path.exists(path / SETTINGS):
                yield from _candidates(path)


def _is_assignment(path: Path) -> bool:
    """Whether the file lists exercises. Faulty YAML counts if it mentions them, so that it is not lost."""
    if not os.access(path, os.R_OK):
        return False
    try:
        return "exercises" in yamlfile.read(path)
    except UserError:
        return "exercises:" in files.decode(path.read_bytes())
