"""A natural test gives the verdict that plain pytest gives, or is objected to with the reason."""

import json
import os
import re
import subprocess
import sys
from fractions import Fraction
from pathlib import Path
from textwrap import dedent

import pytest

from grader.solver.objections import objections
from grader.solver.records import Limits, SourceFile

IMPORTS = """\
import asyncio, collections, contextlib, copy, dataclasses, enum, inspect, io, itertools, mimetypes, multiprocessing.pool
import pathlib, pickle, random, shutil, sqlite3, statistics, sys, tempfile, typing, unittest, warnings
from concurrent.futures import ThreadPoolExecutor
import numpy as np, pandas as pd, sympy
from scipy import optimize, sparse, stats
"""
# As students do. In pytest neither line outlasts the import.
HABITS = "warnings.filterwarnings('ignore')\nnp.random.seed(42)\n"
CONFTEST = """
import numpy as np, pytest, right, wrong

@pytest.fixture(params=[right, wrong], ids=["right", "wrong"])
def student(request): return request.param

@pytest.fixture
def rng(): return np.random.default_rng(0)
"""


def rows():
    for row in Path(__file__).with_name("natural_tests.txt").read_text().split("\n== ")[1:]:
        name, text = row.split("\n", 1)
        text = re.sub(r"\b[FC](?=\b|_)", rf"\g<0>_{name}", text).replace("def test(", f"def test_{name}(")
        yield name, text.split("\n-- ")


ROWS = dict(rows())
TESTS, RIGHT, WRONG = ("\n".join(column) for column in zip(*ROWS.values(), strict=True))
TESTS = f"{IMPORTS}import pytest\nfrom unittest import mock\n{TESTS}"
SOLVERS = {"right": IMPORTS + HABITS + RIGHT, "wrong": IMPORTS + HABITS + WRONG}


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    """Each test's outcomes with each solver, from pytest with nothing of ours."""
    folder = tmp_path_factory.mktemp("plain")
    for name, text in {"conftest": CONFTEST, "test_rows": TESTS, **SOLVERS}.items():
        (folder / f"{name}.py").write_text(text)
    command = [sys.executable, "-m", "pytest", "-rA", "--tb=no", "-omarkers=in_place", "-pno:cacheprovider"]
    settings = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    printed = subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True).stdout
    return re.findall(r"^(PASSED|FAILED) test_rows.py::test_(\w+)\[.*?(right|wrong)", printed, re.MULTILINE)


@pytest.fixture(scope="module")
def ours(grader, suite_of):
    suite = suite_of(TESTS, limits=Limits())
    return {kind: grader.grade(suite, {"solver.py": text.encode()}) for kind, text in SOLVERS.items()}


@pytest.mark.parametrize("row", ROWS)
def test_the_verdict_is_that_of_plain_pytest(plain, ours, row):
    for kind, wanted in (("right", "passed"), ("wrong", "failed")):
        cases = [case for case in ours[kind].cases if case.name.partition("[")[0] == f"test_{row}"]
        theirs = [outcome.lower() for outcome, name, solver in plain if (name, solver) == (row, kind)]
        assert [case.outcome for case in cases] == theirs, (kind, [case.detail for case in cases])
        assert {*theirs} == {wanted}


def test_none_of_those_tests_is_objected_to_or_needs_attention(ours):
    assert objections(SourceFile("hidden.py", TESTS)) == []
    assert [result.attention for result in ours.values()] == [(), ()]


def test_each_of_them_that_needs_its_mark_is_objected_to_without_it():
    needless = "keeps_a_copy|a_named_tuple_is_left_alone|a_counter_is_updated"
    marked = {name: test for name, (test, *_) in ROWS.items() if "in_place" in test and not re.search(needless, name)}
    assert len(marked) == 9
    for name, test in marked.items():
        [objection] = objections(SourceFile("hidden.py", test.replace("@pytest.mark.in_place", "")))
        assert "@pytest.mark.in_place" in objection, name


