"""Printing and tables"""

from collections.abc import Callable

from grader.maths import printing, rounding
from grader.maths.figures import Table
from grader.maths.printing import Written
from grader.maths.values import Value, Verbatim, each, is_rational, settled


def fixed(x: Value, places: int) -> Value:
    """Printed to so many places, trailing zeros included."""
    if not 0 <= places <= 100:
        raise ValueError("from 0 to 100 places can be asked for")

    def written(entry: Value) -> Written:
        text = rounding.fixed(settled(entry), places)
        return Written(text, text)

    return each(written, x)


def about(x: Value, places: int = 4) -> Written:
    """`= 0.25` where the number ends within so many places, and otherwise `≈ 0.3333`."""
    if rounding.places(x) <= places:
        return Written(f"= {printing.latex(x)}", f"= {printing.plain(x)}")
    near = fixed(x, places).plain
    return Written(rf"\approx {near}", f"≈ {near}")


def fraction(x: Value) -> Value:
    """Printed as a fraction even where a decimal would do."""

    def written(entry: Value) -> Value:
        if not is_rational(entry) or entry.denominator == 1:
            return entry
        return Written(rf"{'-' if entry < 0 else ''}\frac{{{abs(entry.numerator)}}}{{{entry.denominator}}}", str(entry))

    return each(written, x)


def _sum(write: Callable[[Callable[[Value], str], str], list[str]]) -> Written:
    latex, plain = write(printing.latex, r" \times "), write(printing.plain, " × ")
    return Written(printing.join_terms(latex), printing.join_terms(plain), is_sum=len(latex) > 1)


def _factor(text: str) -> str:
    return text if text.replace(".", "").isdigit() else f"({text})"


def terms(x: Value) -> Written:
    """A sum written out: `1 + 3 - 2`."""
    return _sum(lambda write, times: [write(entry) for entry in x])


def products(x: Value, y: Value) -> Written:
    """A dot product written out: `1 × 4 + (-2) × 3`."""
    pairs = list(zip(x, y, strict=True))
    return _sum(lambda write, times: [_factor(write(a)) + times + _factor(write(b)) for a, b in pairs])


def squares(x: Value) -> Written:
    """A sum of squares written out: `1^2 + (-2)^2`."""
    return _sum(lambda write, times: [f"{_factor(write(entry))}^2" for entry in x])


def join(items: Value, separator: str = ", ") -> str:
    """The items printed with the separator between them."""
    text = separator.join([printing.plain(item) for item in items])
    return Verbatim(text) if any(type(item) is Verbatim for item in items) else text


def latex(x: Value) -> str:
    """A value's LaTeX as text, for building a formula with `+`."""
    return printing.latex(x)


def table(header: Value, *columns: Value, across: bool = False) -> Table:
    """A table with a heading for each column: `table(['x', 'y'], x, y)`. With `across`, each list is a row."""
    if len(header) != len(columns) or len({len(column) for column in columns}) != 1:
        raise ValueError("a table needs one heading for each list, and lists of one length")
    return Table(header, tuple(zip(*columns, strict=True)), across)
