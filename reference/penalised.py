"""Ridge regression."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from sympy import QQ, Rational

from reference.linear_fit import LinearFit, read_data


def ridge(X: Any, y: Any, penalty: Any, intercept: bool = True, names: Sequence[str] | None = None) -> "RidgeFit":
    """Minimise RSS + penalty × the sum of the slopes' squares. X is as for `fit`, and is not standardised."""
    return RidgeFit(*read_data(X, y), intercept, names, penalty)


class RidgeFit(LinearFit):
    """A ridge fit. With a positive penalty there is one even where the inputs outnumber the rows."""

    @cached_property
    def effective_df(self) -> Rational:
        """The slopes' effective degrees of freedom: the trace of the hat matrix, less 1 for an intercept."""
        shrinkage = sum(entry * p for entry, p in zip(self._inverse.diagonal(), self._penalties, strict=True))
        return QQ.to_sympy(len(self.names) - self.intercept - shrinkage)
