"""Reads a column as exact numbers, however its owner writes them."""

import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction
from typing import Literal

from grader.errors import UserError
from grader.tables.cells import CellTable, FormulaText, NumberText

DecimalMark = Literal["point", "comma"]

MISSING = frozenset({"", "na", "n/a", "#n/a", "#div/0!", "#value!", "#ref!", "#num!", "<na>", "nan", "null"})
"""Spellings of a missing value, in lower case."""
MISSING_NUMBER = MISSING | {"none", "nil", "missing", "n.a.", ".", "..", "-", "--", "–", "—", "?", r"\n"}
"""Among words these may be real values, but not among numbers."""

PLAIN = re.compile(r"[+-]?(?:\d{1,100}(?:\.\d{0,100})?|\.\d{1,100})(?:[eE][+-]?\d{1,3})?")
FRACTION = re.compile(r"[+-]?\d{1,100}/[1-9]\d{0,99}")
UNIT = re.compile(r"^([+-]?)([$£€¥₹])\s*|\s*([$£€¥₹%])$")
GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:,\d\d)+,\d{3}|([,\s'’])\d{3}(?:\1\d{3})*)(?:\.\d*)?")
SWAP_MARKS = str.maketrans(",.", ".,")


def is_number(cell: str) -> bool:
    """Whether a cell holds a number, under either decimal mark.

    A formula with no stored value counts, so that its column is refused and not taken for categories.
    """
    return isinstance(cell, FormulaText) or any(_number(cell, mark) is not None for mark in ("point", "comma"))


def read_numbers(sheet: CellTable, column: int, *, decimal: DecimalMark | None = None) -> list[Fraction | None]:
    """A column's exact values, with None for a missing one. 12% is 0.12, and a currency sign is left out.

    Unless `decimal` names it, the decimal mark is what the column shows it to be, or else the rest of the table.
    """
    cells = [row.cells[column] for row in sheet.rows]
    present = [cell for cell in dict.fromkeys(cells) if cell.lower() not in MISSING_NUMBER]
    mark = decimal or _shown_mark(present) or _sheet_mark(sheet, column, present)
    values = {cell: _number(cell, mark) for cell in present}
    for cell, value in values.items():
        if isinstance(cell, FormulaText):
            raise _bad_cell(sheet, column, cell, "has no stored value. Open the file in a spreadsheet, and save it.")
        if value is None:
            why = f"does not fit the decimal {mark} in use" if is_number(cell) else "is not a number"
            raise _bad_cell(sheet, column, cell, f"{why}. Correct it, or leave the cell empty if it is missing.")
    if re.search("[$£€¥₹%]", "".join(present)):
        units = {"".join(re.findall("[$£€¥₹%]", cell)): cell for cell in present if values[cell]}
        if len(units.keys() - {""}) > 1 or units.keys() == {"", "%"}:
            first, second = list(units.values())[-2:]
            raise _bad_cell(sheet, column, second, f"is in another unit than '{first}'. Use one unit in the column.")
    return list(map(values.get, cells))


def _number(cell: str, mark: DecimalMark) -> Fraction | None:
    if mark == "comma" and not isinstance(cell, NumberText):
        cell = cell.translate(SWAP_MARKS)
    if PLAIN.fullmatch(cell):
        return Fraction(*Decimal(cell).as_integer_ratio())
    if len(cell) > 200:
        return None
    text = re.sub(r"^\((.*)\)$|^(.*\d)-$", r"-\1\2", cell.replace("−", "-").replace("–", "-"))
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


def _sheet_mark(sheet: CellTable, column: int, cells: Iterable[str]) -> DecimalMark:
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


def _bad_cell(sheet: CellTable, column: int, cell: str, fault: str) -> UserError:
    row = next(row for row in sheet.rows if row.cells[column] == cell)
    return UserError(f"'{cell[:60]}' in the column '{sheet.header[column]}' {fault}", sheet.place(row))
