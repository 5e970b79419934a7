from functools import cache

import numpy as np
import pytest

import reference
from grader.solver.compare import assert_unrounded
from grader.solver.remembering import remembered


@cache
def exact_coefficients(rows, y):
    """Every student meets the same data, so each exact fit is worked out once."""
    return np.array(reference.fit(rows, y).coefficients, dtype=float)


def predictions(X, y, rows):
    beta = exact_coefficients(tuple(map(tuple, X.tolist())), tuple(y.tolist()))
    return beta[0] + rows @ beta[1:]


def r_squared(observed, predicted):
    return 1 - np.sum((observed - predicted) ** 2) / np.sum((observed - observed.mean()) ** 2)


@remembered
def sample(rng, inputs, rows=20):
    """The secret only nudges the responses: enough to change the answers, and no mark."""
    fixed = np.random.default_rng([rows, inputs])
    X = fixed.normal(1, 2, (rows, inputs))
    slopes = fixed.uniform(1, 3, inputs) * fixed.choice([-1, 1], inputs)
    return X, fixed.uniform(4, 9) + X @ slopes + fixed.normal(size=rows) + rng.uniform(0, 0.1, rows)


def split(rng, inputs):
    """Rows to fit, and then new rows from the same source."""
    X, y = sample(rng, inputs, rows=32)
    return X[:20], y[:20], X[20:], y[20:]


def fitted(student, X, y):
    model = student.LinearModel()
    model.fit(X, y)
    return model


@pytest.mark.parametrize("inputs", [1, 3])
def test_fitted_values(student, rng, inputs):
    """predict gives the fitted values of the rows that were fitted."""
    X, y = sample(rng, inputs)
    assert_unrounded(fitted(student, X, y).predict(X), predictions(X, y, X))


@pytest.mark.parametrize(("inputs", "rows"), [(1, 12), (4, 5), (2, 1)])
def test_new_rows(student, rng, inputs, rows):
    """predict gives a flat result for new rows, even for a single one."""
    X, y, new, _ = split(rng, inputs)
    assert_unrounded(fitted(student, X, y).predict(new[:rows]), predictions(X, y, new[:rows]))


@pytest.mark.parametrize("inputs", [1, 3])
def test_residuals(student, rng, inputs):
    """residuals gives observed minus predicted for the rows that were fitted."""
    X, y = sample(rng, inputs)
    assert_unrounded(fitted(student, X, y).residuals(X, y), y - predictions(X, y, X))


def test_residuals_of_new_rows(student, rng):
    """residuals works on new rows."""
    X, y, new, observed = split(rng, 2)
    assert_unrounded(fitted(student, X, y).residuals(new, observed), observed - predictions(X, y, new))


def test_integers(student, rng):
    """Accepts arrays of integers, and does not round the residuals."""
    X, y = (np.rint(4 * values).astype(int) for values in sample(rng, 2))
    assert_unrounded(fitted(student, X, y).residuals(X, y), y - predictions(X, y, X))


@pytest.mark.parametrize("inputs", [1, 2, 5])
def test_r_squared(student, rng, inputs):
    """r_squared gives R² for the rows that were fitted."""
    X, y = sample(rng, inputs)
    assert_unrounded(fitted(student, X, y).r_squared(X, y), r_squared(y, predictions(X, y, X)))


@pytest.mark.parametrize(("inputs", "shift"), [(1, 0), (3, 0), (2, 60)])
def test_r_squared_of_new_rows(student, rng, inputs, shift):
    """r_squared gives 1 - RSS / TSS for new rows, even where that is negative."""
    X, y, new, observed = split(rng, inputs)
    observed = observed + shift + np.resize([-7, 1], 12)  # with a close fit, most formulas give about 1
    assert_unrounded(fitted(student, X, y).r_squared(new, observed), r_squared(observed, predictions(X, y, new)))


def test_equal_responses(student, rng):
    """r_squared raises ValueError when all the y are equal."""
    X, y = sample(rng, 2)
    model = fitted(student, X, y)
    model.r_squared(X, y)  # this much is defined, so refusing everything earns nothing
    with pytest.raises(ValueError):
        model.r_squared(X[:8], np.full(8, float(rng.integers(1, 20))))


def test_chained(student, rng):
    """fit returns self."""
    X, y = sample(rng, 2)
    assert_unrounded(student.LinearModel().fit(X, y).predict(X), predictions(X, y, X))


def test_fitting_again(student, rng):
    """Fitting again replaces the coefficients."""
    model = fitted(student, *sample(rng, 3))
    X, y = sample(rng, 2)
    model.fit(X, y)
    assert_unrounded(model.predict(X), predictions(X, y, X))


def test_two_models(student, rng):
    """Each object has its own coefficients."""
    X, y = sample(rng, 2)
    model = fitted(student, X, y)
    fitted(student, *sample(rng, 2, rows=15))
    assert_unrounded(model.predict(X), predictions(X, y, X))


def test_scoring_changes_nothing(student, rng):
    """residuals and r_squared leave the coefficients as they were."""
    X, y, new, observed = split(rng, 2)
    model = fitted(student, X, y)
    model.residuals(new, observed)
    model.r_squared(new, observed)
    assert_unrounded(model.predict(X), predictions(X, y, X))
