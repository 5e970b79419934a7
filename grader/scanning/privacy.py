"""Keeping scans, which show students' names and handwriting, out of git."""

import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment
from grader.scanning.formats import SUFFIXES, ZIP


def keep_folder_out_of_git(assignment: Assignment) -> None:
    """Make the folder where an exam's scans belong, with rules that ignore them in either letter case."""
    folder = assignment.submissions_folder
    folder.mkdir(parents=True, exist_ok=True)
    _ignore(folder, ["*" + re.sub("[a-z]", lambda c: f"[{c[0]}{c[0].upper()}]", end) for end in (*SUFFIXES, ZIP)])


def keep_out_of_git(assignment: Assignment, scans: Iterable[Path]) -> None:
    """Have git ignore those of the scans, given by their full paths, that lie in the course's folder."""
    course, home = assignment.course.folder.resolve(), assignment.submissions_folder.resolve()
    with suppress(OSError):
        for folder, inside in groupby(scans, lambda scan: scan.parent):
            if folder.is_relative_to(home):
                keep_folder_out_of_git(assignment)
            elif folder.is_relative_to(course):
                _ignore(folder, ["/" + re.sub(r"[\\*\[\r\n]", "?", scan.name) for scan in inside])


def _ignore(folder: Path, rules: list[str]) -> None:
    """Add the rules that the folder's .gitignore lacks. One that staff have reversed with `!` stays reversed."""
    path = folder / ".gitignore"
    lines = path.read_bytes().splitlines() if path.exists() else []
    wanted = (rule.encode(errors="surrogateescape") for rule in rules)
    if missing := [rule for rule in wanted if rule not in lines and b"!" + rule not in lines]:
        files.write(path, b"\n".join([*lines, *missing, b""]))
