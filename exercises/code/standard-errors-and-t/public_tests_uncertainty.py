"""Examples for uncertainty.py. Run them with `pytest`; `student` is your file."""

import numpy as np
import pytest

from grader.solver.compare import assert_close

X = np.array([[0.0], [1.0], [2.0], [3.0]])
y = np.array([6.0, 2.0, 3.0, 1.0])


def test_error_variance(student):
    """Estimates the error variance about the line 5.1 - 1.4 x, whose RSS is 4.2."""
    assert_close(student.error_variance(X, y), 2.1)


def test_standard_errors(student):
    """Finds the standard errors of the line 5.1 - 1.4 x."""
    assert_close(student.standard_errors(X, y), np.sqrt([1.47, 0.42]))


def test_t_statistics(student):
    """Finds the t statistics of the line 5.1 - 1.4 x."""
    assert_close(student.t_statistics(X, y), [4.206409104, -2.160246899])


def test_two_inputs(student):
    """Finds the standard errors of a plane through five points."""
    inputs = np.array([[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0], [0.0, 0.0]])
    assert_close(student.standard_errors(inputs, np.array([1.0, 3.0, 5.0, 7.0, 9.0])), np.sqrt([2, 2.5, 2.5]))


def test_no_spare_rows(student):
    """Raises ValueError for a line through two points."""
    with pytest.raises(ValueError):
        student.error_variance(X[:2], y[:2])
