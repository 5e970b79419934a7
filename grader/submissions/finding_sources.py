"""From the paths that staff name, and the course's own folders, to the sources that a run reads.

Each kind of source is imported only when it is needed, which keeps `grade` quick to start.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from grader.course.assignment import Assignment
from grader.course.course import PRIVATE
from grader.issuing.issued_assignment import IssuedAssignment
from grader.submissions import names
from grader.submissions.database import FILE_NAME
from grader.submissions.online import DatabaseSource, has_work
from grader.submissions.records import FileDecisions
from grader.submissions.sources import ReceivedWork, WorkSource

UPLOAD = re.compile(r"upload-(\d{3,9})")
"""The name of a folder that holds one upload from the staff pages. Its number gives the order."""


@dataclass(frozen=True, slots=True)
class FileSource:
    """Folders, archives and tables, oldest first. `ignore` names what to pass over, besides what staff decided."""

    paths: Sequence[Path]
    ignore: Sequence[str] = ()

    def read(self, issued: IssuedAssignment, now: datetime) -> ReceivedWork:
        from grader.submissions.collecting import collect
        from grader.submissions.expecting import expected_work

        decided = issued.decisions.for_class
        settled = FileDecisions(decided("assign"), (*decided("ignore"), *self.ignore))
        expected = expected_work(issued.assignment, issued.record)
        intake = collect(self.paths, list(issued.students.values()), expected, settled)
        return ReceivedWork({id: [work] for id, work in intake.submissions.items()}, intake.attention, intake.worksheet)


def uploads(assignment: Assignment) -> list[Path]:
    """The folders of the uploads, in the order in which they came."""
    folder = assignment.submissions_folder
    found = [path for path in folder.glob("upload-*") if UPLOAD.fullmatch(path.name) and path.is_dir()]
    return sorted(found, key=lambda path: int(path.name.removeprefix("upload-")))


def named_paths(assignment: Assignment, named: Sequence[Path]) -> list[Path]:
    """The paths that a run reads. The course's submissions folder is added if nothing but a database is named."""
    folder = assignment.submissions_folder
    only_databases = all(_database_at(path, assignment) for path in named)
    return [*named, folder] if only_databases and folder.is_dir() and _visible(folder) else list(named)


def find_sources(assignment: Assignment, paths: Sequence[Path], ignore: Sequence[str] = ()) -> list[WorkSource]:
    """The sources among the paths, in the order in which they count.

    The course's own database is always read. It comes first, unless a database is named after the other paths.
    """
    databases = {path: found for path in paths if (found := _database_at(path, assignment))}
    own = assignment.course.private / FILE_NAME
    online = DatabaseSource([*filter(Path.is_file, [own]), *databases.values()])
    others = offline_sources(assignment, [path for path in paths if path not in databases], ignore)
    return [*others, online] if paths and paths[-1] in databases else [online, *others]


def offline_sources(assignment: Assignment, paths: Sequence[Path], ignore: Sequence[str] = ()) -> list[WorkSource]:
    """The sources among paths that are no database. In the submissions folder, each table and upload is its own.

    An exam's scans are one source, wherever they lie. It comes first, unless a scan is the last of the paths.
    """
    folder, expanded, skipped = assignment.submissions_folder, [], list(ignore)
    for path in paths:
        if not (path.is_dir() and folder.is_dir() and path.samefile(folder)):
            expanded.append(path)
            continue
        inside, uploaded = _visible(folder), uploads(assignment)
        tables = [each for each in inside if each.suffix.lower() in names.TABLES and each.is_file()]
        rest = [path] if len(inside) > len(tables) + len(uploaded) or not inside else []
        expanded += [*rest, *tables, *(file for upload in uploaded for file in _visible(upload))]
        skipped += [f"{folder.name}/{each.name}" for each in (*tables, *uploaded)]
    if not assignment.terms.on_paper:
        return [FileSource(expanded, skipped)] if expanded else []

    from grader.submissions.scan_files import scans_among, without_scans
    from grader.submissions.scans import ScanSource

    scans = scans_among(assignment, paths)
    others, among_them = without_scans(expanded, scans)
    sources: list[WorkSource] = [FileSource(others, [*skipped, *among_them])] if others else []
    if scans:
        sources.insert(len(sources) if paths[-1].resolve() in scans else 0, ScanSource(scans))
    return sources


def _visible(folder: Path) -> list[Path]:
    return sorted(path for path in folder.iterdir() if not path.name.startswith((".", "~$")))


def _database_at(source: Path, assignment: Assignment) -> Path | None:
    """The database that a path stands for. A course's folder may hold students' folders, so its own must have work."""
    for path in source, source / FILE_NAME:
        if path.suffix == ".sqlite3" and path.is_file():
            return path
    path = source / PRIVATE / FILE_NAME
    return path if path.is_file() and has_work(path, assignment.name) else None
