"""Finds the table among the rows of a file: its header, and the columns in use."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from grader.errors import Place, UserError
from grader.tables.cells import CellTable, Row
from grader.tables.numbers import is_number

MAX_CELLS = 5_000_000
SAMPLE_ROWS = 100
"""The header is looked for, and the separator judged, in this many filled rows."""

_RULE = re.compile(r":?-{3,}:?")
"""A cell of the line under the header of a Markdown table."""

HeaderTest = Callable[[Sequence[str]], bool]


def arrange(name: str, rows: Sequence[Row], is_header: HeaderTest | None, separator: str) -> CellTable:
    """The table in a file's rows, without what is above its header, repeats of the header, or empty columns."""
    if not any(cell.strip(",;|") for row in rows for cell in row.cells):
        raise UserError("is empty. It needs a row of column names, and the data below that.", Place(name))
    start = header_index(rows[:SAMPLE_ROWS], is_header)
    header = rows[start]
    width = len(header.cells)
    limit_cells(width * len(rows), name)
    below = rows[start + 1 :]
    if below and all(map(_RULE.fullmatch, filter(None, below[0].cells))):
        below = below[1:]
    body = [_fitted_to(width, row, name) for row in below if row.cells != header.cells]
    used = [index for index in range(width) if header.cells[index] or any(row.cells[index] for row in body)]
    if len(used) < width:
        header, *body = (Row(row.line, tuple(row.cells[index] for index in used)) for row in (header, *body))
    return CellTable(name, header.cells, tuple(body), header.line, separator)


def _fitted_to(width: int, row: Row, name: str) -> Row:
    if len(row.cells) == width:
        return row
    if any(row.cells[width:]):
        raise UserError(
            f"this row has {len(row.cells)} cells, but the header has {width}. "
            "Put double quotes round a cell that holds the separator, or add the missing column name.",
            Place(name, row.line),
        )
    return Row(row.line, (row.cells + ("",) * width)[:width])


def limit_cells(count: int, name: str) -> None:
    """Raise `UserError` if the file of this name has too many cells."""
    if count > MAX_CELLS:
        raise UserError(f"spans more than the limit of {MAX_CELLS:,} cells. Delete what is not needed.", Place(name))


def has_header(rows: Sequence[Row], is_header: HeaderTest | None) -> bool:
    return is_header is not None and any(is_header(row.cells) for row in rows[:SAMPLE_ROWS])


def header_index(rows: Sequence[Row], is_header: HeaderTest | None) -> int:
    """Which row is the header: one that passes `is_header`, or else the first of the usual width."""
    filled = [sum(map(bool, row.cells)) for row in rows]
    if is_header and (passing := [index for index, row in enumerate(rows) if is_header(row.cells)]):
        # A one-cell title may mention a column's name.
        return next((index for index in passing[:2] if filled[index] > 1), passing[0])
    counts = Counter(count for count in filled if count > 1)
    usual = max(counts, key=lambda count: (counts[count], count), default=1)
    first = next(index for index, count in enumerate(filled) if count >= usual)
    # A full row that holds numbers is data if the row above is a header with some names left out.
    if first and (filled[first - 1] > 1 or not rows[first - 1].cells[0]) and any(map(is_number, rows[first].cells)):
        return first - 1
    return first
