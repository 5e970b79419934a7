"""Examples for rank_check.py. Run them with `pytest`; `student` is your file."""

import numpy as np

from grader.solver.compare import assert_close


def test_square(student):
    """The fit is unique when x2 is the square of x1."""
    assert_close(student.has_unique_fit(np.array([[0, 0], [1, 1], [2, 4], [3, 9]])), True)


def test_shifted_copy(student):
    """The fit is not unique when x2 = x1 + 3."""
    assert_close(student.has_unique_fit(np.array([[0, 3], [1, 4], [2, 5], [3, 6]])), False)


def test_too_few_rows(student):
    """The fit is not unique with two rows and three coefficients."""
    assert_close(student.has_unique_fit(np.array([[1, 5], [4, 2]])), False)


def test_redundant(student):
    """Finds a column that is the sum of the two before it, and a constant column."""
    X = np.array([[1, 0, 1, 7], [2, 3, 5, 7], [4, 1, 5, 7], [0, 2, 2, 7], [3, 3, 6, 7]])
    assert_close(student.redundant_inputs(X), [2, 3])


def test_none_redundant(student):
    """Returns an empty list when no column is redundant."""
    assert_close(student.redundant_inputs(np.array([[0, 0], [1, 1], [2, 4], [3, 9]])), [])
