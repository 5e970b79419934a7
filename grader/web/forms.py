"""From a posted form to a student's work, and from that to how each answer will be read."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePath

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge, UnsupportedMediaType

from grader.answers.code import CodePart
from grader.answers.question import Decimal, Form
from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import read
from grader.answers.typed_parts import why_unreadable
from grader.files import decode
from grader.issuing.sheet import SheetPart
from grader.solver import modules
from grader.solver.records import SourceFile
from grader.submissions.database import Work
from grader.web import limits

# Python 3.11's `ast.parse` is not safe in two threads at once.
_PARSING = threading.Lock()


@dataclass(frozen=True, slots=True)
class Echo:
    """An answer written out as it was read, or why it could not be. It says nothing of the key."""

    text: str
    readable: bool = True


def code_parts(items: Iterable[SheetPart]) -> Iterator[tuple[str, CodePart]]:
    return ((item.label, item.part) for item in items if isinstance(item.part, CodePart))


def notebook_name(part: CodePart) -> str:
    return PurePath(part.file).with_suffix(".ipynb").name


def code_name(part: CodePart, work: Work) -> str | None:
    """The file that answers the part. A notebook stands in for the script."""
    return next((name for name in (notebook_name(part), part.file) if name in work.files), None)


def posted(request: Request, items: Sequence[SheetPart], draft: Work) -> Work:
    """The draft with the form's changes. A part that the form does not mention stays as it was."""
    answers, files = dict(draft.answers), dict(draft.files)
    for item in items:
        if item.question and item.label in request.form:
            text = _plain(", ".join(filter(None, request.form.getlist(item.label)))).strip()
            answers[item.label] = _within(limits.ANSWER_CHARACTERS, text, f"The answer to {item.label}")
    for label, part in code_parts(items):
        files |= _posted_code(request, label, part)
    return Work(
        {label: text for label, text in answers.items() if text},
        {name: text for name, text in files.items() if text.strip()},
    )


def _posted_code(request: Request, label: str, part: CodePart) -> dict[str, str]:
    changes = {}
    if label in request.form:
        changes[part.file] = _plain(request.form[label])
        if f"notebook-{label}" not in request.form:
            changes[notebook_name(part)] = ""
    if upload := request.files.get(f"upload-{label}"):
        name = (upload.filename or "").lower()
        if not name.endswith((".py", ".txt", ".ipynb")):
            raise UnsupportedMediaType(f"The file for {label} should be a .py script or an .ipynb notebook.")
        text = decode(upload.read())
        changes |= (
            {notebook_name(part): text} if name.endswith(".ipynb") else {part.file: text, notebook_name(part): ""}
        )
    script = _within(limits.SCRIPT_CHARACTERS, changes.get(part.file, ""), f"The code for {label}")
    if part.starter and script.strip() == part.starter.text.strip() and part.file in changes:
        changes[part.file] = ""
    return changes


def _plain(text: str) -> str:
    return text.replace("\r\n", "\n")


def _within(most: int, text: str, what: str) -> str:
    if len(text) > most:
        raise RequestEntityTooLarge(f"{what} is longer than the limit of {most:,} characters.")
    return text


def echoes(items: Iterable[SheetPart], work: Work, decimal: Decimal) -> dict[str, Echo]:
    """By label, for each typed answer."""
    return {
        item.label: _echo(item.question.form, work.answers[item.label], decimal)
        for item in items
        if item.question and item.label in work.answers
    }


@lru_cache(maxsize=8192)
def _echo(form: Form, text: str, decimal: Decimal) -> Echo:
    try:
        return Echo(read(form, text, decimal).shown)
    except UnreadableAnswer as error:
        return Echo(why_unreadable(error), readable=False)


def unreadable(items: Sequence[SheetPart], work: Work, decimal: Decimal) -> dict[str, str]:
    """By label, why each answer or code file cannot be read. Code is parsed here, and never run."""
    causes = {label: echo.text for label, echo in echoes(items, work, decimal).items() if not echo.readable}
    for label, part in code_parts(items):
        if name := code_name(part, work):
            try:
                with _PARSING:
                    modules.read_module(SourceFile(name, work.files[name]))
            except modules.UnreadableCode as error:
                causes[label] = str(error)
    return causes
