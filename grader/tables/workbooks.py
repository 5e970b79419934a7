"""Reads the rows of an xlsx, xls or ods workbook."""

import datetime
import io
import re
import unicodedata
import zipfile
import zlib

from grader.errors import Place, UserError
from grader.files import MEGABYTE
from grader.tables.cells import DateText, NumberText, Row
from grader.tables.layout import HeaderTest, has_header, limit_cells

MAX_UNPACKED_BYTES = 300 * MEGABYTE


def workbook_rows(data: bytes, name: str, is_header: HeaderTest | None) -> list[Row]:
    """The first visible sheet that has the header or, failing that, the first that holds a table."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    fallback: list[Row] = []
    try:
        if data.startswith(b"PK"):
            _limit_archive(data, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for title in (sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(title, load_merged_cells=False)
            limit_cells(sheet.height * sheet.width, name)
            grid = (tuple(map(_cell_text, cells)) for cells in sheet.to_python())
            first_line = sheet.start[0] + 1 if sheet.start else 1
            rows = [Row(line, cells) for line, cells in enumerate(grid, first_line) if any(cells)]
            if has_header(rows, is_header):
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
            if member == "content.xml":
                limit_cells(_ods_span(archive.read(member)), name)
            elif "worksheets/" in member and member.endswith(".xml"):
                limit_cells(_xlsx_span(archive.read(member)), name)


def _xlsx_span(xml: bytes) -> int:
    """The cells from A1 to the last row and column that hold something. An empty cell's tag closes itself."""
    height, last_column = 0, b""
    for cell in re.finditer(rb'r="([A-Z]{1,9})(\d{1,12})"[^<>/]{0,200}>', xml):
        height = max(height, int(cell[2]))
        last_column = max(last_column, cell[1].rjust(9))
    width = 0
    for letter in last_column.strip():
        width = 26 * width + letter - ord("A") + 1
    return height * width


def _ods_span(xml: bytes) -> int:
    """The same over all the sheets of an ods file, where one tag may stand for many rows or cells."""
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
