"""Ordinary least squares, with its tests, intervals and diagnostics."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from itertools import starmap
from typing import TYPE_CHECKING, Any

from flint import fmpq, fmpq_mat, fmpz_mat

from reference.columns import Column, ratio, read_data
from reference.distributions import f_p_value, logarithm, t_quantile
from reference.errors import Undefined
from reference.linear_fit import LinearFit, defined
from reference.sympy_numbers import RationalType, rounded, rounded_sqrt, signed_sqrt, sqrt, sympy_rational

if TYPE_CHECKING:
    from sympy import Expr, Float, Rational

LEVEL = Fraction(95, 100)


def fit(
    X: Any,
    y: Any,
    intercept: bool = True,
    names: Sequence[str] | None = None,
    *,
    rational: RationalType = sympy_rational,
) -> Fit:
    """Fit y to X, which is rows with no column of ones, or a flat sequence for one input.

    `names` are what the columns of X are called if `RankDeficient` has to be raised. With `rational=Fraction`,
    rational results are fractions, and sympy is not imported for them.
    """
    return Fit(*read_data(X, y), intercept, names, rational=rational)


class Fit(LinearFit):
    """A least-squares fit."""

    @property
    def df(self) -> int:
        """The residuals' degrees of freedom."""
        return self.n - len(self.names)

    @property
    def model_df(self) -> int:
        """The number of inputs."""
        return len(self.names) - self.intercept

    @cached_property
    def tss(self) -> Rational:
        """The total sum of squares: about the mean, or about 0 where there is no intercept."""
        centring = fmpq(self._moments[0, 0] ** 2, self.n) if self.intercept else 0
        return self._result((self._squares - centring) / self.response.denominator**2)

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
    def variances(self) -> list[Rational]:
        """Each coefficient's estimated variance."""
        return [self.sigma2 * entry for entry in self.gram_inverse_diagonal]

    @cached_property
    def standard_errors(self) -> list[Expr]:
        return list(map(sqrt, self.variances))

    @cached_property
    def t_squares(self) -> list[Rational]:
        """The square of each coefficient's t, with its sign."""
        self._variance("t")
        return [b * abs(b) / variance for b, variance in zip(self.coefficients, self.variances, strict=True)]

    @cached_property
    def t(self) -> list[Expr]:
        return list(map(signed_sqrt, self.t_squares))

    @cached_property
    def p_values(self) -> list[Float]:
        """Each coefficient's two-sided p-value, to 40 digits."""
        return [f_p_value(abs(square), 1, self.df) for square in self.t_squares]

    @cached_property
    def gram_inverse(self) -> list[list[Rational]]:
        """The rows of (XᵀX)⁻¹."""
        scales = [column.denominator for column in self.columns]
        return [
            [self._result(entry * left * right) for entry, right in zip(row, scales, strict=True)]
            for row, left in zip(self._inverse.tolist(), scales, strict=True)
        ]

    @cached_property
    def gram_inverse_diagonal(self) -> list[Rational]:
        """Each coefficient's variance, in units of the error variance."""
        return [self._result(self._inverse[j, j] * column.denominator**2) for j, column in enumerate(self.columns)]

    @cached_property
    def hat(self) -> list[list[Rational]]:
        """The rows of the n×n matrix X(XᵀX)⁻¹Xᵀ."""
        hat = self._transposed.transpose() * self._inverse * self._transposed
        return [list(map(self._result, row)) for row in hat.tolist()]

    @cached_property
    def f_statistic(self) -> Rational:
        """The overall F, which tests that every slope is 0, on `model_df` and `df` degrees of freedom."""
        if not self.model_df:
            raise Undefined("F is undefined: the model has no input to test.")
        return self.ess / self.model_df / self._variance("F")

    @cached_property
    def f_p_value(self) -> Float:
        return f_p_value(self.f_statistic, self.model_df, self.df)

    @cached_property
    def log_likelihood(self) -> Float:
        """The greatest log-likelihood under normal errors."""
        if not self.rss:
            raise Undefined("AIC and BIC are undefined: the fit is perfect.")
        return -self.n * (logarithm(2 * self.rss / self.n, times_pi=True) + 1) / 2

    @cached_property
    def aic(self) -> Float:
        """Akaike's criterion, as in statsmodels. R counts the error variance too, so its AIC is 2 more."""
        return 2 * len(self.names) - 2 * self.log_likelihood

    @cached_property
    def bic(self) -> Float:
        """Schwarz's criterion, as in statsmodels. R's is log(n) more."""
        return logarithm(self.n) * len(self.names) - 2 * self.log_likelihood

    @cached_property
    def sequential_squares(self) -> list[Rational]:
        """What each column takes off the RSS of the columns before it."""
        rows = zip(self._gram.numer_denom()[0].tolist(), self._moments.entries(), strict=True)
        *_, upper = fmpz_mat([[*row, moment] for row, moment in rows]).fflu()
        # Elimination without fractions leaves the leading minors on the diagonal.
        minors = [1, *(upper[j, j] for j in range(upper.nrows()))]
        scale = self.response.denominator**2
        return [
            self._result(fmpq(row[-1] ** 2, minors[j] * minors[j + 1] * scale)) for j, row in enumerate(upper.tolist())
        ]

    @cached_property
    def vif(self) -> list[Rational]:
        """Each input's variance inflation factor, 1 / (1 - R²) of its fit to the other inputs."""
        return [
            self._result(self._inverse[j, j] * (self._gram[j, j] - self.intercept * self._gram[0, j] ** 2 / self.n))
            for j in range(self.intercept, len(self.names))
        ]

    @cached_property
    def standardised_ratios(self) -> list[tuple[int, int]]:
        """Each standardised residual's square, with its sign, as a numerator and a denominator."""
        times, over = ratio(1 / (self._variance("A standardised residual") * self.residual_column.denominator))
        pairs = zip(self.residual_column.numerators, self.leave_one_out_ratios, strict=True)
        return [(times * abs(residual) * top, over * bottom) for residual, (top, bottom) in pairs]

    @cached_property
    def standardised_residuals(self) -> list[Expr]:
        """Each residual over σ̂√(1 - leverage): R's `rstandard`, and statsmodels' internally studentised residual."""
        return [signed_sqrt(Fraction(*pair)) for pair in defined(self.standardised_ratios)]

    @cached_property
    def cooks_ratios(self) -> list[tuple[int, int]]:
        """Each row's Cook's distance as a numerator and a denominator, not in lowest terms."""
        residuals, leverages = self.residual_column, self.leverage_column
        whole = leverages.denominator
        times, over = ratio(whole / (self._variance("Cook's distance") * len(self.names) * residuals.denominator**2))
        pairs = zip(residuals.numerators, leverages.numerators, strict=True)
        return [(residual**2 * leverage * times, (whole - leverage) ** 2 * over) for residual, leverage in pairs]

    @cached_property
    def cooks_distance(self) -> list[Rational]:
        return list(starmap(self.rational, defined(self.cooks_ratios)))

    def leverage_at(self, row: Any) -> Rational:
        """The variance of the fitted value at a row of inputs, in units of the error variance: xᵀ(XᵀX)⁻¹x."""
        pairs = zip(self.design_row(row), self.columns, strict=True)
        x = fmpq_mat([[fmpq(*ratio(value)) * column.denominator for value, column in pairs]])
        return self._result((x * self._inverse * x.transpose())[0, 0])

    def confidence_interval(self, row: Any, level: Any = LEVEL) -> list[Float]:
        """The lower and upper limits for the mean response at a row of inputs."""
        return self._interval(self._prediction(row), self.leverage_at(row), level)

    def prediction_interval(self, row: Any, level: Any = LEVEL) -> list[Float]:
        """The lower and upper limits for one new response at a row of inputs."""
        return self._interval(self._prediction(row), 1 + self.leverage_at(row), level)

    def coefficient_interval(self, index: int, level: Any = LEVEL) -> list[Float]:
        """The lower and upper limits for one coefficient."""
        return self._interval(self.coefficients[index], self.gram_inverse_diagonal[index], level)

    def coefficient_intervals(self, level: Any = LEVEL) -> list[list[Float]]:
        """The lower and upper limits for each coefficient."""
        return [self.coefficient_interval(index, level) for index in range(len(self.names))]

    def spans(self, column: Column) -> bool:
        """Whether the column is a linear combination of the design's."""
        return column in self.columns or not Fit(self.columns, column, intercept=False, rational=Fraction).rss

    def _interval(self, centre: Rational, variance: Rational, level: Any) -> list[Float]:
        if not 0 < (share := Fraction(*ratio(level))) < 1:
            raise Undefined(f"A level lies strictly between 0 and 1, as 0.95 does, and {level} does not.")
        half = rounded_sqrt(rounded(self.sigma2 * variance)) * t_quantile((1 + share) / 2, self.df)
        middle = rounded(centre)
        return [middle - half, middle + half]

    def _variance(self, quantity: str) -> Rational:
        if not self.sigma2:
            raise Undefined(f"{quantity} is undefined: the fit is perfect, so every standard error is 0.")
        return self.sigma2

    def _spare_rows(self) -> int:
        if not self.df:
            raise Undefined(
                "The error variance is undefined: there are as many coefficients as rows, "
                "which leaves no degrees of freedom."
            )
        return self.df
