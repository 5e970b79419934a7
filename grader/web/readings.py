"""How a student's answers will be read. Nothing here knows a key."""

import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

from grader.answers.numeric_text import matrix_cells
from grader.answers.question import Decimal, Form
from grader.answers.reading import UnreadableAnswer
from grader.answers.registry import read
from grader.answers.typed_parts import why_unreadable
from grader.issuing.sheet import SheetPart
from grader.solver import modules
from grader.solver.records import SourceFile
from grader.submissions.attempts import Work
from grader.web.entries import code_name, code_parts

# Python 3.11's `ast.parse` is not safe in two threads at once.
_PARSING = threading.Lock()
_LONGEST_CELL = 40


@dataclass(frozen=True, slots=True)
class AnswerEcho:
    """An answer written out as it was read, or why it could not be. A written answer's is empty."""

    text: str
    readable: bool = True


def echoes(items: Iterable[SheetPart], work: Work, decimal: Decimal) -> dict[str, AnswerEcho]:
    """The echo of each typed answer, by label."""
    return {
        item.label: _echo(item.question.form, work.answers[item.label], decimal)
        for item in items
        if item.question and item.label in work.answers
    }


@lru_cache(maxsize=8192)
def _echo(form: Form, text: str, decimal: Decimal) -> AnswerEcho:
    try:
        return AnswerEcho(read(form, text, decimal).shown)
    except UnreadableAnswer as error:
        return AnswerEcho(why_unreadable(error), readable=False)


def unreadable(items: Sequence[SheetPart], work: Work, decimal: Decimal) -> dict[str, str]:
    """Why each answer or code file cannot be read, by label. Code is parsed here, and never run."""
    causes = {label: echo.text for label, echo in echoes(items, work, decimal).items() if not echo.readable}
    for label, part in code_parts(items):
        if name := code_name(part, work):
            try:
                with _PARSING:
                    modules.read_module(SourceFile(name, work.files[name]))
            except modules.UnreadableCode as error:
                causes[label] = str(error)
    return causes


def grid_cells(form: Form, text: str, decimal: Decimal, *, is_pasted: bool) -> list[list[str]] | None:
    """A matrix as the cells of a grid, or None if a grid cannot hold it. A paste such as `1 1/2` is one cell."""
    if is_pasted and " -" not in text and _echo(Form("number"), text, decimal).readable:
        return [[text]]
    with suppress(UnreadableAnswer):
        cells = matrix_cells(form, text, decimal)
        if all(len(cell) <= _LONGEST_CELL for row in cells for cell in row):
            return cells
    return None
