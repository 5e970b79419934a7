"""The one reader of the tables that people bring: delimited text or a workbook, as cells of text."""

import csv
import datetime
import io
import re
import zipfile
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from grader.errors import Place, UserError, suggestion
from grader.files import MEGABYTE, decode, read_bytes

MAX_BYTES = 100 * MEGABYTE
MAX_UNPACKED_BYTES = 300 * MEGABYTE
MAX_CELLS = 5_000_000
SAMPLE_ROWS = 100
"""The header is looked for, and the separator judged, in this many filled rows."""

HeaderTest = Callable[[Sequence[str]], bool]
DecimalMark = Literal["point", "comma"]


class DateText(str):
    """A cell that a workbook held as a date or a time, in ISO form."""

    __slots__ = ()


class NumberText(str):
    """A cell that a workbook held as a number, so a point in it is a decimal point."""

    __slots__ = ()


class Row(NamedTuple):
    line: int
    cells: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Sheet:
    """A table with no empty row or column. Cells are stripped, and each row is as wide as the header."""

    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_line: int = 1
    separator: str = ""

    def place(self, row: Row) -> Place:
        return Place(self.source, row.line)

    def index(self, name: str) -> int:
        """Where the column of this name is. Letter case and spacing matter only to tell two columns apart."""
        found = columns_named(self.header, name)
        if len(found) == 1:
            return found[0]
        place = Place(self.source, self.header_line)
        if found:
            raise UserError(f"{len(found)} columns are called '{name}'. Rename all but one.", place)
        known = ", ".join(filter(None, self.header[:30])) + (", …" if len(self.header) > 30 else "")
        raise UserError(f"there is no column '{name}'.{suggestion(name, self.header)} The columns are: {known}.", place)


def columns_named(header: Sequence[str], name: str) -> list[int]:
    """The columns of exactly this name or, failing that, of this name in other letter case or spacing."""

    def loose(text: str) -> str:
        return re.sub(r"[\s_.-]+", " ", text.casefold())

    exact = [index for index, cell in enumerate(header) if cell == name]
    return exact or [index for index, cell in enumerate(header) if loose(cell) == loose(name)]


def read_table(path: Path, *, is_header: HeaderTest | None = None) -> Sheet:
    return parse_table(read_bytes(path, MAX_BYTES), str(path), is_header=is_header)


def parse_table(data: bytes, name: str, *, is_header: HeaderTest | None = None) -> Sheet:
    """The table under the first row that passes `is_header`, on any sheet of a workbook.

    Where no row passes, the header is the first row that looks like one, so the caller can say what it lacks.
    """
    if len(data) > MAX_BYTES:
        raise UserError(f"is larger than the limit of {MAX_BYTES // MEGABYTE} MB.", Place(name))
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _sheet(name, _workbook_rows(data, name, is_header), is_header, "")
    text = decode(data)
    if "\0" in text:
        raise UserError("is not a table. Save it as CSV (UTF-8) or xlsx.", Place(name))
    if declared := re.match(r'"?sep=(.)"?.*', text, re.IGNORECASE):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text[:MEGABYTE], is_header)
    return _sheet(name, _text_rows(text, separator, name), is_header, separator)


def _sheet(name: str, rows: Sequence[Row], is_header: HeaderTest | None, separator: str) -> Sheet:
    if not any(cell.strip(",;|") for row in rows for cell in row.cells):
        raise UserError("is empty. It needs a row of column names, and the data below that.", Place(name))
    start = _header_index(rows[:SAMPLE_ROWS], is_header)
    header = rows[start]
    width = len(header.cells)
    _limit_cells(width * len(rows), name)
    body = [_fitted_to(width, row, name) for row in rows[start + 1 :] if row.cells != header.cells]
    used = [index for index in range(width) if header.cells[index] or any(row.cells[index] for row in body)]
    if len(used) < width:
        header, *body = (Row(row.line, tuple(row.cells[index] for index in used)) for row in (header, *body))
    return Sheet(name, header.cells, tuple(body), header.line, separator)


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


