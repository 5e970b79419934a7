"""Exact values and their arithmetic.

A number is an `int`, a `Fraction` or, when it is irrational or holds a symbol, a sympy expression.
A vector is a tuple, and a matrix a tuple of rows. Arithmetic on those goes entry by entry.
"""

import operator
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import Any

Value = Any
Rational = int | Fraction

MAX_BITS = 40_000
MAX_ITEMS = 200_000
DIGITS = 50
HALF = Fraction(1, 2)
TOO_LARGE = f"a number is too large (the limit is about {MAX_BITS * 3 // 10:,} digits)"

_PLAIN = frozenset({int, Fraction, bool})


class Verbatim(str):
    """Text from a data file, which is never read as Markdown or LaTeX."""


def is_rational(value: Value) -> bool:
    return type(value) is int or type(value) is Fraction


def is_sympy(value: Value) -> bool:
    return hasattr(value, "is_Symbol")


def is_number(value: Value) -> bool:
    return is_rational(value) or (is_sympy(value) and not value.free_symbols)


def tidy(value: Value) -> Value:
    """The same value in its one normal form: whole numbers as `int`, other rationals as `Fraction`, lists as tuples."""
    kind = type(value)
    if kind is int or kind is bool:
        return value
    if kind is Fraction:
        return value.numerator if value.denominator == 1 else value
    if kind is tuple or kind is list:
        return tuple([tidy(entry) for entry in value])
    if isinstance(value, Fraction):
        return tidy(Fraction(value.numerator, value.denominator))
    if getattr(value, "is_Rational", False):
        return int(value.p) if value.q == 1 else Fraction(int(value.p), int(value.q))
    return value


def approximate(value: Value) -> Rational:
    """A rational as it is; any other real number to 50 digits."""
    if type(value) is int or type(value) is Fraction:
        return value
    if type(value) is bool:
        return int(value)
    if not is_number(value):
        raise TypeError(f"a number is needed here, not {describe(value)}")
    return _evaluated(value)


@lru_cache(maxsize=1024)
def _evaluated(value: Value) -> Rational:
    near = value.evalf(DIGITS)
    if not near.is_Float and not near.is_zero:
        raise ValueError(f"{value} is not a finite real number")
    # sympy gives a sum that cancels exactly as a tiny number with no correct digit.
    if near.is_zero or near._prec < 2:
        return 0
    sign, mantissa, exponent, _ = near._mpf_
    if abs(exponent) > MAX_BITS:
        raise OverflowError(TOO_LARGE)
    top = -int(mantissa) if sign else int(mantissa)
    return top << int(exponent) if exponent >= 0 else Fraction(top, 1 << -int(exponent))


def shape(value: Value) -> tuple[int, ...]:
    sizes: tuple[int, ...] = ()
    while type(value) is tuple:
        sizes += (len(value),)
        value = value[0] if value else None
    return sizes


def is_matrix(value: Value) -> bool:
    if type(value) is not tuple or not value or type(value[0]) is not tuple or not value[0]:
        return False
    width = len(value[0])
    return type(value[0][0]) is not tuple and all(type(row) is tuple and len(row) == width for row in value)


def entries(value: Value) -> Iterator[Value]:
    """Every number of a scalar, vector or matrix, row by row."""
    if type(value) is not tuple:
        yield value
        return
    for entry in value:
        if type(entry) is tuple:
            yield from entries(entry)
        else:
            yield entry


def each(function: Callable[[Value], Value], value: Value) -> Value:
    """`function` applied to every entry."""
    if type(value) is tuple:
        return tuple([each(function, entry) for entry in value])
    return function(value)


def describe(value: Value) -> str:
    """What kind of thing a value is, for a message."""
    match shape(value):
        case (length,):
            return f"a list of {length}"
        case (rows, columns, *_):
            return f"a {rows}×{columns} matrix"
    if is_number(value):
        return "a number"
    if is_sympy(value):
        return "an expression in symbols"
    if isinstance(value, str):
        return "text"
    return {bool: "true or false", dict: "a record"}.get(type(value), f"a {type(value).__name__.lower()}")


