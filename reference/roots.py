"""A square root that stays quick however long the number under it is."""

from typing import Any

from mpmath import libmp
from sympy import Expr, Float, Function


class Root(Function):  # type: ignore[misc]
    """The irrational square root of a long rational.

    sympy tries to factor the number under its own root whenever that is multiplied or copied, which can take minutes.
    """

    is_positive = True
    is_irrational = True

    def _eval_evalf(self, prec: int) -> Expr:
        square = self.args[0]._as_mpf_val(prec + 10)
        return Float._new(libmp.mpf_pos(libmp.mpf_sqrt(square, prec + 10, "n"), prec, "n"), prec)

    def _eval_power(self, exponent: Expr) -> Expr | None:
        return self.args[0] ** (exponent // 2) * self ** (exponent % 2) if exponent.is_Integer else None

    def _sympystr(self, printer: Any) -> str:
        return f"sqrt({printer.doprint(self.args[0])})"

    def _latex(self, printer: Any) -> str:
        return rf"\sqrt{{{printer._print(self.args[0])}}}"
