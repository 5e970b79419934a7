import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import statsmodels.api as sm
import sympy
from hypothesis import given
from hypothesis import strategies as st
from sympy import Matrix, Rational

import reference


@given(
    st.integers(2, 4).flatmap(
        lambda width: st.lists(
            st.lists(st.fractions(-3, 3, max_denominator=4), min_size=width, max_size=width), min_size=1, max_size=6
        )
    ),
    st.booleans(),
)
def test_agrees_with_the_textbook_formulas(table, intercept):
    rows, y = [row[1:] for row in table], Matrix([row[0] for row in table])
    X = Matrix([[1] * intercept + row for row in rows])
    assert reference.rank(X) == X.rank()
    if X.rank() < X.cols:
        with pytest.raises(reference.RankDeficient) as caught:
            reference.fit(rows, y, intercept)
        assert caught.value.rank == X.rank()
        assert caught.value.null_space == reference.null_space(X) == [list(vector) for vector in X.nullspace()]
        return
    fit, inverse = reference.fit(rows, y, intercept), (X.T * X).inv()
    hat = X * inverse * X.T
    assert (fit.coefficients, fit.gram_inverse, fit.hat) == (list(inverse * X.T * y), inverse.tolist(), hat.tolist())
    assert fit.fitted == fit.predict(rows) == list(hat * y)
    assert (fit.residuals, fit.rss) == (list(y - hat * y), (y - hat * y).dot(y - hat * y))


@pytest.mark.parametrize("intercept", [True, False])
def test_inference_agrees_with_statsmodels(intercept):
    rng = np.random.default_rng(1)
    X, y = rng.normal(size=(30, 3)), rng.normal(size=30)
    ours, theirs = reference.fit(X, y, intercept), sm.OLS(y, sm.add_constant(X) if intercept else X).fit()
    values = [*ours.standard_errors, *ours.t, *ours.p_values, ours.r_squared, ours.adjusted_r_squared, ours.ess]
    expected = [*theirs.bse, *theirs.tvalues, *theirs.pvalues, theirs.rsquared, theirs.rsquared_adj, theirs.ess]
    assert list(map(float, values)) == pytest.approx(expected, rel=1e-10)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("0.1", "1/10"),
        (" -1/3 ", "-1/3"),
        ("2.5E-1", "1/4"),
        (0.1, "3602879701896397/36028797018963968"),
        (np.float32(0.1), "13421773/134217728"),
        (np.int64(2**62), 2**62),
        (np.True_, 1),
        (Decimal("0.10"), "1/10"),
        (Fraction(2, 6), "1/3"),
        (Fraction(np.int64(2**62), np.int64(3)), f"{2**62}/3"),
        (sympy.Float(0.5), "1/2"),
    ],
)
def test_values_are_taken_exactly(value, expected):
    assert reference.fit([[]], [value]).coefficients == [Rational(expected)]


@pytest.mark.parametrize("value", [float("nan"), float("inf"), "nan", "1/0", "x", "1e999999999", None, 1j, sympy.pi])
def test_other_values_are_refused(value):
    with pytest.raises(ValueError, match="is not a"):
        reference.fit([1, 2], [1, value])


@pytest.mark.parametrize("kind", [tuple, iter, np.array, pd.Series, pd.DataFrame, Matrix])
def test_any_container(kind):
    assert reference.fit(kind([0, 1, 2, 3]), kind([1, 3, 2, 6])).coefficients == [Rational(9, 10), Rational(7, 5)]


def test_large_integers_in_a_frame_stay_exact():
    X = pd.DataFrame({"a": [2**60 + 1, 0], "b": [0.0, 0.5]})
    assert reference.fit(X, [1, 1], intercept=False).coefficients == [Rational(1, 2**60 + 1), 2]


@pytest.mark.parametrize(
    ("job", "message"),
    [
        (lambda: reference.fit([1, 2, 3], [1, 2]), "X has 3 rows, but y has 2"),
        (lambda: reference.fit([[1, 2], [3]], [1, 2]), "Row 2 has 1 values"),
        (lambda: reference.fit([1, 2], [1, 2]).predict([[1, 2]]), "needs 1 values"),
        (lambda: reference.dummies("ab", "c"), "'c' is not one of the levels"),
        (lambda: reference.design([1, 2], [1]), "one length"),
        (lambda: reference.det([[1, 2]]), "1×2"),
        (lambda: reference.inverse([[1, 2], [2, 4]]), "column 2 = 2·column 1"),
    ],
)
def test_misuse_is_named(job, message):
    with pytest.raises(ValueError, match=message):
        job()


def test_dependence_is_explained_and_survives_pickling():
    X = [[1, "2.5", 0], [2, 2, 0], [4, 1, 0], [6, 0, 0]]
    with pytest.raises(reference.RankDeficient) as caught:
        reference.fit(X, [1, 2, 3, 5], names=["a", "b", "c"])
    copy = pickle.loads(pickle.dumps(caught.value))
    assert "b = 3·(Intercept) - 1/2·a; c is 0 in every row" in str(copy)
    assert (copy.rank, copy.null_space) == (2, [[-3, Rational(1, 2), 1, 0], [0, 0, 0, 1]])


@pytest.mark.parametrize(
    ("y", "quantity", "why"),
    [
        ([1, 5], "sigma2", "no degrees of freedom"),
        ([1, 5], "standard_errors", "no degrees of freedom"),
        ([1, 3, 5], "t", "perfect"),
        ([1, 3, 5], "p_values", "perfect"),
        ([4, 4, 4], "r_squared", "the same in every row"),
    ],
)
def test_an_undefined_quantity_says_why(y, quantity, why):
    fit = reference.fit(range(len(y)), y)
    with pytest.raises(reference.Undefined, match=why):
        getattr(fit, quantity)


@given(st.fractions(0, 1000, max_denominator=1000))
def test_small_roots_have_sympys_form(value):
    assert reference.sqrt(value) == sympy.sqrt(Rational(value))


def test_a_long_root_takes_part_in_arithmetic():
    square = Rational(2 * 10**4000 + 1, 10**4000)
    root = pickle.loads(pickle.dumps(reference.sqrt(square)))
    assert root**2 == root * root == square
    assert 1 < root < 2
    assert abs((2 / root - sympy.sqrt(2)).evalf(5, maxn=60)) < 1e-50
    assert reference.sqrt(square**2) == square


def test_sympy_is_imported_only_for_its_own_numbers_and_numpy_never():
    code = """if True:
        import fractions, reference, sys
        fit = reference.fit([0, 1, 2, 3], [1, 3, 2, 6], rational=fractions.Fraction)
        print(*fit.coefficients, fit.r_squared, fit.leverage[0], fit.predict(5), "sympy" in sys.modules)
        print(fit.standard_errors[1], round(fit.p_values[1], 3), "numpy" in sys.modules)
    """
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines() == ["9/10 7/5 7/10 7/10 79/10 False", "sqrt(42)/10 0.163 False"]
