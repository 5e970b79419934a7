"""Reading a posted form of answers as a change to the draft."""

import secrets
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from flask import Request, g, request
from werkzeug.datastructures import FileStorage, ImmutableMultiDict
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge, UnprocessableEntity, UnsupportedMediaType

from grader.answers.code import CodeQuestion
from grader.files import decode
from grader.issuing.sheet import SheetPart
from grader.solver import filenames
from grader.submissions.starters import Starter
from grader.text import without_controls
from grader.web import limits
from grader.web.drafts import DraftChange, VersionedDraft
from grader.web.entries import FILE_NAME, TICK, TICKED, UPLOAD

_LONGEST_NAME = 100


class PostedForm(NamedTuple):
    """A form's change, less any field that was refused. `refusals` says why, by the field's name."""

    change: DraftChange
    refusals: Mapping[str, HTTPException]

    def raise_refusal(self) -> None:
        for refusal in self.refusals.values():
            raise type(refusal)(f"{refusal.description} Your other answers are saved, and nothing was submitted.")


def hidden_fields(draft: VersionedDraft) -> dict[str, str]:
    """The hidden fields of a form: an id for its page, and the version of the draft that it shows."""
    version = " ".join(f"{name}:{stamp}" for name, stamp in draft.version.items())
    return {"page": secrets.token_hex(6), "version": version, "turn": "0"}


def posted(items: Iterable[SheetPart]) -> PostedForm:
    """What the current request says of these parts. A part that it does not mention is not in the change."""
    form, entries, refusals = request.form, dict[str, str](), dict[str, HTTPException]()
    for item in items:
        try:
            entries |= _typed(item) if item.label in form else {}
        except HTTPException as refusal:
            refusals[item.label] = refusal
        if item.task and (upload := request.files.get(UPLOAD + item.label)):
            try:
                entries |= _uploaded(item.label, item.task, upload)
            except HTTPException as refusal:
                refusals[UPLOAD + item.label] = refusal
    stamps = (each.partition(":") for each in form.get("version", "").split())
    version = {name: stamp for name, _, stamp in stamps} if "version" in form else None
    page, turn = form.get("page", "")[:_LONGEST_NAME], form.get("turn", 0, type=int)
    return PostedForm(DraftChange(entries, version, page, turn), refusals)


def _typed(item: SheetPart) -> dict[str, str]:
    label = item.label
    if item.task:
        tick = TICKED if TICK + label in request.form else ""
        return {label: _script(label, item.task, request.form[label].replace("\r\n", "\n")), TICK + label: tick}
    text = _joined(request.form.getlist(label)).strip()
    return {label: _within(limits.ANSWER_CHARACTERS, text, f"The answer to {label}")}


def _joined(values: Iterable[str]) -> str:
    return ", ".join(filter(None, values)).replace("\r\n", "\n")


def _script(label: str, task: CodeQuestion, code: str) -> str:
    """The code, or nothing if it is any version of the starter."""
    _within(limits.SCRIPT_CHARACTERS, code, f"The code for {label}")
    return "" if Starter.of(*task.starters).is_untouched(code) else code


def _uploaded(label: str, task: CodeQuestion, upload: FileStorage) -> dict[str, str]:
    name, text = upload.filename or "", decode(upload.read())
    if filenames.split(name)[1] not in (".txt", *filenames.CODE) or "\0" in text:
        raise UnsupportedMediaType(f"The file for {label} should be a .py script or an .ipynb notebook.")
    if not text.strip():
        raise UnprocessableEntity(f"The file for {label} is empty, so it was not taken. Save it, and upload it again.")
    if filenames.stored_name(task.part.file, name) != task.part.file:
        return {UPLOAD + label: text, FILE_NAME + label: without_controls(name)[-_LONGEST_NAME:], TICK + label: TICKED}
    if not _script(label, task, text):
        raise UnprocessableEntity(f"The file for {label} is the starter code unchanged, so it was not taken.")
    return {label: text, TICK + label: ""}


def _within(most: int, text: str, what: str) -> str:
    if len(text) > most:
        raise RequestEntityTooLarge(f"{what} is longer than the limit of {most:,} characters.")
    return text


def unsent() -> dict[str, str]:
    """The answers in a form that was refused, by label, so that the student can keep a copy."""
    try:
        form = request.form
    except HTTPException:
        form = _oversized_form()
    answers = {name: _joined(texts) for name, texts in form.lists() if name[:1].isdigit()}
    return {label: text for label, text in answers.items() if text.strip()}


def _oversized_form() -> ImmutableMultiDict[str, str]:
    """The typed fields of a request that was refused unread, as one with too large an upload is."""
    if "caller" in g and limits.REQUEST_BYTES < (request.content_length or 0) <= limits.REFUSED_BYTES:
        with suppress(HTTPException), Request(request.environ, populate_request=False) as again:
            again.max_content_length, again.max_form_memory_size = limits.REFUSED_BYTES, limits.REQUEST_BYTES
            return again.form
    return ImmutableMultiDict()
