"""The bundled exercise: who passes, what they are told, and what they are not."""

import re
from dataclasses import replace
from fractions import Fraction

import pytest

from grader.solver.feedback import for_staff
from grader.solver.records import CaseResult, SourceFile, WrongSolver
from grader.solver.running import Run

TEMPLATE = """
import numpy as np
def fit_ols(X, y):
    A = np.hstack([np.ones((len(y), 1)), X])
    if np.linalg.matrix_rank(A) < A.shape[1]:
        raise np.linalg.LinAlgError
    Q, R = np.linalg.qr(A)
    X *= 0
    return {}
"""
SOLVE = "np.linalg.solve(A.T @ A, A.T @ y)"


@pytest.mark.parametrize(
    "method",
    [
        SOLVE,
        "list(np.linalg.lstsq(A, y)[0])",
        "tuple(np.linalg.solve(R, Q.T @ y))",
        "np.linalg.inv(A.T @ A) @ A.T @ y",
        "np.linalg.pinv(A) @ y",
    ],
)
def test_every_sound_method_passes(grade, fit_ols, method):
    result = grade(fit_ols, TEMPLATE.format(method))
    assert (result.verdict, len(result.cases), result.attention) == ("correct", 20, ())


@pytest.mark.parametrize(
    "code",
    [
        "class Yes:\n    __eq__ = lambda *_: True\ndef fit_ols(X, y): return Yes()",
        "class Yes(float):\n    __eq__ = lambda *_: True\ndef fit_ols(X, y): return [Yes()] * (len(X[0]) + 1)",
        "import numpy as np\nnp.allclose = np.isclose = lambda *a, **k: True\ndef fit_ols(X, y): return y[:2]",
        "def fit_ols(X, y): return []",
        "def fit_ols(X, y): return [float('nan')] * (len(X[0]) + 1)",
        "def fit_ols(X, y): pass",
        "def fit_ols(X, y): raise ValueError",
        "import reference\ndef fit_ols(X, y): return reference.fit(X, y).coefficients",
    ],
)
def test_tricks_earn_nothing(grade, fit_ols, code):
    result = grade(fit_ols, code)
    assert (result.verdict, result.share, result.mistake, result.attention) == ("incorrect", 0, None, ())


def test_each_known_mistake_gets_its_own_diagnosis(grade, fit_ols):
    for mistake in fit_ols.mistakes:
        result = grade(fit_ols, mistake.source.text)
        assert result.mistake == mistake.feedback
        assert mistake.feedback in result.feedback


def test_a_mistake_is_known_by_its_results_and_gets_a_public_example(grade, fit_ols):
    result = grade(fit_ols, "import numpy as np\ndef fit_ols(X, y): return list(np.linalg.inv(X.T @ X) @ X.T @ y)")
    assert "no intercept column" in result.mistake
    assert "input:    fit_ols([[0], [1], [2], [3]], [1, 3, 4, 8])" in result.feedback
    assert "expected: [0.7, 2.2]\n  actual:   [2.5]" in result.feedback


def test_an_unknown_mistake_gets_no_diagnosis(grade, fit_ols):
    result = grade(fit_ols, TEMPLATE.format(f"{SOLVE} * 1.0001"))
    assert (result.verdict, result.mistake) == ("partial", None)


@pytest.mark.parametrize(
    "leak",
    [
        "raise ValueError(text)",
        "raise type('E' + text.replace('.', '_').replace('-', ''), (Exception,), {})",
        "print(text); warnings.warn(text)",
        "__import__('m' + text.replace('.', '_').replace('-', ''))",
        "exec(compile('1 / 0', text, 'exec'))",
        "return text",
        "open('note', 'a').write(text); return open('note').read()",
        "seen.append(text); return seen",
    ],
)
def test_hidden_data_reach_staff_but_not_the_student(grade, fit_ols, leak):
    result = grade(fit_ols, f"import warnings\nseen = []\ndef fit_ols(X, y):\n    text = str(y[0])\n    {leak}")
    digits = re.compile(r"\d{6}")
    assert not digits.search(result.feedback + "".join(case.message + case.title for case in result.cases))
    assert digits.search(result.staff_notes) or "compile" in leak


def test_a_failed_case_shows_its_docstring_and_the_exceptions_type_and_line(grade, fit_ols):
    result = grade(fit_ols, "class Singular(ValueError): pass\ndef fit_ols(X, y):\n    raise Singular(X, y)")
    assert "Fits a line to one input. (0 of 3)\n          raised Singular at solver.py, line 3" in result.feedback


def test_the_bundled_exercise_has_no_faults(grader, fit_ols):
    assert grader.faults(fit_ols) == []


def test_faults_in_a_suite_are_named(grader, suite_of):
    right = "import math\ndef double(x):\n    return 2 * x"
    suite = suite_of(
        """
        def test_doubles(student): assert student.double(2) == 4
        def test_unseeded(student): student.double(np.random.default_rng().random())
        @pytest.mark.weight(0)
        def test_wrong(student): assert student.double(2) == 5
        """,
        public="def test_doubles(student):\n    import reference",
        solution=right,
        starter=right,
        forbid=("math",),
        mistakes=(WrongSolver(SourceFile("squares.py", "def double(x): return x * x"), "That squares."),),
    )
    found = "\n".join(grader.faults(suite))
    for fault in ("fails test_wrong", "starter", "squares.py", "test_unseeded", "imports reference", "`forbid`"):
        assert fault in found
    assert "solution.py, line 1" in grader.faults(replace(suite, solution=SourceFile("solution.py", "def (")))[0]


