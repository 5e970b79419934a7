"""Student's t distribution, to 40 significant digits however far out in the tail."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from statistics import NormalDist
from threading import RLock
from typing import Any

from flint import arb, ctx, fmpq
from sympy import Expr, Float

from reference.columns import exact, ratio
from reference.errors import Undefined

DIGITS = 40
BITS = 150
"""Enough for DIGITS, with some to spare."""

_PRECISION_LOCK = RLock()


def p_value(t: Any, df: Any) -> Float:
    """The two-sided p-value: the chance of a statistic at least as far from 0 as t."""
    return _float(_tails(_square(t), _degrees(df)))


def t_cdf(t: Any, df: Any) -> Float:
    """The chance of a statistic of at most t."""
    tail = p_value(t, df) / 2
    return tail if _number(t) < 0 else 1 - tail


def t_quantile(p: Any, df: Any) -> Float:
    """The t at which `t_cdf` reaches p: 0.975 gives the multiplier of a 95% interval."""
    chance = fmpq(*ratio(p))
    if not 0 < chance < 1:
        raise Undefined(f"A quantile needs a probability strictly between 0 and 1, not {p}.")
    if 2 * chance == 1:
        return Float(0, DIGITS)
    size = _critical_value(2 * min(chance, 1 - chance), _degrees(df))
    return size if 2 * chance > 1 else -size


def _degrees(df: Any) -> fmpq:
    degrees = fmpq(*ratio(df))
    if degrees <= 0:
        raise Undefined(f"The t distribution needs more than 0 degrees of freedom, not {df}.")
    return degrees


def _number(value: Any) -> Expr:
    return exact(value.evalf(2 * DIGITS) if isinstance(value, Expr) and not value.is_Number else value)


def _square(t: Any) -> fmpq:
    return fmpq(*ratio(_number(t))) ** 2


@contextmanager
def _precision(bits: int) -> Iterator[None]:
    """flint has one precision for the whole process, so threads take turns."""
    with _PRECISION_LOCK, ctx.workprec(bits):
        yield


def _tails(t_squared: fmpq | arb, df: fmpq, accuracy: int = BITS) -> arb:
    """The area of both tails. Ball arithmetic knows its own error, so precision is raised until that is small."""
    bits = 2 * accuracy
    while True:
        with _precision(bits):
            if t_squared < 1:
                area = 1 - arb(t_squared / (df + t_squared)).beta_lower(fmpq(1, 2), df / 2, regularized=True)
            else:
                area = arb(df / (df + t_squared)).beta_lower(df / 2, fmpq(1, 2), regularized=True)
        if area.rel_accuracy_bits() >= accuracy:
            return area
        bits *= 2


@lru_cache(maxsize=4096)
def _critical_value(tails: fmpq, df: fmpq) -> Float:
    """Newton's method on log(area) against log(t). That curve is concave, so any start converges."""
    accuracy = BITS + int((1 / (1 - tails)).floor()).bit_length()  # near t = 0 the area's leading digits are all 9
    with _precision(2 * accuracy):
        peak = (arb((df + 1) / 2).lgamma() - arb(df / 2).lgamma()).exp() / (df * arb.pi()).sqrt()
        normal = -NormalDist().inv_cdf(max(float(tails) / 2, 1e-300))
        t = ((1 - tails) / (2 * peak)).max(normal).mid()
        while True:
            area = _tails((t * t).mid(), df, accuracy)
            density = peak * (1 + t * t / df) ** (-(df + 1) / 2)
            step = (area / tails).log() * area / (2 * density * t)
            t = (t * step.exp()).mid()
            if abs(step.mid()) < 10.0**-DIGITS:
                return _float(t)


def _float(value: arb) -> Float:
    mantissa, exponent = value.mid().man_exp()
    return Float(int(mantissa), DIGITS) * Float(2, DIGITS) ** int(exponent)
