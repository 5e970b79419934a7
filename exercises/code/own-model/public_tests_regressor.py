"""Examples for your own contract. Run them with `pytest`; `student` is your regressor.py."""

import numpy as np
import pytest

from grader.solver.compare import assert_close

# The least-squares line through these is t = 1 + x.
X = np.array(<< column(x) >>, dtype=float)
y = np.array(<< y >>, dtype=float)
NEW_X = np.array(<< column(new_x) >>, dtype=float)


def fitted(student):
    model = student.Regressor()
    model.fit(X, y)
    return model


def test_coefficients(student):
    """Finds the coefficients of the scaled input, and returns the model from fit."""
    assert_close(student.Regressor().fit(X, y).coefficients, << [1 + shift, unit] >>)


def test_predict(student):
    """Predicts at x = 2 and x = 4, and at x = 8, which is beyond the training rows."""
    assert_close(fitted(student).predict(NEW_X), << predictions >>)


def test_score(student):
    """Scores those three predictions."""
    assert_close(fitted(student).score(NEW_X, np.array(<< new_y >>, dtype=float)), << round(score, 12) >>)


def test_second_fit(student):
    """Predicts at x = 2 after a second fit, to rows whose t is higher by 2."""
    model = fitted(student)
    model.fit(X, np.array(<< higher_y >>, dtype=float))
    assert_close(model.predict(NEW_X[:1]), << again >>)


def test_not_fitted(student):
    """Raises ValueError if predict comes before fit."""
    with pytest.raises(ValueError):
        student.Regressor().predict(X)
