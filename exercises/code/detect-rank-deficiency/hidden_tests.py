"""Each case mixes singular designs with sound ones that look like them, so that a fixed answer passes none."""

from functools import cache

import numpy as np
import pytest

import reference
from grader.solver.compare import assert_close
from grader.solver.remembering import remembered

ROWS = 14


@cache
def exact_redundant(rows):
    """Every student meets the same data, so each exact result is worked out once."""
    null_space = reference.null_space(reference.design(rows))
    return [max(j for j, weight in enumerate(vector) if weight) - 1 for vector in null_space]


def redundant(X):
    return exact_redundant(tuple(map(tuple, X.tolist())))


def numbers(rng, *shape):
    return rng.integers(-9, 10, shape)


def columns(rng, kind, singular):
    a, b, c, other = numbers(rng, 4, ROWS)
    first, second = rng.choice([-7, -3, 3, 5, 7], 2)
    nudge = rng.permutation(ROWS) % 2
    dummies = np.eye(3, dtype=int)[rng.permutation(ROWS) % 3].T
    match kind:
        case "multiple":
            return [a, b, first * a if singular else other]
        case "combination":
            return [a, b, first * a + second * b if singular else other, c]
        case "long combination":
            return [a, b, c, first * a - b + second * c + 4 if singular else other]
        case "many inputs":
            inputs = numbers(rng, 8, ROWS)
            return [*inputs[:4], rng.choice([-7, -3, 3, 5, 7], 8) @ inputs if singular else other, *inputs[4:]]
        case "shift":
            return [a, a + first if singular else other, b]
        case "constant":
            return [np.full(ROWS, first) if singular else other]
        case "zero":
            return [0 * a if singular else other, a, b]
        case "dummies":
            return [*dummies[: 3 if singular else 2], a]
        case "near copy":
            return [5 * a, b, 5 * a + (0 if singular else nudge)]
        case "near sum":
            return [9 * a, b, 9 * a + b + (0 if singular else nudge)]
        case "square":
            return [nudge, b, nudge**2] if singular else [a, b, a**2]
        case "product":
            return [*dummies[:2], dummies[0] * (dummies[1] if singular else a)]
        case "square design":
            return numbers(rng, 4, 4 if singular else 5)
        case "wide design":
            return numbers(rng, 9, 6 if singular else 12)
        case "several":
            return [a, first * a, b, a - b, c, c + second] if singular else [a, a * b, b, other, c]


def draw(rng, kind, singular):
    """Drawn again until the columns that are not redundant are clearly independent, as the question promises."""
    while True:
        X = np.column_stack(columns(rng, kind, singular))
        kept = np.column_stack([np.ones(len(X)), np.delete(X, redundant(X), axis=1)])
        if bool(redundant(X)) == singular and np.linalg.svd(kept, compute_uv=False).min() > 0.5:
            return X.astype(rng.choice(["int64", "float64"]))


@remembered
def designs(rng, kind):
    """Whether `inv` notices a singular matrix is a matter of rounding, and no mark should depend on luck.

    So the singular designs are the same in every course. The secret decides the sound ones, and the order of all four.
    """
    fixed = np.random.default_rng(len(kind))
    order = rng.permutation([True, True, False, False])
    return [draw(fixed if singular else rng, kind, singular) for singular in order]


def check_verdicts(student, rng, kind):
    drawn = designs(rng, kind)
    assert_close([student.has_unique_fit(X) for X in drawn], [not redundant(X) for X in drawn])


def check_positions(student, rng, kind):
    results = [(student.redundant_inputs(X), redundant(X)) for X in designs(rng, kind)]
    for found, expected in results:
        assert_close(found, expected)


@pytest.mark.parametrize("kind", ["multiple", "combination", "long combination", "many inputs"])
def test_combinations(student, rng, kind):
    """has_unique_fit notices a column that is a combination of others."""
    check_verdicts(student, rng, kind)


@pytest.mark.parametrize("kind", ["shift", "constant", "dummies"])
def test_intercept(student, rng, kind):
    """has_unique_fit notices a dependence that involves the column of ones."""
    check_verdicts(student, rng, kind)


@pytest.mark.parametrize("kind", ["near copy", "near sum"])
def test_correlation(student, rng, kind):
    """has_unique_fit tells a strong correlation from an exact dependence."""
    check_verdicts(student, rng, kind)


@pytest.mark.parametrize("kind", ["square", "product"])
def test_squares_and_products(student, rng, kind):
    """has_unique_fit tells when a square or a product adds something new."""
    check_verdicts(student, rng, kind)


@pytest.mark.parametrize("kind", ["square design", "wide design"])
def test_rows(student, rng, kind):
    """has_unique_fit tells too few rows from enough."""
    check_verdicts(student, rng, kind)


@pytest.mark.weight(1.5)
@pytest.mark.parametrize("kind", ["combination", "shift", "zero", "dummies", "near copy"])
def test_one_redundant(student, rng, kind):
    """redundant_inputs finds the one redundant column, or that there is none."""
    check_positions(student, rng, kind)


@pytest.mark.weight(1.5)
@pytest.mark.parametrize("kind", ["several", "wide design"])
def test_several_redundant(student, rng, kind):
    """redundant_inputs finds every redundant column, also where there are too few rows."""
    check_positions(student, rng, kind)
