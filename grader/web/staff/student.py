"""Staff's page for one student: all their work, its marks, and what has been decided."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from flask import g, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import NotFound

from grader.files import decode
from grader.grading.staff_marks import answer_stamp
from grader.submissions.online import StudentState
from grader.text import without_controls
from grader.web.access import for_markers
from grader.web.live_assignment import LiveAssignment
from grader.web.marks import MarksWithheld, StudentMarks
from grader.web.replies import download
from grader.web.site import classroom
from grader.web.staff.history import presses
from grader.web.staff.shared import named_student, served_assignment, staff
from grader.web.staff.written_answers import answer_key, is_for_staff

_SHOWN_CHARACTERS = 100_000
_DRAFT = "draft"

staff.add_app_template_global(answer_key)
staff.add_app_template_global(is_for_staff)
staff.add_app_template_global(answer_stamp)


@dataclass(frozen=True, slots=True)
class WorkVersion:
    """One state of a student's work: their draft, a submission online, or what came in the submissions folder."""

    title: str
    at: datetime | None
    sheet: str | None
    answers: Mapping[str, str]
    files: Mapping[str, bytes]
    receipt: str = ""


def _versions(served: LiveAssignment, state: StudentState) -> dict[str, WorkVersion]:
    """The versions of a student's work, by the name that addresses use, in the order in which they count."""
    versions = {}
    for number, each in enumerate(state.attempts, 1):
        title = f"Submission {number}" + (", the draft when time ran out" if each.is_automatic else "")
        work = each.work
        versions[each.receipt] = WorkVersion(title, each.at, each.seat.sheet, work.answers, work.code, each.receipt)
    for number, sent in enumerate(classroom().marks.uploaded(served, state.seat.student), 1):
        title = f"From {', '.join(sent.origins) or 'the submissions folder'}"
        versions[f"upload-{number}"] = WorkVersion(title, sent.submitted, sent.sheet, sent.answers, sent.files)
    if (draft := classroom().database.draft(state.seat)) and draft.work:
        versions[_DRAFT] = WorkVersion("Draft", draft.at, state.seat.sheet, draft.work.answers, draft.work.code)
    return versions


@staff.get("/work/<name>/student")
@for_markers
def student(name: str) -> ResponseReturnValue:
    served = served_assignment(name)
    person, decisions = named_student(served, request.args.get("id", "")), served.issued.decisions
    recorded = [entry for entry in decisions.journal.history(person.id) if entry.kind not in ("undo", "first-applied")]
    context = {
        "served": served,
        "student": person,
        "presses": presses(served, recorded),
        "written": decisions.written(person.id),
        "decided": decisions.about(person.id),
    }
    if person.id not in served.students:
        return render_template("staff/student.html", state=None, **context)
    state = classroom().standing(served, person.id)
    asked_for = next((each for each in state.attempts if each.receipt == request.args.get("receipt")), None)
    counting: StudentMarks | None = None
    shown, fault, items = None, "", []
    try:
        shown = counting = classroom().marks.of(served, state)
        if asked_for:
            shown = classroom().marks.of_attempt(served, state, asked_for)
        if g.staff.is_instructor:
            items = classroom().marks.items_about(served, counting)
    except MarksWithheld as error:
        fault = str(error)
    own_sheet = served.sheet(person.id) if state.has_own_sheet else None
    return render_template(
        "staff/student.html",
        state=state,
        fault=fault,
        marks=shown,
        counting=counting,
        asked_for=asked_for,
        sheet=(shown and shown.sheet) or own_sheet,
        versions=_versions(served, state),
        items=items,
        **context,
    )


@staff.get("/work/<name>/student/file")
@for_markers
def student_file(name: str) -> ResponseReturnValue:
    """One of a student's files, to download or to read."""
    served, file = served_assignment(name), request.args.get("file", "")
    person = named_student(served, request.args.get("id", ""))
    versions = _versions(served, classroom().standing(served, person.id)) if person.id in served.students else {}
    if not (version := versions.get(request.args.get("version", ""))) or file not in version.files:
        raise NotFound("This student has sent no such file.")
    if "download" in request.args:
        return download(file, version.files[file])
    cells = [(kind, without_controls(text, "?")) for kind, text in _cells(file, decode(version.files[file]))]
    return render_template(
        "staff/file.html",
        served=served,
        student=person,
        version=version,
        file=file,
        cells=cells,
        most=_SHOWN_CHARACTERS,
    )


def _cells(file: str, text: str) -> list[tuple[str, str]]:
    """The kind and the source of each cell of a notebook, without its output. Any other file is one cell."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        if file.lower().endswith(".ipynb"):
            return [(str(cell["cell_type"]), "".join(cell["source"])) for cell in json.loads(text)["cells"]]
    return [("", text)]
