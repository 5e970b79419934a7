"""The rows and columns of a table that a model uses, each column as numbers or as categories."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction

from grader.errors import Place, UserError
from grader.tables import MISSING, MISSING_NUMBER, CellTable, DecimalMark, Row, is_number, read_numbers
from grader.text import counted, plural

SUMMARY_LABELS = frozenset({"total", "totals", "grand total", "sum", "mean", "average"})
SAMPLE_SIZE = 200
LINES_SHOWN = 8


@dataclass(frozen=True, slots=True)
class Frame:
    """`sheet` holds only the complete rows; `columns` says where in it each of the formula's names is."""

    sheet: CellTable
    columns: Mapping[str, int]
    numeric: Collection[str]
    decimal: DecimalMark | None
    dropped: int
    notes: tuple[str, ...]

    def cells(self, name: str) -> list[str]:
        index = self.columns[name]
        return [row.cells[index] for row in self.sheet.rows]

    def numbers(self, name: str) -> list[Fraction]:
        values = read_numbers(self.sheet, self.columns[name], decimal=self.decimal)
        present = [value for value in values if value is not None]
        if len(present) < len(values):
            raise UserError(f"the column '{name}' holds categories, not numbers.", self.place(values.index(None)))
        return present

    def place(self, position: int) -> Place:
        return self.sheet.place(self.sheet.rows[position])


def frame(sheet: CellTable, columns: Mapping[str, int], decimal: DecimalMark | None) -> Frame:
    if not sheet.rows:
        raise UserError("has no rows under its header, so there is nothing to fit.", Place(sheet.source))
    rows, notes = list(sheet.rows), []
    while len(rows) > 1 and (label := _summary_label(rows)):
        notes.append(f"Line {rows.pop().line} ('{label}') is a summary, not data, and was left out.")
    complete = _without(MISSING, rows, columns.values())
    numeric = {name for name, index in columns.items() if _mostly_numbers(complete, index)}
    complete = _without(MISSING_NUMBER, complete, [columns[name] for name in numeric])
    if not complete:
        empty = [name for name, index in columns.items() if not _without(MISSING_NUMBER, rows, [index])]
        needed = f"a value for {', '.join(empty)}" if empty else f"a value for all of {', '.join(columns)}"
        raise UserError(f"no row has {needed}, so there is nothing to fit.", Place(sheet.source))
    if dropped := sorted({row.line for row in rows} - {row.line for row in complete}):
        lines = ", ".join(map(str, dropped[:LINES_SHOWN])) + (", …" if len(dropped) > LINES_SHOWN else "")
        count, where = counted(len(dropped), "row"), plural(len(dropped), "line")
        notes.append(f"Dropped {count} of {len(rows):,} for missing values ({where} {lines}).")
    return Frame(replace(sheet, rows=tuple(complete)), columns, numeric, decimal, len(dropped), tuple(notes))


def _summary_label(rows: list[Row]) -> str | None:
    """The word that marks the last row as a total, unless earlier rows show it to be an ordinary value."""
    index, label = next((index, cell) for index, cell in enumerate(rows[-1].cells) if cell)
    if label.lower().rstrip(":") in SUMMARY_LABELS and all(row.cells[index] != label for row in rows[:-1]):
        return label
    return None


def _without(missing: frozenset[str], rows: list[Row], indices: Collection[int]) -> list[Row]:
    return [row for row in rows if missing.isdisjoint([row.cells[index].lower() for index in indices])]


def _mostly_numbers(rows: list[Row], index: int) -> bool:
    """One slip of the hand must not turn a column of numbers into categories."""
    spread = _without(MISSING_NUMBER, rows[:: len(rows) // SAMPLE_SIZE + 1], [index])
    sample = [row.cells[index] for row in spread or _without(MISSING_NUMBER, rows, [index])]
    return 2 * sum(map(is_number, sample)) >= len(sample)