@pytest.mark.parametrize(
    ("body", "mend"),
    [
        ("monkeypatch.setattr(np.linalg, 'lstsq', None)", "forbid"),
        ("monkeypatch.setattr('numpy.linalg.inv', None)", "forbid"),
        ("monkeypatch.delattr(np, 'polyfit')", "forbid"),
        ("monkeypatch.setitem(sys.modules, 'sklearn', None)", "forbid"),
        ("with mock.patch('numpy.linalg.lstsq'): student.f(X)", "forbid"),
        ("with mock.patch.object(np.linalg, 'lstsq'): student.f(X)", "forbid"),
        ("np.linalg.lstsq = None", "forbid"),
        ("monkeypatch.setenv('SEED', '1')", "environment"),
        ("assert not np.shares_memory(student.f(X), X)", "share memory"),
        ("student.f(X); assert tracemalloc.get_traced_memory()[1] < 1e6", "`limits`"),
        ("student.f(X); assert 'sklearn' not in sys.modules", "forbid"),
        ("b = student.f(X); X[:] = 0; assert b[0] == 1", "shares no memory"),
        ("got = student.f(X); X['b'] = 1; expected = X.to_numpy(); assert got == expected", None),
        ("got = student.f(X); X -= X.mean(0); assert got.sum() == 0", None),
        ("A = np.c_[X, 2 * np.pi * X]; A.shape = -1; student.f(A)", None),
        ("figure = student.f(); assert figure.gca().lines", None),
        ("data = Path(__file__).parent / 'a.csv'; student.f(); assert data.exists()", None),
        ("got = student.f(X); got /= 3; assert got == X.var()", None),
        ("first = variant.first; assert student.Model(first).first is first", None),
        ("m = student.Model(X); X[:] = 0; assert m.total == 1", None),
        ("b = student.f(); b += 1; assert student.f()[0] == 0", None),
        ("for owner in (np, np.linalg): monkeypatch.setattr(owner, 'lstsq', None)", "forbid"),
        ("with mock.patch(X): student.f()", "forbid"),
        ("monkeypatch.setattr(X, None)", "forbid"),
        ("monkeypatch.setattr(model, 'rate', 0)", None),
        ("os.environ['SEED'] = '1'", "environment"),
        ("with decimal.localcontext(prec=3): student.f()", "`with` block"),
        ("with decimal.localcontext(prec=50): root = X.sqrt()\n            assert student.f() == root", None),
        ("decimal.getcontext().prec = 3", "`with` block"),
        ("with pd.option_context('mode.chained_assignment', 'raise'): student.f()", "`with` block"),
        ("pd.options.mode.copy_on_write = True", "`with` block"),
        ("pd.set_option('future.infer_string', True)", "`with` block"),
        ("pd.options.display.width = 200; np.set_printoptions(precision=3)", None),
        ("with decimal.localcontext(): decimal.getcontext().prec = 50; root = X.sqrt()", None),
        ("decimal.getcontext().clear_flags(); model.set_config(rate=1)", None),
        ("before = id(model.scaler); model.fit(); assert id(model.scaler) != before", "use `is`"),
        ("got = student.f(X); assert id(got) != id(X)", "in_place"),
        ("seen = []; student.f(X, callback=seen.append); assert len(seen) == 2", None),
        ("sys.setrecursionlimit(50)", "`with` block"),
        ("student.f(); assert not os.listdir()", "folder of its own"),
        ("student.f(); assert not Path('out.csv').exists()", "folder of its own"),
        ("assert Path('data.csv').exists(); student.f()", None),
        ("student.f(); assert not plt.get_fignums()", "figures"),
        ("kept = X.copy(); student.f(X); same = np.array_equal(X, kept); assert same", "in_place"),
        ("student.f(X)\n            if X[0] != 1: pytest.fail('changed')", "in_place"),
        ("args = (X, 1); student.f(*args); assert X[0] == 1", "in_place"),
        ("kept = X.copy(); student.f(X); check_same(X, kept)", "in_place"),
        ("got = student.f(X); check_same(got, X)", None),
        ("n = 3; got = student.f(n); assert n > 0 and got", None),
        ("with pytest.raises(KeyError) as caught: student.f(X)\n            assert X[0] in str(caught.value)", None),
        ("student.f(X); assert len(capsys.readouterr().out) == len(X)", None),
        ("got = student.f(X); got[0] = 0; assert not got.any()", None),
        ("kept = X.copy(); student.f(X); np.testing.assert_array_equal(X, kept)", "in_place"),
        ("got = student.f(X); assert got.shape == (2,) and X[0] == 1", "in_place"),
        ("model.fit(X); assert X[0] == 1", "in_place"),
        ("helper(student, X)", "in_place"),
        ("got = student.f(X); assert np.allclose(got, X @ X)", None),
        ("got = student.f(X); left = X - got; assert left.sum() == 0", None),
        ("seen = []; student.f(lambda b: seen.append(b), X); assert seen[0] == X", None),
        ("g, seen = counting(); student.f(g, X); assert len(seen) == len(X)", None),
        ("spy = mock.Mock(); student.f(spy, X); spy.assert_called_with(X)", None),
        ("A, kept = twins(); student.f(A); assert A == kept", "in_place"),
        ("assert X.ndim == 2; student.f(X)", None),
        ("out = []; out.append(student.f(X)); assert len(out[0]) == len(X)", None),
        ("student.f(X); X = np.ones(2); assert X.sum() == 2", None),
        ("monkeypatch.setattr(student.np.linalg, 'lstsq', None)", None),
        ("np.testing.assert_equal(student.f(dict(a=X)), X)", None),
    ],
)
def test_what_would_have_no_effect_is_objected_to(body, mend):
    text = f"""
        import decimal, os, sys, numpy as np, pandas as pd, pytest
        from unittest import mock
        os.environ["MPLBACKEND"] = "Agg"
        def check_same(first, second): assert (first == second).all()
        def test(student, model, monkeypatch, capsys, X):
            {body}
        @pytest.fixture
        def model(student): return student.Model()
        def helper(student, data):
            student.f(data)
            assert data[0] == 1
    """
    found = objections(SourceFile("hidden.py", dedent(text)))
    assert [mend in each and each.startswith("hidden.py, line ") for each in found] == [True] * bool(mend)


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("@pytest.fixture\ndef X():\n X = [1]\n yield X\n assert X == [1]\ndef test(student, X): student.f(X)", 5),
        (
            "class Test:\n def up(self, student): self.m = student.M()\n def test(self, X):\n  self.m.f(X)\n  assert X",
            5,
        ),
        ("@pytest.mark.in_place\ndef test(student, X):\n b = student.f(X)\n b[0] = 9\n assert X[0] == 1", 4),
    ],
)
def test_an_objection_reaches_into_fixtures_classes_and_marked_tests(text, line):
    [objection] = objections(SourceFile("hidden.py", text))
    assert objection.startswith(f"hidden.py, line {line} ")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("student.read(__file__)", "shares no files"),
        ("student.read(tmp_path)", "pass an `io.StringIO`"),
        ("assert type(student.Model()) is student.Model", "not its real class"),
        ("pickle.dumps(student.Model())", "not its real class"),
        ("assert pytest.raises(OSError, student.read, 'absent').value.errno == 2", "only its text"),
        ("with decimal.localcontext(prec=1): assert str(student.third()) == '0.3'", "sharing a process"),
    ],
)
def test_check_says_why_a_right_model_solution_fails(grader, suite_of, body, reason):
    solution = """
        import decimal
        class Model: pass
        def read(path): return open(path).read()
        def third(): return decimal.Decimal(1) / 3
    """
    tests = f"import decimal, pickle\ndef test(student, tmp_path):\n    {body}"
    assert reason in grader.faults(suite_of(tests, solution=solution))[0]


