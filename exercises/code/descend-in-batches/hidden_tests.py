from fractions import Fraction
from functools import cache

import numpy as np
import pytest

import reference
from grader.solver.compare import assert_unrounded
from grader.solver.remembering import remembered

RATE = 1 / 32


def exact_gradient(rows, beta):
    """Each row is a 1, the inputs and then the response, as fractions."""
    A, y = rows[:, :-1], rows[:, -1]
    return A.T @ (A @ beta - y) * Fraction(2, len(rows))


def fractions(values):
    return np.vectorize(Fraction, otypes=[object])(np.array(values, dtype=float))


def table(X, y):
    return tuple((1, *row) for row in np.column_stack([X, y]).tolist())


@cache
def exact_descent(data, rate, epochs, size):
    """Every student meets the same data, so each exact result is worked out once."""
    rows, beta = fractions(data), fractions([0] * (len(data[0]) - 1))
    for batch in np.split(rows, range(size, len(rows), size)) * epochs:
        beta = beta - Fraction(rate) * exact_gradient(batch, beta)
    return beta.astype(float)


@remembered
def sample(rng, rows, inputs):
    """In sixteenths, which keeps the exact arithmetic short. The secret only nudges y, and changes no mark."""
    fixed = np.random.default_rng([rows, inputs])
    X = fixed.uniform(-1.5, 2.5, (rows, inputs))
    y = fixed.uniform(2, 9) + X @ fixed.uniform(-3, 3, inputs) + fixed.normal(size=rows)
    return np.rint(16 * X) / 16, (np.rint(16 * y) + rng.integers(0, 3, rows)) / 16


def check_batch(student, X, y, rate, steps):
    assert_unrounded(student.batch_descent(X, y, rate, steps), exact_descent(table(X, y), rate, steps, len(X)))


def check_minibatch(student, X, y, epochs, size):
    assert_unrounded(
        student.minibatch_descent(X, y, RATE, epochs, size), exact_descent(table(X, y), RATE, epochs, size)
    )


@pytest.mark.parametrize(("rows", "inputs"), [(6, 1), (10, 2), (12, 4), (1, 2)])
def test_gradient(student, rng, rows, inputs):
    """mse_gradient returns the gradient of the mean squared error, intercept first."""
    X, y = sample(rng, rows, inputs)
    beta = np.array([1.3, -2.1, 0.7, 2.6, -0.9][: inputs + 1]) * rng.uniform(1, 1.02)
    assert_unrounded(student.mse_gradient(X, y, beta), exact_gradient(fractions(table(X, y)), fractions(beta)))


@pytest.mark.parametrize(("inputs", "rate", "steps"), [(1, 1 / 8, 1), (3, RATE, 2), (2, 1 / 16, 7), (4, RATE, 20)])
def test_steps(student, rng, inputs, rate, steps):
    """batch_descent takes exactly the given number of steps from 0."""
    check_batch(student, *sample(rng, 12, inputs), rate, steps)


def test_divergence(student, rng):
    """batch_descent keeps to a rate that is too large."""
    check_batch(student, *sample(rng, 10, 2), 1.5, 5)


def test_convergence(student, rng):
    """batch_descent reaches the least-squares solution, given enough steps."""
    X, y = sample(rng, 12, 2)  # on which half the gradient converges too
    assert_unrounded(student.batch_descent(X, y, 1 / 8, 600), reference.fit(X, y).coefficients)


@pytest.mark.parametrize(("inputs", "epochs", "size"), [(1, 1, 4), (2, 3, 6), (3, 5, 3), (2, 2, 1)])
def test_whole_batches(student, rng, inputs, epochs, size):
    """minibatch_descent takes a step for each batch, in order, in every epoch."""
    check_minibatch(student, *sample(rng, 12, inputs), epochs, size)


@pytest.mark.parametrize(("rows", "epochs", "size"), [(10, 1, 4), (13, 3, 5), (9, 4, 4)])
def test_short_batch(student, rng, rows, epochs, size):
    """minibatch_descent uses a last, shorter batch, and averages over its own rows."""
    check_minibatch(student, *sample(rng, rows, 2), epochs, size)


def test_large_batch(student, rng):
    """minibatch_descent uses all the rows when batch_size is more than their number."""
    check_minibatch(student, *sample(rng, 7, 2), 4, 10)


def test_integers(student, rng):
    """batch_descent accepts arrays of integers, and does not round the coefficients."""
    X, y = sample(rng, 12, 2)
    check_batch(student, np.rint(2 * X).astype(int), (16 * y).astype(int), RATE, 4)
