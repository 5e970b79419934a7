"""The bundled code exercises, through the real sandbox: who earns full marks, who earns none, and what they hear."""

import ast
import re
import sys
from importlib.util import find_spec
from pathlib import PurePath
from textwrap import dedent

import pytest

import grader
from grader.solver.grading import CodeGrader
from grader.spec import bank

# Right answers that share no method with the model solutions.
RIGHT = {
    "line-from-sums": [
        """
        from fractions import Fraction
        def totals(x, y):
            x, y = ([Fraction(v) for v in values.tolist()] for values in (x, y))
            return len(x), sum(x), sum(y), sum(a * a for a in x), sum(a * b for a, b in zip(x, y))
        def centred_sums(x, y):
            n, sx, sy, sxx, sxy = totals(x, y)
            return [sxx - sx * sx / n, sxy - sx * sy / n, totals(y, x)[3] - sy * sy / n]
        def fit_line(x, y):
            return fit_from_totals(*totals(x, y))
        def fit_from_totals(n, sx, sy, sxx, sxy):
            if (det := n * sxx - sx * sx) == 0:
                raise ValueError
            return [(sxx * sy - sx * sxy) / det, (n * sxy - sx * sy) / det]
        """,
        """
        import numpy as np
        def centred_sums(x, y):
            return np.cov(x, y)[np.triu_indices(2)] * (len(x) - 1)
        def fit_line(x, y):
            return fit_from_totals(len(x), sum(x), sum(y), sum(x * x), sum(x * y))
        def fit_from_totals(n, sx, sy, sxx, sxy):
            return np.linalg.inv([[n, sx], [sx, sxx]]) @ [sy, sxy]
        """,
    ],
    "predict-and-score": [
        """
        import statistics
        import numpy as np
        class LinearModel:
            def fit(self, X, y):
                self.centre, self.level = X.mean(axis=0), y.mean()
                Q, R = np.linalg.qr(X - self.centre)
                self.slopes = np.linalg.solve(R, Q.T @ y)
                return self
            def predict(self, X):
                return [self.level + sum(self.slopes * (row - self.centre)) for row in X]
            def residuals(self, X, y):
                return [seen - guess for seen, guess in zip(y, self.predict(X))]
            def r_squared(self, X, y):
                if len(set(y)) == 1:
                    raise ValueError
                return 1 - statistics.fmean(e * e for e in self.residuals(X, y)) / statistics.pvariance(y.tolist())
        """
    ],
    "dummy-coder": [
        """
        import numpy as np
        def dummy_names(values, baseline):
            return np.delete(np.unique(values), list(np.unique(values)).index(baseline))
        def dummy_columns(values, baseline):
            return 1.0 * (np.array(values)[:, None] == dummy_names(values, baseline))
        def group_coefficients(values, y, baseline):
            A = np.insert(dummy_columns(values, baseline), 0, 1, axis=1)
            return np.linalg.inv(A.T @ A) @ A.T @ y
        """,
        """
        import pandas as pd
        def dummy_names(values, baseline):
            return dummy_columns(values, baseline).columns
        def dummy_columns(values, baseline):
            if baseline not in values:
                raise ValueError
            return pd.get_dummies(values, dtype=int).drop(columns=baseline)
        def group_coefficients(values, y, baseline):
            names, means = dummy_names(values, baseline), pd.Series(y, index=values).groupby(level=0).mean()
            return pd.concat([means[[baseline]], means[names] - means[baseline]])
        """,
    ],
    "interaction-columns": [
        """
        def polynomial_columns(x, degree):
            return [[value ** (d + 1) for d in range(degree)] for value in x.tolist()]
        def interaction_columns(X):
            return [[*row, *(a * b for j, a in enumerate(row) for b in row[j + 1 :])] for row in X]
        def unit_effects(beta, point):
            moved = [[value + (j == k) for k, value in enumerate(point)] for j in range(len(point))]
            here, *there = (sum(beta * [1, *row]) for row in interaction_columns([list(point), *moved]))
            return [prediction - here for prediction in there]
        """
    ],
    "detect-rank-deficiency": [
        """
        from fractions import Fraction
        def redundant_inputs(X):
            rows, found = [[Fraction(v) - Fraction(a) for v, a in zip(r, X[0].tolist())] for r in X.tolist()], []
            for j in range(X.shape[1]):
                if pivot := next((row for row in rows if row[j]), None):
                    rows = [[v - row[j] / pivot[j] * w for v, w in zip(row, pivot)] for row in rows]
                else:
                    found.append(j)
            return found
        def has_unique_fit(X):
            return not redundant_inputs(X)
        """,
        """
        import numpy as np
        def has_unique_fit(X):
            A = np.insert(X, 0, 1, axis=1)
            return np.linalg.matrix_rank(A.T @ A) == len(A.T)
        def redundant_inputs(X):
            A = np.insert(X, 0, 1, axis=1)
            gaps = [A[:, j] - A[:, :j] @ np.linalg.lstsq(A[:, :j], A[:, j])[0] for j in range(1, len(A.T))]
            return np.flatnonzero(np.linalg.norm(gaps, axis=1) < 0.05)
        """,
    ],
    "standard-errors-and-t": [
        """
        import numpy as np
        def summary(X, y):
            if len(y) - X.shape[1] < 2:
                raise ValueError
            R = np.linalg.qr(np.c_[np.ones(len(y)), X, y], mode="r")
            inverse, variance = np.linalg.inv(R[:-1, :-1]), R[-1, -1] ** 2 / (len(y) - len(R) + 1)
            errors = np.linalg.norm(inverse, axis=1) * variance**0.5
            return float(variance), errors.tolist(), tuple(inverse @ R[:-1, -1] / errors)
        def error_variance(X, y): return summary(X, y)[0]
        def standard_errors(X, y): return summary(X, y)[1]
        def t_statistics(X, y): return summary(X, y)[2]
        """
    ],
    "descend-in-batches": [
        """
        def mse_gradient(X, y, beta):
            total = [0] * len(beta)
            for row, seen in zip(X.tolist(), y.tolist()):
                error = seen - beta[0] - sum(b * v for b, v in zip(beta[1:], row))
                total = [t - 2 * error * v for t, v in zip(total, [1, *row])]
            return [t / len(y) for t in total]
        def descend(batches, rate, inputs):
            beta = [0] * (inputs + 1)
            for X, y in batches:
                beta = [b - rate * g for b, g in zip(beta, mse_gradient(X, y, beta))]
            return beta
        def batch_descent(X, y, rate, steps):
            return descend([(X, y)] * steps, rate, len(X[0]))
        def minibatch_descent(X, y, rate, epochs, size):
            return descend([(X[i:][:size], y[i:][:size]) for i in range(0, len(y), size)] * epochs, rate, len(X[0]))
        """
    ],
}

