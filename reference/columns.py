"""Reads numbers at their exact value, and holds a column of them as integers over one denominator."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import chain
from math import isfinite, lcm
from operator import methodcaller, mul
from typing import Any, Self

MAX_EXPONENT = 10_000
"""Ten characters such as 1e99999999 would otherwise take minutes to write out as an integer."""

PLAIN_DECIMALS = re.compile(r"(?:-?[0-9]{1,99}+\.?[0-9]{0,99}+(?:,(?!\Z)|\Z))++")
POWERS_OF_TEN = tuple(10**count for count in range(100))


def ratio(value: Any) -> tuple[int, int]:
    """The numerator and the positive denominator of any finite rational value."""
    if type(value) is int:
        return value, 1
    if getattr(value, "is_Rational", False):
        return value.p, value.q
    if getattr(value, "is_Float", False):
        sign, mantissa, exponent, _ = value._mpf_
        top = -int(mantissa) if sign else int(mantissa)
        return (top << int(exponent), 1) if exponent >= 0 else (top, 1 << -int(exponent))
    try:
        if isinstance(value, str):
            value = Fraction(value) if "/" in value else Decimal(value)
        if isinstance(value, Decimal) and abs(value.adjusted()) > MAX_EXPONENT:
            raise OverflowError
        if hasattr(value, "as_integer_ratio"):
            numerator, denominator = value.as_integer_ratio()
            return int(numerator), int(denominator)  # a Fraction may hold numpy's integers, which overflow
    except (ArithmeticError, ValueError):
        raise ValueError(f"'{value}' is not a finite number of a usable size.") from None
    if hasattr(value, "denominator"):
        return int(value.numerator), int(value.denominator)
    if getattr(value, "shape", None) == ():
        return ratio(value.item())
    raise ValueError(f"{value!r} is not a rational number.")


def _ratios(entries: list[Any], kinds: set[type]) -> tuple[Sequence[int], Sequence[int]]:
    """The numerators and the denominators. A column of one kind of number needs no test of each entry."""
    if kinds <= {int, Fraction} or (kinds == {float} and isfinite(sum(entries))):
        return _unpaired(map(methodcaller("as_integer_ratio"), entries))
    if all(getattr(kind, "is_Rational", False) for kind in kinds):
        return [entry.p for entry in entries], [entry.q for entry in entries]
    if kinds == {str} and PLAIN_DECIMALS.fullmatch(text := ",".join(entries)) and text.count(",") < len(entries):
        places = [len(entry.partition(".")[2]) for entry in entries]
        return list(map(int, text.replace(".", "").split(","))), [POWERS_OF_TEN[count] for count in places]
    return _unpaired(map(ratio, entries))


def _unpaired(pairs: Iterable[tuple[Any, Any]]) -> tuple[list[int], list[int]]:
    """The first and the second integers of these pairs. `zip` would keep the garbage collector busy on many."""
    flat = list(map(int, chain.from_iterable(pairs)))
    return flat[::2], flat[1::2]


@dataclass(frozen=True, slots=True)
class Column:
    """A column of rationals, `numerators[i] / denominator`. Its sums need no gcd at each step, so they are quick."""

    numerators: Sequence[int]
    denominator: int = 1

    @classmethod
    def of(cls, values: Iterable[Any]) -> Self:
        entries = list(values)
        kinds = set(map(type, entries))
        if kinds <= {int}:
            return cls(entries)
        numerators, denominators = _ratios(entries, kinds)
        distinct = set(denominators)
        common = lcm(*distinct)
        if len(distinct) == 1:
            return cls(numerators, common)
        scales = {denominator: common // denominator for denominator in distinct}
        return cls(list(map(mul, numerators, map(scales.__getitem__, denominators))), common)

    def __len__(self) -> int:
        return len(self.numerators)

    def __mul__(self, other: "Column") -> "Column":
        if len(self) != len(other):
            raise ValueError(f"Columns of {len(self)} and {len(other)} values cannot be multiplied.")
        return Column(list(map(mul, self.numerators, other.numerators)), self.denominator * other.denominator)

    def equals(self, other: "Column") -> bool:
        """Whether the two hold the same numbers, over whatever denominators."""
        return [top * other.denominator for top in self.numerators] == [
            top * self.denominator for top in other.numerators
        ]

    def sum_of_squares(self) -> Fraction:
        return Fraction(sum(map(mul, self.numerators, self.numerators)), self.denominator**2)

    def rationals(self, rational: Callable[[int, int], Any] = Fraction) -> list[Any]:
        return [rational(numerator, self.denominator) for numerator in self.numerators]

    def floats(self) -> list[float]:
        return [numerator / self.denominator for numerator in self.numerators]


def listed(values: Any) -> list[Any]:
    """The items of a sequence, or the rows of an array, a data frame or a sympy matrix."""
    if isinstance(values, list | tuple):
        return list(values)
    if hasattr(values, "itertuples"):  # a frame's `values` would turn large integers into floats
        return list(values.itertuples(index=False, name=None))
    return list(values.tolist() if hasattr(values, "tolist") else values)


def rows_of(table: Any) -> list[Sequence[Any]]:
    """Rows of equal length. A flat sequence is one column."""
    rows = listed(table)
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [listed(item) if is_row(type(item)) else (item,) for item in rows]
    if len(set(map(len, rows))) > 1:
        number, row = next((number, row) for number, row in enumerate(rows, 1) if len(row) != len(rows[0]))
        raise ValueError(f"Row {number} has {len(row)} values, but row 1 has {len(rows[0])}.")
    return rows


def is_row(kind: type) -> bool:
    """Whether values of this type hold several numbers, rather than being one."""
    return hasattr(kind, "__len__") and not issubclass(kind, str)


def column_of(values: Any) -> Column:
    """A flat sequence, or a table of one column."""
    items = listed(values)
    if not any(map(is_row, set(map(type, items)))):
        return Column.of(items)
    rows = rows_of(items)
    if len(rows[0]) != 1:
        raise ValueError(f"Expected one value a row, but found {len(rows[0])}.")
    return Column.of([row[0] for row in rows])


def columns_of(rows: Sequence[Sequence[Any]]) -> list[Column]:
    return [Column.of(values) for values in zip(*rows, strict=True)]


def read_data(X: Any, y: Any) -> tuple[list[Column], Column]:
    """The columns of X, which is rows or a flat sequence for one input, and the column y."""
    items, response = listed(X), column_of(y)
    is_flat = bool(items) and not any(map(is_row, set(map(type, items))))
    rows = items if is_flat else rows_of(items)
    if len(rows) != len(response):
        raise ValueError(f"X has {len(rows)} rows, but y has {len(response)} values.")
    return [Column.of(items)] if is_flat else columns_of(rows), response