def _limit_cells(count: int, name: str) -> None:
    if count > MAX_CELLS:
        raise UserError(f"spans more than the limit of {MAX_CELLS:,} cells. Delete what is not needed.", Place(name))


def _has_header(rows: Sequence[Row], is_header: HeaderTest | None) -> bool:
    return is_header is not None and any(is_header(row.cells) for row in rows[:SAMPLE_ROWS])


def _header_index(rows: Sequence[Row], is_header: HeaderTest | None) -> int:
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


ONE_COLUMN = "\x1f"
END_OF_TEXT = "\0"


def _separator(text: str, is_header: HeaderTest | None) -> str:
    """The separator under which the header is found and most rows are as wide as it."""

    def merit(separator: str) -> tuple[bool, int]:
        try:
            rows = list(islice(_split(text, separator), SAMPLE_ROWS))
        except csv.Error:
            return False, 0
        width = len(rows[_header_index(rows, is_header)].cells) if rows else 0
        return _has_header(rows, is_header), sum(len(row.cells) == width > 1 for row in rows)

    merits = {separator: merit(separator) for separator in (ONE_COLUMN, "\t", ";", ",", "|")}
    best = max(merits, key=merits.__getitem__)
    return " " if is_header and not merits[best][0] and merit(" ")[0] else best


def _split(text: str, separator: str) -> Iterator[Row]:
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True)
    line = 1
    for cells in reader:
        stripped = tuple(map(str.strip, cells))
        if any(stripped):
            yield Row(line, stripped)
        line = reader.line_num + 1


def _text_rows(text: str, separator: str, name: str) -> list[Row]:
    _limit_cells(text.count(separator) + text.count("\n"), name)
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


def _workbook_rows(data: bytes, name: str, is_header: HeaderTest | None) -> list[Row]:
    """The first visible sheet that has the header or, failing that, the first that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    fallback: list[Row] = []
    try:
        if data.startswith(b"PK"):
            _limit_archive(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in (sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            _limit_cells(sheet.height * sheet.width, name)
            grid = (tuple(map(_cell_text, cells)) for cells in sheet.to_python())
            first_line = sheet.start[0] + 1 if sheet.start else 1
            rows = [Row(line, cells) for line, cells in enumerate(grid, first_line) if any(cells)]
            if _has_header(rows, is_header):
                return rows
            fallback = max(fallback, rows, key=lambda rows: (len(rows) > 1 and len(rows[0].cells) > 1, bool(rows)))
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise UserError(
            f"cannot be read as a workbook ({error}). Save it again as xlsx or CSV, with no password.", Place(name)
        ) from error
    return fallback


def _limit_archive(data: bytes, name: str) -> None:
    """calamine allocates the whole rectangle that a sheet's cells span, so that is measured first."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UserError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB.", Place(name))
        for member in archive.namelist():
            if "worksheets/" in member and member.endswith(".xml"):
                height, last_column = 0, b""
                for cell in re.finditer(rb'\br="([A-Z]{1,9})(\d{1,12})"[^<>/]{0,200}>', archive.read(member)):
                    height = max(height, int(cell[2]))
                    last_column = max(last_column, cell[1].rjust(9))
                width = sum((letter - 64) * 26**power for power, letter in enumerate(last_column.strip()[::-1]))
                _limit_cells(height * width, name)


def _cell_text(value: object) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float() | int():
            return NumberText(repr(value).removesuffix(".0"))
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateText(value)
    return str(value).strip()


MISSING = frozenset({"", "na", "n/a", "#n/a", "<na>", "nan", "null"})
"""Spellings of a missing value, in lower case."""
MISSING_NUMBER = MISSING | {"none", "nil", "missing", "n.a.", ".", "..", "-", "--", "–", "—", "?", r"\n"}
"""Among words these may be real values, but not among numbers."""

