"""Examples for line_fit.py. Run them with `pytest`; `student` is your file."""

import numpy as np
import pytest

from grader.solver.compare import assert_close

x = np.array([0.0, 1.0, 2.0, 3.0])
y = np.array([1.0, 3.0, 2.0, 6.0])


def test_sums(student):
    """Finds Sxx, Sxy and Syy of four points."""
    assert_close(student.centred_sums(x, y), [5, 7, 14])


def test_line(student):
    """Fits a line to four points."""
    assert_close(student.fit_line(x, y), [0.9, 1.4])


def test_totals(student):
    """Fits a line to four points from their totals."""
    assert_close(student.fit_from_totals(4, 6.0, 12.0, 14.0, 25.0), [0.9, 1.4])


def test_equal_x(student):
    """Raises ValueError when all the x are equal."""
    with pytest.raises(ValueError):
        student.fit_line(np.array([2.0, 2.0, 2.0, 2.0]), y)


def test_totals_of_equal_x(student):
    """Raises ValueError for the totals of four points that all have x = 2."""
    with pytest.raises(ValueError):
        student.fit_from_totals(4, 8.0, 12.0, 16.0, 24.0)
