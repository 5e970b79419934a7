"""Reads the rows of an xlsx, xls or ods workbook."""

import datetime
import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterator, Mapping
from xml.etree.ElementTree import ParseError

from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

from grader.errors import Place, UserError
from grader.files import MEGABYTE
from grader.tables.cells import DateText, FormulaText, NumberText, Row
from grader.tables.formulas import Position, column_number, uncomputed_formulas
from grader.tables.layout import limit_cells

MAX_UNPACKED_BYTES = 300 * MEGABYTE


def workbook_tabs(data: bytes, name: str) -> Iterator[tuple[str, list[Row]]]:
    """The title and the filled rows of each visible tab."""
    try:
        if data.startswith(b"PK"):
            _limit_archive(data, name)
        book, formulas = CalamineWorkbook.from_filelike(io.BytesIO(data)), uncomputed_formulas(data)
        cells_read = 0
        for title in (sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            cells_read += sheet.height * sheet.width
            limit_cells(cells_read, name)
            grid = [list(map(_cell_text, cells)) for cells in sheet.to_python(skip_empty_area=False)]
            _put_formulas(grid, formulas.get(title, {}))
            yield title, [Row(line, tuple(cells)) for line, cells in enumerate(grid, 1) if any(cells)]
    except (CalamineError, zipfile.BadZipFile, zlib.error, ParseError, EOFError, RuntimeError) as error:
        raise UserError(
            f"cannot be read as a workbook ({error}). Save it again as xlsx or CSV, with no password.", Place(name)
        ) from error


def _put_formulas(grid: list[list[str]], formulas: Mapping[Position, str]) -> None:
    for (row, column), formula in formulas.items():
        grid.extend([] for _ in range(row + 1 - len(grid)))
        grid[row].extend([""] * (column + 1 - len(grid[row])))
        grid[row][column] = FormulaText(formula)


def _limit_archive(data: bytes, name: str) -> None:
    """Refuse a workbook that unpacks too large, or spans too many cells: calamine allocates that whole rectangle."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise UserError(f"unpacks to more than the limit of {MAX_UNPACKED_BYTES // MEGABYTE} MB.", Place(name))
        for member in archive.namelist():
            if member == "content.xml":
                limit_cells(_ods_span(archive.read(member)), name)
            elif "worksheets/" in member and member.endswith(".xml"):
                limit_cells(_xlsx_span(archive.read(member)), name)


def _xlsx_span(xml: bytes) -> int:
    """How many cells lie from A1 to the last row and column that hold something. An empty cell's tag closes itself."""
    height, last_column = 0, b""
    for cell in re.finditer(rb'r="([A-Z]{1,9})(\d{1,12})"[^<>/]{0,200}>', xml):
        height = max(height, int(cell[2]))
        last_column = max(last_column, cell[1].rjust(9))
    return height * column_number(last_column.strip().decode())


def _ods_span(xml: bytes) -> int:
    """How many cells the sheets of an ods file span in all. One tag may stand for many rows or cells."""
    total = row = column = height = width = 0
    for tag in re.finditer(rb"<table:(?:covered-)?table(-row|-cell|)(?![\w-])([^<>]*)>", xml):
        repeated = re.search(rb'-repeated="(\d+)"', tag[2])
        count = int(repeated[1][:12]) if repeated else 1
        if tag[1] == b"-row":
            row, column = row + count, 0
        elif tag[1] == b"-cell":
            column += count
            if b"value" in tag[2] or b"formula" in tag[2]:
                height, width = row, max(width, column)
        else:
            total += height * width
            row = height = width = 0
    return total + height * width


def _cell_text(value: object) -> str:
    match value:
        case bool():
            return "TRUE" if value else "FALSE"
        case float() | int():
            return NumberText(repr(value).removesuffix(".0"))
        case datetime.date() | datetime.time() | datetime.timedelta():
            return DateText(value)
    return unicodedata.normalize("NFC", str(value).strip())
