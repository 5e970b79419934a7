"""Examples for descent.py. Run them with `pytest`; `student` is your file."""

import numpy as np

from grader.solver.compare import assert_close

X = np.array([[0.0], [1.0], [2.0], [3.0]])
y = np.array([1.0, 3.0, 2.0, 6.0])


def test_gradient(student):
    """Finds the gradient at 0."""
    assert_close(student.mse_gradient(X, y, np.array([0.0, 0.0])), [-6, -12.5])


def test_one_step(student):
    """Takes one step on all the rows."""
    assert_close(student.batch_descent(X, y, 0.1, 1), [0.6, 1.25])


def test_two_steps(student):
    """Takes two steps on all the rows."""
    assert_close(student.batch_descent(X, y, 0.1, 2), [0.705, 1.445])


def test_two_batches(student):
    """Makes one pass in two batches of two rows, and is at (0.4, 0.3) after the first."""
    assert_close(student.minibatch_descent(X, y, 0.1, 1, 2), [0.97, 1.91])


def test_short_batch(student):
    """Makes one pass in a batch of three rows and a batch of one, and is at (0.6, 0.7) after the first."""
    assert_close(student.minibatch_descent(X, y, 0.15, 1, 3), [1.59, 3.67])
