"""Ordinary least squares by the normal equations, which lose nothing when the arithmetic is exact."""

from collections.abc import Sequence
from functools import cached_property
from operator import mul
from typing import Any

from sympy import QQ, ZZ, Expr, Float, Rational, S
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.exceptions import DMNonInvertibleMatrixError

from reference.columns import Column, column_of, columns_of, exact, rows_of
from reference.distributions import p_value
from reference.errors import RankDeficient, Undefined
from reference.matrices import dependencies, null_space
from reference.roots import sqrt

INTERCEPT = "(Intercept)"


def fit(X: Any, y: Any, intercept: bool = True, names: Sequence[str] | None = None) -> "Fit":
    """Fit y to X, which is rows with no column of ones, or a flat sequence for one input.

    `names` are what the columns of X are called if `RankDeficient` has to be raised.
    """
    rows, response = rows_of(X), column_of(y)
    if len(rows) != len(response):
        raise ValueError(f"X has {len(rows)} rows, but y has {len(response)} values.")
    return Fit(columns_of(rows), response, intercept, names)


def _as_rows(columns: Sequence[Column]) -> DomainMatrix:
    return DomainMatrix([list(column.numerators) for column in columns], (len(columns), len(columns[0])), ZZ)


class Fit:
    """A least-squares fit. Each quantity is worked out when first asked for; lists have the intercept first.

    Inside, each column is scaled to integers, so the private attributes belong to the scaled design.
    `_products` holds the inner products of [X y] with itself: the only work that grows with the rows.
    """

    def __init__(
        self, inputs: Sequence[Column], response: Column, intercept: bool = True, names: Sequence[str] | None = None
    ) -> None:
        if names is None:
            names = [f"x{number}" for number in range(1, len(inputs) + 1)]
        if len(names) != len(inputs):
            raise ValueError(f"There are {len(names)} names for {len(inputs)} columns.")
        if not (inputs or intercept):
            raise ValueError("There is nothing to fit: the model has no input and no intercept.")
        self.n = len(response)
        self.intercept = intercept
        self.names = [INTERCEPT, *names] if intercept else list(names)
        self.df = self.n - len(self.names)
        self._columns = [Column([1] * self.n), *inputs] if intercept else list(inputs)
        self._response = response
        transposed = _as_rows([*self._columns, response])
        self._products = transposed.matmul(transposed.transpose()).to_field()
        gram = self._products[:-1, :-1]
        try:
            self._inverse = gram.inv()
        except DMNonInvertibleMatrixError:
            raise self._rank_deficient(gram) from None

    def __repr__(self) -> str:
        terms = ", ".join(f"{name}={float(b):.6g}" for name, b in zip(self.names, self.coefficients, strict=True))
        return f"<Fit to {self.n} rows: {terms}>"

    @cached_property
    def coefficients(self) -> list[Rational]:
        return [
            QQ.to_sympy(weight * column.denominator / self._response.denominator)
            for weight, column in zip(self._solution, self._columns, strict=True)
        ]

    @cached_property
    def fitted_column(self) -> Column:
        """`fitted` over one denominator, which is far cheaper for many rows."""
        weights = Column.of(map(QQ.to_sympy, self._solution))
        rows = zip(*(column.numerators for column in self._columns), strict=True)
        sums = [sum(map(mul, weights.numerators, row)) for row in rows]
        return Column(sums, weights.denominator * self._response.denominator)

    @cached_property
    def residual_column(self) -> Column:
        """`residuals` over one denominator."""
        fitted = self.fitted_column
        scale = fitted.denominator // self._response.denominator
        pairs = zip(self._response.numerators, fitted.numerators, strict=True)
        return Column([observed * scale - predicted for observed, predicted in pairs], fitted.denominator)

    @cached_property
    def fitted(self) -> list[Rational]:
        return self.fitted_column.rationals()

    @cached_property
    def residuals(self) -> list[Rational]:
        """Observed minus fitted."""
        return self.residual_column.rationals()

    @cached_property
    def rss(self) -> Rational:
        """The residual sum of squares."""
        *moments, squares = self._products.to_list()[-1]
        explained = sum(map(mul, self._solution, moments))
        return QQ.to_sympy((squares - explained) / self._response.denominator**2)

    @cached_property
    def tss(self) -> Rational:
        """The total sum of squares: about the mean, or about 0 where there is no intercept."""
        total, *_, squares = self._products.to_list()[-1]
        centring = total**2 / self.n if self.intercept else 0
        return QQ.to_sympy((squares - centring) / self._response.denominator**2)

    @cached_property
    def ess(self) -> Rational:
        """The explained sum of squares."""
        return self.tss - self.rss

    @cached_property
    def r_squared(self) -> Rational:
        if not self.tss:
            raise Undefined(f"R² is undefined: y is {'the same' if self.intercept else '0'} in every row.")
        return self.ess / self.tss

    @cached_property
    def adjusted_r_squared(self) -> Rational:
        return 1 - (1 - self.r_squared) * (self.n - self.intercept) / self._spare_rows()

    @cached_property
    def sigma2(self) -> Rational:
        """The estimate of the error variance, RSS / df."""
        return self.rss / self._spare_rows()

    @cached_property
    def sigma(self) -> Expr:
        return sqrt(self.sigma2)

    @cached_property
    def standard_errors(self) -> list[Expr]:
        return [sqrt(self.sigma2 * entry) for entry in self.gram_inverse_diagonal]

    @cached_property
    def t(self) -> list[Expr]:
        if not self.sigma2:
            raise Undefined("t is undefined: the fit is perfect, so every standard error is 0.")
        pairs = zip(self.coefficients, self.gram_inverse_diagonal, strict=True)
        return [sqrt(b**2 / (self.sigma2 * entry)) * (-1 if b.p < 0 else 1) for b, entry in pairs]

    @cached_property
    def p_values(self) -> list[Float]:
        """Two-sided, to 40 digits."""
        return [p_value(t, self.df) for t in self.t]

    @cached_property
    def gram_inverse(self) -> list[list[Rational]]:
        """The rows of (XᵀX)⁻¹."""
        scales = [column.denominator for column in self._columns]
        return [
            [QQ.to_sympy(entry * left * right) for entry, right in zip(row, scales, strict=True)]
            for row, left in zip(self._inverse.to_list(), scales, strict=True)
        ]

    @cached_property
    def gram_inverse_diagonal(self) -> list[Rational]:
        """Each coefficient's variance, in units of the error variance."""
        pairs = zip(self._inverse.diagonal(), self._columns, strict=True)
        return [QQ.to_sympy(entry * column.denominator**2) for entry, column in pairs]

    @cached_property
    def hat(self) -> list[list[Rational]]:
        """The rows of the n×n matrix X(XᵀX)⁻¹Xᵀ."""
        transposed = _as_rows(self._columns).convert_to(QQ)
        hat = transposed.transpose().matmul(self._inverse).matmul(transposed)
        return [list(map(QQ.to_sympy, row)) for row in hat.to_list()]

    def predict(self, rows: Any) -> list[Rational]:
        """The fitted values at new inputs, which are laid out as X was."""
        ones = [S.One] if self.intercept else []
        inputs = len(self.names) - len(ones)
        table = rows_of(rows)
        if table and len(table[0]) != inputs:
            raise ValueError(f"Each row to predict needs {inputs} values, not {len(table[0])}.")
        return [sum(map(mul, self.coefficients, [*ones, *map(exact, row)])) for row in table]

    @cached_property
    def _solution(self) -> list[Any]:
        return [weight for [weight] in self._inverse.matmul(self._products[:-1, -1:]).to_list()]

    def _spare_rows(self) -> int:
        if not self.df:
            raise Undefined(
                "The error variance is undefined: there are as many coefficients as rows, "
                "which leaves no degrees of freedom."
            )
        return self.df

    def _rank_deficient(self, gram: DomainMatrix) -> RankDeficient:
        scales = [column.denominator for column in self._columns]
        basis = null_space(
            [[QQ.to_sympy(entry / scale) for entry, scale in zip(row, scales, strict=True)] for row in gram.to_list()]
        )
        size = len(self.names)
        if self.df < 0:
            why = f"too few rows ({self.n}) for the number of coefficients ({size})"
        else:
            why = f"the columns are linearly dependent, as {dependencies(basis, self.names)}"
        return RankDeficient(f"There is no unique fit: {why}.", size - len(basis), basis)
