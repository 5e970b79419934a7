"""Examples for fitted_model.py. Run them with `pytest`; `student` is your file."""

import numpy as np
import pytest

from grader.solver.compare import assert_close

X = np.array([[0.0], [1.0], [2.0], [3.0]])
y = np.array([1.0, 3.0, 2.0, 6.0])


def fitted(student):
    model = student.LinearModel()
    model.fit(X, y)
    return model


def test_predict(student):
    """Predicts from the fit to x = (0, 1, 2, 3) and y = (1, 3, 2, 6), which is 0.9 + 1.4 x."""
    assert_close(fitted(student).predict(np.array([[4.0], [10.0]])), [6.5, 14.9])


def test_residuals(student):
    """Finds the residuals of the fitted line 0.9 + 1.4 x."""
    assert_close(fitted(student).residuals(X, y), [0.1, 0.7, -1.7, 0.9])


def test_r_squared(student):
    """Finds R² of the fitted line 0.9 + 1.4 x."""
    assert_close(fitted(student).r_squared(X, y), 0.7)


def test_r_squared_of_new_rows(student):
    """Finds R² of the fitted line 0.9 + 1.4 x on two new rows."""
    assert_close(fitted(student).r_squared(np.array([[4.0], [9.0]]), np.array([8.5, 10.5])), -5.5)


def test_equal_responses(student):
    """r_squared raises ValueError when all the y are equal."""
    model = fitted(student)
    with pytest.raises(ValueError):
        model.r_squared(X, np.array([2.0, 2.0, 2.0, 2.0]))


def test_chained(student):
    """fit returns the model, so that LinearModel().fit(X, y).predict(X) works."""
    assert_close(student.LinearModel().fit(X, y).predict(X), [0.9, 2.3, 3.7, 5.1])
