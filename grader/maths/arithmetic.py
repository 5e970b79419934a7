"""Arithmetic and comparisons on a spec's values. On lists and matrices they go entry by entry."""

import operator
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from itertools import chain, repeat
from math import isqrt

from grader.maths.values import (
    HALF,
    MAX_BITS,
    MAX_ITEMS,
    MOST_SYMBOLIC,
    PLAIN,
    TOO_LARGE,
    WHOLE,
    Ratio,
    Rational,
    Value,
    Verbatim,
    approximate,
    describe,
    from_ratios,
    is_long,
    is_number,
    is_rational,
    is_rounded,
    is_symbolic,
    quotient,
    ratios,
    settled,
    shape,
    tidy,
)

SMALL = 2**64
"""Sums and products of whole numbers below this need no check of their size."""

Binary = Callable[[Value, Value], Value]
_OnRatios = Callable[[Ratio, Ratio], Ratio]


def _entrywise(function: Binary, on_ratios: _OnRatios | None = None, on_whole: Binary | None = None) -> Binary:
    """`function` for lists and matrices too. Python's own `on_whole` does its job on lists of whole numbers.

    `on_ratios` does it on rationals, in a fraction of the time that `Fraction` takes, and on long lists of any numbers.
    """

    def apply(a: Value, b: Value, long: bool | None = None) -> Value:
        if type(a) is tuple or type(b) is tuple:
            return on_lists(a, b, long)
        if on_ratios and type(a) in PLAIN and type(b) in PLAIN:
            top, bottom = on_ratios(a.as_integer_ratio(), b.as_integer_ratio())
            if top.bit_length() <= MAX_BITS >= bottom.bit_length():
                return quotient(top, bottom)
        return function(a, b)

    def on_lists(a: Value, b: Value, long: bool | None) -> Value:
        if type(a) is type(b) and shape(a) != shape(b):
            raise ValueError(f"{describe(a)} and {describe(b)} cannot be combined entry by entry")
        whole = a if type(a) is tuple else b
        left, right = a if type(a) is tuple else (a,) * len(b), b if type(b) is tuple else (b,) * len(a)
        if on_whole and WHOLE.issuperset(map(type, both := left + right)) and max(map(abs, both or (0,))) < SMALL:
            return tuple(map(on_whole, left, right))
        if long is None:
            long = bool(whole) and (len(whole) > MOST_SYMBOLIC or (type(whole[0]) is tuple and is_long(whole)))
        if long and on_ratios and (xs := _spread(a, len(whole))) and (ys := _spread(b, len(whole))):
            results = list(map(on_ratios, xs[0], ys[0]))
            if max(map(abs, chain.from_iterable(results)), default=0).bit_length() <= MAX_BITS:
                return from_ratios(results, xs[1] or ys[1])
        return tuple(map(apply, left, right, repeat(long)))

    return apply


def _spread(value: Value, count: int) -> tuple[list[Ratio], bool] | None:
    """The ratios of a list, or those of one number repeated."""
    if type(value) is tuple:
        return ratios(value)
    return (found[0] * count, found[1]) if (found := ratios([value])) else None


def ratio_sum(x: Ratio, y: Ratio) -> Ratio:
    return (x[0] + y[0], x[1]) if x[1] == y[1] else (x[0] * y[1] + y[0] * x[1], x[1] * y[1])


def ratio_product(x: Ratio, y: Ratio) -> Ratio:
    return x[0] * y[0], x[1] * y[1]


def _ratio_quotient(x: Ratio, y: Ratio) -> Ratio:
    if not y[0]:
        raise ZeroDivisionError("division by zero")
    return x[0] * y[1], x[1] * y[0]


def _bits(value: Rational) -> int:
    top, bottom = value.as_integer_ratio()
    return max(top.bit_length(), bottom.bit_length())


def checked(value: Value) -> Value:
    """A result in its normal form. Raises `OverflowError` if it is too long."""
    if type(value) is not int and type(value) is not Fraction:
        return tidy(value)
    top, bottom = value.as_integer_ratio()
    if top.bit_length() > MAX_BITS or bottom.bit_length() > MAX_BITS:
        raise OverflowError(TOO_LARGE)
    return top if bottom == 1 else value


def require_numbers(a: Value, b: Value) -> None:
    if type(a) not in PLAIN or type(b) not in PLAIN:
        for value in a, b:
            if type(value) not in PLAIN and not is_symbolic(value):
                raise TypeError(f"arithmetic needs numbers, not {describe(value)}")


