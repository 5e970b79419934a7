"""Ridge regression."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from reference.columns import read_data
from reference.linear_fit import LinearFit
from reference.sympy_numbers import RationalType, sympy_rational

if TYPE_CHECKING:
    from sympy import Rational


def ridge(
    X: Any,
    y: Any,
    penalty: Any,
    intercept: bool = True,
    names: Sequence[str] | None = None,
    *,
    rational: RationalType = sympy_rational,
) -> RidgeFit:
    """Minimise RSS + penalty × the sum of the slopes' squares. X is as for `fit`, and is not standardised."""
    return RidgeFit(*read_data(X, y), intercept, names, rational=rational, penalty=penalty)


class RidgeFit(LinearFit):
    """A ridge fit. With a positive penalty there is one even where the inputs outnumber the rows."""

    @cached_property
    def effective_df(self) -> Rational:
        """The slopes' effective degrees of freedom: the trace of the hat matrix, less 1 for an intercept."""
        shrinkage = sum(self._inverse[j, j] * penalty for j, penalty in enumerate(self._penalties))
        return self._result(len(self.names) - self.intercept - shrinkage)
