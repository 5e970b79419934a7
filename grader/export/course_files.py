"""The files of a course that grading one assignment reads, so that it can be graded somewhere else."""

import os
from collections.abc import Iterator
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.course import SETTINGS
from grader.errors import Place, UserError
from grader.spec import bank, yamlfile
from grader.spec.yamlfile import Node


def course_files(assignment: Assignment) -> dict[str, Path]:
    """By their names within the course. The secret and the bundled exercises are not among them."""
    course = assignment.course
    paths = [course.folder / SETTINGS, course.roster_path, assignment.path, assignment.record_path]
    if assignment.policy_path.is_file():
        times = [node for field, node in yamlfile.read(assignment.policy_path).items() if field.lower() == "times"]
        paths += [assignment.policy_path, *(assignment.policy_path.parent / name for name in times)]
    for exercise in assignment.exercises.values():
        if not exercise.path.is_relative_to(bank.BUNDLED):
            named = list(_named(yamlfile.read(exercise.path), exercise.path.parent))
            paths += [exercise.path, *named, *(path.with_name("conftest.py") for path in named if path.suffix == ".py")]
    return {name_within(course.folder, path): path for path in paths if path and path.is_file()}


def name_within(folder: Path, path: Path) -> str:
    whole = path.parent.resolve() / path.name
    if not whole.is_relative_to(folder.resolve()):
        raise UserError(f"is outside the course, so it cannot go with it. Move it into {folder}.", Place(path))
    return whole.relative_to(folder.resolve()).as_posix()


def _named(node: Node, folder: Path) -> Iterator[Path]:
    """The files that any field names: tests, starters, data and whatever else a spec may attach."""
    if isinstance(node, str):
        if os.path.isfile(folder / node):
            yield folder / node
        return
    for child in node.values() if isinstance(node, dict) else node:
        yield from _named(child, folder)
