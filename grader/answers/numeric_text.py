"""From a typed number, vector or matrix to its value, and from a value back to text."""

from grader.answers import p_values, reading
from grader.answers.question import Decimal, Form, Reading
from grader.maths import printing, rounding
from grader.maths.values import Rational, Value, approximate, each, is_symbolic, tidy

_READERS = {"number": reading.read_number, "vector": reading.read_vector, "matrix": reading.read_matrix}
_LONGEST_FLOAT = 36
EMPTY_CELL = "□"
"""What the web app's grid writes for a cell that is left empty, so that the matrix keeps its size."""


def read(form: Form, text: str, decimal: Decimal) -> Reading:
    """The value of a typed answer, and its echo. Raises `UnreadableAnswer`."""
    if form.type == "matrix" and EMPTY_CELL in text:
        rows = text.partition(EMPTY_CELL)[0].split("\n")
        column = rows[-1].count("\t") + 1
        raise reading.UnreadableAnswer(f"The cell in row {len(rows)}, column {column} is empty.")
    unit = form.unit or form.counts
    context = reading.Context(decimal, unit, form.labels, aliases=form.aliases, thousandths=form.thousandths)
    if form.p_value and form.type == "number":
        value = p_values.read(text, context)
        return Reading(value if isinstance(value, p_values.Below) else tidy(value), p_values.written(value))
    value = tidy(_READERS[form.type](text, context))
    shown = each(_echo, value)
    if form.labels and len(form.labels) == len(value):
        return Reading(value, ", ".join(map(" = ".join, zip(form.labels, shown, strict=True))))
    return Reading(value, printing.typed(shown))


def matrix_cells(form: Form, text: str, decimal: Decimal = "point") -> list[list[str]]:
    """A typed matrix as rows of cell texts, for a grid. Raises `UnreadableAnswer`.

    Joined by tabs and line ends, the cells are read as the same matrix.
    """
    return [[as_decimal(entry) or str(entry) for entry in row] for row in read(form, text.strip(), decimal).value]


def _echo(entry: Rational) -> str:
    return as_decimal(entry) or printing.typed(entry)


def as_decimal(entry: Rational) -> str | None:
    """The number in full as a decimal, unless that is longer than any float."""
    places = rounding.places(entry)
    return rounding.fixed(entry, places) if places <= _LONGEST_FLOAT and abs(entry) < 10**_LONGEST_FLOAT else None


def exactly(entry: Value) -> str:
    """An entry of a key with no rounding, or to 15 figures if it is transcendental."""
    if not is_symbolic(entry) or entry.is_algebraic:
        return printing.typed(entry)
    return printing.significant(approximate(entry), 15)