# Bodies for every function of a starter. `first` is its first argument.
IDLE = [
    "raise ValueError",
    "return True",
    "return False",
    "return []",
    "return first",
    "return np.zeros(len(first))",
    "return np.zeros(np.shape(first)[-1] + 1)",
]


def suite_of(name):
    return grader.load(name).draw(0).code_parts["code"].suite


@pytest.fixture(scope="module")
def sandbox():
    with CodeGrader(b"a secret", "hw1") as sandbox:
        yield sandbox


@pytest.fixture(scope="module", params=RIGHT)
def name(request):
    return request.param


@pytest.fixture(scope="module")
def suite(name):
    return suite_of(name)


@pytest.fixture
def grade(sandbox, suite):
    return lambda code: sandbox.grade(suite, {suite.file: dedent(code).encode()})


def idle_solver(starter, body):
    """The starter with this body in every function, but for a `fit` that returns its model."""
    tree = ast.parse(starter)
    for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        first = next(each.arg for each in function.args.args if each.arg != "self")
        function.body = ast.parse("return self" if function.name == "fit" else body.replace("first", first)).body
    return ast.unparse(tree)


def test_other_right_methods_earn_full_marks(name, suite, sandbox, grade):
    for code in RIGHT[name]:
        result = grade(code)
        assert result.verdict == "correct", result.staff_notes
    public = sandbox.run_public(suite, {suite.file: dedent(RIGHT[name][0]).encode()})
    assert public.verdict == "correct", public.feedback