def test_a_public_test_may_change_a_setting_for_the_students_own_run(grader, suite_of):
    tests = "import decimal\ndecimal.getcontext().prec = 28\ndef test(student): assert student.double(2) == 4"
    suite = suite_of(tests, public_tests=SourceFile("public.py", tests), solution="def double(x): return 2 * x")
    [fault] = grader.faults(suite)
    assert fault.startswith("hidden") and "changes a setting" in fault


def test_check_accepts_any_kind_of_argument_and_result(grader, suite_of):
    tests = """
        import io
        from unittest import mock
        from scipy import sparse
        @pytest.mark.parametrize("make", [mock.Mock, io.StringIO, lambda: zip("ab"), lambda: sparse.eye(2)])
        def test(student, make): assert student.identity(make()).nnz == 2
    """
    assert (
        grader.faults(suite_of(tests, solution="from scipy import sparse\ndef identity(_): return sparse.eye(2)")) == []
    )


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("collections.Counter('aab')", "class Counter, which arrives as a plain dict"),
        ("{'k': collections.defaultdict(int)}", "class defaultdict, which arrives as a plain dict"),
        ("collections.deque([1])", "class deque, which arrives as a plain list"),
        ("[enum.IntEnum('Level', 'LOW').LOW]", "class Level, which arrives as its plain value"),
        ("collections.namedtuple('Pair', 'x y')(1, 2)", None),
        ("np.ma.array([1, 2])", None),
        ("range(3)", None),
        ("scipy.optimize.OptimizeResult(x=1)", "class OptimizeResult, which arrives as a plain dict"),
    ],
)
def test_a_value_that_arrives_with_less_is_refused_and_goes_to_staff(grader, grade, suite_of, value, words):
    tests = f"import collections, enum, scipy.optimize\ndef test(student): assert student.size({value}) == len({value})"
    suite = suite_of(tests, solution="def size(items): return len(items)")
    for found in (grader.faults(suite), grade(suite, "def size(items): return items.size_of()").attention):
        assert [words in each for each in found] == [True] * bool(words)
    assert grade(suite, "def size(items): return -1").attention == ()


@pytest.mark.parametrize(
    ("code", "attempt"),
    [
        ("def f(g): print(g.slope)", "do more than call a function"),
        ("def f(g): print('x' * 100_000, 2)", "print more in one call"),
    ],
)
def test_what_does_not_cross_goes_to_staff(grade, suite_of, code, attempt):
    tests = """
        def test(student, capsys):
            def line(x): return 2 * x
            line.slope = 2
            student.f(line)
            assert capsys.readouterr().out.endswith("2\\n")
    """
    [item] = grade(suite_of(tests), code).attention
    assert attempt in item


