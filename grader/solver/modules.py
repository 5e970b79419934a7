"""Turns a submitted script or notebook into syntax, and remembers where each line came from."""

import ast
import json
import re
from bisect import bisect_right
from dataclasses import dataclass
from pathlib import PurePath

from grader.solver.records import SourceFile

MAX_CHARACTERS = 500_000
MAX_MAGICS = 100
MAGIC = re.compile(r"(\s*)(?:[%!?].*|[\w\s,.]+=\s*[%!].*|[\w.]+\?\??\s*|(?:pip3?|conda) install .*)")
PYTHON_CELL_MAGIC = re.compile(r"\s*%%(?:time|timeit|capture|prun|writefile\s+\S+\.py)\b")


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


def read_module(source: SourceFile) -> Module:
    if PurePath(source.name).suffix.lower() == ".ipynb":
        return _notebook(source)
    _check_size(source.name, len(source.text))
    try:
        return Module(source.name, source.text, tuple(_parse(source.text).body))
    except SyntaxError as error:
        line = f", line {error.lineno}" if error.lineno else ""
        raise UnreadableCode(f"{source.name}{line}: {type(error).__name__}: {error.msg}.") from None


def _notebook(source: SourceFile) -> Module:
    try:
        numbered = enumerate(json.loads(source.text)["cells"], start=1)
        texts = {number: "".join(cell["source"]) for number, cell in numbered if cell["cell_type"] == "code"}
    except (ValueError, TypeError, KeyError, RecursionError):
        raise UnreadableCode(f"{source.name} is not a Jupyter notebook. Save it again, and send that file.") from None
    _check_size(source.name, sum(len(text) + 1 for text in texts.values()))
    statements, cells, notes, start = [], [], [], 1
    for number, text in texts.items():
        cells.append((start, number))
        if PYTHON_CELL_MAGIC.match(text) or not text.lstrip().startswith("%%"):
            try:
                statements += ast.increment_lineno(_parse(_unindent(text)), start - 1).body
            except SyntaxError as error:
                notes.append(f"{source.name}, cell {number} was skipped: line {error.lineno or 1}: {error.msg}.")
        start += text.count("\n") + 1
    return Module(source.name, "\n".join(texts.values()), tuple(statements), tuple(cells), tuple(notes))


def _unindent(cell: str) -> str:
    """The cell with its first line's indent taken off every line, as Jupyter does."""
    indent = cell[: len(cell) - len(cell.lstrip())].rpartition("\n")[2]
    return "\n".join(line.removeprefix(indent) for line in cell.split("\n"))


def _parse(text: str) -> ast.Module:
    """The syntax of the text, with `pass` for each magic.

    A line is taken for a magic only where Python rejects it, since `% 2` can also continue an expression.
    """
    lines = text.split("\n")
    for _ in range(MAX_MAGICS):
        try:
            return ast.parse("\n".join(lines))
        except SyntaxError as error:
            index = (error.lineno or 0) - 1
            if not (0 <= index < len(lines) and (magic := MAGIC.fullmatch(lines[index][:1000]))):
                raise
            last = index
            while lines[last].endswith("\\") and last + 1 < len(lines):
                last += 1
            lines[index : last + 1] = [f"{magic[1]}pass", *[""] * (last - index)]
        except (RecursionError, MemoryError):
            raise SyntaxError("it is nested too deeply") from None
        except ValueError:
            raise SyntaxError("it is not plain text") from None
    raise SyntaxError(f"it has more than {MAX_MAGICS} magics or shell lines")


def _check_size(name: str, characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise UnreadableCode(f"{name} has more code than the limit of {MAX_CHARACTERS:,} characters.")
