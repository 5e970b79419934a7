from fractions import Fraction as F

import numpy as np
import pytest
import sympy
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from grader import UserError


@pytest.fixture
def value(exercise):
    def of(source, seed=1):
        text = f"symbols: [s]\nvariables:\n  sum: 5\n  v: |\n    {source}\nparts: {{sum: {{type: number, ask: a}}}}"
        return exercise(text).draw(seed).scope["v"]

    return of


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("0.1 + 0.2 == 0.3", True),
        ("0.12345678901234567890123", F(12345678901234567890123, 10**23)),
        ("1/3 + 2**-1 + 1e-2", F(253, 300)),
        ("sum([1, 2]) + sum", 8),
        ("[1, 2] * 2 + [1, 1]", (3, 5)),
        ("[[1, 2], [3, 4]].T @ [1, 1]", (4, 6)),
        ("[[1, 2], [3, 4]][:, 1]", (2, 4)),
        ("[a * b for a, b in zip([1, 2], [3, 4]) if a > 1]", (8,)),
        ("[sum for sum in range(2)] + sum", (5, 6)),
        ("[*range(2), *repeat(7, 2)]", (0, 1, 7, 7)),
        ("[{'a': 1}, {'a': 2}].a", (1, 2)),
        ("f'{sum} of {1/4}'", "5 of 0.25"),
        ("1 < 2 <= 2 and not 3 in [1, 2]", True),
        ("round([2.5, -2.5, 2.675], 0) + round(2.675, 2)", (F(568, 100), F(-32, 100), F(568, 100))),
        ("sqrt(9/4) + sqrt(2)**2", F(7, 2)),
        ("sqrt(2) * sqrt(3) == sqrt(6) and sqrt(2) < 1.4143", True),
        ("[2 ** (sum > 1), (sum > 1) ** 2, (1/2) ** -2, (-2) ** -3]", (2, 1, 4, F(-1, 8))),
        ("[7, -7] // 2 + [7, -7] % 2 + [0.5, 1/3] @ [[2, 0], [3, 1]]", (6, F(-8, 3))),
        ("[2**64, 1] * [2**64, 0.5]", (2**128, F(1, 2))),
        ("places([0.25, 1.125])", 3),
        ("expand((s + 1)**2) == s**2 + 2*s + 1", True),
        ("subs(diff(3 * s**2, s), s=0.5)", 3),
        ("ols([0, 1, 2, 3], [1, 3, 2, 6]).coefficients", (F(9, 10), F(7, 5))),
        ("correlation([0, 1, 2, 3], [1, 3, 2, 6])**2", F(7, 10)),
        ("eigenvalues([[2, 1], [1, 2]])", (1, 3)),
        ("design(dummies(['a', 'b'], ['b']), [5, 6])", ((1, 0, 5), (1, 1, 6))),
        ("round(t_quantile(0.975, 10), 3)", F(2228, 1000)),
    ],
)
def test_values_are_exact(value, source, expected):
    assert value(source) == expected


@pytest.mark.parametrize(
    ("source", "says"),
    [
        ("__import__('os')", "no function '__import__'"),
        ("sum.__class__", "has no '__class__'"),
        ("'a'.join([])", "cannot be called"),
        ("(lambda: 1)()", "not an expression"),
        ("betwen(1, 2)", "Did you mean 'between'"),
        ("summ + 1", "Did you mean 'sum'"),
        ("between(1)", "missing a required argument"),
        ("2 ^ 3", "power with **"),
        ("2 s", "not an expression"),
        ("'\\beta'", "Put r before"),
        ("1 / (sum - 5)", "division by zero"),
        ("[1, 2] + [1, 2, 3]", "a list of 2 and a list of 3"),
        ("sqrt(-1)", "no real root"),
        ("ols([2, 2, 2], [1, 2, 3])", "cannot be worked out"),
        ("ols([1, 2], [1, 2]).coeficients", "Did you mean 'coefficients'"),
        ("9**9**9**9", "too large"),
        ("1e99999999", "too large"),
        ("range(10**12)", "limit"),
        ("[0 for a in range(9999) for b in range(9999)]", "steps"),
        ("-" * 100 + "1", "nested"),
        ("'a' * 10**9", "needs numbers"),
    ],
)
def test_a_faulty_expression_names_its_line_and_cause(value, source, says):
    with pytest.raises(UserError) as caught:
        value(source)
    assert "sample.yaml:5: " in str(caught.value)
    assert says in str(caught.value)


def test_between_reaches_both_ends_and_nothing_avoided(value):
    assert set(value("between(0.03, 0.06, size=200, avoid=[0.04])")) == {F(3, 100), F(5, 100), F(6, 100)}
    assert set(value("between(-1, 1, step=0.5, size=200)")) == {-1, F(-1, 2), 0, F(1, 2), 1}


def test_normal_has_its_mean_and_spread(value):
    drawn = np.array(value("normal(10, 2, size=4000)"), float)
    assert (drawn.mean(), drawn.std()) == pytest.approx((10, 2), abs=0.1)


@settings(max_examples=40, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.integers(1, 4).flatmap(
        lambda n: st.lists(st.lists(st.integers(-5, 5), min_size=n, max_size=n), min_size=n, max_size=n)
    )
)
def test_matrix_functions_agree_with_numpy(value, rows):
    determinant = round(np.linalg.det(rows))
    assert value(f"det({rows})") == determinant
    assert (np.array(value(f"adjugate({rows})")) @ rows == determinant * np.eye(len(rows))).all()
    if determinant:
        assert np.array(value(f"inverse({rows})"), float) == pytest.approx(np.linalg.inv(rows))


@pytest.mark.parametrize(
    "formula", ["3 - s/2 + 5*s**3/7", "2*s*(s + 1)", "(2*s + 1)**2/3", "4/(s - 1) + s", "2*log(s)*s - exp(3*s)/5", "7"]
)
def test_diff_and_subs_agree_with_sympy(value, formula):
    theirs = sympy.sympify(formula)
    assert sympy.sympify(value(f"diff({formula}, s)")) == theirs.diff("s")
    assert value(f"subs({formula}, s=2.5)") == theirs.subs("s", sympy.Rational(5, 2))