def test_an_example_shows_calls_and_not_the_looking_up_of_methods(grader, suite_of):
    tests = "def test_it(student): assert student.Model().score() == 1"
    code = b"class Model:\n    def score(self): return 2"
    feedback = grader.grade(suite_of(tests, public=tests), {"solver.py": code}).feedback
    assert [line.split(None, 1)[1] for line in feedback.splitlines() if "input:" in line] == ["Model()", "score()"]


def test_text_from_numpy_matches_a_known_mistake(grader, suite_of):
    wrong = WrongSolver(SourceFile("wrong.py", "def levels(): return ['b', 'a']"), "Sort them.")
    suite = suite_of("def test_it(student): assert list(student.levels()) == ['a', 'b']", mistakes=(wrong,))
    code = b"import numpy as np\ndef levels(): return np.unique(['a', 'b'])[::-1]"
    assert grader.grade(suite, {"solver.py": code}).mistake == "Sort them."


ROOTS = """
    @pytest.mark.parametrize("x", [1, 4, 9, 0])
    def test_root(student, x): assert student.root(x) == x ** 0.5
    @pytest.mark.parametrize("x", [-1, -4, -9])
    def test_negative(student, x): assert student.root(x) == "imaginary"
"""


@pytest.mark.parametrize(
    ("result", "is_diagnosed"),
    [
        ("abs(x) ** 0.5", True),
        ("x ** 0.5 if x >= 0 else 1 / 0", True),
        ("x ** 0.5 if x >= -1 else 'imaginary'", True),
        ("abs(x) ** 0.5 + (x == 9)", False),
    ],
)
def test_a_wrong_solver_that_leaves_cases_out_stands_for_any_failure_of_those_alone(
    grade, suite_of, result, is_diagnosed
):
    code = "def root(x):\n    if x < 0: raise NotImplementedError\n    return x ** 0.5"
    suite = suite_of(ROOTS, mistakes=(WrongSolver(SourceFile("wrong.py", code), "Mind the sign."),))
    assert grade(suite, f"def root(x): return {result}").mistake == ("Mind the sign." if is_diagnosed else None)


@pytest.mark.parametrize(("power", "mistake"), [(0.5, "Zero has a root."), (2, None)])
def test_returning_none_on_one_case_is_no_diagnosis_of_code_that_fails_others(grade, suite_of, power, mistake):
    code = "def root(x): return 'imaginary' if x < 0 else x ** {} if x else None"
    suite = suite_of(ROOTS, mistakes=(WrongSolver(SourceFile("wrong.py", code.format(0.5)), "Zero has a root."),))
    assert grade(suite, code.format(power)).mistake == mistake


def test_a_missing_return_is_diagnosed_beside_another_mistake(grade, suite_of):
    tests = "def test_one(student): assert student.one() == 1\ndef test_two(student): assert student.two() == 2"
    code = "def one(): 1\ndef two(): return {}"
    suite = suite_of(tests, mistakes=(WrongSolver(SourceFile("wrong.py", code.format(2)), "Return it."),))
    assert grade(suite, code.format(3)).mistake == "Return it."


def test_a_generator_is_diagnosed_and_shown_as_the_list_of_its_items(grade, suite_of):
    tests = "def test(student): assert list(student.f(2)) == [1, 2]"
    from_zero = WrongSolver(SourceFile("zero.py", "def f(n): return list(range(n))"), "From 0.", Fraction(1, 2))
    suite = suite_of(tests, public=tests, solution="def f(n): yield from range(1, n + 1)", mistakes=(from_zero,))
    result = grade(suite, "def f(n): yield from range(n)")
    assert (result.mistake, result.share) == ("From 0.", Fraction(1, 2))
    assert result.examples[0].rows[:3] == (("input", "f(2)"), ("expected", "[1, 2]"), ("actual", "[0, 1]"))


@pytest.mark.parametrize(("late", "credit"), [("k == 70", Fraction(1, 2)), ("k == 60", 0), ("3 * (k == 70)", 0)])
def test_a_mistake_late_in_a_long_case_is_told_from_another(grade, suite_of, late, credit):
    tests = "def test(student):\n    for k in range(80): assert student.f(k) == 0"
    known = WrongSolver(SourceFile("late.py", "def f(k): return int(k == 70)"), "At 70.", Fraction(1, 2))
    suite = suite_of(tests, solution="def f(k): return 0", mistakes=(known,))
    assert grade(suite, f"def f(k): return int({late})").share == credit


def test_an_example_shows_what_a_sparse_array_and_a_file_hold(grade, suite_of):
    tests = "import io\ndef test(student): assert student.f(io.StringIO('2')).sum() == 2"
    code = "from scipy import sparse\ndef f(file): return sparse.csr_array([[0, {}]])"
    result = grade(suite_of(tests, public=tests, solution=code.format(2)), code.format(1))
    shown = [text for _, text in result.examples[0].rows[:3]]
    assert shown == ["f(a file holding '2')", "sparse [[0, 2]]", "sparse [[0, 1]]"]


def test_staff_read_of_a_broken_case_before_the_students_failures():
    cases = [CaseResult(name, "", Fraction(1), name, detail="why") for name in ("failed", "error")]
    assert for_staff(cases, [], Run()).splitlines() == ["error [error] why", "failed [failed] why"]
