"""The values that a variant gives its student: in short, to tell variants apart, and as data files."""

import hashlib
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from grader.errors import UserError
from grader.files import harmless, plain_csv
from grader.maths import printing, rounding
from grader.maths.datasets import Columns, columns_of, is_data_set
from grader.maths.figures import Plot, Printout, Table
from grader.maths.values import Value, describe, entries, is_number
from grader.spec.closures import Variables
from grader.spec.expression import Expression
from grader.spec.scope import Scope

_LONGEST_KEPT = 80
MOST_PLACES = 30
"""In a data file. Other software saves up to 17 figures, and an author's file may be passed on as it is."""


def digest(expression: Expression, scope: Scope) -> str:
    """The value that an expression prints on this draw, in short."""
    value = expression(scope)
    return scope.once(_Digest(expression)) if type(value) in (tuple, Table, Plot) else digest_of(value, expression)


class _Digest(NamedTuple):
    """The work of digesting a long value, which draws can share."""

    expression: Expression
    is_random: bool = False

    @property
    def names(self) -> frozenset[str]:
        return self.expression.names

    def work_out(self, scope: Variables) -> str:
        return digest_of(self.expression(scope), self.expression)


def digest_of(value: Value, expression: Expression) -> str:
    """A printed value in short. Text starts with a quote. A figure's own headings and labels are only wording."""
    kind = type(value)
    if kind is int and value.bit_length() < 64:
        return str(value)
    if kind is Table:
        value = tuple([cell for cell in entries(value.rows) if type(cell) is not str or cell not in expression.source])
    elif kind is Printout:
        return _hashed("printout", " ".join(value.text.split()))
    if kind in (tuple, Table) and is_data_set(value):
        return _hashed("data", repr([list(map(str, column)) for column in _columns(value, expression).values()]))
    try:
        text = repr(value.numbers) if kind is Plot else "'" * isinstance(value, str) + printing.typed(value)
    except TypeError as error:
        raise expression.failure(error) from error
    return text if len(text) <= _LONGEST_KEPT else _hashed(text[:24], text)


def _hashed(start: str, text: str) -> str:
    return f"{start}… #{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def _columns(data: Value, expression: Expression) -> Columns:
    try:
        return columns_of(data)
    except TypeError as error:
        raise expression.failure(error) from error


def data_file(expression: Expression, scope: Scope) -> str:
    """A data set or a table as the text of a CSV file, which holds every number exactly."""
    value = expression(scope)
    if is_data_set(value):
        columns = list(_columns(value, expression).items())
    elif type(value) is Table:
        columns = [(name, tuple(cells)) for name, *cells in zip(value.header, *value.rows, strict=True)]
    else:
        raise UserError(f"a file should be a data set or a table(...), not {describe(value)}.", expression.place)
    try:
        texts = [[harmless(printing.typed(name)), *_cells(name, cells)] for name, cells in columns]
    except (TypeError, ValueError) as error:
        raise expression.failure(error) from error
    return plain_csv(zip(*texts, strict=True))


def _cells(name: Value, column: tuple[Value, ...]) -> list[str]:
    """A column as text. A missing cell is empty."""
    try:
        return [
            _decimal(*cell.as_integer_ratio())
            if type(cell) is Fraction
            else str(cell)
            if type(cell) is int
            else _other(cell)
            for cell in column
        ]
    except OverflowError:
        mend = "Round it in its variable"
        raise ValueError(f"a number in the column '{printing.typed(name)}' has endless decimals. {mend}") from None


def _decimal(top: int, bottom: int) -> str:
    count, scale = _decimal_places(bottom)
    digits = str(abs(top) * scale).zfill(count + 1)
    return f"{'-' if top < 0 else ''}{digits[:-count]}.{digits[-count:]}"


@lru_cache(maxsize=1024)
def _decimal_places(denominator: int) -> tuple[int, int]:
    """The places of a fraction with this denominator, and the factor that turns its numerator into its digits."""
    if (count := rounding.places(Fraction(1, denominator))) > MOST_PLACES:
        raise OverflowError
    return count, 10**count // denominator


def _other(cell: Value) -> str:
    if is_number(cell):
        raise OverflowError
    return "" if cell is None else harmless(printing.typed(cell))
