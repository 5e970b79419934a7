"""Splits CSV and its kin into rows."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from grader.errors import Place, UserError
from grader.tables.cells import Row
from grader.tables.layout import SAMPLE_ROWS, HeaderTest, has_header, header_index, limit_cells
from grader.tables.numbers import is_number

ONE_COLUMN = "\x1f"
"""A separator that no one uses, so that each line is one cell."""
SPACES = " "
"""Stands for any run of spaces and tabs."""
END_OF_TEXT = "\0"
"""A last row that is added to the text. A quote that never closes swallows it."""


def find_separator(text: str, is_header: HeaderTest | None) -> str:
    """The separator under which the header is found and most rows are as wide as it."""

    def merit(separator: str) -> tuple[bool, int]:
        try:
            rows = list(islice(_split(text, separator), SAMPLE_ROWS))
        except csv.Error:
            return False, 0
        width = len(rows[header_index(rows, is_header)].cells) if rows else 0
        return has_header(rows, is_header), sum(len(row.cells) == width > 1 for row in rows)

    merits = {separator: merit(separator) for separator in (ONE_COLUMN, "\t", ";", ",", "|")}
    best = max(merits, key=merits.__getitem__)
    has_it, spaces_have_it = merits[best][0], merit(SPACES)[0]
    if has_it != spaces_have_it:
        return best if has_it else SPACES
    return SPACES if best in (ONE_COLUMN, "\t") and _is_spaced(text, best) else best


def _is_spaced(text: str, separator: str) -> bool:
    """Whether white space gives rows of one width, and `separator` would leave numbers sharing a cell."""
    try:
        spaced, rows = (list(islice(_split(text, each), SAMPLE_ROWS)) for each in (SPACES, separator))
    except csv.Error:
        return False
    start = header_index(spaced, None) if spaced else 0
    if len({len(row.cells) for row in spaced[start:]}) != 1:
        return False
    rows = rows[start:]
    shared = [cell.split() for row in rows for cell in row.cells if " " in cell and not is_number(cell)]
    is_ragged = len({len(row.cells) for row in rows}) > 1
    # In a sound TSV, one number among a cell's words is something like `Room 1`.
    least = 1 if is_ragged or separator == ONE_COLUMN else 2
    return any(sum(map(is_number, words)) >= least for words in shared) or (is_ragged and bool(shared))


def _split(text: str, separator: str) -> Iterator[Row]:
    lines = (line.replace("\t", " ").strip(" \n") + "\n" for line in io.StringIO(text))
    reader = csv.reader(lines if separator == SPACES else io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        stripped = tuple(map(str.strip, cells))
        if any(stripped):
            yield Row(line, stripped)
        line = reader.line_num + 1


def text_rows(text: str, separator: str, name: str) -> list[Row]:
    """The rows of delimited text, each with its line. `name` is the file's, for errors."""
    limit_cells(text.count(separator) + text.count("\n"), name)
    # Exports write ="007" to make Excel keep the zeros.
    if '="' in text:
        edge = re.escape(separator)
        text = re.sub(rf'(?<![^{edge}\n])(?:="(\w*)"|"=""(\w*)""")(?![^{edge}\n])', r"\1\2", text)
    rows: list[Row] = []
    try:
        rows.extend(_split(f"{text}\n{END_OF_TEXT}", separator))
        last = rows.pop()
    except csv.Error:
        last = Row(rows[-1].line + 1 if rows else 1, ())
    if last.cells != (END_OF_TEXT,):
        raise UserError('a cell is too long, or opens a quote (") that never closes. Mend it.', Place(name, last.line))
    return rows
