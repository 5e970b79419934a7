"""Fits and F tests as values in a spec: `reference` works each quantity out, and it becomes a spec's value here."""

import re
from collections.abc import Sequence
from fractions import Fraction
from operator import itemgetter
from typing import TYPE_CHECKING, Any, ClassVar

from grader.errors import suggestion
from grader.maths import arithmetic, values
from grader.maths.datasets import columns_of, is_data_set
from grader.maths.exactness import rounds_data
from grader.maths.products import matmul
from grader.maths.values import Ratio, Value, Verbatim, approximate, each, from_ratios, tidy

if TYPE_CHECKING:
    from grader.fitting.regression import Regression

LEVEL = Fraction(95, 100)
LONGEST_EXACT = 4000
"""In bits. A longer fraction, such as a fit to many columns of long decimals gives, is rounded to 50 digits."""

BY_COEFFICIENT = ("coefficients", "standard_errors", "t", "p_values")
INTERVALS = ("confidence_interval", "prediction_interval", "coefficient_interval")
METHODS = ("predict", "row", "test_error", *INTERVALS)


class Outcome:
    """A result with named members, each worked out when first asked for. `members` lists those that a spec may use."""

    description: ClassVar[str]
    members: ClassVar[tuple[str, ...]]

    def __init__(self, source: Any, rounded: bool = False) -> None:
        self.source = source
        self.rounded = rounded
        self._known: dict[str, Value] = {}

    def member(self, name: str) -> Value:
        if name not in self._known:
            self._known[name] = self._work_out(name)
        return self._known[name]

    def _work_out(self, name: str) -> Value:
        """A member's value: what the method `_name` gives if there is one, or else the source's attribute."""
        if name in METHODS and hasattr(self, name):
            raise AttributeError(f"'{name}' needs something to work on, as in fit.{name}(...)")
        if name not in self.members:
            raise AttributeError(f"{self.description} has no '{name}'.{suggestion(name, self.members)}")
        own = getattr(self, f"_{name}", None)
        return own() if own else self._value(getattr(self.source, name))

    def entry_names(self, member: str) -> tuple[str, ...]:
        """The names of the entries of a member, or of what a method gives."""
        return ()

    def _value(self, result: Any) -> Value:
        if type(result) in (list, tuple):
            return tuple([self._value(entry) for entry in result])
        if type(result) is Fraction:
            top, bottom = result.as_integer_ratio()
            if self.rounded or bottom.bit_length() > LONGEST_EXACT:
                return self._numbers([(top, bottom)])[0]
            return top if bottom == 1 else result
        if self.rounded and values.is_symbolic(result) and not result.is_Float:
            result = result.evalf(values.DIGITS)
        return tidy(result)

    def _numbers(self, ratios: Sequence[Ratio]) -> tuple[Value, ...]:
        too_long = rounds_data() and max(map(itemgetter(1), ratios), key=abs, default=0).bit_length() > LONGEST_EXACT
        return from_ratios(ratios, self.rounded or too_long)


class SpecFTest(Outcome):
    """A partial F test in a spec, as `compare` gives it."""

    description = "an F test"
    members = ("f", "df", "p_value", "sum_of_squares")


