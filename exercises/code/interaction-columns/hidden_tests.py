from functools import cache
from itertools import combinations
from math import comb

import numpy as np
import pytest

import reference
from grader.solver.compare import assert_unrounded


@cache
def exact_powers(x, degree):
    """Every student meets the same data, so each exact result is worked out once."""
    return np.array(reference.powers(x, degree), dtype=float)


@cache
def exact_interactions(columns):
    products = [reference.interaction(*pair) for pair in combinations(columns, 2)]
    return np.array(reference.design(*columns, *products, intercept=False), dtype=float)


def interactions(X):
    return exact_interactions(tuple(map(tuple, X.T.tolist())))


def check_powers(student, x, degree):
    assert_unrounded(student.polynomial_columns(x, degree), exact_powers(tuple(x.tolist()), degree))


def check_effects(student, rng, point):
    inputs = len(point)
    beta = rng.uniform(-4, 4, 1 + inputs + comb(inputs, 2))
    before, *after = beta[0] + interactions(np.vstack([point, point + np.eye(inputs)])) @ beta[1:]
    assert_unrounded(student.unit_effects(beta, point), np.array(after) - before)


@pytest.mark.parametrize(("rows", "degree"), [(8, 2), (12, 3), (4, 4), (9, 6)])
def test_powers(student, rng, rows, degree):
    """polynomial_columns returns the powers from 1 to the degree, in rising order."""
    check_powers(student, rng.uniform(-3, 3, rows), degree)


@pytest.mark.parametrize(("rows", "degree"), [(6, 1), (1, 3)])
def test_thin_powers(student, rng, rows, degree):
    """polynomial_columns returns a matrix even for degree 1, or for a single value."""
    check_powers(student, rng.uniform(2, 5, rows), degree)


@pytest.mark.parametrize(("rows", "inputs"), [(7, 2), (10, 3), (4, 4), (8, 4), (6, 6)])
def test_interactions(student, rng, rows, inputs):
    """interaction_columns returns the inputs, and then the product of every pair in order."""
    X = rng.normal(1, 2, (rows, inputs))
    assert_unrounded(student.interaction_columns(X), interactions(X))


def test_single_row(student, rng):
    """interaction_columns returns a matrix even for a single row."""
    X = rng.normal(1, 2, (1, 3))
    assert_unrounded(student.interaction_columns(X), interactions(X))


def test_integer_columns(student, rng):
    """interaction_columns accepts integers, a dummy among them."""
    X = np.column_stack([rng.integers(2, 30, (10, 2)), rng.permutation(10) % 2])
    assert_unrounded(student.interaction_columns(X), interactions(X))


@pytest.mark.weight(1.5)
@pytest.mark.parametrize("inputs", [2, 3, 4, 5])
def test_effects(student, rng, inputs):
    """unit_effects gives each input's effect at the point, with the others held fixed."""
    check_effects(student, rng, rng.uniform(-5, 5, inputs))


def test_integer_point(student, rng):
    """unit_effects accepts a point of integers, and does not round the result."""
    check_effects(student, rng, rng.choice(np.arange(2, 12), 3, replace=False))