PLAIN = re.compile(r"[+-]?(?:\d{1,100}(?:\.\d{0,100})?|\.\d{1,100})(?:[eE][+-]?\d{1,3})?")
FRACTION = re.compile(r"[+-]?\d{1,100}/[1-9]\d{0,99}")
UNIT = re.compile(r"^([+-]?)([$£€¥₹])\s*|\s*([$£€¥₹%])$")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:,\d\d)+,\d{3}|([,\s'’])\d{3}(?:\1\d{3})*)(?:\.\d*)?")
SWAP_MARKS = str.maketrans(",.", ".,")


def is_number(cell: str) -> bool:
    return any(_number(cell, mark) is not None for mark in ("point", "comma"))


def read_numbers(sheet: Sheet, column: int, *, decimal: DecimalMark | None = None) -> list[Fraction | None]:
    """A column's exact values, with None for a missing one. 12% is 0.12, and a currency sign is left out.

    Unless `decimal` names it, the decimal mark is what the column shows it to be, or else the rest of the table.
    """
    cells = dict.fromkeys(row.cells[column] for row in sheet.rows)
    present = [cell for cell in cells if cell.lower() not in MISSING_NUMBER]
    mark = decimal or _shown_mark(present) or _sheet_mark(sheet, column, present)
    values = {cell: _number(cell, mark) for cell in present}
    for cell, value in values.items():
        if value is None:
            why = f"does not fit the decimal {mark} in use" if is_number(cell) else "is not a number"
            raise _bad_cell(sheet, column, cell, f"{why}. Correct it, or leave the cell empty if it is missing.")
    if re.search("[$£€¥₹%]", "".join(present)):
        units = {"".join(re.findall("[$£€¥₹%]", cell)): cell for cell in present if values[cell]}
        if len(units.keys() - {""}) > 1 or units.keys() == {"", "%"}:
            first, second = list(units.values())[-2:]
            raise _bad_cell(sheet, column, second, f"is in another unit than '{first}'. Use one unit in the column.")
    return [values.get(row.cells[column]) for row in sheet.rows]


def _number(cell: str, mark: DecimalMark) -> Fraction | None:
    if mark == "comma" and not isinstance(cell, NumberText):
        cell = cell.translate(SWAP_MARKS)
    if PLAIN.fullmatch(cell):
        return Fraction(*Decimal(cell).as_integer_ratio())
    if len(cell) > 200:
        return None
    text = re.sub(r"^\((.*)\)$", r"-\1", cell.replace("−", "-").replace("–", "-"))
    share = 100 if text.endswith("%") else 1
    text = UNIT.sub(r"\1", text, count=1)
    if GROUPED.fullmatch(text):
        text = re.sub(r"[,\s'’]", "", text)
    return Fraction(text) / share if PLAIN.fullmatch(text) or FRACTION.fullmatch(text) else None


def _shown_mark(cells: Iterable[str]) -> DecimalMark | None:
    """The decimal mark of the first cell that can be read only one way."""
    for cell in cells:
        if "." in cell or "," in cell:
            point, comma = _number(cell, "point"), _number(cell, "comma")
            if (point is None) != (comma is None):
                return "point" if comma is None else "comma"
    return None


def _sheet_mark(sheet: Sheet, column: int, cells: Iterable[str]) -> DecimalMark:
    """The mark for a column whose own cells, such as 1,234, do not show it."""
    doubtful = [cell for cell in cells if not cell.isdigit() and _number(cell, "point") != _number(cell, "comma")]
    if not doubtful:
        return "point"
    marks = {_shown_mark(row.cells[index] for row in sheet.rows) for index in range(len(sheet.header))}
    if len(shown := [mark for mark in marks if mark]) == 1:
        return shown[0]
    if sheet.separator != ";" and not any("," in cell for cell in doubtful):
        return "point"
    cell = doubtful[0]
    whole, decimal = re.sub("[,.]", "", cell), cell.replace(",", ".")
    mend = f"Write it as {whole} or as {decimal}0, and the rest of the column likewise."
    raise _bad_cell(sheet, column, cell, f"could have a thousands separator or a decimal mark. {mend}")


def _bad_cell(sheet: Sheet, column: int, cell: str, fault: str) -> UserError:
    row = next(row for row in sheet.rows if row.cells[column] == cell)
    return UserError(f"'{cell[:60]}' in the column '{sheet.header[column]}' {fault}", sheet.place(row))
