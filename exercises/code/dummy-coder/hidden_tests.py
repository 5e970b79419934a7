from functools import cache

import numpy as np
import pytest

import reference
from grader.solver.compare import Mismatch, assert_close, assert_unrounded

TREES = ["Alder", "Ash", "Beech", "Birch", "Cedar", "Elm", "Hazel", "Larch", "Maple", "Oak", "Pine", "Rowan", "Yew"]


@cache
def exact_dummies(values, baseline):
    """Every student meets the same data, so each exact result is worked out once."""
    return np.array(reference.dummies(values, baseline), dtype=int)


@cache
def exact_coefficients(values, y, baseline):
    return [float(b) for b in reference.fit(reference.dummies(values, baseline), y).coefficients]


def factor(rng, count):
    """The sorted levels, and values in groups of unequal size. The levels first appear in reverse order."""
    levels = sorted(rng.choice(TREES, count, replace=False).tolist())
    repeats = np.repeat(levels, rng.permutation(count))
    return levels, [*reversed(levels), *rng.permutation(repeats).tolist()]


def check_coefficients(student, rng, count, place, kind=float):
    """The secret only nudges the responses: enough to change the answers, and no mark."""
    fixed = np.random.default_rng([count, place])
    levels, values = factor(fixed, count)
    y = (fixed.normal(500, 150, len(values)) + rng.uniform(0, 5, len(values))).astype(kind)
    expected = exact_coefficients(tuple(values), tuple(y.tolist()), levels[place])
    assert_unrounded(student.group_coefficients(values, y, levels[place]), expected)


@pytest.mark.parametrize(("count", "place"), [(2, 1), (3, 1), (4, 0), (6, 3)])
def test_names(student, rng, count, place):
    """dummy_names lists every level but the baseline, sorted."""
    levels, values = factor(rng, count)
    baseline = levels.pop(place)
    assert list(student.dummy_names(values, baseline)) == levels


@pytest.mark.parametrize(("count", "place"), [(3, 0), (3, 2), (4, 1), (5, 4), (7, 3)])
def test_columns(student, rng, count, place):
    """dummy_columns has a column for each level but the baseline, whichever level that is."""
    levels, values = factor(rng, count)
    assert_close(student.dummy_columns(values, levels[place]), exact_dummies(tuple(values), levels[place]))


def test_two_levels(student, rng):
    """dummy_columns returns a matrix of one column for two levels."""
    levels, values = factor(rng, 2)
    assert_close(student.dummy_columns(values, levels[1]), exact_dummies(tuple(values), levels[1]))


@pytest.mark.weight(2)
def test_numbers(student, rng):
    """The dummies are the numbers 0 and 1, not False and True."""
    levels, values = factor(rng, 3)
    columns = student.dummy_columns(values, levels[0])
    assert_close(columns, exact_dummies(tuple(values), levels[0]))
    if np.asarray(columns).dtype == bool:
        raise Mismatch("returned False and True", "expected 0 and 1")


@pytest.mark.parametrize(("count", "place"), [(2, 1), (3, 0), (4, 2), (6, 5)])
def test_coefficients(student, rng, count, place):
    """group_coefficients returns the intercept, and then a coefficient for each dummy."""
    check_coefficients(student, rng, count, place)


def test_integers(student, rng):
    """group_coefficients accepts integers, and does not round the result."""
    check_coefficients(student, rng, 5, 2, int)


@pytest.mark.parametrize("function", ["dummy_names", "dummy_columns", "group_coefficients"])
def test_unknown_baseline(student, rng, function):
    """Each function raises ValueError when the baseline is not among the values."""
    levels, values = factor(rng, 3)
    data = [values, rng.normal(size=len(values))] if function == "group_coefficients" else [values]
    getattr(student, function)(*data, levels[1])  # this much can be coded, so refusing everything earns nothing
    with pytest.raises(ValueError):
        getattr(student, function)(*data, min(set(TREES) - set(levels)))
