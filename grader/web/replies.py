"""Replies that several kinds of page give: downloads, and the cells of a grid."""

import io
import zipfile
from collections.abc import Mapping, Sequence
from pathlib import PurePosixPath

from flask import Response, jsonify, request, send_file
from werkzeug.exceptions import NotFound

from grader.answers.code import CodePart
from grader.answers.question import Decimal
from grader.files import encoded
from grader.issuing.sheet import SheetPart
from grader.text import printable
from grader.web import limits, readings
from grader.web.answer_form import AnswerForm
from grader.web.entries import UPLOAD

_TYPES = {".csv": "text/csv", ".zip": "application/zip"}
_NOTEBOOK = "application/x-ipynb+json"


def is_from_script() -> bool:
    """Whether the request comes from a page's script, which wants JSON."""
    return request.accept_mimetypes.best == "application/json"


def cells(items: Sequence[SheetPart], decimal: Decimal) -> Response:
    """The posted text of a matrix, as the grid should hold it. Nothing is saved."""
    label, text = request.form.get("part"), request.form.get("text", "").replace("\r\n", "\n").strip()
    question = next((item.question for item in items if item.label == label and item.part.type == "matrix"), None)
    if not question or len(text) > limits.ANSWER_CHARACTERS:
        return jsonify(cells=None)
    return jsonify(cells=readings.grid_cells(question.form, text, decimal, is_pasted="pasted" in request.form))


def download(path: str, content: str | bytes) -> Response:
    """A file to save, under the last part of its path. Its type is never one that a browser would open as a page."""
    name, data = PurePosixPath(path), encoded(content)
    kind = _TYPES.get(name.suffix, "text/plain" if isinstance(content, str) else "application/octet-stream")
    return send_file(io.BytesIO(data), kind, as_attachment=True, download_name=printable(name.name))


def notebook(form: AnswerForm, label: str) -> Response:
    """The notebook that the student uploaded to their draft. The page's link gives it back its own name."""
    if not any(item.label == label and form.notebook(item) for item in form.items):
        raise NotFound("No notebook has been uploaded for this part.")
    text = form.draft.entries[UPLOAD + label]
    return Response(text.encode(errors="replace"), headers={"Content-Disposition": "attachment"}, mimetype=_NOTEBOOK)


def handout(items: Sequence[SheetPart], name: str) -> Response:
    """A data file, starter or public test that goes with these parts, or a zip of all that one code part needs."""
    files = {name: text for item in items for name, text in item.variant.files.items()}
    for item in items:
        if isinstance(item.part, CodePart):
            if name == PurePosixPath(item.part.file).with_suffix(".zip").name:
                return download(name, _zipped(item.variant.files | item.part.handouts))
            files |= item.part.handouts
    if name not in files:
        raise NotFound
    return download(name, files[name])


def _zipped(files: Mapping[str, str]) -> bytes:
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return data.getvalue()
