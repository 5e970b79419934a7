"""Picking out an exam's scans from the paths that a run reads."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.course.assignment import Assignment
from grader.output import LEDGER
from grader.scanning.formats import CLUTTER, holds_scans, is_zip, zip_contents


def scans_among(assignment: Assignment, paths: Sequence[Path]) -> dict[Path, str]:
    """Every PDF, image and zip of them among the paths of an exam, with the name that items give it.

    In the course's submissions folder that is its path from there, so that it is the same however it is reached.
    """
    home, found = assignment.submissions_folder.resolve(), {}
    for path in paths if assignment.terms.on_paper else ():
        top = path.resolve() if path.is_dir() else path.resolve().parent
        for file in _files(path.resolve()):
            if holds_scans(file):
                found[file] = file.relative_to(home if file.is_relative_to(home) else top).as_posix()
    return found


def without_scans(paths: Sequence[Path], scans: dict[Path, str]) -> tuple[list[Path], list[str]]:
    """The paths that hold more than scans, and the names of the scans in them, for other readers to pass over."""
    others: list[Path] = []
    names: list[str] = []
    for path in paths:
        inside = list(_files(top := path.resolve())) if scans else []
        zips = {file: zip_contents(file) for file in inside if file in scans and is_zip(file)}
        mixed = {file: contents.scans for file, contents in zips.items() if contents.others}
        if not inside or mixed or not scans.keys() >= {*inside}:
            others.append(path)
            for file in filter(scans.__contains__, inside):
                name = file.relative_to(top.parent).as_posix()
                names += [f"{name}/{member}" for member in mixed[file]] if file in mixed else [name]
    return others, names


def _files(path: Path) -> Iterator[Path]:
    """The file, or those in a folder. Hidden ones are left out, and so are the sheets that betahat itself wrote."""
    if path.is_file():
        yield path
    elif not any((folder / LEDGER).exists() for folder in path.parents):
        for folder, folders, names in os.walk(path):
            if LEDGER in names:
                folders[:], names = [], []
            folders[:] = sorted(name for name in folders if not name.startswith(CLUTTER))
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith(CLUTTER))