def _entrywise(function: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def apply(a: Value, b: Value) -> Value:
        if type(a) is not tuple:
            return tuple([apply(a, y) for y in b]) if type(b) is tuple else function(a, b)
        if type(b) is not tuple:
            return tuple([apply(x, b) for x in a])
        if shape(a) != shape(b):
            raise ValueError(f"{describe(a)} and {describe(b)} cannot be combined entry by entry")
        return tuple([apply(x, y) for x, y in zip(a, b, strict=True)])

    return apply


def _bits(value: Rational) -> int:
    return max(value.numerator.bit_length(), value.denominator.bit_length())


def _checked(value: Value) -> Value:
    if type(value) is not int and type(value) is not Fraction:
        return tidy(value)
    top, bottom = value.as_integer_ratio()
    if top.bit_length() > MAX_BITS or bottom.bit_length() > MAX_BITS:
        raise OverflowError(TOO_LARGE)
    return top if bottom == 1 else value


def _numeric(a: Value, b: Value) -> None:
    if type(a) not in _PLAIN or type(b) not in _PLAIN:
        for value in a, b:
            if type(value) not in _PLAIN and not is_sympy(value):
                raise TypeError(f"arithmetic needs numbers, not {describe(value)}")


def _add(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return a + b
    if isinstance(a, str) and isinstance(b, str):
        if len(a) + len(b) > MAX_ITEMS:
            raise OverflowError(f"a text is longer than the limit of {MAX_ITEMS:,} characters")
        return Verbatim(a + b) if Verbatim in (type(a), type(b)) else a + b
    _numeric(a, b)
    return tidy(a + b)


def _subtract(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int:
        return a - b
    _numeric(a, b)
    return tidy(a - b)


def _multiply(a: Value, b: Value) -> Value:
    if type(a) is int and type(b) is int and (product := a * b).bit_length() <= MAX_BITS:
        return product
    _numeric(a, b)
    return _checked(a * b)


def _divide(a: Value, b: Value) -> Value:
    if b == 0:
        raise ZeroDivisionError("division by zero")
    if type(a) is int and type(b) is int:
        return Fraction(a, b) if a % b else a // b
    _numeric(a, b)
    return _checked(a / b if is_sympy(a) or is_sympy(b) else Fraction(a) / b)


def _power(base: Value, exponent: Value) -> Value:
    _numeric(base, exponent)
    if is_number(exponent):
        size = _bits(base) - 1 if is_rational(base) else 100
        if size * max(approximate(exponent), -approximate(exponent)) > MAX_BITS:
            raise OverflowError(TOO_LARGE)
        if base == 0 and approximate(exponent) < 0:
            raise ZeroDivisionError("division by zero")
    if is_rational(base) and type(exponent) is int:
        return tidy((base if exponent >= 0 else Fraction(base)) ** exponent)
    if type(exponent) is not int and is_number(base) and approximate(base) < 0:
        raise ValueError("a negative number has no real root")
    import sympy

    import reference

    if is_rational(base) and exponent == HALF:
        return tidy(reference.sqrt(base))
    # Left to itself, sympy would try to factor a large base.
    return tidy(sympy.Pow(base, exponent, evaluate=not is_rational(base) or _bits(base) < 64))


def _on_numbers(function: Callable[[Rational, Rational], Value]) -> Callable[[Value, Value], Value]:
    return _entrywise(lambda a, b: tidy(function(approximate(a), approximate(b))))


add = _entrywise(_add)
subtract = _entrywise(_subtract)
multiply = _entrywise(_multiply)
divide = _entrywise(_divide)
power = _entrywise(_power)
floor_divide = _on_numbers(operator.floordiv)
remainder = _on_numbers(operator.mod)
less = _on_numbers(operator.lt)
at_most = _on_numbers(operator.le)
greater = _on_numbers(operator.gt)
at_least = _on_numbers(operator.ge)


def total(numbers: Sequence[Rational]) -> Fraction:
    """A sum over one common denominator, which is several times quicker than adding fractions one by one."""
    ratios = [number.as_integer_ratio() for number in numbers]
    common = lcm(*[bottom for _, bottom in ratios])
    return Fraction(sum([top * (common // bottom) for top, bottom in ratios]), common)


def transpose(matrix: Value) -> Value:
    if is_matrix(matrix):
        return tuple(zip(*matrix, strict=True))
    if len(shape(matrix)) == 1:
        return matrix
    raise TypeError(f"only a matrix can be transposed, not {describe(matrix)}")


def _dot(a: Value, b: Value) -> Value:
    _numeric(a[0], b[0])
    return _checked(sum(map(operator.mul, a, b)))


def matmul(a: Value, b: Value) -> Value:
    left, right = shape(a), shape(b)
    if not left or not right or left[-1] != right[0]:
        raise ValueError(f"{describe(a)} cannot be multiplied by {describe(b)}")
    if len(left) == 2 and not is_matrix(a):
        raise ValueError("the rows of a matrix differ in length")
    if len(right) == 1:
        return _dot(a, b) if len(left) == 1 else tuple([_dot(row, b) for row in a])
    columns = transpose(b)
    if len(left) == 1:
        return tuple([_dot(a, column) for column in columns])
    if left[0] * right[1] > MAX_ITEMS:
        raise OverflowError(f"the product has more entries than the limit of {MAX_ITEMS:,}")
    return tuple([tuple([_dot(row, column) for column in columns]) for row in a])


def equal(a: Value, b: Value) -> bool:
    """Equality of wholes. As in `Xv = 0`, a vector equals a number when each of its entries does."""
    if a == b:
        return True
    if type(a) in _PLAIN and type(b) in _PLAIN:
        return False
    if type(a) is tuple:
        if type(b) is tuple:
            return len(a) == len(b) and all(map(equal, a, b))
        return all(equal(entry, b) for entry in a)
    if type(b) is tuple:
        return equal(b, a)
    if not (is_sympy(a) or is_sympy(b)) or isinstance(a, str) or isinstance(b, str):
        return False
    if is_number(a) and is_number(b):
        return indistinguishable(approximate(a), approximate(b))
    return bool((a - b).cancel() == 0)


def indistinguishable(a: Rational, b: Rational) -> bool:
    """Whether two approximations agree to 30 digits, which distinct values in an exercise never do."""
    x, y = Fraction(a), Fraction(b)
    return abs(x - y) * 10**30 <= max(abs(x), abs(y), Fraction(1, 10**10))
