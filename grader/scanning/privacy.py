"""Keeping scans, which show students' names and handwriting, out of git."""

import re
from contextlib import suppress
from pathlib import Path

from grader import files
from grader.course.assignment import Assignment
from grader.scanning.store import SUFFIXES


def keep_folder_out_of_git(assignment: Assignment) -> None:
    """Make the folder where an exam's scans belong, with rules that ignore them in either letter case."""
    folder = assignment.course.folder / "submissions" / assignment.name
    folder.mkdir(parents=True, exist_ok=True)
    _ignore(folder, ["*" + re.sub("[a-z]", lambda c: f"[{c[0]}{c[0].upper()}]", suffix) for suffix in SUFFIXES])


def keep_out_of_git(assignment: Assignment, scan: Path) -> None:
    """Have git ignore a scan that lies in the course's folder. Scans elsewhere are left alone."""
    course, folder = assignment.course.folder.resolve(), scan.parent.resolve()
    with suppress(OSError):
        if folder.is_relative_to(course / "submissions" / assignment.name):
            keep_folder_out_of_git(assignment)
        elif folder.is_relative_to(course):
            _ignore(folder, ["/" + re.sub(r"[\\*?\[]", r"\\\g<0>", scan.name).replace("\n", "?")])


def _ignore(folder: Path, rules: list[str]) -> None:
    """Add the rules that the folder's .gitignore lacks. One that staff have reversed with `!` stays reversed."""
    path = folder / ".gitignore"
    lines = path.read_bytes().splitlines() if path.exists() else []
    wanted = (rule.encode(errors="surrogateescape") for rule in rules)
    if missing := [rule for rule in wanted if rule not in lines and b"!" + rule not in lines]:
        files.write(path, b"\n".join([*lines, *missing, b""]))
