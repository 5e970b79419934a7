"""A table as cells of text, with the line that each row came from."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from grader.errors import Place, UserError, suggestion


class DateText(str):
    """A cell that a workbook held as a date or a time, in ISO form."""

    __slots__ = ()


class NumberText(str):
    """A cell that a workbook held as a number, so a point in it is a decimal point."""

    __slots__ = ()


class FormulaText(str):
    """A workbook's formula, such as `=B2*2`, for which the file stores no value."""

    __slots__ = ()


class Row(NamedTuple):
    """A table's row, with its line in the file."""

    line: int
    cells: tuple[str, ...]

    @property
    def label(self) -> str:
        """The first cell that is filled."""
        return next(filter(None, self.cells), "")

    def unlabelled(self) -> "Row":
        """The row with its label's cell emptied."""
        label = self.label
        return Row(self.line, tuple("" if cell == label else cell for cell in self.cells))


@dataclass(frozen=True, slots=True)
class CellTable:
    """A table with no empty row or column. Cells are stripped, and each row is as wide as the header.

    `tab` is the title of its tab, where a workbook holds several such tables.
    """

    source: str
    header: tuple[str, ...]
    rows: tuple[Row, ...]
    header_line: int = 1
    separator: str = ""
    tab: str = ""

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
    exact = [index for index, cell in enumerate(header) if cell == name]
    return exact or [index for index, cell in enumerate(header) if loose_name(cell) == loose_name(name)]


def loose_level(level: str) -> str:
    """A category's level in the form that its other spellings share, such as "West", "west" and "West."."""
    return " ".join(unicodedata.normalize("NFKC", level).casefold().split()).rstrip(".")


def loose_name(name: str) -> str:
    """A column's name without its letter case and spacing."""
    return re.sub(r"[\s_.-]+", " ", unicodedata.normalize("NFC", name).casefold())
