"""The t, F and normal distributions, to 40 significant digits however far out in the tail."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from threading import RLock
from typing import TYPE_CHECKING, Any

from flint import arb, ctx, fmpq

from reference.columns import ratio
from reference.errors import Undefined
from reference.sympy_numbers import DIGITS, rounded, rounded_sqrt

if TYPE_CHECKING:
    from sympy import Float

BITS = 150
"""Enough for DIGITS, with some to spare."""
HALF, ONE = fmpq(1, 2), fmpq(1)

_PRECISION_LOCK = RLock()


def p_value(t: Any, df: Any) -> Float:
    """The two-sided p-value: the chance of a statistic at least as far from 0 as t."""
    return _float(_f_tail(_rational(t) ** 2, ONE, _degrees(df)))


def t_cdf(t: Any, df: Any) -> Float:
    """The chance that Student's t is at most this value."""
    tail = p_value(t, df) / 2
    return tail if _rational(t) < 0 else 1 - tail


def t_quantile(p: Any, df: Any) -> Float:
    """The t at which `t_cdf` reaches p: 0.975 gives the multiplier of a 95% interval."""
    chance, degrees = _probability(p), _degrees(df)
    if chance == HALF:
        return rounded(0)
    size = rounded_sqrt(_f_critical(2 * min(chance, 1 - chance), ONE, degrees))
    return size if chance > HALF else -size


def f_p_value(f: Any, df1: Any, df2: Any) -> Float:
    """The chance that F, on df1 and df2 degrees of freedom, is at least this value."""
    return _float(_f_tail(max(_rational(f), fmpq(0)), _degrees(df1), _degrees(df2)))


def f_cdf(f: Any, df1: Any, df2: Any) -> Float:
    """The chance that F is at most this value."""
    value, first, second = _rational(f), _degrees(df1), _degrees(df2)
    return _float(_f_tail(1 / value, second, first)) if value > 0 else rounded(0)


def f_quantile(p: Any, df1: Any, df2: Any) -> Float:
    """The F at which `f_cdf` reaches p: 0.95 gives the critical value of a test at 5%."""
    chance, first, second = _probability(p), _degrees(df1), _degrees(df2)
    return _f_critical(1 - chance, first, second) if chance >= HALF else 1 / _f_critical(chance, second, first)


def normal_cdf(z: Any) -> Float:
    """The chance that a standard normal value is at most z."""
    value = _rational(z)
    return _float(_accurate(lambda: (-value / arb(2).sqrt()).erfc() / 2))


def normal_quantile(p: Any) -> Float:
    """The z at which `normal_cdf` reaches p."""
    return _normal_quantile(_probability(p))


def logarithm(value: Any, *, times_pi: bool = False) -> Float:
    """The natural logarithm of a positive number, or of its product with π, to 40 digits."""
    number = _rational(value)
    return _float(_accurate(lambda: (arb.pi() * number if times_pi else arb(number)).log()))


@lru_cache(maxsize=4096)
def _normal_quantile(chance: fmpq) -> Float:
    return _float(_accurate(lambda: -arb(2).sqrt() * arb(2 * chance).erfcinv()))


def _probability(p: Any) -> fmpq:
    chance = _rational(p)
    if not 0 < chance < 1:
        raise Undefined(f"A quantile needs a probability strictly between 0 and 1, not {p}.")
    return chance


def _degrees(df: Any) -> fmpq:
    degrees = _rational(df)
    if degrees <= 0:
        raise Undefined(f"The distribution needs more than 0 degrees of freedom, not {df}.")
    return degrees


def _rational(value: Any) -> fmpq:
    """A rational as it is, and a root or any other sympy number to 80 digits."""
    is_symbolic = hasattr(value, "evalf") and not value.is_Number
    return fmpq(*ratio(value.evalf(2 * DIGITS) if is_symbolic else value))


@contextmanager
def _precision(bits: int) -> Iterator[None]:
    """Set flint's precision. It has one for the whole process, so threads take turns."""
    with _PRECISION_LOCK, ctx.workprec(bits):
        yield


def _accurate(work_out: Callable[[], arb], accuracy: int = BITS) -> arb:
    """A value with so many correct bits. Ball arithmetic knows its own error, so precision rises until it is small."""
    bits = 2 * accuracy
    while True:
        with _precision(bits):
            value = work_out()
        if value.rel_accuracy_bits() >= accuracy:
            return value
        bits *= 2


def _f_tail(f: fmpq | arb, df1: fmpq, df2: fmpq, accuracy: int = BITS) -> arb:
    """The area under the F density to the right of f. The square of Student's t is F with df1 = 1."""

    def area() -> arb:
        if f < 1:
            return 1 - arb(df1 * f / (df2 + df1 * f)).beta_lower(df1 / 2, df2 / 2, regularized=True)
        return arb(df2 / (df2 + df1 * f)).beta_lower(df2 / 2, df1 / 2, regularized=True)

    return _accurate(area, accuracy)


@lru_cache(maxsize=4096)
def _f_critical(tail: fmpq, df1: fmpq, df2: fmpq) -> Float:
    """The F with this area to its right, by Newton's method on log(area) against log(F).

    That curve is concave, so any start converges.
    """
    accuracy = BITS + int((1 / (1 - tail)).floor()).bit_length()  # near F = 0 the area's leading digits are all 9
    a, b = df1 / 2, df2 / 2
    with _precision(2 * accuracy):
        log_beta = arb(a).lgamma() + arb(b).lgamma() - arb(a + b).lgamma()
        if tail > HALF:  # near 0, the area to the left is a power of F
            f = (((arb(a * (1 - tail)).log() + log_beta) / a).exp() * b / a).mid()
        else:
            f = (1 + (-arb(tail).log() / a).sqrt()).mid()
        while True:
            area, odds = _f_tail(f, df1, df2, accuracy), f * a / b
            slope = (a * odds.log() - (a + b) * odds.log1p() - log_beta).exp()
            step = (area / tail).log() * area / slope
            f = (f * step.exp()).mid()
            if abs(step.mid()) < 10.0**-DIGITS:
                return _float(f)


def _float(value: arb) -> Float:
    mantissa, exponent = value.mid().man_exp()
    return rounded(int(mantissa), int(exponent))
