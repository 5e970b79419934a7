"""Regression"""

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

from grader.maths import values
from grader.maths.datasets import columns_of
from grader.maths.exactness import rounds_data
from grader.maths.figures import Printout
from grader.maths.values import Value, approximate, describe, is_matrix
from grader.spec.fits import Outcome, SpecFTest, SpecLeastSquaresFit, SpecRidgeFit


def design(*inputs: Value, intercept: bool = True) -> Value:
    """The design matrix: a column of ones, then each input. An input is a list, or a matrix of several columns.
    `design(x1, x2, x1 * x2)` has an interaction and `design(x, x**2)` a power."""
    columns: list[Value] = []
    for block in inputs:
        if type(block) is not tuple:
            raise TypeError(f"an input should be a list or a matrix, not {describe(block)}")
        columns += values.transpose(block) if is_matrix(block) else [block]
    if len({len(entries) for entries in columns}) != 1:
        raise ValueError("the inputs should be lists of one length")
    if intercept:
        columns.insert(0, (1,) * len(columns[0]))
    return tuple(zip(*columns, strict=True))


def dummies(groups: Value, levels: Value) -> Value:
    """A 0/1 column for each of `levels`, in that order. Leave the baseline out of `levels`."""
    return tuple([tuple([int(group == level) for level in levels]) for group in groups])


def _fitted(fitter: Callable[..., Any], x: Value, y: Value, intercept: bool) -> tuple[Any, bool, Any]:
    """A fit by `reference`, whether its data had to be rounded, and its regression if it came from a formula."""
    fitter = partial(fitter, rational=Fraction)
    if isinstance(x, str):
        from grader.fitting.regression import regress_values

        regression = regress_values(columns_of(y), x if intercept else f"{x} - 1", fitter)
        return regression.fit, regression.rounded, regression
    from reference.columns import read_data

    numbers = list(values.entries((x, y)))
    if rounded := not values.PLAIN.issuperset(map(type, numbers)) and any(map(values.is_symbolic, numbers)):
        x, y = values.each(approximate, (x, y))
    return fitter(*read_data(x, y), intercept, None), rounded and rounds_data(), None


def ols(x: Value, y: Value, intercept: bool = True) -> SpecLeastSquaresFit:
    """The least-squares fit of a formula to a data set, `ols('price ~ area + district', houses)`; or of y on x, which
    is a list, or a matrix with no column of ones. It has `.coefficients` (intercept first), `.residuals`, `.r_squared`,
    `.predict(row)` and the rest that [data.md](data.md#what-a-fit-has) lists."""
    import reference

    return SpecLeastSquaresFit(*_fitted(reference.Fit, x, y, intercept))


def ridge(x: Value, y: Value, penalty: Value, intercept: bool = True) -> SpecRidgeFit:
    """The fit that minimises RSS + `penalty` × the slopes' squares, from a formula and a data set or from x and y, as
    for `ols`. Inputs are not standardised unless you `scale` them."""
    import reference

    return SpecRidgeFit(*_fitted(partial(reference.RidgeFit, penalty=approximate(penalty)), x, y, intercept))


def compare(smaller: Value, larger: Value) -> SpecFTest:
    """The partial F test of two nested `ols` fits. It has `.f`, `.p_value`, `.df` (numerator and denominator) and
    `.sum_of_squares`, the fall in RSS."""
    import reference

    for fit in smaller, larger:
        if type(fit) is not SpecLeastSquaresFit:
            raise TypeError(f"two fits by ols are needed, not {describe(fit)}")
    return SpecFTest(reference.compare(smaller.source, larger.source), smaller.rounded or larger.rounded)


def summary(fit: Value, style: str = "R", hide: Value = ()) -> Printout:
    """The summary of a formula's fit, as `'R'` or `'statsmodels'` prints it. The cells in `hide`, such as
    `['t[area]', 'r_squared']`, are shown as [A], [B] and so on; a whole column, such as `'p_values'`, as ?."""
    from grader.spec.summaries import PrintedFit

    return Printout(PrintedFit(fit, style).text(hide))


def as_printed(fit: Value, style: str = "R") -> Outcome:
    """The fit's numbers rounded as `summary` prints them, for keys that a student works out from the summary:
    `as_printed(fit).standard_errors['area']`."""
    from grader.spec.summaries import PrintedFit

    return PrintedFit(fit, style)