@pytest.mark.parametrize(
    ("result", "loop"),
    [
        *((result, "for _ in range(150): student.fit()") for result in ("Model()", "Model().total", "Fit(1)")),
        ("Model()", "for _ in student.fits(150): pass"),
        ("Model()", "student.report(150, lambda model: None)"),
    ],
)
def test_results_that_a_test_has_dropped_take_no_memory(grade, suite_of, result, loop):
    tests = f"""
        def test(student):
            first = student.fit()
            {loop}
            assert student.is_first(first)
    """
    code = f"""
        import numpy as np
        class Model:
            def __init__(self, *_): self.hat = np.empty(500_000)
            def total(self): pass
        class Fit(Model, int): pass
        first = []
        def fit():
            result = {result}
            first[:] = first or [result]
            return result
        def fits(count): return (fit() for _ in range(count))
        def report(count, callback): all(callback(each) is None for each in fits(count))
        def is_first(result): return result is first[0]
    """
    assert grade(suite_of(tests), code).verdict == "correct"  # 150 of them take three times the memory limit


def test_only_a_marked_test_sees_changes_and_no_classmate_does(grade, suite_of):
    tests = """
        import functools
        TOP, seen = np.ones(2), []
        cached = functools.cache(lambda: [1.0])

        def test_unmarked(student):
            X = np.ones(2)
            assert student.double(X).tolist() == (2 * X).tolist()

        @pytest.mark.in_place
        @pytest.mark.parametrize("make", [lambda: TOP, cached, lambda: seen])
        def test_marked(student, make):
            student.double(make())
            seen.append(1)
            assert (TOP.sum(), cached(), len(seen) < 4) == (2, [1], True)
    """
    careless = "def double(x):\n    x *= 2\n    return x"
    shares = [grade(suite_of(tests), code).share for code in (careless, "def double(x): return x * 2") * 2]
    assert shares == [Fraction(1, 4), 1] * 2


def test_what_a_test_changes_in_its_file_is_put_back_for_the_next_student(grade, suite_of):
    tests = """
        import pandas as pd
        TABLE, count = pd.DataFrame({"x": [1]}), 0

        @pytest.mark.parametrize("source", [np.random.default_rng(3)])
        def test(student, source):
            global count
            count += 1
            TABLE["y"] = TABLE.pop("x") + count
            assert np.geterr()["over"] == "warn"
            np.seterr(over="raise")
            assert student.double(TABLE).y[0] == 4 and source.random() == np.random.default_rng(3).random()
    """
    assert [grade(suite_of(tests), "def double(x): return x * 2").verdict for _ in range(2)] == ["correct"] * 2


def test_a_function_gives_away_only_what_it_returns(grade, suite_of):
    tests = """
        def test(student):
            hidden = "the" + "answer"
            def check(guess): assert guess == hidden
            found = student.look(check)
            assert "AssertionError" in found and "TypeError" in found and hidden not in found
    """
    code = """
        def look(f):
            found = [f, f.__closure__, f.__doc__, sorted(f.__globals__)]
            for guess in ("a guess", f):
                try: f(guess)
                except Exception as error: found += [error, vars(error), error.__context__]
            return repr(found)
    """
    assert grade(suite_of(tests), code).verdict == "correct"


def test_calling_a_function_for_ever_costs_one_case(grade, suite_of):
    tests = "@pytest.mark.parametrize('x', [1, 2])\ndef test(student, x): assert student.f(abs, x) == 2"
    result = grade(suite_of(tests), "def f(g, x):\n    while g(x) == 1: pass\n    return x")
    assert [case.outcome for case in result.cases] == ["failed", "passed"]
    assert "time limit" in result.feedback


def test_a_notebook_can_display(grader, suite_of):
    cells = [{"cell_type": "code", "source": "def double(x):\n    display(x)\n    return 2 * x"}]
    assert grader.grade(suite_of(), {"solver.ipynb": json.dumps({"cells": cells}).encode()}).verdict == "correct"


@pytest.mark.parametrize(
    ("statement", "attempt"),
    [
        ("multiprocessing.Pool(1)", "start a process"),
        ("assert os.system('true') == 0", "start a process"),
        ("socket.socket()", "use the network"),
        ("open({outside!r}, 'w')", "use a file outside"),
        ("sqlite3.connect({outside!r})", "use a file outside"),
    ],
)
def test_what_the_sandbox_refuses_goes_to_staff(grade, suite_of, tmp_path, statement, attempt):
    statement = statement.format(outside=str(tmp_path / "file"))
    code = f"import multiprocessing, os, socket, sqlite3\ndef double(x):\n    {statement}\n    return 2 * x"
    result = grade(suite_of(), code)
    assert result.verdict == "incorrect"
    assert f"tried to {attempt}" in result.attention[0]
