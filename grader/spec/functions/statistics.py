"""Statistics"""

from grader.maths import arithmetic, values
from grader.maths.products import matmul
from grader.maths.values import Value, approximate, is_matrix
from grader.spec.functions import lists


def mean(x: Value) -> Value:
    """The average."""
    return arithmetic.divide(lists.sum_(x), len(x))


def centred(x: Value) -> Value:
    """Each entry less the mean, so that `centred(x) @ centred(y)` is Sxy."""
    return arithmetic.subtract(x, mean(x))


def variance(x: Value) -> Value:
    """The sample variance, over n - 1."""
    return arithmetic.divide(_products(x, x), len(x) - 1)


def sd(x: Value) -> Value:
    """The sample standard deviation."""
    return arithmetic.power(variance(x), values.HALF)


def correlation(x: Value, y: Value) -> Value:
    """Pearson's r."""
    sxy = _products(x, y)
    size = arithmetic.power(
        arithmetic.divide(arithmetic.multiply(sxy, sxy), arithmetic.multiply(_products(x, x), _products(y, y))),
        values.HALF,
    )
    return arithmetic.subtract(0, size) if approximate(sxy) < 0 else size


def _products(x: Value, y: Value) -> Value:
    return arithmetic.subtract(matmul(x, y), arithmetic.multiply(lists.sum_(x), mean(y)))


def scale(x: Value) -> Value:
    """Each entry less the mean, over the sample standard deviation. A matrix is scaled column by column."""
    if is_matrix(x):
        return values.transpose(tuple(map(scale, values.transpose(x))))
    return arithmetic.divide(centred(x), sd(x))


def quantile(x: Value, p: Value) -> Value:
    """The value below which the share `p` of a list lies, as R and numpy find it. 0.5 gives the median."""
    if not 0 <= approximate(p) <= 1:
        raise ValueError("the share should be from 0 to 1")
    ordered = lists.sorted_(x)
    index, rest = divmod(approximate(p) * (len(ordered) - 1), 1)
    gap = arithmetic.subtract(ordered[index + 1], ordered[index]) if rest else 0
    return arithmetic.add(ordered[index], arithmetic.multiply(values.tidy(rest), gap))
