import numpy as np
import pytest

from grader.solver.compare import assert_unrounded
from grader.solver.remembering import remembered


def check(student, X, y, expected):
    assert_unrounded(student.fit_ols(X, y), expected)


def check_refusals(student, sound, singular):
    student.fit_ols(*sound)  # this can be fitted, so refusing everything earns nothing
    for X, y in singular:
        with pytest.raises(ValueError):
            student.fit_ols(X, y)


def solved(X, y):
    """Every design here is well conditioned, so QR is right to far more digits than the comparison asks for."""
    Q, R = np.linalg.qr(np.column_stack([np.ones(len(X)), X]))
    return X, y, np.linalg.solve(R, Q.T @ y)


def response(rng, X):
    """The secret only nudges the responses: enough to change the answers, and no mark."""
    fixed = np.random.default_rng(X.shape)
    y = fixed.uniform(2, 9) + X @ fixed.uniform(-3, 3, X.shape[1]) + fixed.normal(size=len(X))
    return y * rng.uniform(1, 1.02, len(X))


def with_full_rank(rows, inputs):
    """Drawn again until it is well conditioned, so that no sound method loses digits."""
    fixed = np.random.default_rng([inputs, rows])
    while True:
        X = fixed.normal(1, 2, (rows, inputs))
        if np.linalg.cond(np.column_stack([np.ones(rows), X])) < 30:
            return X


@remembered
def ordinary(rng, rows, inputs, scales=1):
    X = with_full_rank(rows, inputs) * scales
    return solved(X, response(rng, X / scales))


@remembered
def correlated(rng, inputs):
    fixed = np.random.default_rng(inputs)
    X = fixed.normal(3, 1, (30, 1)) + fixed.normal(0, 0.3, (30, inputs))
    return solved(X, response(rng, X))


@remembered
def whole_numbers(rng, inputs):
    X = np.rint(with_full_rank(15, inputs) * 4).astype(int)
    return solved(X, np.rint(9 * response(rng, X)).astype(int))


def refusals(rng, draw):
    """Data that can be fitted, and several that cannot.

    Whether `inv` notices a singular matrix is a matter of rounding, and no mark should depend on luck.
    So the designs are the same in every course, and are ones that the usual ways of solving do not all notice.
    """
    fixed = np.random.default_rng(241)
    designs = [draw(fixed).astype(float) for _ in range(3)]
    sound, *singular = [(X, response(rng, X)) for X in (with_full_rank(6, 1), *designs)]
    return sound, singular


@remembered
def dependent(rng, kind):
    def draw(fixed):
        rows = fixed.integers(11, 50)
        first, second = fixed.integers(-9, 10, (2, rows))
        groups = np.eye(3)[fixed.permutation(rows) % 7 % 3].T
        constant = np.full(rows, fixed.choice([3, 5, 7, 11]))
        return np.column_stack(
            [first, *{"sum": [second, first + second], "constant": [constant], "dummies": groups}[kind]]
        )

    return refusals(rng, draw)


@remembered
def too_few(rng, rows, inputs):
    return refusals(rng, lambda fixed: fixed.integers(-30, 31, (rows, inputs)))


@pytest.mark.parametrize("rows", [5, 12, 40])
def test_one_input(student, rng, rows):
    """Fits a line to one input."""
    check(student, *ordinary(rng, rows, 1))


@pytest.mark.parametrize("inputs", [2, 3, 4, 6])
def test_several_inputs(student, rng, inputs):
    """Fits several inputs, and returns the intercept first."""
    check(student, *ordinary(rng, 25, inputs))


@pytest.mark.parametrize("inputs", [2, 3])
def test_correlated_inputs(student, rng, inputs):
    """Tells apart the effects of correlated inputs."""
    check(student, *correlated(rng, inputs))


@pytest.mark.parametrize("scales", [(100, 1), (1, 0.05)])
def test_scales(student, rng, scales):
    """Copes with inputs on different scales."""
    check(student, *ordinary(rng, 20, 2, scales))


@pytest.mark.parametrize("inputs", [1, 2])
def test_integers(student, rng, inputs):
    """Accepts arrays of integers, and does not round the result."""
    check(student, *whole_numbers(rng, inputs))


@pytest.mark.parametrize("inputs", [1, 3])
def test_just_enough_rows(student, rng, inputs):
    """Passes through every point when there are as many rows as coefficients."""
    check(student, *ordinary(rng, inputs + 1, inputs))


@pytest.mark.parametrize("kind", ["sum", "constant", "dummies"])
def test_dependent_columns(student, rng, kind):
    """Raises ValueError when a column depends on the others, the column of ones among them."""
    check_refusals(student, *dependent(rng, kind))


@pytest.mark.parametrize(("rows", "inputs"), [(3, 5), (4, 4)])
def test_too_few_rows(student, rng, rows, inputs):
    """Raises ValueError when there are fewer rows than coefficients."""
    check_refusals(student, *too_few(rng, rows, inputs))
