"""The rows and columns that a model uses, each column as numbers or as categories."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from grader.errors import Place, UserError
from grader.maths import printing
from grader.maths.values import Rational, Value, approximate, is_rational
from grader.tables import MISSING, MISSING_NUMBER, CellTable, DecimalMark, Row, is_number, read_numbers, summary_rows
from grader.text import counted, plural

SAMPLE_SIZE = 200
LINES_SHOWN = 8


class Frame(ABC):
    """The complete rows of some data, by the names that a formula gives its columns.

    Rows at which to predict have the fitted rows as their `basis`, which decides the levels, means and scales.
    """

    size: int
    numeric: Collection[str]
    basis: "Frame | None"
    source: Place | None = None
    dropped = 0
    notes: tuple[str, ...] = ()
    merges_spellings = False
    exact_bits = 400
    """A column whose common denominator is longer than this, as that of 1/x may be, is rounded."""

    @abstractmethod
    def cells(self, name: str) -> list[str]:
        """A column as text."""

    @abstractmethod
    def numbers(self, name: str) -> Sequence[Rational]:
        """A column's values. Raises `UserError` if it holds text."""

    def is_rounded(self, name: str) -> bool:
        """Whether `numbers` only comes near to the column's values."""
        return False

    def place(self, position: int) -> Place | None:
        """Where a row came from."""
        return None


class ValueFrame(Frame):
    """Columns of a spec's values, read as other software would read them from the student's file."""

    def __init__(self, columns: Mapping[str, Sequence[Value]], size: int, basis: Frame | None = None) -> None:
        self._kinds = {name: set(map(type, column)) for name, column in columns.items()}
        if any(type(None) in kinds for kinds in self._kinds.values()):
            rows = [row for row in zip(*columns.values(), strict=True) if None not in row]
            if not rows:
                raise UserError(f"no row has a value for all of {', '.join(columns)}.")
            columns, size = dict(zip(columns, zip(*rows, strict=True), strict=True)), len(rows)
        self._columns, self.size, self.basis = columns, size, basis
        self.numeric = {
            name for name, kinds in self._kinds.items() if not any(issubclass(k, str | bool) for k in kinds)
        }

    def cells(self, name: str) -> list[str]:
        texts = {value: printing.typed(value) for value in set(self._columns[name])}
        return [texts[value] for value in self._columns[name]]

    def numbers(self, name: str) -> Sequence[Rational]:
        if name not in self.numeric:
            raise UserError(f"the column '{name}' holds categories, not numbers.")
        column = self._columns[name]
        return column if self._kinds[name] <= {int, Fraction} else list(map(approximate, column))

    def is_rounded(self, name: str) -> bool:
        return not self._kinds[name] <= {int, Fraction} and not all(map(is_rational, self._columns[name]))


class FileFrame(Frame):
    """The rows of a user's file that have a value in each of `columns`, which says where each name is."""

    merges_spellings = True
    exact_bits = 4000

    def __init__(
        self, sheet: CellTable, columns: Mapping[str, int], decimal: DecimalMark | None, basis: Frame | None = None
    ) -> None:
        self.source, self.basis, self._columns, self._decimal = Place(sheet.source), basis, columns, decimal
        job = "predict" if basis else "fit"
        if not sheet.rows:
            raise UserError(f"has no rows under its header, so there is nothing to {job}.", self.source)
        summaries = {row.line: row.label for row in summary_rows(sheet.rows)}
        rows = [row for row in sheet.rows if row.line not in summaries]
        notes = [
            f"Line {line} ('{label}') is a summary, not data, and was left out." for line, label in summaries.items()
        ]
        complete = _without(MISSING, rows, columns.values())
        self.numeric = {
            name
            for name, index in columns.items()
            if (name in basis.numeric if basis else _mostly_numbers(complete, index))
        }
        complete = _without(MISSING_NUMBER, complete, [columns[name] for name in self.numeric])
        if not complete:
            empty = [name for name, index in columns.items() if not _without(MISSING_NUMBER, rows, [index])]
            needed = f"a value for {', '.join(empty)}" if empty else f"a value for all of {', '.join(columns)}"
            raise UserError(f"no row has {needed}, so there is nothing to {job}.", self.source)
        if dropped := sorted({row.line for row in rows} - {row.line for row in complete}):
            lines = ", ".join(map(str, dropped[:LINES_SHOWN])) + (", …" if len(dropped) > LINES_SHOWN else "")
            count, where = counted(len(dropped), "row"), plural(len(dropped), "line")
            notes.append(f"Dropped {count} of {len(rows):,} for missing values ({where} {lines}).")
        self._sheet = replace(sheet, rows=tuple(complete))
        self.size, self.dropped, self.notes = len(complete), len(dropped), tuple(notes)
        self.lines = [row.line for row in complete]

    def cells(self, name: str) -> list[str]:
        index = self._columns[name]
        return [row.cells[index] for row in self._sheet.rows]

    def numbers(self, name: str) -> list[Fraction]:
        values = read_numbers(self._sheet, self._columns[name], decimal=self._decimal)
        present = [value for value in values if value is not None]
        if len(present) < len(values):
            raise UserError(f"the column '{name}' holds categories, not numbers.", self.place(values.index(None)))
        return present

    def place(self, position: int) -> Place:
        return self._sheet.place(self._sheet.rows[position])


def _without(missing: frozenset[str], rows: list[Row], indices: Collection[int]) -> list[Row]:
    return [row for row in rows if missing.isdisjoint([row.cells[index].lower() for index in indices])]


def _mostly_numbers(rows: list[Row], index: int) -> bool:
    """Whether at least half of a column's cells are numbers, so that one slip does not make it categories."""
    spread = _without(MISSING_NUMBER, rows[:: len(rows) // SAMPLE_SIZE + 1], [index])
    sample = [row.cells[index] for row in spread or _without(MISSING_NUMBER, rows, [index])]
    return 2 * sum(map(is_number, sample)) >= len(sample)
