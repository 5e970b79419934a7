"""Examples for fit_ols. Run them with `pytest`; `student` is your solver.py."""

import numpy as np
import pytest

from grader.solver.compare import assert_close


def test_line(student):
    """Fits a line to four points."""
    X = np.array([[0.0], [1.0], [2.0], [3.0]])
    y = np.array([1.0, 3.0, 4.0, 8.0])
    assert_close(student.fit_ols(X, y), [0.7, 2.2])


def test_plane(student):
    """Recovers y = 1 + 2 x1 - 3 x2 from points that lie on it."""
    X = np.array([[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [3.0, 2.0]])
    y = np.array([1.0, 3.0, 0.0, 1.0])
    assert_close(student.fit_ols(X, y), [1, 2, -3])


def test_dependent_columns(student):
    """Raises ValueError when one column is twice another."""
    X = np.array([[1.0, 2.0], [2.0, 4.0], [3.0, 6.0], [4.0, 8.0]])
    y = np.array([1.0, 3.0, 2.0, 5.0])
    with pytest.raises(ValueError):
        student.fit_ols(X, y)
