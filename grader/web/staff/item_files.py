"""The files in the submissions folder that an attention item is about, to read or download."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress

from flask import render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.course.assignment import Assignment
from grader.files import decode
from grader.solver.filenames import CODE
from grader.submissions import names
from grader.submissions.entries import FileEntry, UnreadableFile, file_entry, list_archive, list_folder
from grader.submissions.finding_sources import uploads
from grader.text import without_controls
from grader.web.access import UPLOAD_BYTES
from grader.web.replies import download
from grader.web.staff.shared import served_assignment, staff

_MOST_FILES = 20
_PREVIEW_BYTES = 4000


@contextmanager
def _listed(assignment: Assignment) -> Iterator[list[FileEntry]]:
    """Every file under the name that items give it, which for a table or an upload begins with its own."""
    folder = assignment.submissions_folder
    entries = list(list_folder(str(folder), (folder.name,))) if folder.is_dir() else []
    with ExitStack() as stack:
        for path in (path for home in (folder, *uploads(assignment)) for path in home.glob("[!.]*")):
            with suppress(OSError, UnreadableFile):
                if names.extension(path.name) == ".zip" and path.is_file() and not path.is_symlink():
                    entries += list_archive(stack.enter_context(path.open("rb")), (path.name,))
                elif path.is_file() and not path.is_symlink():
                    entries.append(file_entry(str(path), (path.name,)))
        yield entries


def _about(entries: Sequence[FileEntry], name: str) -> dict[str, FileEntry]:
    """The file or the folder's files with this name, or else the table or inner zip that holds what is named."""
    by_name = {"/".join(entry.parts): entry for entry in entries}
    within = {path: entry for path, entry in by_name.items() if f"{path}/".startswith(f"{name}/")}
    return within or {path: entry for path, entry in by_name.items() if name.startswith(path)}


def _preview(entry: FileEntry) -> str:
    try:
        is_text = names.extension(entry.parts[-1]) in (*names.TEXT, *CODE, ".csv")
        return without_controls(decode(entry.read(_PREVIEW_BYTES)), "?") if is_text else ""
    except UnreadableFile as error:
        return f"(This file {error}.)"


@staff.get("/work/<name>/attention/files")
def item_files(name: str) -> ResponseReturnValue:
    served, wanted = served_assignment(name), request.args.get("file", "")
    with _listed(served.assignment) as entries:
        if not (found := _about(entries, wanted)):
            raise NotFound("The submissions folder has no such file.")
        if "download" in request.args and wanted in found:
            try:
                return download(wanted, found[wanted].read(UPLOAD_BYTES))
            except UnreadableFile as error:
                raise NotFound(f"This file {error}.") from error
        previews = {path: _preview(found[path]) for path in list(found)[:_MOST_FILES]}
    return render_template("staff/item_files.html", served=served, wanted=wanted, previews=previews, count=len(found))
