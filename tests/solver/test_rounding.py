"""`check` objects to a case in which rounding decides the mark, and to no other."""

import pytest

HEADER = """
from grader.solver.compare import assert_close, assert_unrounded
X = np.array([0.1, 0.2, 0.3, 0.7, 1.1, 2.3])
def test_it(student):
    """
IMPORTS = "import math, numpy as np, pandas as pd\n"
# From the line through the first and last points. With no BLAS, every processor gives the same bits.
RESIDUALS = "y - (y[0] + (y[-1] - y[0]) / (x[-1] - x[0]) * (x - x[0]))"
FROM_THE_END = "y - y[-1] + (y[-1] - y[0]) * (x[-1] - x) / (x[-1] - x[0])"
ON_A_LINE = "x, y = X, 1 + 3 * X; "
PLAIN = "def f(x, y): return {}"

# The test, and the solver into which either formula goes.
NOISY = {
    "the residuals of an exact fit": (f"{ON_A_LINE}assert_close(student.f(x, y), {RESIDUALS})", PLAIN),
    "the same from whole numbers": (
        f"x, y = np.array([0, 49, 98, 147]), np.arange(4); assert_unrounded(student.f(x, y), {RESIDUALS})",
        PLAIN,
    ),
    "a part that the test picks": (
        f"x, y = X, np.array([0.7, 5, 1, 4, 2, 0.1]); assert_close(student.f(x, y)[-1], ({RESIDUALS})[-1])",
        PLAIN,
    ),
    "one column of a frame": (
        f"{ON_A_LINE}assert_close(student.f(x, y)['e'], {RESIDUALS})",
        "def f(x, y): return pd.DataFrame(dict(name='a', y=y, e={}))",
    ),
    "an attribute": (
        f"{ON_A_LINE}assert_close(student.Fit(x, y).e, {RESIDUALS})",
        "class Fit:\n    def __init__(self, x, y): self.e = {}",
    ),
    "a relative tolerance of the test's own": (
        f"{ON_A_LINE}np.testing.assert_allclose(student.f(x, y), {RESIDUALS}, strict=True)",
        PLAIN,
    ),
}
SOUND = {
    "exact zeros": (f"{ON_A_LINE}assert_close(student.f(x, y), np.zeros(6))", PLAIN.format(RESIDUALS)),
    "a p-value that is really tiny": (
        "assert_close(student.f(9.0), 2.25717681191e-19)",
        "def f(z): return math.erfc(z / 2**0.5)",
    ),
    "tiny data": ("assert_close(student.f(X * 1e-20), 4.7e-20)", "def f(x): return x.sum()"),
    "a third, to the last bit": ("assert student.f(1, 3) == 1 / 3", "def f(a, b): return a / b"),
    "rounding that is asked for": ("assert_close(student.f(X), [0, 0, 0, 1, 1, 2])", "def f(x): return np.round(x)"),
    "a grid whose length is rounded": (
        "assert_close(student.f(0.3), [0, 0.3, 0.6])",
        "def f(step): return np.arange(0, 0.8999999999999999, step)",
    ),
    "gaps and infinities": (
        "assert_close(student.f(np.array([np.nan, np.inf, 1])), [np.nan, np.inf, 1 / 3])",
        "def f(x): return x / 3",
    ),
}


@pytest.mark.parametrize("name", NOISY)
def test_a_case_that_a_right_solver_fails_by_rounding_is_refused(grader, suite_of, grade, name):
    test, solver = NOISY[name]
    model, other = (IMPORTS + solver.format(formula) for formula in (RESIDUALS, FROM_THE_END))
    suite = suite_of(HEADER + test, solution=model)
    assert [grade(suite, code).share for code in (model, other)] == [1, 0]
    [fault] = grader.faults(suite)
    assert fault.startswith("hidden.py: a right solver can fail test_it by rounding alone.")


@pytest.mark.parametrize("sign", [1, -1])
def test_noise_is_found_whichever_way_it_was_rounded(grader, suite_of, sign):
    tests = f"""
        from grader.solver.compare import assert_close
        def test_it(student):
            a, b = {sign} * 0.1, {sign} * 0.2
            assert_close(student.f(a, b), [a + b - b - a])
    """
    [fault] = grader.faults(suite_of(tests, solution="def f(a, b): return [a + b - b - a]"))
    assert "can fail test_it by rounding alone" in fault


def test_noise_that_only_another_secret_brings_is_found(grader, suite_of, grade):
    tests = """
        from grader.solver.compare import assert_close
        def test_it(student, rng):
            a, b = rng.normal(size=2)
            assert_close(student.f(a, b)[0], a + b - b - a)
    """
    suite = suite_of(tests, solution="def f(a, b): return [a + b - b - a]")
    assert grade(suite, "def f(a, b): return [0.0]").share == 1  # under this secret, nothing is lost to rounding
    [fault] = grader.faults(suite)
    assert "can fail test_it by rounding alone" in fault


@pytest.mark.parametrize("name", SOUND)
def test_a_case_that_rounding_does_not_decide_is_accepted(grader, suite_of, name):
    test, model = SOUND[name]
    assert grader.faults(suite_of(HEADER + test, solution=IMPORTS + model)) == []


def test_later_runs_round_as_usual(grader, suite_of, grade):
    test, model = SOUND["a third, to the last bit"]
    a_tenth = "; assert student.f(1, 10) == 1 / 10"  # usually rounded up, as a third is down
    suite = suite_of(HEADER + test + a_tenth, solution=model)
    assert [grader.faults(suite), grader.faults(suite), grade(suite, model).share] == [[], [], 1]
    variant = suite_of(HEADER + test + a_tenth, solution=f"{model}  # of another variant, so not yet run")
    assert grader.faults(variant) == []
