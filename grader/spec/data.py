"""An author's own data file, as a data set from which a spec can draw rows."""

import ast
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from grader import tables
from grader.errors import Place, UserError
from grader.maths.datasets import Columns, from_columns
from grader.maths.values import Value, Verbatim, tidy
from grader.spec.expression import Expression
from grader.spec.fields import beside
from grader.spec.yamlfile import Node
from grader.text import listing, plural

_FACTOR = re.compile(r"\b(?:factor|C)\(([^,)]+)")
_MOST_LISTED = 8


@dataclass(frozen=True, eq=False)
class DataFile:
    """A table named under `data`.

    `faults` holds, by column, why a column of numbers could not be read. `summaries` are the places of rows of totals,
    and `lines` has each row's line in the file.
    """

    path: Path
    columns: Columns
    faults: dict[str, UserError]
    summaries: frozenset[int]
    lines: tuple[int, ...]
    _rows: dict[tuple[str, ...] | None, Value] = field(default_factory=dict, repr=False)

    def rows(self, complete_in: Sequence[str] | None) -> Value:
        """The rows of data that have a value in each of these columns.

        None gives the rows that a sheet of 0.1.0 was drawn from: all those with no empty cell, even a row of totals.
        """
        key = None if complete_in is None else tuple(complete_in)
        if key not in self._rows:
            needed = [name for name in self.columns if key is None or name in key]
            for name in needed:
                if name in self.faults:
                    raise self.faults[name]
            rows = [row for i, row in enumerate(from_columns(self.columns)) if key is None or i not in self.summaries]
            if not (complete := [row for row in rows if all(row[name] is not None for name in needed)]):
                cause = (
                    f"no row has a value for all of {', '.join(needed)}." if rows else "has no rows under its header."
                )
                raise UserError(cause, Place(self.path))
            self._rows[key] = tuple(complete)
        return self._rows[key]

    def used_by(self, expressions: Iterable[Expression]) -> list[str]:
        """The columns that these expressions name: as a field, as a keyword, in quotes or in a model formula."""
        patterns = {pattern for expression in expressions for pattern in _mentions(expression.tree)}
        return [
            name for name in self.columns if any(re.fullmatch(pattern, tables.loose_name(name)) for pattern in patterns)
        ]

    def misspellings(self, expressions: Sequence[Expression]) -> Iterator[UserError]:
        """A fault for each column in use that has one level spelt in several ways, unless a formula has its `factor`.

        Such levels stay apart, as they do in the student's software and on every sheet that has been issued.
        """
        texts = [ast.unparse(expression.tree) for expression in expressions]
        factors = {tables.loose_name(name) for text in texts for name in _FACTOR.findall(text)}
        for name in self.used_by(expressions):
            lines: dict[str, list[int]] = {}
            for index, cell in enumerate(self.columns[name]):
                if isinstance(cell, str) and index not in self.summaries:
                    lines.setdefault(cell, []).append(self.lines[index])
            usual: dict[str, str] = {}
            by_use = sorted(lines, key=lambda level: -len(lines[level]))
            odd = {
                each: right for each in by_use if (right := usual.setdefault(tables.loose_level(each), each)) != each
            }
            if odd and tables.loose_name(name) not in factors:
                changes = (f"'{each}' ({_where(lines[each])}) as '{right}'" for each, right in odd.items())
                yield UserError(
                    f"the column '{name}' spells a level in more than one way, and each spelling would be a level of "
                    f"its own. Write {listing(changes, _MOST_LISTED)}. If they do differ, rename them, or write "
                    f"factor({name}) in the formula.",
                    Place(self.path, min(lines[each][0] for each in odd)),
                )


def _where(lines: Sequence[int]) -> str:
    return f"{plural(len(lines), 'line')} {listing(map(str, lines), _MOST_LISTED)}"


def _mentions(tree: ast.AST) -> Iterator[str]:
    """A pattern for each name that may be a column's."""
    for node in ast.walk(tree):
        match node:
            case ast.Attribute(attr=name) | ast.keyword(arg=str(name)):
                yield re.escape(tables.loose_name(name))
            case ast.Constant(value=str(text)):
                words = re.findall(r"[\w.]+|(?<=`)[^`]+(?=`)|(?<=Q\([\"'])[^\"']+", text) if "~" in text else []
                yield from (".*" if word == "." else re.escape(tables.loose_name(word)) for word in (text, *words))
            case ast.JoinedStr(values=parts):
                yield "".join(_loose_part(part) for part in parts)
            case ast.Subscript(slice=ast.BinOp(op=ast.Add(), left=left, right=right)):
                if (pattern := _loose_part(left) + _loose_part(right)) != ".*.*":
                    yield pattern


def _loose_part(node: ast.AST) -> str:
    match node:
        case ast.Constant(value=str(text)):
            return re.escape(tables.loose_name(text))
    return ".*"


def data_file(node: Node) -> DataFile:
    """Read the file that a field names. A column is numbers if most of its cells are, and otherwise text."""
    path = beside(node)
    sheet = tables.read_table(path)
    lines = {row.line for row in tables.summary_rows(sheet.rows)}
    unlabelled = replace(sheet, rows=tuple(row.unlabelled() if row.line in lines else row for row in sheet.rows))
    columns: Columns = {}
    faults = {}
    for name in filter(None, sheet.header):
        index = sheet.index(name)
        cells = [row.cells[index] for row in sheet.rows]
        present = [cell for cell in cells if cell.lower() not in tables.MISSING_NUMBER]
        columns[name] = tuple([None if cell.lower() in tables.MISSING else Verbatim(cell) for cell in cells])
        if 2 * sum(map(tables.is_number, present)) > len(present):
            try:
                columns[name] = tuple(map(tidy, tables.read_numbers(unlabelled, index)))
            except UserError as error:
                faults[name] = error
    summaries = frozenset(i for i, row in enumerate(sheet.rows) if row.line in lines)
    return DataFile(path, columns, faults, summaries, tuple(row.line for row in sheet.rows))
