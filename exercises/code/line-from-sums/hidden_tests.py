from functools import cache

import numpy as np
import pytest

import reference
from grader.solver.compare import assert_unrounded


@cache
def exact_fit(x, y):
    """Every student meets the same data, so each exact fit is worked out once."""
    return reference.fit(x, y)


def fit_of(x, y):
    return exact_fit(tuple(x.tolist()), tuple(y.tolist()))


def totals(x, y):
    return len(x), x.sum().item(), y.sum().item(), (x @ x).item(), (x @ y).item()


def points(rng, rows, kind="rising"):
    """The x are well apart, so that no sound method loses digits by the luck of the draw."""
    x = rng.permutation(rows) + rng.uniform(1, 1.5, rows)
    y = rng.uniform(20, 40) + rng.uniform(2, 4) * (-x if kind == "falling" else x) + rng.uniform(-0.4, 0.4, rows)
    if kind == "integers":
        return np.rint(3 * x).astype(int), np.rint(5 * y).astype(int)
    return {"negative": x - 2 * rows, "far": x + 30, "small": x / 100}.get(kind, x), y


def equal(rng, rows):
    """A power of two leaves nothing to round, so Sxx or a pivot is exactly 0 by any formula, on any machine."""
    return np.full(rows, 2.0 ** rng.integers(1, 5))


@pytest.mark.parametrize(("rows", "kind"), [(5, "rising"), (12, "falling"), (30, "negative"), (9, "integers")])
def test_centred_sums(student, rng, rows, kind):
    """centred_sums returns Sxx, Sxy and Syy, in that order."""
    x, y = points(rng, rows, kind)
    sxx, fit = fit_of(y, x).tss, fit_of(x, y)
    assert_unrounded(student.centred_sums(x, y), [sxx, fit.coefficients[1] * sxx, fit.tss])


@pytest.mark.parametrize(("rows", "kind"), [(2, "rising"), (6, "rising"), (15, "falling"), (40, "falling")])
def test_line(student, rng, rows, kind):
    """fit_line returns the intercept and then the slope."""
    x, y = points(rng, rows, kind)
    assert_unrounded(student.fit_line(x, y), fit_of(x, y).coefficients)


@pytest.mark.parametrize("kind", ["integers", "negative", "far", "small"])
def test_other_inputs(student, rng, kind):
    """fit_line copes with integers, and with x that are negative, large or small."""
    x, y = points(rng, 14, kind)
    assert_unrounded(student.fit_line(x, y), fit_of(x, y).coefficients)


def test_flat_line(student, rng):
    """fit_line gives a slope of 0 when all the y are equal."""
    x, _ = points(rng, 8)
    level = float(rng.integers(2, 50))
    assert_unrounded(student.fit_line(x, np.full(8, level)), [level, 0])


@pytest.mark.parametrize(("rows", "kind"), [(4, "rising"), (25, "falling"), (10, "negative"), (7, "integers")])
def test_totals(student, rng, rows, kind):
    """fit_from_totals finds the line from the uncentred totals."""
    x, y = points(rng, rows, kind)
    assert_unrounded(student.fit_from_totals(*totals(x, y)), fit_of(x, y).coefficients)


@pytest.mark.parametrize("rows", [2, 8])
def test_equal_x(student, rng, rows):
    """fit_line raises ValueError when all the x are equal."""
    x, y = points(rng, rows)
    student.fit_line(x, y)  # this much can be fitted, so refusing everything earns nothing
    with pytest.raises(ValueError):
        student.fit_line(equal(rng, rows), y)


def test_totals_of_equal_x(student, rng):
    """fit_from_totals raises ValueError when all the x were equal."""
    x, y = points(rng, 8)
    student.fit_from_totals(*totals(x, y))
    with pytest.raises(ValueError):
        student.fit_from_totals(*totals(equal(rng, 8), y))
