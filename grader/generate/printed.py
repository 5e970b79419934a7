"""The values that a variant gives its student: in short, to tell variants apart, and as data files."""

import hashlib

from grader.errors import UserError
from grader.files import csv_text
from grader.maths import printing, rounding
from grader.maths.figures import Plot, Table
from grader.maths.values import describe, entries, is_number
from grader.spec.expression import Expression
from grader.spec.scope import Scope

_LONGEST_KEPT = 80


def digest(expression: Expression, scope: Scope) -> str:
    """A printed value in short. Text starts with a quote. A figure's own headings and labels are only wording."""
    value = expression(scope)
    if type(value) is int and value.bit_length() < 64:
        return str(value)
    if type(value) is Table:
        value = tuple([cell for cell in entries(value.rows) if type(cell) is not str or cell not in expression.source])
    try:
        if type(value) is Plot:
            text = repr((value.points, [(line.intercept, line.slope) for line in value.lines]))
        else:
            text = "'" * isinstance(value, str) + printing.typed(value)
    except TypeError as error:
        raise expression.failure(error) from error
    if len(text) <= _LONGEST_KEPT:
        return text
    return f"{text[:24]}… #{hashlib.sha256(text.encode(errors='replace')).hexdigest()[:16]}"


def data_file(expression: Expression, scope: Scope) -> str:
    table = expression(scope)
    if type(table) is not Table:
        raise UserError(f"a file should be a table(...), not {describe(table)}.", expression.place)
    if any(is_number(cell) and rounding.places(cell) > printing.LONGEST_DECIMAL for cell in entries(table.rows)):
        raise UserError("a number in this file has endless decimals. Round it in its variable.", expression.place)
    return csv_text([printing.typed(cell) for cell in row] for row in (table.header, *table.rows))
