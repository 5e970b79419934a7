"""The exact values of a spec: their kinds, their shapes and their normal form.

A number is an `int`, a `Fraction` or, when it is irrational, a sympy expression.
A formula in symbols is a `Multilinear` if it can be, and otherwise a sympy expression.
A vector is a tuple, and a matrix a tuple of rows.
One with more than `MOST_SYMBOLIC` entries is data: what is irrational in it is a `RoundedNumber` of 50 digits.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, starmap
from math import lcm, prod
from typing import Any

from grader.maths.exactness import rounds_data
from grader.maths.multilinear import Multilinear, from_sympy

Value = Any
Rational = int | Fraction
Ratio = tuple[int, int]
"""A numerator and a denominator, not always in lowest terms."""

MAX_BITS = 40_000
MAX_ITEMS = 200_000
DIGITS = 50
MOST_SYMBOLIC = 16
_SHORT_DECIMAL = 10**12
HALF = Fraction(1, 2)
TOO_LARGE = f"a number is too large (the limit is about {MAX_BITS * 3 // 10:,} digits)"
PLAIN = frozenset({int, Fraction, bool})
"""The types that are rational numbers to arithmetic."""
WHOLE = frozenset({int})


class Verbatim(str):
    """Text from a data file, which is never read as Markdown or LaTeX."""


def is_rational(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction


def is_symbolic(value: Value) -> bool:
    """Whether the value is a formula in symbols, or a number that sympy holds."""
    return hasattr(type(value), "is_Symbol")


def is_number(value: Value) -> bool:
    """Whether the value is a rational, or a sympy expression with no symbol."""
    return is_rational(value) or (is_symbolic(value) and not symbols_in(value))


def symbols_in(expression: Value) -> frozenset[str]:
    """The names of the symbols in a symbolic value."""
    return expression.names if type(expression) is Multilinear else _sympy_symbols(expression)


@lru_cache(maxsize=1024)
def _sympy_symbols(expression: Value) -> frozenset[str]:
    return frozenset([symbol.name for symbol in expression.free_symbols])


def _lowest_terms(top: int, bottom: int) -> Rational:
    return Fraction(top, bottom) if top % bottom else top // bottom


quotient = lru_cache(maxsize=4096)(_lowest_terms)
"""A ratio in its normal form. A `Fraction` is slow to make, and a class meets the same few again and again."""


def tidy(value: Value) -> Value:
    """The same value in its one normal form: whole numbers as `int`, other rationals as `Fraction`, lists as tuples."""
    kind = type(value)
    if kind is int or kind is bool or kind is Multilinear:
        return value
    if kind is Fraction:
        return value.numerator if value.denominator == 1 else value
    if kind is tuple or kind is list:
        return tuple([tidy(entry) for entry in value])
    if isinstance(value, Fraction):
        return tidy(Fraction(value.numerator, value.denominator))
    if getattr(value, "is_Rational", False):
        return int(value.p) if value.q == 1 else quotient(int(value.p), int(value.q))
    if getattr(value, "is_Float", False) and not hasattr(value, "imag"):
        from grader.maths.inexact import RoundedNumber

        return RoundedNumber.of(value) if value else 0
    return from_sympy(value) if is_symbolic(value) and not value.is_Float else value


def approximate(value: Value) -> Rational:
    """A rational as it is; any other real number to 50 digits."""
    if type(value) is int or type(value) is Fraction:
        return value
    if type(value) is bool:
        return int(value)
    if getattr(value, "is_Float", False):
        return _dyadic(value)
    if not is_number(value):
        raise TypeError(f"a number is needed here, not {describe(value)}")
    return _evaluated(value)


def settled(value: Value) -> Rational:
    """Like `approximate`, but a rounded number that is a short decimal but for its last digits becomes that decimal.

    So `floor(sqrt(x)**2)` is x in a list of any length.
    """
    if type(value) is int or type(value) is Fraction:
        return value
    near = approximate(value)
    if not getattr(value, "is_Float", False):
        return near
    top, bottom = near.numerator * _SHORT_DECIMAL, near.denominator
    units = (2 * top + bottom) // (2 * bottom)
    return tidy(Fraction(units, _SHORT_DECIMAL)) if abs(top - units * bottom) * 10**35 <= abs(top) else near


@lru_cache(maxsize=1024)
def _evaluated(value: Value) -> Rational:
    near = value.evalf(DIGITS)
    if not near.is_Float and near != 0:
        raise ValueError(f"{value} is not a finite real number")
    # sympy gives a sum that cancels exactly as a tiny number with no correct digit.
    if not near or near._prec < 2:
        return 0
    return _dyadic(near)


def _dyadic(near: Value) -> Rational:
    sign, mantissa, exponent, _ = near._mpf_
    if abs(exponent) > MAX_BITS:
        raise OverflowError(TOO_LARGE)
    top = -int(mantissa) if sign else int(mantissa)
    return top << int(exponent) if exponent >= 0 else Fraction(top, 1 << -int(exponent))


def shape(value: Value) -> tuple[int, ...]:
    """The length of a vector, or the rows and columns of a matrix. A number has the shape ()."""
    if type(value) is not tuple:
        return ()
    return (len(value), *shape(value[0])) if value and type(value[0]) is tuple else (len(value),)


def is_matrix(value: Value) -> bool:
    """Whether the value is one or more rows of one length, none of them empty."""
    if type(value) is not tuple or not value or type(value[0]) is not tuple or not value[0]:
        return False
    return type(value[0][0]) is not tuple and {*map(type, value)} == {tuple} and len({*map(len, value)}) == 1


def entries(value: Value) -> Iterator[Value]:
    """Every number of a scalar, vector or matrix, row by row."""
    if type(value) is not tuple:
        return iter((value,))
    return chain.from_iterable(map(entries, value)) if tuple in map(type, value) else iter(value)


def each(function: Callable[[Value], Value], value: Value) -> Value:
    """`function` applied to every entry."""
    if type(value) is tuple:
        return tuple([each(function, entry) if type(entry) is tuple else function(entry) for entry in value])
    return function(value)


def describe(value: Value) -> str:
    """What kind of thing a value is, for a message."""
    match shape(value):
        case (length,) if length and type(value[0]) is dict:
            return f"a data set of {length} rows"
        case (length,):
            return f"a list of {length}"
        case (rows, columns, *_):
            return f"a {rows}×{columns} matrix"
    if is_number(value):
        return "a number"
    if is_symbolic(value):
        return "an expression in symbols"
    if isinstance(value, str):
        return "text"
    return {bool: "true or false", dict: "a record", type(None): "a missing value"}.get(
        type(value), getattr(value, "description", f"a {type(value).__name__.lower()}")
    )


def is_long(value: Value) -> bool:
    """Whether a list or matrix has so many entries that it is treated as data."""
    return type(value) is tuple and prod(shape(value)) > MOST_SYMBOLIC


def is_rounded(value: Value) -> bool:
    """Whether roots and logarithms of this list or matrix are taken to 50 digits."""
    return is_long(value) and rounds_data()


def ratios(numbers: Sequence[Value]) -> tuple[list[Ratio], bool] | None:
    """Each number as a ratio, and whether any is irrational. None unless they are all numbers that may be rounded."""
    if PLAIN.issuperset(map(type, numbers)):
        return [number.as_integer_ratio() for number in numbers], False
    if not rounds_data():
        return None
    if not all(type(number) in PLAIN or getattr(number, "is_Float", False) or is_number(number) for number in numbers):
        return None
    return [approximate(number).as_integer_ratio() for number in numbers], True


def from_ratios(pairs: Iterable[Ratio], rounded: bool = False) -> tuple[Value, ...]:
    """The numbers that these ratios are: exactly, or to 50 digits if they came from `rounded` values."""
    if rounded:
        from grader.maths.inexact import nearest

        return tuple([nearest(top, bottom) if top else 0 for top, bottom in pairs])
    return tuple(starmap(_lowest_terms, pairs))


def total(numbers: Sequence[Rational]) -> Fraction:
    """A sum over one common denominator, which is several times quicker than adding fractions one by one."""
    pairs = [number.as_integer_ratio() for number in numbers]
    common = lcm(*[bottom for _, bottom in pairs])
    return Fraction(sum([top * (common // bottom) for top, bottom in pairs]), common)


def transpose(matrix: Value) -> Value:
    if is_matrix(matrix):
        return tuple(zip(*matrix, strict=True))
    if len(shape(matrix)) == 1:
        return matrix
    raise TypeError(f"only a matrix can be transposed, not {describe(matrix)}")


def equal(a: Value, b: Value) -> bool:
    """Equality of wholes. As in `Xv = 0`, a vector equals a number when each of its entries does."""
    if a == b:
        return True
    if type(a) in PLAIN and type(b) in PLAIN:
        return False
    if type(a) is tuple:
        if type(b) is tuple:
            return len(a) == len(b) and all(map(equal, a, b))
        return all(equal(entry, b) for entry in a)
    if type(b) is tuple:
        return equal(b, a)
    if not (is_symbolic(a) or is_symbolic(b)) or isinstance(a, str) or isinstance(b, str):
        return False
    if is_number(a) and is_number(b):
        return indistinguishable(approximate(a), approximate(b))
    gap = a - b
    return bool((gap.cancel() if hasattr(gap, "cancel") else gap) == 0)


def indistinguishable(a: Rational, b: Rational) -> bool:
    """Whether two approximations agree to 30 digits, which distinct values in an exercise never do."""
    x, y = Fraction(a), Fraction(b)
    return abs(x - y) * 10**30 <= max(abs(x), abs(y), Fraction(1, 10**10))
