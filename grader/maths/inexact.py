"""Irrational values to 50 digits, worked out in whole numbers so that every platform gets the same digits."""

from functools import lru_cache
from math import isqrt

from mpmath import libmp
from sympy import Expr, Float, Rational, S

BITS = 170
_WORKING_BITS = BITS + 30
_LARGEST_EXPONENT = 25_000

Ratio = tuple[int, int]
"""A numerator and a denominator."""


class RoundedNumber(Float):  # type: ignore[misc]
    """A sympy Float that can be compared with a Fraction, whose `==` expects every real number to have these parts."""

    __slots__ = ()
    imag = 0

    @property
    def real(self) -> "RoundedNumber":
        return self

    @classmethod
    def of(cls, value: Float) -> Expr:
        return cls._new(value._mpf_, value._prec)


def nearest(top: int, bottom: int) -> Expr:
    """The quotient to 50 digits."""
    return _float(libmp.from_rational(top, bottom, BITS, "n"))


@lru_cache(maxsize=16_384)
def log(value: Ratio, base: int | None = None) -> Expr:
    """The logarithm, natural unless a base is given. A column is often fitted twice, and its values recur."""
    if value[0] <= 0:
        raise ValueError("only a positive number has a logarithm")
    natural = libmp.mpf_log(_working(value), _WORKING_BITS, "n")
    unit = libmp.mpf_log(libmp.from_int(base), _WORKING_BITS, "n") if base else libmp.fone
    return _float(libmp.mpf_div(natural, unit, BITS, "n"))


def exp(value: Ratio) -> Expr:
    if abs(value[0]) > _LARGEST_EXPONENT * value[1]:
        raise OverflowError("a number is too large")
    return _float(libmp.mpf_exp(_working(value), BITS, "n"))


def power(base: Ratio, exponent: Ratio) -> Expr:
    """A power of a number that is not negative. A square root that is rational is exact."""
    top, bottom = base
    if top < 0:
        raise ValueError("a negative number has no real root")
    if top == 0 and exponent[0] < 0:
        raise ZeroDivisionError("division by zero")
    if exponent == (1, 2) and (root := isqrt(top * bottom)) ** 2 == top * bottom:
        return Rational(root, bottom)
    if abs(exponent[0]) * (abs(top.bit_length() - bottom.bit_length()) + 1) > _LARGEST_EXPONENT * exponent[1]:
        raise OverflowError("a number is too large")
    return _float(libmp.mpf_pow(_working(base), _working(exponent), BITS, "n"))


def _working(value: Ratio) -> object:
    return libmp.from_rational(*value, _WORKING_BITS, "n")


def _float(digits: object) -> Expr:
    return S.Zero if digits == libmp.fzero else RoundedNumber._new(digits, BITS)
