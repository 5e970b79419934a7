"""Ordinary least squares, with its tests, intervals and diagnostics."""

from collections.abc import Sequence
from functools import cached_property
from operator import mul
from typing import Any

from sympy import QQ, Expr, Float, Rational, pi

from reference.columns import Column, exact
from reference.distributions import DIGITS, f_p_value, logarithm, p_value, t_quantile
from reference.errors import Undefined
from reference.linear_fit import LinearFit, as_rows, defined, read_data
from reference.roots import signed_sqrt, sqrt

LEVEL = Rational(95, 100)


def fit(X: Any, y: Any, intercept: bool = True, names: Sequence[str] | None = None) -> "Fit":
    """Fit y to X, which is rows with no column of ones, or a flat sequence for one input.

    `names` are what the columns of X are called if `RankDeficient` has to be raised.
    """
    return Fit(*read_data(X, y), intercept, names)


class Fit(LinearFit):
    """A least-squares fit."""

    def __init__(
        self, inputs: Sequence[Column], response: Column, intercept: bool = True, names: Sequence[str] | None = None
    ) -> None:
        super().__init__(inputs, response, intercept, names)
        self.df = self.n - len(self.names)
        self.model_df = len(inputs)

    @cached_property
    def tss(self) -> Rational:
        """The total sum of squares: about the mean, or about 0 where there is no intercept."""
        total, *_, squares = self._products.to_list()[-1]
        centring = total**2 / self.n if self.intercept else 0
        return QQ.to_sympy((squares - centring) / self.response.denominator**2)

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
        variance, pairs = self._variance("t"), zip(self.coefficients, self.gram_inverse_diagonal, strict=True)
        return [signed_sqrt(b * abs(b) / (variance * entry)) for b, entry in pairs]

    @cached_property
    def p_values(self) -> list[Float]:
        """Each coefficient's two-sided p-value, to 40 digits."""
        return [p_value(t, self.df) for t in self.t]

    @cached_property
    def gram_inverse(self) -> list[list[Rational]]:
        """The rows of (XᵀX)⁻¹."""
        scales = [column.denominator for column in self.columns]
        return [
            [QQ.to_sympy(entry * left * right) for entry, right in zip(row, scales, strict=True)]
            for row, left in zip(self._inverse.to_list(), scales, strict=True)
        ]

    @cached_property
    def gram_inverse_diagonal(self) -> list[Rational]:
        """Each coefficient's variance, in units of the error variance."""
        pairs = zip(self._inverse.diagonal(), self.columns, strict=True)
        return [QQ.to_sympy(entry * column.denominator**2) for entry, column in pairs]

    @cached_property
    def hat(self) -> list[list[Rational]]:
        """The rows of the n×n matrix X(XᵀX)⁻¹Xᵀ."""
        transposed = as_rows(self.columns).convert_to(QQ)
        hat = transposed.transpose().matmul(self._inverse).matmul(transposed)
        return [list(map(QQ.to_sympy, row)) for row in hat.to_list()]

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
        return -self.n * (logarithm(2 * pi * self.rss / self.n) + 1) / 2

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
        _, upper, _ = self._products[:-1, :].lu()
        scale = self.response.denominator**2
        return [QQ.to_sympy(row[-1] ** 2 / row[i] / scale) for i, row in enumerate(upper.to_list())]

    @cached_property
    def vif(self) -> list[Rational]:
        """Each input's variance inflation factor, 1 / (1 - R²) of its fit to the other inputs."""
        products, factors = self._products.to_list(), self._inverse.diagonal()
        return [
            QQ.to_sympy(factors[j] * (products[j][j] - self.intercept * products[0][j] ** 2 / self.n))
            for j in range(self.intercept, len(self.names))
        ]

    @cached_property
    def standardised_ratios(self) -> list[tuple[int, int]]:
        """Each standardised residual's square, with its sign, as a numerator and a denominator."""
        scale = 1 / (self._variance("A standardised residual") * self.residual_column.denominator)
        pairs = zip(self.residual_column.numerators, self.leave_one_out_ratios, strict=True)
        return [(scale.p * abs(residual) * top, scale.q * bottom) for residual, (top, bottom) in pairs]

    @cached_property
    def standardised_residuals(self) -> list[Expr]:
        """Each residual over σ̂√(1 - leverage): R's `rstandard`, and statsmodels' internally studentised residual."""
        return [signed_sqrt(Rational(*ratio)) for ratio in defined(self.standardised_ratios)]

    @cached_property
    def cooks_ratios(self) -> list[tuple[int, int]]:
        """Each row's Cook's distance as a numerator and a denominator, not in lowest terms."""
        residuals, leverages = self.residual_column, self.leverage_column
        whole = leverages.denominator
        scale = whole / (self._variance("Cook's distance") * len(self.names) * residuals.denominator**2)
        pairs = zip(residuals.numerators, leverages.numerators, strict=True)
        return [(residual**2 * leverage * scale.p, (whole - leverage) ** 2 * scale.q) for residual, leverage in pairs]

    @cached_property
    def cooks_distance(self) -> list[Rational]:
        return [Rational(*ratio) for ratio in defined(self.cooks_ratios)]

    def leverage_at(self, row: Any) -> Rational:
        """The variance of the fitted value at a row of inputs, in units of the error variance: xᵀ(XᵀX)⁻¹x."""
        x = [
            QQ.from_sympy(value) * column.denominator
            for value, column in zip(self.design_row(row), self.columns, strict=True)
        ]
        return QQ.to_sympy(
            sum(left * sum(map(mul, line, x)) for left, line in zip(x, self._inverse.to_list(), strict=True))
        )

    def confidence_interval(self, row: Any, level: Any = LEVEL) -> list[Float]:
        """The lower and upper limits for the mean response at a row of inputs."""
        return self._interval(self._predicted(row), self.leverage_at(row), level)

    def prediction_interval(self, row: Any, level: Any = LEVEL) -> list[Float]:
        """The lower and upper limits for one new response at a row of inputs."""
        return self._interval(self._predicted(row), 1 + self.leverage_at(row), level)

    def coefficient_intervals(self, level: Any = LEVEL) -> list[list[Float]]:
        """The lower and upper limits for each coefficient."""
        pairs = zip(self.coefficients, self.gram_inverse_diagonal, strict=True)
        return [self._interval(estimate, variance, level) for estimate, variance in pairs]

    def spans(self, column: Column) -> bool:
        """Whether the column is a linear combination of the design's."""
        if column in self.columns:
            return True
        return not Fit(self.columns, column, intercept=False).rss

    def _interval(self, centre: Rational, variance: Rational, level: Any) -> list[Float]:
        if not 0 < (share := exact(level)) < 1:
            raise Undefined(f"A level lies strictly between 0 and 1, as 0.95 does, and {level} does not.")
        half = Float(self.sigma2 * variance, DIGITS) ** 0.5 * t_quantile((1 + share) / 2, self.df)
        return [Float(centre, DIGITS) - half, Float(centre, DIGITS) + half]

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