class SpecFit(Outcome):
    """A fit in a spec, by least squares or ridge. `regression` is there if it came from a formula."""

    members: ClassVar[tuple[str, ...]] = (
        *("coefficients", "names", "n", "fitted", "residuals", "rss", "leverage", "design"),
        *("leave_one_out_residuals", "press", "training_error", "leave_one_out_error"),
    )

    def __init__(self, fit: Any, rounded: bool, regression: "Regression[Any] | None" = None) -> None:
        super().__init__(fit, rounded)
        self.regression = regression

    @property
    def coefficient_names(self) -> tuple[str, ...]:
        """The coefficients' names, as statsmodels spells them. Only a formula gives names."""
        return self.regression.patsy_names if self.regression else ()

    def entry_names(self, member: str) -> tuple[str, ...]:
        if member in (*BY_COEFFICIENT, "row"):
            return self.coefficient_names
        if member == "vif":
            return self.coefficient_names[self.source.intercept :]
        return ("lower", "upper") if member in INTERVALS else ()

    def predict(self, rows: Value) -> Value:
        if is_data_set(rows):
            regression = self._regression()
            return self._column(regression.predicted(regression.new_rows(columns_of(rows))))
        single_input = len(self.source.names) - self.source.intercept == 1
        if values.is_matrix(rows) or (single_input and type(rows) is tuple and rows):
            return self._value(self.source.predict(each(approximate, rows)))
        return self._value(self.source.predict([self._inputs(rows)])[0])

    def row(self, row: Value) -> Value:
        return self._value(self.source.design_row(self._inputs(row)))

    def test_error(self, rows: Value, y: Value = None) -> Value:
        if self.regression and is_data_set(rows) and y is None:
            observed, frame = self.regression.test_rows(columns_of(rows))
            y, predicted = tidy(observed.rationals()), self._column(self.regression.predicted(frame))
        elif y is None:
            raise TypeError("test_error needs a data set for a formula's fit, and otherwise both the inputs and y")
        else:
            predicted = self._value(self.source.predict(each(approximate, rows)))
        errors = arithmetic.subtract(y, predicted)
        return arithmetic.divide(matmul(errors, errors), len(errors))

    def _inputs(self, row: Value) -> Value:
        if is_data_set(row):
            raise TypeError(f"one row is needed, not {values.describe(row)}")
        if type(row) is dict:
            regression = self._regression()
            return regression.input_rows(regression.new_rows(columns_of((row,))))[0]
        return each(approximate, row if type(row) is tuple else (row,))

    def _regression(self) -> "Regression[Any]":
        if not self.regression:
            raise TypeError("only the fit of a formula takes named values. Give a list of the inputs")
        return self.regression

    def _column(self, column: Any) -> Value:
        return self._numbers([(top, column.denominator) for top in column.numerators])

    def _by_row(self, name: str) -> list[Ratio]:
        """The source's ratios of this name, which exist only if no row has leverage 1."""
        from reference.linear_fit import defined

        return defined(getattr(self.source, name))

    def _names(self) -> Value:
        return tuple(map(Verbatim, self.source.names))

    def _fitted(self) -> Value:
        return self._column(self.source.fitted_column)

    def _residuals(self) -> Value:
        return self._column(self.source.residual_column)

    def _leverage(self) -> Value:
        return self._column(self.source.leverage_column)

    def _design(self) -> Value:
        return tuple(zip(*map(self._column, self.source.columns), strict=True))

    def _leave_one_out_residuals(self) -> Value:
        return self._numbers(self._by_row("leave_one_out_ratios"))

    def _press(self) -> Value:
        residuals = self.member("leave_one_out_residuals")
        return matmul(residuals, residuals)

    def _training_error(self) -> Value:
        return arithmetic.divide(self.member("rss"), self.source.n)

    def _leave_one_out_error(self) -> Value:
        return arithmetic.divide(self.member("press"), self.source.n)


class SpecRidgeFit(SpecFit):
    """A ridge fit in a spec."""

    description = "a ridge fit"
    members = (*SpecFit.members, "effective_df")


class SpecLeastSquaresFit(SpecFit):
    """A least-squares fit in a spec, as `ols` gives it."""

    description = "a fit"
    members = (
        *SpecFit.members,
        *("ess", "tss", "r_squared", "adjusted_r_squared", "df", "model_df", "sigma2", "sigma"),
        *("standard_errors", "t", "p_values", "f_statistic", "f_p_value", "log_likelihood", "aic", "bic"),
        *("standardised_residuals", "cooks_distance", "vif", "hat", "gram_inverse"),
    )

    def confidence_interval(self, row: Value, level: Value = LEVEL) -> Value:
        return tidy(self.source.confidence_interval(self._inputs(row), approximate(level)))

    def prediction_interval(self, row: Value, level: Value = LEVEL) -> Value:
        return tidy(self.source.prediction_interval(self._inputs(row), approximate(level)))

    def coefficient_interval(self, coefficient: Value, level: Value = LEVEL) -> Value:
        index = position(coefficient, self.coefficient_names) if isinstance(coefficient, str) else coefficient
        return tidy(self.source.coefficient_interval(index, approximate(level)))

    def _cooks_distance(self) -> Value:
        return self._numbers(self._by_row("cooks_ratios"))

    def _standardised_residuals(self) -> Value:
        if self.source.n <= values.MOST_SYMBOLIC:
            return self._value(self.source.standardised_residuals)
        from grader.maths.inexact import power

        ratios = self._by_row("standardised_ratios")
        sizes = [tidy(power((abs(top), bottom), (1, 2))) for top, bottom in ratios]
        return tuple([tidy(-size) if top < 0 else size for size, (top, _) in zip(sizes, ratios, strict=True)])


def position(name: str, names: Sequence[str]) -> int:
    """Where the entry of this name is. The name may be spelt as R or as statsmodels prints it."""
    if name in names:
        return names.index(name)
    plain = [_plain(other) for other in names]
    if _plain(name) not in plain:
        known = f"The entries are {', '.join(names)}" if names else "Only the fit of a formula has names"
        raise LookupError(f"there is no entry '{name}'.{suggestion(name, names)} {known}")
    return plain.index(_plain(name))


def _plain(name: str) -> frozenset[str]:
    return frozenset(re.sub(r"\[T\.|\bnp\.|[\[\]()\s]", "", name).replace("**", "^").replace("TRUE", "True").split(":"))
