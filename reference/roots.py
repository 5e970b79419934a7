"""Exact square roots that stay quick however long the number is."""

from math import isqrt, prod
from typing import Any

from flint import fmpz
from sympy import Expr, Function, Mul, Pow, Rational, S

from reference.columns import ratio
from reference.errors import Undefined

MAX_FACTORED_BITS = 64


class Root(Function):  # type: ignore[misc]
    """The irrational square root of a long rational.

    sympy tries to factor the number under its own root whenever that is multiplied or copied, which can take minutes.
    """

    is_positive = True
    is_irrational = True

    def _eval_evalf(self, prec: int) -> Expr:
        return (self.args[0]._eval_evalf(prec + 10) ** S.Half)._eval_evalf(prec)

    def _eval_power(self, exponent: Expr) -> Expr | None:
        return self.args[0] ** (exponent // 2) * self ** (exponent % 2) if exponent.is_Integer else None

    def _sympystr(self, printer: Any) -> str:
        return f"sqrt({printer.doprint(self.args[0])})"

    def _latex(self, printer: Any) -> str:
        return rf"\sqrt{{{printer._print(self.args[0])}}}"


def sqrt(value: Any) -> Expr:
    """The square root of a rational: a rational where there is one, and in sympy's usual form where that is cheap."""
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


def signed_sqrt(value: Rational) -> Expr:
    """The square root of a rational's size, with the rational's sign."""
    return -sqrt(-value) if value.p < 0 else sqrt(value)
