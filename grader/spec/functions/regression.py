"""Statistics and least squares"""

from grader.maths import values
from grader.maths.values import Value, approximate, describe, is_matrix, tidy
from grader.spec.fits import SpecFit
from grader.spec.functions import lists


def mean(x: Value) -> Value:
    """The average."""
    return values.divide(lists.sum_(x), len(x))


def centred(x: Value) -> Value:
    """Each entry less the mean, so that `centred(x) @ centred(y)` is Sxy."""
    return values.subtract(x, mean(x))


def variance(x: Value) -> Value:
    """The sample variance, over n - 1."""
    return values.divide(_products(x, x), len(x) - 1)


def sd(x: Value) -> Value:
    """The sample standard deviation."""
    return values.power(variance(x), values.HALF)


def correlation(x: Value, y: Value) -> Value:
    """Pearson's r."""
    sxy = _products(x, y)
    size = values.power(values.divide(sxy * sxy, _products(x, x) * _products(y, y)), values.HALF)
    return -size if approximate(sxy) < 0 else size


def _products(x: Value, y: Value) -> Value:
    return values.subtract(values.matmul(x, y), values.multiply(lists.sum_(x), mean(y)))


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


def ols(x: Value, y: Value, intercept: bool = True) -> SpecFit:
    """The exact least-squares fit of y on x, which is a list, or a matrix with no column of ones. It has
    `.coefficients` (intercept first), `.fitted`, `.residuals`, `.rss`, `.ess`, `.tss`, `.r_squared`, `.n`, `.df`,
    `.sigma2`, `.sigma`, `.standard_errors`, `.t`, `.p_values`, `.hat` and `.gram_inverse`."""
    import reference

    fit = SpecFit(reference.fit(x, y, intercept=intercept))
    fit.member("coefficients")
    return fit


def t_cdf(t: Value, df: int) -> Value:
    """The chance that Student's t on `df` degrees of freedom is at most `t`."""
    import reference

    return tidy(reference.t_cdf(approximate(t), df))


def t_quantile(p: Value, df: int) -> Value:
    """The t below which the share `p` lies: `t_quantile(0.975, df)` for a 95% interval."""
    import reference

    return tidy(reference.t_quantile(approximate(p), df))
