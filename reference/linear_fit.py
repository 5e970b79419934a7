"""What least squares and ridge share: the normal equations, which lose nothing when the arithmetic is exact."""

from collections.abc import Sequence
from functools import cached_property
from operator import mul
from typing import Any

from sympy import QQ, ZZ, Rational, S
from sympy.polys.matrices import DomainMatrix
from sympy.polys.matrices.exceptions import DMNonInvertibleMatrixError

from reference.columns import Column, column_of, columns_of, exact, is_row, listed, rows_of
from reference.errors import RankDeficient, Undefined
from reference.matrices import dependencies, null_space

INTERCEPT = "(Intercept)"


def read_data(X: Any, y: Any) -> tuple[list[Column], Column]:
    """The columns of X, which is rows or a flat sequence for one input, and the column y."""
    rows, response = rows_of(X), column_of(y)
    if len(rows) != len(response):
        raise ValueError(f"X has {len(rows)} rows, but y has {len(response)} values.")
    return columns_of(rows), response


def as_rows(columns: Sequence[Column]) -> DomainMatrix:
    """The matrix whose rows are the columns' numerators."""
    return DomainMatrix([list(column.numerators) for column in columns], (len(columns), len(columns[0])), ZZ)


def defined(ratios: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Check ratios, one for each row, and return them. Raises `Undefined` if a leverage of 1 made a denominator 0."""
    for row, (_, denominator) in enumerate(ratios, 1):
        if not denominator:
            raise Undefined(f"Row {row} has leverage 1: without it, there is no unique fit to compare with.")
    return ratios


class LinearFit:
    """The coefficients that minimise RSS + penalty × the slopes' squares, and what follows from them.

    Each quantity is worked out when first asked for; lists have the intercept first. Inside, each column is scaled to
    integers, so the private attributes belong to the scaled design. `_products` holds the inner products of [X y].
    """

    def __init__(
        self,
        inputs: Sequence[Column],
        response: Column,
        intercept: bool = True,
        names: Sequence[str] | None = None,
        penalty: Any = 0,
    ) -> None:
        if names is None:
            names = [f"x{number}" for number in range(1, len(inputs) + 1)]
        if len(names) != len(inputs):
            raise ValueError(f"There are {len(names)} names for {len(inputs)} columns.")
        if not (inputs or intercept):
            raise ValueError("There is nothing to fit: the model has no input and no intercept.")
        self.penalty = exact(penalty)
        if self.penalty.p < 0:
            raise ValueError(f"The penalty cannot be negative, as {penalty} is.")
        self.n = len(response)
        self.intercept = intercept
        self.names = [INTERCEPT, *names] if intercept else list(names)
        self.columns = [Column([1] * self.n), *inputs] if intercept else list(inputs)
        self.response = response
        self._transposed = as_rows([*self.columns, response])
        self._products = self._transposed.matmul(self._transposed.transpose()).to_field()
        weight = QQ.from_sympy(self.penalty)
        self._penalties = [QQ.zero] * intercept + [weight * column.denominator**2 for column in inputs]
        gram = self._products[:-1, :-1]
        try:
            self._inverse = (gram + DomainMatrix.diag(self._penalties, QQ).to_dense() if weight else gram).inv()
        except DMNonInvertibleMatrixError:
            raise self._rank_deficient(gram) from None

    def __repr__(self) -> str:
        terms = ", ".join(f"{name}={float(b):.6g}" for name, b in zip(self.names, self.coefficients, strict=True))
        return f"<{type(self).__name__} to {self.n} rows: {terms}>"

    @cached_property
    def coefficients(self) -> list[Rational]:
        return [
            QQ.to_sympy(weight * column.denominator / self.response.denominator)
            for weight, column in zip(self._solution, self.columns, strict=True)
        ]

    @cached_property
    def fitted_column(self) -> Column:
        """The fitted values over one denominator, which is far cheaper for many rows."""
        weights = Column.of(map(QQ.to_sympy, self._solution))
        rows = zip(*(column.numerators for column in self.columns), strict=True)
        sums = [sum(map(mul, weights.numerators, row)) for row in rows]
        return Column(sums, weights.denominator * self.response.denominator)

    @cached_property
    def residual_column(self) -> Column:
        """The residuals over one denominator."""
        fitted = self.fitted_column
        scale = fitted.denominator // self.response.denominator
        pairs = zip(self.response.numerators, fitted.numerators, strict=True)
        return Column([observed * scale - predicted for observed, predicted in pairs], fitted.denominator)

    @cached_property
    def leverage_column(self) -> Column:
        """The leverages over one denominator."""
        denominator, inverse = self._inverse.clear_denoms(convert=True)
        weighted = self._transposed[:-1, :].transpose().matmul(inverse).to_list()
        rows = zip(*(column.numerators for column in self.columns), strict=True)
        sums = [sum(map(mul, map(int, left), row)) for left, row in zip(weighted, rows, strict=True)]
        return Column(sums, int(denominator.element))

    @cached_property
    def fitted(self) -> list[Rational]:
        return self.fitted_column.rationals()

    @cached_property
    def residuals(self) -> list[Rational]:
        """Each row's observed value minus its fitted one."""
        return self.residual_column.rationals()

    @cached_property
    def leverage(self) -> list[Rational]:
        """The diagonal of the hat matrix, found without forming it."""
        return self.leverage_column.rationals()

    @cached_property
    def rss(self) -> Rational:
        """The residual sum of squares."""
        *moments, squares = self._products.to_list()[-1]
        explained = sum(w * (m + p * w) for w, m, p in zip(self._solution, moments, self._penalties, strict=True))
        return QQ.to_sympy((squares - explained) / self.response.denominator**2)

    @cached_property
    def leave_one_out_ratios(self) -> list[tuple[int, int]]:
        """The leave-one-out residuals as unreduced numerators and denominators. Leverage 1 gives denominator 0."""
        residuals, leverages = self.residual_column, self.leverage_column
        whole = leverages.denominator
        pairs = zip(residuals.numerators, leverages.numerators, strict=True)
        return [(residual * whole, residuals.denominator * (whole - leverage)) for residual, leverage in pairs]

    @cached_property
    def leave_one_out_residuals(self) -> list[Rational]:
        """Each row's observed value minus its prediction by the fit to all the other rows."""
        return [Rational(*ratio) for ratio in defined(self.leave_one_out_ratios)]

    @cached_property
    def press(self) -> Rational:
        """The sum of the squared leave-one-out residuals."""
        terms = [QQ.dtype(*ratio) ** 2 for ratio in defined(self.leave_one_out_ratios)]
        while len(terms) > 1:  # in pairs, as the denominator grows with each term
            terms = [sum(terms[start : start + 2]) for start in range(0, len(terms), 2)]
        return Rational.from_coprime_ints(int(terms[0].numerator), int(terms[0].denominator))

    def predict(self, rows: Any) -> Any:
        """The fitted value at one row of inputs, or a list of them for rows that are laid out as X was.

        With a single input a flat sequence is many rows, as it is in X, and one row is a bare number.
        """
        if is_row(type(rows)):
            rows = listed(rows)
            if len(self.names) - self.intercept == 1 or any(is_row(type(item)) for item in rows):
                return [self._predicted(row) for row in rows_of(rows)]
            if not rows and len(self.names) > self.intercept:
                return []
        return self._predicted(rows)

    def design_row(self, row: Any) -> list[Rational]:
        """One row of inputs, after a 1 if there is an intercept."""
        given, inputs = listed(row) if is_row(type(row)) else [row], len(self.names) - self.intercept
        if len(given) != inputs:
            raise ValueError(f"Each row to predict needs {inputs} values, not {len(given)}.")
        return [S.One] * self.intercept + list(map(exact, given))

    def _predicted(self, row: Any) -> Rational:
        weights, inputs = self._coefficient_column, Column.of(self.design_row(row))
        return Rational(sum(map(mul, weights.numerators, inputs.numerators)), weights.denominator * inputs.denominator)

    @cached_property
    def _coefficient_column(self) -> Column:
        return Column.of(self.coefficients)

    @cached_property
    def _solution(self) -> list[Any]:
        return [weight for [weight] in self._inverse.matmul(self._products[:-1, -1:]).to_list()]

    def _rank_deficient(self, gram: DomainMatrix) -> RankDeficient:
        scales = [column.denominator for column in self.columns]
        basis = null_space(
            [[QQ.to_sympy(entry / scale) for entry, scale in zip(row, scales, strict=True)] for row in gram.to_list()]
        )
        size = len(self.names)
        if self.n < size:
            why = f"too few rows ({self.n}) for the number of coefficients ({size})"
        else:
            why = f"the columns are linearly dependent, as {dependencies(basis, self.names)}"
        return RankDeficient(f"There is no unique fit: {why}.", size - len(basis), basis)
