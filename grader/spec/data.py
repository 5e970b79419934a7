"""An instructor's own table, as a list of records from which a spec can draw rows."""

from grader.maths.values import Value, Verbatim, tidy
from grader.spec.fields import beside
from grader.spec.yamlfile import Node


def records(node: Node) -> tuple[dict[str, Value], ...]:
    """The complete rows of the named file. A column is numbers if most of its cells are, and otherwise text."""
    from grader import tables

    sheet = tables.read_table(beside(node))
    columns: dict[str, list[Value]] = {}
    for name in filter(None, sheet.header):
        index = sheet.index(name)
        cells = [row.cells[index] for row in sheet.rows]
        present = [cell for cell in cells if cell.lower() not in tables.MISSING_NUMBER]
        if 2 * sum(map(tables.is_number, present)) > len(present):
            columns[name] = list(map(tidy, tables.read_numbers(sheet, index)))
        else:
            columns[name] = [None if cell.lower() in tables.MISSING else Verbatim(cell) for cell in cells]
    rows = zip(*columns.values(), strict=True)
    return tuple(dict(zip(columns, row, strict=True)) for row in rows if None not in row)
