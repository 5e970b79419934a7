"""Solves the normal equations of least squares and of ridge. They lose nothing when the arithmetic is exact."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import starmap
from math import gcd, lcm
from operator import mul
from typing import TYPE_CHECKING, Any

from flint import fmpq, fmpq_mat, fmpz_mat

from reference.columns import Column, columns_of, is_row, listed, ratio, rows_of
from reference.errors import RankDeficient, Undefined
from reference.matrices import as_rational, dependencies, null_space
from reference.sympy_numbers import RationalType, sympy_rational

if TYPE_CHECKING:
    from sympy import Rational

INTERCEPT = "(Intercept)"


def defined(ratios: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """Check ratios, one for each row, and return them. Raises `Undefined` if a leverage of 1 made a denominator 0."""
    for row, (_, denominator) in enumerate(ratios, 1):
        if not denominator:
            raise Undefined(f"Row {row} has leverage 1: without it, there is no unique fit to compare with.")
    return ratios


class LinearFit:
    """A fit whose coefficients minimise RSS + penalty × the sum of the slopes' squares.

    Each quantity is worked out when first asked for, and `rational` makes those that are rational. Lists have the
    intercept first. The private attributes are flint's, and belong to the columns' numerators, which are integers.
    """

    def __init__(
        self,
        inputs: Sequence[Column],
        response: Column,
        intercept: bool = True,
        names: Sequence[str] | None = None,
        *,
        rational: RationalType = sympy_rational,
        penalty: Any = 0,
    ) -> None:
        if names is None:
            names = [f"x{number}" for number in range(1, len(inputs) + 1)]
        if len(names) != len(inputs):
            raise ValueError(f"There are {len(names)} names for {len(inputs)} columns.")
        if not (inputs or intercept):
            raise ValueError("There is nothing to fit: the model has no input and no intercept.")
        weight = fmpq(*ratio(penalty))
        if weight < 0:
            raise ValueError(f"The penalty cannot be negative, as {penalty} is.")
        self.n = len(response)
        self.intercept = intercept
        self.names = [INTERCEPT, *names] if intercept else list(names)
        self.columns = [Column([1] * self.n), *inputs] if intercept else list(inputs)
        self.response = response
        self.rational = rational
        self._penalties = [0] * intercept + [weight * column.denominator**2 if weight else 0 for column in inputs]
        self._transposed = fmpz_mat([list(column.numerators) for column in self.columns])
        self._moments = self._transposed * fmpz_mat(self.n, 1, response.numerators)
        self._gram = fmpq_mat(self._transposed * self._transposed.transpose())
        for j, entry in enumerate(self._penalties if weight else ()):
            self._gram[j, j] += entry
        try:
            self._solution = self._gram.solve(fmpq_mat(self._moments))
        except ZeroDivisionError:
            raise self._rank_deficient() from None

    def __repr__(self) -> str:
        terms = ", ".join(f"{name}={float(b):.6g}" for name, b in zip(self.names, self.coefficients, strict=True))
        return f"<{type(self).__name__} to {self.n} rows: {terms}>"

    @cached_property
    def coefficients(self) -> list[Rational]:
        weights, whole = self._weights.numerators, self._weights.denominator
        return [self.rational(w * column.denominator, whole) for w, column in zip(weights, self.columns, strict=True)]

    @cached_property
    def fitted_column(self) -> Column:
        """The fitted values over one denominator, which is far cheaper for many rows."""
        return self.predicted_column(self.columns[self.intercept :], self.n)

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
        inverse, denominator = self._inverse.numer_denom()
        weighted = zip(*(inverse * self._transposed).tolist(), strict=True)
        rows = zip(*(column.numerators for column in self.columns), strict=True)
        sums = [int(sum(map(mul, left, row))) for left, row in zip(weighted, rows, strict=True)]
        return Column(sums, int(denominator))

    @cached_property
    def fitted(self) -> list[Rational]:
        return self.fitted_column.rationals(self.rational)

    @cached_property
    def residuals(self) -> list[Rational]:
        """Each row's observed value minus its fitted one."""
        return self.residual_column.rationals(self.rational)

    @cached_property
    def leverage(self) -> list[Rational]:
        """The diagonal of the hat matrix, found without forming it."""
        return self.leverage_column.rationals(self.rational)

    @cached_property
    def rss(self) -> Rational:
        """The residual sum of squares."""
        terms = zip(self._solution.entries(), self._moments.entries(), self._penalties, strict=True)
        explained = sum(weight * (moment + penalty * weight) for weight, moment, penalty in terms)
        return self._result((self._squares - explained) / self.response.denominator**2)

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
        return list(starmap(self.rational, defined(self.leave_one_out_ratios)))

    @cached_property
    def press(self) -> Rational:
        """The sum of the squared leave-one-out residuals."""
        terms = [fmpq(*pair) ** 2 for pair in defined(self.leave_one_out_ratios)]
        while len(terms) > 1:  # in pairs, as the denominator grows with each term
            terms = [sum(terms[start : start + 2]) for start in range(0, len(terms), 2)]
        return self._result(terms[0])

    def predict(self, rows: Any) -> Any:
        """The fitted value at one row of inputs, or a list of them for rows that are laid out as X was.

        With a single input a flat sequence is many rows, as it is in X, and one row is a bare number.
        """
        if is_row(type(rows)):
            rows = listed(rows)
            if len(self.names) - self.intercept == 1 or any(is_row(type(item)) for item in rows):
                return self._predictions(rows_of(rows))
            if not rows and len(self.names) > self.intercept:
                return []
        return self._prediction(rows)

    def predicted_column(self, inputs: Sequence[Column], rows: int) -> Column:
        """The fitted values at so many rows, which are given as the inputs' columns."""
        columns = [Column([1] * rows), *inputs] if self.intercept else inputs
        scales = [(own.denominator, new.denominator) for own, new in zip(self.columns, columns, strict=True)]
        common = lcm(*[new // gcd(own, new) for own, new in scales])
        weights = [w * (own * common // new) for w, (own, new) in zip(self._weights.numerators, scales, strict=True)]
        sums = [sum(map(mul, weights, row)) for row in zip(*[column.numerators for column in columns], strict=True)]
        return Column(sums, self._weights.denominator * common)

    def design_row(self, row: Any) -> list[Rational]:
        """One row of inputs, after a 1 if there is an intercept."""
        return [self.rational(*ratio(value)) for value in [1] * self.intercept + self._input_row(row)]

    def _input_row(self, row: Any) -> list[Any]:
        given, inputs = listed(row) if is_row(type(row)) else [row], len(self.names) - self.intercept
        if len(given) != inputs:
            raise ValueError(f"Each row to predict needs {inputs} values, not {len(given)}.")
        return given

    def _prediction(self, row: Any) -> Rational:
        return self._predictions([self._input_row(row)])[0]

    def _predictions(self, rows: Sequence[Any]) -> list[Rational]:
        columns = columns_of(list(map(self._input_row, rows)))
        return self.predicted_column(columns, len(rows)).rationals(self.rational) if rows else []

    def _result(self, value: fmpq) -> Rational:
        return as_rational(value, self.rational)

    @cached_property
    def _weights(self) -> Column:
        """What each column's numerators are multiplied by, to give the fitted values."""
        numerators, denominator = self._solution.numer_denom()
        return Column(list(map(int, numerators.entries())), int(denominator) * self.response.denominator)

    @cached_property
    def _inverse(self) -> fmpq_mat:
        return self._gram.inv()

    @cached_property
    def _squares(self) -> fmpq:
        return fmpq(sum(map(mul, self.response.numerators, self.response.numerators)))

    def _rank_deficient(self) -> RankDeficient:
        scales = [column.denominator for column in self.columns]
        rows = [[entry / scale for entry, scale in zip(row, scales, strict=True)] for row in self._gram.tolist()]
        basis, size = null_space(rows, rational=self.rational), len(self.names)
        if self.n < size:
            why = f"too few rows ({self.n}) for the number of coefficients ({size})"
        else:
            why = f"the columns are linearly dependent, as {dependencies(basis, self.names)}"
        return RankDeficient(f"There is no unique fit: {why}.", size - len(basis), basis)
