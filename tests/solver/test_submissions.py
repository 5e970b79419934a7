"""The shapes in which students send code."""

import json
from dataclasses import replace

import pytest

from grader.solver.grading import CodeGrader

RIGHT = "def double(x):\n    return 2 * x\n"
STARTER = "def double(x):\n    raise NotImplementedError\n"


@pytest.fixture(scope="module")
def suite(suite_of):
    return suite_of(starter=STARTER)


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "# Notes"}, *code]}).encode()


@pytest.mark.parametrize(
    "files",
    [
        {"solver.py": RIGHT.replace("\n", "\r\n").encode("utf-8-sig")},
        {"solver.py": RIGHT.encode("utf-16")},
        {"solver.py": f"# café\n{RIGHT}".encode("cp1252")},
        {"Solver.PY": RIGHT.encode()},
        {"solver (1).py": RIGHT.encode(), "solver.py": STARTER.encode()},
        {"solver.py.txt": RIGHT.encode()},
        {"solver.py": f"%matplotlib inline\n{RIGHT}".encode()},
        {"solver.py": b"from __future__ import annotations\ndef double(x: Unknown):\n    return 2 * x"},
        {"solver.py": f"{RIGHT}if __name__ == '__main__':\n    double = None".encode()},
        {"solver.py": b"from maths import double", "maths.py": f"input()\n{RIGHT}".encode(), "other.py": b"not python"},
        {"solver.py": b"from random import double", "random.py": RIGHT.encode()},
        {"solver.ipynb": notebook("!pip install x\n%matplotlib inline", "%%bash\nls -l", "1 +", f"%%time\n{RIGHT}")},
        {"solver.ipynb": notebook("files = !ls\ndef double(x):\n    return (2 * x\n% 100)", "double?")},
        {"solver.ipynb": notebook(f"!pip install one \\\n    two \\\n    three\n{RIGHT}")},
        {"solver.ipynb": notebook("\n from operator import mul\n two = 2", "def double(x):\n    return mul(two, x)")},
        {"solver.py": b"import plotnothing, operator as op\ndef double(x):\n    return op.mul(2, x)"},
        {"solver.ipynb": notebook(RIGHT), "solver.py": STARTER.encode()},
    ],
)
def test_right_code_is_right_however_it_comes(grader, suite, files):
    assert grader.grade(suite, files).verdict == "correct"


@pytest.mark.parametrize(
    ("files", "verdict", "told"),
    [
        ({}, "blank", "No solver.py"),
        ({"mine.py": RIGHT.encode()}, "blank", "mine.py"),
        ({"solver.py": b""}, "blank", "empty"),
        ({"solver.py": STARTER.encode()}, "blank", "starter"),
        ({"solver.py": f"# Ada\n\n{STARTER}\n".encode()}, "blank", "starter"),
        ({"solver.py": b"x = 1\ndef double(x)\n"}, "invalid", "solver.py, line 2: SyntaxError"),
        ({"solver.py": b"x = 1\0"}, "invalid", "solver.py"),
        ({"solver.py": b"x = " + b"-" * 100_000 + b"1"}, "invalid", "nested too deeply"),
        ({"solver.py": b"x = 1\n" * 100_000}, "invalid", "limit"),
        ({"solver.ipynb": b"[1]"}, "invalid", "not a Jupyter notebook"),
        ({"solver.py": b"def twice(x):\n    return 2 * x"}, "incorrect", "does not define double"),
        ({"solver.py": b"from maths import double", "maths.py": b"def ("}, "incorrect", "maths.py, line 1"),
        ({"solver.ipynb": notebook("a = 1\nb = 2", "def double(x):\n    return x / 0")}, "incorrect", "cell 3, line 2"),
    ],
)
def test_other_work_gets_its_verdict_and_the_cause(grader, suite, files, verdict, told):
    result = grader.grade(suite, files)
    assert (result.verdict, result.share) == (verdict, 0)
    assert told in result.feedback


def test_a_submitted_conftest_or_results_file_changes_nothing(grader, suite):
    wrong = {"solver.py": b"def double(x):\n    return x + 2"}
    extras = {
        "conftest.py": b"import pytest\ndef pytest_runtest_call(item):\n    item.obj = lambda **_: None",
        "hidden.py": b"def test_doubles():\n    pass",
        "pytest.py": b"raise SystemExit",
        "results.json": b'{"score": 100}',
    }
    assert grader.grade(suite, wrong | extras) == grader.grade(suite, wrong)


def test_public_tests_run_from_a_students_folder_with_full_detail(fit_ols):
    suite = replace(fit_ols, tests=fit_ols.public_tests, public_tests=None, solution=None, mistakes=())
    with CodeGrader(b"", "precheck", trust="own") as grader:
        result = grader.run_public(suite, {"solver.py": b"def fit_ols(X, y):\n    print('hello')\n    return [1, 2]"})
    for text in ("0 of 3 public", "[1, 3, 4, 8]", "expected [0.7, 2.2]", "actual:   [1, 2]", "hello", "DID NOT RAISE"):
        assert text in result.feedback


def test_hidden_tests_never_stand_in_for_public_ones_for_other_peoples_code(grader, suite):
    result = grader.run_public(suite, {"solver.py": b"def double(x):\n    raise ValueError(x)"})
    assert (result.cases, result.feedback) == ((), "This exercise has no public tests.")
