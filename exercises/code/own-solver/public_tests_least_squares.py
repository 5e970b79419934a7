"""Examples for your own contract. Run them with `pytest`; `student` is your least_squares.py."""

import numpy as np
import pytest

from grader.solver.compare import assert_close

X = np.array(<< X >>, dtype=float)
y = np.array(<< y >>, dtype=float)
<< third >> = np.array(<< given[1] >>)


def test_equal_weights(student):
    """Finds the coefficients when every row has the weight 1."""
    coefficients, _ = student.fit(X, y, np.ones(4))
    assert_close(coefficients, << ordered[0] >>)


def test_weights(student):
    """Finds the coefficients when the rows have different weights."""
    coefficients, _ = student.fit(X, y, << third >>)
    assert_close(coefficients, << ordered[1] >>)


def test_penalty(student):
    """Finds the coefficients with a penalty of 2."""
    coefficients, _ = student.fit(X, y, << third >>, penalty=2)
    assert_close(coefficients, << ordered[2] >>)


def test_second_item(student):
    """Returns the right second item, with a penalty of 2."""
    _, second = student.fit(X, y, << third >>, penalty=2)
    assert_close(second, << second >>)


def test_dependent_columns(student):
    """Keeps to the contract when one column is twice another."""
    twice = np.column_stack([X[:, 0], 2 * X[:, 0]])
    if << singular == 'raise' >>:
        with pytest.raises(ValueError):
            student.fit(twice, y, np.ones(4))
    elif << singular == 'none' >>:
        assert student.fit(twice, y, np.ones(4)) is None
    else:
        coefficients, _ = student.fit(twice, y, np.ones(4))
        assert_close(coefficients, << round(tied if intercept_first else [*tied[1:], tied[0]], 10) >>)


def test_dependent_columns_with_a_penalty(student):
    """Returns coefficients when one column is twice another, but there is a penalty."""
    coefficients, _ = student.fit(np.column_stack([X[:, 0], 2 * X[:, 0]]), y, np.ones(4), penalty=2)
    assert np.shape(coefficients) == (3,)
