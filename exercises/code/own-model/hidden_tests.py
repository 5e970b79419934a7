import numpy as np
import pytest

from grader.solver.compare import assert_unrounded
from grader.solver.remembering import remembered

TO_T = {"same": lambda y: y, "log": lambda y: np.log(y) / np.log(2), "root": lambda y: y**0.5}
TO_Y = {"same": lambda t: t, "log": np.exp2, "root": np.square}


@remembered
def medians(X):
    return np.quantile(X, 0.5, axis=0)


class Expected:
    """Fits the inputs as they are, and only then works out what scaling does to the coefficients."""

    def __init__(self, variant, X, y):
        self.variant, self.X, self.y = variant, X, y
        t, centred = TO_T[variant.response](y), X - X.mean(axis=0)
        self.slopes = np.linalg.solve(centred.T @ centred, centred.T @ t)
        self.intercept = t.mean() - X.mean(axis=0) @ self.slopes

    def coefficients(self):
        X, low, high = self.X, self.X.min(axis=0), self.X.max(axis=0)
        shift, unit = {
            "none": (0, 1),
            "mean": (X.mean(axis=0), 1),
            "median": (medians(X), 1),
            "standard": (X.mean(axis=0), np.sqrt(X.var(axis=0) * len(X) / (len(X) - 1))),
            "range": (low, high - low),
            "largest": (0, np.maximum(-low, high)),
        }[self.variant.scaling]
        return [self.intercept + np.sum(shift * self.slopes), *(unit * self.slopes)]

    def predict(self, X):
        if self.variant.outside == "inputs":
            X = np.maximum(np.minimum(X, self.X.max(axis=0)), self.X.min(axis=0))
        y = TO_Y[self.variant.response](self.intercept + X @ self.slopes)
        return np.maximum(np.minimum(y, self.y.max()), self.y.min()) if self.variant.outside == "predictions" else y

    def score(self, X, y):
        e, (m, p) = y - self.predict(X), X.shape
        return {
            "r squared": 1 - e @ e / m / y.var(),
            "against training": 1 - e @ e / np.sum((y - self.y.mean()) ** 2),
            "adjusted": 1 - e @ e / (m - p - 1) / y.var(ddof=1),
            "squared": e @ e / m,
            "absolute": np.abs(e).sum() / m,
        }[self.variant.measure]


def sample(rng, variant, rows, inputs, batch=0):
    X, t = transformed_sample(rng, rows, inputs, batch)
    return X, TO_Y[variant.response](t)


@remembered
def transformed_sample(rng, rows, inputs, batch):
    """Every slope is positive. The first input reaches furthest below zero, and none is symmetric about its mean.

    The secret only nudges the responses: enough to change the answers, and no mark.
    """
    fixed = np.random.default_rng([rows, inputs, batch])
    X = fixed.uniform(-1, 3, (rows, inputs))
    X[:2, 0] = fixed.uniform(-4.5, -4), fixed.uniform(3, 3.5)
    t = 7 + X @ fixed.uniform(0.5, 1, inputs) / inputs + fixed.uniform(-0.2, 0.2, rows)
    return X, t + rng.uniform(0, 0.03, rows)


@remembered
def inside(X, rows):
    """Rows near the middle of the training rows, to which no limit on the range applies."""
    return X.mean(axis=0) + np.random.default_rng(rows).uniform(0.1, 0.5, (rows, X.shape[1]))


def beyond(X):
    """A row above the range of the training rows, and one below it."""
    return X.max(axis=0) + 3, X.min(axis=0) - 1


def fitted(student, X, y):
    model = student.Regressor()
    model.fit(X, y)
    return model


@pytest.mark.parametrize("inputs", [1, 2, 4])
def test_coefficients(student, variant, rng, inputs):
    """fit sets the coefficients of the scaled inputs, intercept first."""
    X, y = sample(rng, variant, 20, inputs)
    assert_unrounded(fitted(student, X, y).coefficients, Expected(variant, X, y).coefficients())


@pytest.mark.parametrize(("inputs", "rows"), [(1, 4), (3, 5), (2, 1)])
def test_predict(student, variant, rng, inputs, rows):
    """predict gives predictions of y for new rows, with the scaling that fit found."""
    X, y = sample(rng, variant, 18, inputs)
    new = inside(X, rows)
    assert_unrounded(fitted(student, X, y).predict(new), Expected(variant, X, y).predict(new))


@pytest.mark.parametrize("inputs", [1, 3])
def test_outside(student, variant, rng, inputs):
    """predict keeps to the contract on rows beyond the range of the training rows."""
    X, y = sample(rng, variant, 16, inputs)
    new = np.vstack([*beyond(X), inside(X, 2)])
    new[-1, 0] = 5
    assert_unrounded(fitted(student, X, y).predict(new), Expected(variant, X, y).predict(new))


@pytest.mark.parametrize("inputs", [1, 2, 3])
def test_score(student, variant, rng, inputs):
    """score measures the errors on new rows."""
    X, y = sample(rng, variant, 20, inputs)
    new = inside(X, 9)
    seen = np.array([0.7, 1.3, 0.9, 0.6, 1.1, 0.8, 1.4, 0.65, 0.75]) * np.median(y)  # the errors have both signs
    if inputs == 3:
        new[:2] = beyond(X)
    assert_unrounded(fitted(student, X, y).score(new, seen), Expected(variant, X, y).score(new, seen))


@pytest.mark.parametrize("fits", [2, 3])
def test_later_fits(student, variant, rng, fits):
    """A later call of fit treats the earlier rows as the contract says."""
    model, batches = student.Regressor(), [sample(rng, variant, 10, 2, batch) for batch in range(fits)]
    for X, y in batches:
        model.fit(X, y)
    X, y = map(np.concatenate, zip(*batches, strict=True)) if variant.keeps_rows else batches[-1]
    assert_unrounded(model.coefficients, Expected(variant, X, y).coefficients())


def test_returns_itself(student, variant, rng):
    """fit returns the model, and two models share nothing."""
    (X, y), other = sample(rng, variant, 12, 2), sample(rng, variant, 12, 2, batch=1)
    model = student.Regressor().fit(X, y)
    fitted(student, *other)
    assert isinstance(model, student.Regressor)
    assert_unrounded(model.coefficients, Expected(variant, X, y).coefficients())


def test_integers(student, variant, rng):
    """fit accepts arrays of integers, and does not round the coefficients."""
    X, y = (np.rint(5 * values).astype(int) for values in sample(rng, variant, 15, 2))
    assert_unrounded(fitted(student, X, y).coefficients, Expected(variant, X, y).coefficients())


def test_predict_from_integers(student, variant, rng):
    """predict accepts an array of integers, and rounds neither the inputs nor the predictions."""
    X, y = sample(rng, variant, 15, 2)
    new = np.array([[1, 2], [0, 1], [6, 0], [-2, -3]])
    assert_unrounded(fitted(student, X, y).predict(new), Expected(variant, X, y).predict(new))


def test_not_fitted(student, variant, rng):
    """predict raises ValueError until the model has been fitted."""
    X, y = sample(rng, variant, 8, 1)
    assert np.size(fitted(student, X, y).predict(X)) == 8  # so refusing everything earns nothing
    model = student.Regressor()
    with pytest.raises(ValueError):
        model.predict(X)
