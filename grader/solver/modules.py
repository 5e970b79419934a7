"""Turns a submitted script or notebook into syntax, and remembers where each line came from."""

import ast
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import PurePath

from grader.solver.records import SourceFile
from grader.solver.syntax import code_cells, parse_cell, parse_script

MAX_CHARACTERS = 500_000


class UnreadableCode(Exception):
    """The file is not Python that can be run. The message says why, for the student."""


@dataclass(frozen=True, slots=True)
class Module:
    """A script or a notebook, parsed.

    `cells` pairs the first line of each notebook cell, counted through the whole file, with the cell's number.
    """

    file: str
    text: str
    statements: tuple[ast.stmt, ...]
    cells: tuple[tuple[int, int], ...] = ()
    notes: tuple[str, ...] = ()

    def place(self, line: int) -> str:
        if not 0 < line <= self.text.count("\n") + 1:
            return self.file
        if not self.cells:
            return f"{self.file}, line {line}"
        start, number = self.cells[bisect_right(self.cells, line, key=lambda cell: cell[0]) - 1]
        return f"{self.file}, cell {number}, line {line - start + 1}"

    def as_script(self) -> str:
        """The statements written out as plain Python, even if they came from a notebook."""
        return ast.unparse(ast.Module(list(self.statements), []))


def read_module(source: SourceFile) -> Module:
    if PurePath(source.name).suffix.lower() == ".ipynb":
        return _notebook(source)
    _check_size(source.name, len(source.text))
    try:
        return Module(source.name, source.text, tuple(parse_script(source.text).body))
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise UnreadableCode(f"{source.name}{line}: {type(error).__name__}: {error.msg}.") from None


def _notebook(source: SourceFile) -> Module:
    try:
        texts = code_cells(source.text)
    except (ValueError, TypeError, KeyError, RecursionError):
        raise UnreadableCode(f"{source.name} is not a Jupyter notebook. Save it again, and send that file.") from None
    _check_size(source.name, sum(len(text) + 1 for text in texts.values()))
    statements, cells, notes, start = [], [], [], 1
    for number, text in texts.items():
        cells.append((start, number))
        try:
            statements += ast.increment_lineno(parse_cell(text), start - 1).body
        except SyntaxError as error:
            notes.append(f"{source.name}, cell {number} was skipped: line {error.lineno or 1}: {error.msg}.")
        start += text.count("\n") + 1
    return Module(source.name, "\n".join(texts.values()), tuple(statements), tuple(cells), tuple(notes))


def _check_size(name: str, characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableCode(f"{name} has more code than the limit of {MAX_CHARACTERS:,} characters.")
