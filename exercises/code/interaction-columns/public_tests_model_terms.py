"""Examples for model_terms.py. Run them with `pytest`; `student` is your file."""

import numpy as np

from grader.solver.compare import assert_close


def test_cubic(student):
    """Builds x, x² and x³."""
    assert_close(student.polynomial_columns(np.array([2.0, -3.0]), 3), [[2, 4, 8], [-3, 9, -27]])


def test_two_inputs(student):
    """Adds the product of two inputs."""
    assert_close(student.interaction_columns(np.array([[2.0, 3.0], [4.0, -1.0]])), [[2, 3, 6], [4, -1, -4]])


def test_four_inputs(student):
    """Adds the six products of four inputs, in order."""
    X = np.array([[2.0, 3.0, 5.0, 7.0]])
    assert_close(student.interaction_columns(X), [[2, 3, 5, 7, 6, 10, 14, 15, 21, 35]])


def test_effects(student):
    """Finds the effects in y = 10 + 3 x1 - 2 x2 + 1.5 x1 x2, at x1 = 2 and x2 = 4."""
    assert_close(student.unit_effects(np.array([10.0, 3.0, -2.0, 1.5]), np.array([2.0, 4.0])), [9, 1])
