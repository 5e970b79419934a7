"""Finds the rows of a table that sum up the others, and so are not data."""

from collections.abc import Sequence

from grader.tables.cells import Row

_SUBTOTALS = frozenset({"subtotal", "sub-total", "sub total"})
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "mean", "average"})
_STATISTICS = frozenset(
    {"n", "count", "min", "minimum", "max", "maximum", "median", "range", "variance"}
    | {"sd", "std", "stdev", "std dev", "std. dev.", "standard deviation"}
)
"""These are summaries only below a total. Alone, Max may be a person and SD a state."""


def summary_rows(rows: Sequence[Row]) -> list[Row]:
    """Any subtotals, and the totals at the foot, with the statistics and one-cell notes below them.

    A word such as Average that is also used above is data.
    """
    foot = len(rows)
    for position in reversed(range(1, len(rows))):
        row = rows[position]
        if (word := _word(row)) in _TOTALS:
            column = row.cells.index(row.label)
            if any(above.cells[column] == row.label for above in rows[:position]):
                break
            foot = position
        elif word not in _STATISTICS and not _is_note(row):
            break
    return [row for row in rows[:foot] if _word(row) in _SUBTOTALS] + list(rows[foot:])


def _is_note(row: Row) -> bool:
    return len(row.cells) > 1 and sum(map(bool, row.cells)) == 1


def _word(row: Row) -> str:
    return row.label.lower().rstrip(":")