def _add(a: Value, b: Value) -> Value:
    if isinstance(a, str) and isinstance(b, str):
        if len(a) + len(b) > MAX_ITEMS:
            raise OverflowError(f"a text is longer than the limit of {MAX_ITEMS:,} characters")
        return Verbatim(a + b) if Verbatim in (type(a), type(b)) else a + b
    require_numbers(a, b)
    return tidy(a + b)


def _subtract(a: Value, b: Value) -> Value:
    require_numbers(a, b)
    return tidy(a - b)


def _multiply(a: Value, b: Value) -> Value:
    require_numbers(a, b)
    return checked(a * b)


def _divide(a: Value, b: Value) -> Value:
    if b == 0:
        raise ZeroDivisionError("division by zero")
    require_numbers(a, b)
    return checked(a / b if is_symbolic(a) or is_symbolic(b) else Fraction(a) / b)


def _power(base: Value, exponent: Value) -> Value:
    if type(base) is int and type(exponent) is int and 0 <= exponent <= MAX_BITS // (base.bit_length() + 1):
        return base**exponent
    require_numbers(base, exponent)
    if bool in (type(base), type(exponent)):
        return _power(base + 0, exponent + 0)
    exact = is_rational(base)
    if is_number(exponent):
        top, bottom = approximate(exponent).as_integer_ratio()
        if (_bits(base) - 1 if exact else 100) * abs(top) > MAX_BITS * bottom:
            raise OverflowError(TOO_LARGE)
        if top < 0 and base == 0:
            raise ZeroDivisionError("division by zero")
    if exact and type(exponent) is int:
        top, bottom = base.as_integer_ratio()[:: -1 if exponent < 0 else 1]
        return quotient(top ** abs(exponent), bottom ** abs(exponent))
    if type(exponent) is not int and is_number(base) and approximate(base) < 0:
        raise ValueError("a negative number has no real root")
    if exact and exponent == HALF:
        return _square_root(*base.as_integer_ratio())
    import sympy

    # Left to itself, sympy would try to factor a large base.
    return tidy(sympy.Pow(base, exponent, evaluate=not exact or _bits(base) < 64))


@lru_cache(maxsize=1024)
def _square_root(top: int, bottom: int) -> Value:
    """The root of a ratio. Only one that is irrational needs sympy."""
    if (root := isqrt(top * bottom)) ** 2 == top * bottom:
        return quotient(root, bottom)
    import reference

    return reference.sqrt(Fraction(top, bottom))


def _rounded_power(base: Value, exponent: Value) -> Value:
    if (type(exponent) is int and is_rational(base)) or not (is_number(base) and is_number(exponent)):
        return _power(base, exponent)
    from grader.maths import inexact

    if type(exponent) is int:
        return tidy(inexact.nearest(*_power(approximate(base), exponent).as_integer_ratio()))
    return tidy(inexact.power(approximate(base).as_integer_ratio(), approximate(exponent).as_integer_ratio()))


_exact_powers, _rounded_powers = _entrywise(_power), _entrywise(_rounded_power)


def power(base: Value, exponent: Value) -> Value:
    return (_rounded_powers if is_rounded(base) or is_rounded(exponent) else _exact_powers)(base, exponent)


def _on_numbers(function: Binary) -> Binary:
    return _entrywise(lambda a, b: tidy(function(settled(a), settled(b))), on_whole=function)


def _comparison(compare: Callable[[int, int], bool]) -> Binary:
    def on_numbers(a: Value, b: Value) -> bool:
        if type(a) not in PLAIN or type(b) not in PLAIN:
            a, b = settled(a), settled(b)
        x, y = a.as_integer_ratio(), b.as_integer_ratio()
        return compare(x[0] * y[1], y[0] * x[1])

    return _entrywise(on_numbers, on_whole=compare)


add = _entrywise(_add, ratio_sum, operator.add)
subtract = _entrywise(_subtract, lambda x, y: (x[0] * y[1] - y[0] * x[1], x[1] * y[1]), operator.sub)
multiply = _entrywise(_multiply, ratio_product, operator.mul)
divide = _entrywise(_divide, _ratio_quotient)
floor_divide = _on_numbers(operator.floordiv)
remainder = _on_numbers(operator.mod)
less = _comparison(operator.lt)
at_most = _comparison(operator.le)
greater = _comparison(operator.gt)
at_least = _comparison(operator.ge)
