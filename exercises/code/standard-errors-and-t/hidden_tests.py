from functools import cache

import numpy as np
import pytest

import reference
from grader.solver.compare import assert_unrounded
from grader.solver.remembering import remembered

QUANTITIES = {"error_variance": "sigma2", "standard_errors": "standard_errors", "t_statistics": "t"}


@cache
def exact(quantity, rows, y):
    """Every student meets the same data, so each exact result is worked out once."""
    return np.array(getattr(reference.fit(rows, y), quantity), dtype=float)


def with_ones(X):
    return np.column_stack([np.ones(len(X)), X])


def check(student, function, X, y):
    expected = exact(QUANTITIES[function], tuple(map(tuple, X.tolist())), tuple(y.tolist()))
    assert_unrounded(getattr(student, function)(X, y), expected)


def drawn(rng, rows, inputs, shared=0):
    """Drawn again until it is well conditioned and far from a perfect fit, so that no sound method loses digits."""
    while True:
        X = rng.normal(1, 2, (rows, inputs)) + rng.normal(0, shared, (rows, 1))
        slopes = rng.uniform(1, 3, inputs) * (-1) ** np.arange(1, inputs + 1)
        y = rng.uniform(2, 9) + X @ slopes + rng.normal(0, 2, rows)
        if np.linalg.cond(with_ones(X)) < 50 and np.linalg.lstsq(with_ones(X), y)[1].sum() > 1:
            return X, y


@remembered
def sample(rng, rows, inputs, shared=0):
    """The secret only nudges the responses: enough to change the answers, and no mark."""
    X, y = drawn(np.random.default_rng([rows, inputs]), rows, inputs, shared)
    return X, y + rng.uniform(0, 0.2, rows)


@pytest.mark.parametrize(("rows", "inputs"), [(8, 1), (15, 2), (30, 4), (5, 3)])
def test_error_variance(student, rng, rows, inputs):
    """error_variance divides RSS by its degrees of freedom."""
    check(student, "error_variance", *sample(rng, rows, inputs))


@pytest.mark.parametrize(("rows", "inputs"), [(3, 1), (12, 1), (20, 2), (25, 5)])
def test_standard_errors(student, rng, rows, inputs):
    """standard_errors gives one for each coefficient, intercept first."""
    check(student, "standard_errors", *sample(rng, rows, inputs))


@pytest.mark.parametrize("inputs", [2, 3])
def test_correlated_inputs(student, rng, inputs):
    """standard_errors allows for correlated inputs."""
    check(student, "standard_errors", *sample(rng, 25, inputs, shared=6))


@pytest.mark.parametrize(("rows", "inputs"), [(10, 1), (16, 2), (20, 3), (30, 5)])
def test_t_statistics(student, rng, rows, inputs):
    """t_statistics gives one for each coefficient, with its sign."""
    check(student, "t_statistics", *sample(rng, rows, inputs))


@pytest.mark.parametrize("function", ["standard_errors", "t_statistics"])
def test_integers(student, rng, function):
    """Accepts arrays of integers, and does not round the result."""
    X, y = (np.rint(4 * values).astype(int) for values in sample(rng, 18, 2))
    check(student, function, X, y)


@pytest.mark.weight(0.5)
@pytest.mark.parametrize("function", QUANTITIES)
@pytest.mark.parametrize("rows", [4, 3])
def test_no_spare_rows(student, rng, function, rows):
    """Each function raises ValueError when there are no more rows than coefficients."""
    getattr(student, function)(*sample(rng, 10, 3))  # this much is defined, so refusing everything earns nothing
    # The same in every course: whether `inv` or `math.sqrt` fails here by itself depends on rounding.
    X, y = drawn(np.random.default_rng(2), 10, 3)
    with pytest.raises(ValueError):
        getattr(student, function)(X[:rows], y[:rows])
