"""Data sets. One is a list of records with the same fields, so its rows can be picked and drawn like any list's."""

from collections.abc import Mapping
from operator import itemgetter

from grader.maths.values import Value, describe

Columns = dict[str, tuple[Value, ...]]
"""A data set's columns by name. A missing cell is None."""


def is_data_set(value: Value) -> bool:
    return type(value) is tuple and bool(value) and type(value[0]) is dict


def columns_of(data: Value) -> Columns:
    """The columns of a data set. Raises `TypeError` for any other value."""
    if data == ():
        raise ValueError("the data set has no rows")
    if not is_data_set(data):
        raise TypeError(f"a data set is needed, not {describe(data)}")
    fields = data[0].keys()
    if not all(type(row) is dict and row.keys() == fields for row in data):
        raise TypeError("each row of a data set should be a record with the same fields")
    return {name: tuple(map(itemgetter(name), data)) for name in fields}


def from_columns(columns: Mapping[str, tuple[Value, ...]]) -> Value:
    """The data set that has these columns."""
    if len({len(column) for column in columns.values()}) != 1:
        lengths = ", ".join(f"{name} has {len(column)}" for name, column in columns.items())
        raise ValueError(f"the columns of a data set should be of one length, but {lengths or 'there are none'}")
    return tuple([dict(zip(columns, row)) for row in zip(*columns.values())])  # noqa: B905  # checked above


def laid_out(data: Value) -> tuple[tuple[Value, ...], tuple[tuple[Value, ...], ...]]:
    """A data set's header and rows, to be shown as a table. A missing cell is NA."""
    columns = columns_of(data)
    cells = [["NA" if cell is None else cell for cell in column] for column in columns.values()]
    return tuple(columns), tuple(zip(*cells, strict=True))