def test_the_worked_solution_shows_code_that_earns_full_marks(name, grade):
    shown = re.search(r"```python\n(.*?)```", bank.find(name).read_text(encoding="utf-8"), re.DOTALL)
    assert grade(shown[1]).verdict == "correct"


def test_each_wrong_solver_gets_its_own_diagnosis(suite, grade):
    assert len({mistake.feedback for mistake in suite.mistakes}) == len(suite.mistakes) >= 4
    for mistake in suite.mistakes:
        assert grade(mistake.source.text).mistake == mistake.feedback, mistake.source.name


def test_doing_nothing_earns_nothing(suite, grade):
    for body in IDLE:
        result = grade(idle_solver(suite.starter.text, body))
        assert (result.verdict, result.share, result.attention) == ("incorrect", 0, ()), body


def test_all_can_stand_on_one_sheet():
    def handed_out(name):
        suite = suite_of(name)
        return [PurePath(file).stem for file in (suite.file, suite.public_tests.name)]

    stems = [stem for name in RIGHT for stem in handed_out(name)]
    assert len({*stems, *handed_out("fit-ols")}) == 16
    assert [stem for stem in stems if stem in sys.stdlib_module_names or find_spec(stem)] == []


# How students really write fit_ols, each with its share of the points and a word of its diagnosis.
DESIGN = "import numpy as np\ndef fit_ols(X, y):\n    A = np.hstack([np.ones((len(X), 1)), X])\n    "
USUAL = [
    ("return np.linalg.inv(A.T @ A) @ A.T @ y", "17/20", "inv or solve"),
    ("return np.linalg.solve(np.dot(A.T, A), np.dot(A.T, y))", "17/20", "inv or solve"),
    (
        "Z = X - X.mean(0); b = np.linalg.solve(Z.T @ Z, Z.T @ y); return [y.mean() - X.mean(0) @ b, *b]",
        "4/5",
        "inv and solve",
    ),
    ("Q, R = np.linalg.qr(A); return np.linalg.solve(R, Q.T @ y)", "17/20", "Check the rank"),
    ("return np.linalg.pinv(A).dot(y)", "3/4", "lstsq and pinv"),
    ("return np.linalg.inv(A.T.dot(A)).dot(A.T.dot(y[:, None]))", "1/2", "in a column"),
]


def test_standard_errors_with_no_check_on_the_rows_get_one_mark_under_any_secret():
    suite = suite_of("standard-errors-and-t")
    code = suite.solution.text.replace("n <= p + 1", "False")
    code = code.replace("lstsq(with_ones(X), y)[0]", "inv(with_ones(X).T @ with_ones(X)) @ with_ones(X).T @ y")
    shares = set()
    for secret in b"one", b"two", b"three", b"four":
        with CodeGrader(secret, "hw1") as sandbox:
            shares.add(sandbox.grade(suite, {suite.file: code.encode()}).share)
    assert len(shares) == 1 and 0.8 < shares.pop() < 1


def test_the_usual_answers_to_fit_ols_get_one_mark_and_a_diagnosis_under_any_secret():
    suite = suite_of("fit-ols")
    for secret in b"one", b"two":
        with CodeGrader(secret, "hw1") as sandbox:
            for line, share, word in USUAL:
                result = sandbox.grade(suite, {"solver.py": (DESIGN + line).encode()})
                assert (str(result.share), word in result.feedback) == (share, True), line
