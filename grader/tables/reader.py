"""From a file to a sheet, whatever its format."""

import re
import unicodedata
from pathlib import Path

from grader.errors import Place, UserError
from grader.files import MEGABYTE, decode, read_bytes
from grader.tables.cells import CellTable
from grader.tables.delimited import find_separator, text_rows
from grader.tables.layout import HeaderTest, arrange
from grader.tables.workbooks import workbook_rows

MAX_BYTES = 100 * MEGABYTE


def read_table(path: Path, *, is_header: HeaderTest | None = None) -> CellTable:
    return parse_table(read_bytes(path, MAX_BYTES), str(path), is_header=is_header)


def parse_table(data: bytes, name: str, *, is_header: HeaderTest | None = None) -> CellTable:
    """The table under the first row that passes `is_header`, on any sheet of a workbook.

    Where no row passes, the header is the first row that looks like one, so the caller can say what it lacks.
    """
    if len(data) > MAX_BYTES:
        raise UserError(f"is larger than the limit of {MAX_BYTES // MEGABYTE} MB.", Place(name))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return arrange(name, workbook_rows(data, name, is_header), is_header, "")
    text = unicodedata.normalize("NFC", decode(data))
    if "\0" in text:
        raise UserError("is not a table. Save it as CSV (UTF-8) or xlsx.", Place(name))
    if declared := re.match(r'"?sep=(.)"?.*', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = find_separator(text[:MEGABYTE], is_header)
    return arrange(name, text_rows(text, separator, name), is_header, separator)
