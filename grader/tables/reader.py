"""Reads a file as a table, whatever its format."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from grader.errors import Place, UserError
from grader.files import MEGABYTE, decode, read_bytes
from grader.tables.cells import CellTable, Row
from grader.tables.delimited import find_separator, text_rows
from grader.tables.layout import HeaderTest, arrange, has_header

MAX_BYTES = 100 * MEGABYTE
_WORKBOOK = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_table(path: Path, *, is_header: HeaderTest | None = None) -> CellTable:
    """The table in a file, as `parse_table` finds it."""
    return parse_table(read_bytes(path, MAX_BYTES), str(path), is_header=is_header)


def read_tables(path: Path, *, is_header: HeaderTest) -> list[CellTable]:
    """The tables in a file: one for each tab of a workbook that has the header, or a text file's only one."""
    tables = list(_tables(read_bytes(path, MAX_BYTES), str(path), is_header))
    return tables if len(tables) > 1 else [replace(tables[0], tab="")]


def read_tabs(path: Path) -> Iterator[tuple[str, list[Row]]]:
    """The title and the rows of each tab of a workbook, table or not. A text file has no tabs."""
    data = read_bytes(path, MAX_BYTES)
    return _workbook_tabs(data, str(path)) if data.startswith(_WORKBOOK) else iter(())


def parse_table(data: bytes, name: str, *, is_header: HeaderTest | None = None) -> CellTable:
    """The table under the first row that passes `is_header`, on any tab of a workbook.

    Where no row passes, the header is the first row that looks like one, so the caller can say what it lacks.
    """
    return replace(next(_tables(data, name, is_header)), tab="")


def _tables(data: bytes, name: str, is_header: HeaderTest | None) -> Iterator[CellTable]:
    if len(data) > MAX_BYTES:
        raise UserError(f"is larger than the limit of {MAX_BYTES // MEGABYTE} MB.", Place(name))
    if not data.startswith(_WORKBOOK):
        yield _text_table(data, name, is_header)
        return
    fallback: list[Row] = []
    found = False
    for title, rows in _workbook_tabs(data, name):
        if has_header(rows, is_header):
            yield replace(arrange(f"{name} (tab {title})" if found else name, rows, is_header, ""), tab=title)
            found = True
        fallback = max(fallback, rows, key=lambda rows: (len(rows) > 1 and len(rows[0].cells) > 1, bool(rows)))
    if not found:
        yield arrange(name, fallback, is_header, "")


def _workbook_tabs(data: bytes, name: str) -> Iterator[tuple[str, list[Row]]]:
    from grader.tables.workbooks import workbook_tabs  # most tables are text, and need none of its libraries

    return workbook_tabs(data, name)


def _text_table(data: bytes, name: str, is_header: HeaderTest | None) -> CellTable:
    text = unicodedata.normalize("NFC", decode(data))
    if "\0" in text:
        raise UserError("is not a table. Save it as CSV (UTF-8) or xlsx.", Place(name))
    if declared := re.match(r'"?sep=(.)"?.*', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = find_separator(text[:MEGABYTE], is_header)
    return arrange(name, text_rows(text, separator, name), is_header, separator)
