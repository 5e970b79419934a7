"""Answers that practice and homework both give."""

from collections.abc import Sequence

from flask import Response, jsonify, request
from werkzeug.exceptions import NotFound

from grader.answers.question import Decimal
from grader.issuing.sheet import SheetPart
from grader.submissions.database import Work
from grader.web import forms


def is_from_script() -> bool:
    return request.accept_mimetypes.best == "application/json"


def saved(items: Sequence[SheetPart], work: Work, decimal: Decimal) -> Response:
    """For the page's script: how each answer will be read, and what an upload put in the draft."""
    uploads = {
        label: {"script": work.files.get(part.file, ""), "notebook": forms.notebook_name(part) in work.files}
        for label, part in forms.code_parts(items)
        if request.files.get(f"upload-{label}")
    }
    return jsonify(echoes=forms.echoes(items, work, decimal), uploads=uploads)


def download(name: str, text: str) -> Response:
    response = Response(text.encode(errors="replace"), mimetype="text/csv" if name.endswith(".csv") else "text/plain")
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response


def handout(items: Sequence[SheetPart], name: str) -> Response:
    """A data file, starter or public test that goes with these parts."""
    files = {name: text for item in items for name, text in item.variant.files.items()}
    for _, part in forms.code_parts(items):
        files |= part.handouts
    if name not in files:
        raise NotFound
    return download(name, files[name])
