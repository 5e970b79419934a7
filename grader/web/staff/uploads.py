"""Uploading an LMS's zip, a table or scans into the assignment's submissions folder, and removing one."""

import filecmp
import os
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.datastructures import FileStorage
from werkzeug.utils import secure_filename

from grader import files
from grader.course.assignment import Assignment
from grader.course.journal import JournalEntry, Matter
from grader.errors import UserError
from grader.submissions.finding_sources import UPLOAD, named_paths, offline_sources, uploads
from grader.text import counted
from grader.web.access import UPLOAD_BYTES, takes_uploads
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import MarksWithheld
from grader.web.site import classroom
from grader.web.staff.recording import check_journal, record
from grader.web.staff.shared import done, served_assignment, staff
from grader.web.staff.typed import FormRefused

_LONGEST_STEM = 120


@dataclass(frozen=True, slots=True)
class StaffUpload:
    """One upload's folder, with the entry that last added or removed it."""

    folder: Path
    is_removed: bool
    entry: JournalEntry | None

    @property
    def files(self) -> list[Path]:
        return sorted(path for path in self.folder.iterdir() if path.is_file() and not path.name.startswith("."))


def _removed_folder(assignment: Assignment) -> Path:
    return assignment.course.private / "removed-uploads" / assignment.name


def _all_uploads(served: LiveAssignment) -> list[StaffUpload]:
    """The uploads that count and those that were removed, in the order in which they came."""
    decided, counting = served.issued.decisions.journal.in_force(), uploads(served.assignment)
    removed = [path for path in _removed_folder(served.assignment).glob("upload-*") if UPLOAD.fullmatch(path.name)]
    folders = sorted([*counting, *removed], key=lambda path: _number(path.name))
    return [StaffUpload(path, path in removed, decided.get(Matter("upload", path.name))) for path in folders]


def _number(name: str) -> int:
    return int(found[1]) if (found := UPLOAD.fullmatch(name)) else 0


@staff.get("/work/<name>/uploads")
def upload_page(name: str) -> ResponseReturnValue:
    served, fault = served_assignment(name), ""
    try:
        classroom().marks.offline(served)
    except MarksWithheld as error:
        fault = str(error)
    folder = served.assignment.submissions_folder
    return render_template(
        "staff/uploads.html",
        served=served,
        uploads=_all_uploads(served),
        others=[path.name for path in sorted(folder.glob("[!.]*")) if not UPLOAD.fullmatch(path.name)],
        students=len(classroom().marks.uploaders(served)),
        fault=fault,
        megabytes=UPLOAD_BYTES // files.MEGABYTE,
    )


@staff.post("/work/<name>/uploads")
@takes_uploads
def upload(name: str) -> ResponseReturnValue:
    """Add an upload. Its files are read before they are kept, so that a faulty one cannot stop the class's marks."""
    served = served_assignment(name)
    if not (sent := [file for file in request.files.getlist("file") if file.filename]):
        raise FormRefused("Choose a file to upload.")
    with tempfile.TemporaryDirectory(prefix="incoming-", dir=served.assignment.course.private) as scratch:
        (incoming := Path(scratch) / "upload").mkdir()
        saved = list(_saved(served, sent, incoming))
        _check(served, saved)
        with classroom().deciding:
            check_journal(served)
            _refuse_repeats(served, saved)
            names = [each.folder.name for each in _all_uploads(served)]
            names += [entry.part for entry in served.issued.decisions.journal.history() if entry.kind == "upload"]
            target = served.assignment.submissions_folder / f"upload-{max(map(_number, names), default=0) + 1:03}"
            _move(incoming, target)
            record(served, [JournalEntry("upload", True, part=target.name)])
    classroom().marks.look_soon(served)
    return done(f"{counted(len(saved), 'file')} added. See Attention for anything that could not be placed.")


def _saved(served: LiveAssignment, sent: Sequence[FileStorage], folder: Path) -> Iterator[Path]:
    """Save each file under a name that no other upload has, since decisions about its contents go by that name."""
    taken = {path.name.lower() for each in _all_uploads(served) if not each.is_removed for path in each.files}
    taken |= {path.name.lower() for path in served.assignment.submissions_folder.glob("*")}
    for file in sent:
        stem, suffix = os.path.splitext((file.filename or "").replace("\\", "/").rpartition("/")[2])
        stem, suffix = secure_filename(stem)[:_LONGEST_STEM] or "upload", f".{secure_filename(suffix)[:10]}".rstrip(".")
        names = (f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in count(1))
        path = folder / next(name for name in names if name.lower() not in taken)
        taken.add(path.name.lower())
        with path.open("wb") as target:
            file.save(target)
            target.flush()
            os.fsync(target.fileno())
        if not path.stat().st_size:
            raise FormRefused(f"{path.name} is empty. Download it again.")
        yield path
    files.sync_folder(folder)


def _check(served: LiveAssignment, added: Sequence[Path]) -> None:
    """Refuses files that cannot be read together with the work that is there."""
    assignment = served.assignment
    try:
        for source in offline_sources(assignment, [*named_paths(assignment, []), *added]):
            source.read(served.issued, datetime.now(UTC))
    except UserError as error:
        cause = str(error).replace(f"{added[0].parent}{os.sep}", "")
        raise FormRefused(f"The upload was not kept. {cause}") from error


def _refuse_repeats(served: LiveAssignment, added: Sequence[Path]) -> None:
    """Refuses the same files as the last upload, as a double click sends."""
    last = next((each.files for each in reversed(_all_uploads(served)) if not each.is_removed), [])
    if all(any(filecmp.cmp(new, old, shallow=False) for old in last) for new in added):
        raise FormRefused(f"This is already there, as {last[0].name}.", 409)


def _move(folder: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.move(folder, target)
    for each in target.parent, target.parent.parent, folder.parent:
        files.sync_folder(each)


@staff.post("/work/<name>/move-upload")
def move_upload(name: str) -> ResponseReturnValue:
    """Remove an upload, or put it back. A removed one is kept in the course's private folder."""
    served, counts = served_assignment(name), request.form.get("action") == "restore"
    with classroom().deciding:
        found = next((each for each in _all_uploads(served) if each.folder.name == request.form.get("upload")), None)
        if not found or found.is_removed != counts:
            raise FormRefused("Someone has done that already. Reload the page.", 409)
        if counts:
            _check(served, found.files)
        home = served.assignment.submissions_folder if counts else _removed_folder(served.assignment)
        record(served, [JournalEntry("upload", counts, part=found.folder.name)])
        _move(found.folder, home / found.folder.name)
    classroom().marks.look_soon(served)
    return done(f"{found.folder.name} {'counts again' if counts else 'no longer counts'}.")
