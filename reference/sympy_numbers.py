"""Makes the sympy numbers that results are given as.

Importing sympy takes longer than thousands of small fits, so that waits until one of its numbers is asked for.
"""

from __future__ import annotations

from collections.abc import Callable
from math import isqrt, prod
from typing import TYPE_CHECKING, Any

from flint import fmpz

from reference.columns import ratio
from reference.errors import Undefined

if TYPE_CHECKING:
    from sympy import Expr, Float, Rational

DIGITS = 40
FLOAT_BITS = 136
"""What sympy keeps for that many digits."""
MAX_FACTORED_BITS = 64

RationalType = Callable[[int, int], Any]
"""Makes a rational from its numerator and denominator: `sympy_rational`, or `Fraction`."""


def sympy_rational(numerator: int, denominator: int) -> Rational:
    import sympy

    return sympy.Rational(numerator, denominator)


def exact(value: Any) -> Rational:
    """A number or its text as a sympy rational: "0.1" is 1/10, and the float 0.1 is the binary value it holds."""
    return sympy_rational(*ratio(value))


def sqrt(value: Any) -> Expr:
    """The square root of a rational: a rational where there is one, and in sympy's usual form where that is cheap."""
    from sympy import Mul, Pow, Rational, S

    from reference.roots import Root

    numerator, denominator = ratio(value)
    if numerator < 0:
        raise Undefined("A negative number has no real square root.")
    radicand = numerator * denominator
    whole = isqrt(radicand)
    if whole * whole == radicand:
        return Rational(whole, denominator)
    if radicand.bit_length() > MAX_FACTORED_BITS:
        return Root(Rational(numerator, denominator))
    outside = prod(int(prime) ** (count // 2) for prime, count in fmpz(radicand).factor())
    root = Pow(radicand // outside**2, S.Half, evaluate=False)
    return root if outside == denominator else Mul(Rational(outside, denominator), root, evaluate=False)


def signed_sqrt(value: Any) -> Expr:
    """The square root of a rational's size, with the rational's sign."""
    return -sqrt(-value) if value.numerator < 0 else sqrt(value)


def rounded(value: Any, doublings: int = 0) -> Float:
    """A rational, times a power of two, to 40 digits."""
    from mpmath import libmp

    return _float(libmp.mpf_shift(libmp.from_rational(*ratio(value), FLOAT_BITS, "n"), doublings))


def rounded_sqrt(value: Float) -> Float:
    """The square root of a number that has 40 digits. sympy's own `**` takes twenty times as long."""
    from mpmath import libmp

    return _float(libmp.mpf_sqrt(value._mpf_, FLOAT_BITS, "n"))


def _float(digits: tuple[int, ...]) -> Float:
    import sympy

    return sympy.Float._new(digits, FLOAT_BITS, zero=False)
