"""One bad case costs that case, and a bad top level costs nothing."""

import resource
from dataclasses import replace
from fractions import Fraction

import pytest

from grader.solver.grading import CodeGrader
from grader.solver.records import Limits

RIGHT = "def double(x):\n    return 2 * x\n"


@pytest.mark.parametrize(
    ("trouble", "message"),
    [
        ("while True: pass", "time limit of 0.2 s of CPU time"),
        ("10 ** 10 ** 8", "time limit of 0.2 s of CPU time"),
        ("time.sleep(60)", "wall-clock time limit of 1 s"),
        ("np.ones(10**9)", "memory limit of 200 MB"),
        ("open('big', 'wb').write(bytes(3 << 20))", "size limit of 1 MB"),
        ("[open(f'f{n}', 'wb').write(bytes(900_000)) for n in range(6)]; time.sleep(60)", "filled its folder"),
        ("return np.ones(10**6)", "reply size limit of 1 MB"),
        ("ctypes.string_at(0)", "crashed Python"),
        ("os._exit(0)", "made Python exit"),
        ("sys.exit(0)", "raised SystemExit at solver.py, line 5"),
        ("raise KeyboardInterrupt", "raised KeyboardInterrupt"),
        ("return double(x)", "raised RecursionError"),
        ("return 1 << 200_000", "cannot be read as data"),
        ("return np.empty((10**12, 0))", "cannot be read as data"),
    ],
)
def test_trouble_in_one_case_costs_that_case(grade, suite_of, trouble, message):
    imports = "import ctypes, os, sys, time\nimport numpy as np"
    result = grade(suite_of(), f"{imports}\ndef double(x):\n    if x == 2:\n        {trouble}\n    return 2 * x")
    assert [case.outcome for case in result.cases] == ["passed", "failed", "passed", "passed"]
    assert (result.verdict, result.share) == ("partial", Fraction(3, 4))
    assert message in result.feedback


@pytest.mark.parametrize(
    ("top_level", "told"),
    [
        ("name = input('Name? ')", "input()"),
        ("import sys; sys.exit(1)", "sys.exit()"),
        ("exit()", "sys.exit()"),
        ("data = open('C:/Users/me/data.csv')", "FileNotFoundError"),
        ("import warnings; warnings.warn('careful')", "UserWarning at solver.py, line 1: careful"),
        ("for _ in range(1000): print('x' * 100_000)", "output limit"),
        ("import sys; print(1); sys.stdout.close()", "prints when it is imported"),
        ("while True: pass", "import time limit of 0.6 s"),
        ("import os; os._exit(0)", "made Python exit"),
        ("return 5", "line 1 was skipped"),
    ],
)
def test_right_functions_survive_their_top_level(grade, suite_of, top_level, told):
    result = grade(suite_of(), f"{top_level}\nTWO = int('2')\ndef double(x):\n    return TWO * x")
    assert result.verdict == "correct"
    assert told in result.feedback


def test_a_student_is_told_that_no_plot_was_shown(grade, suite_of):
    pytest.importorskip("matplotlib")
    result = grade(suite_of(limits=Limits()), f"import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()\n{RIGHT}")
    assert result.verdict == "correct"
    assert "cannot be shown" in result.feedback


def test_a_slow_import_has_its_own_budget(grade, suite_of):
    result = grade(suite_of(), f"import time\nwhile time.process_time() < 0.4: pass\n{RIGHT}")
    assert result.verdict == "correct"
    assert "limit" not in result.feedback


def test_a_heavy_library_is_not_charged_to_the_case_that_imports_it(grade, suite_of):
    suite = suite_of(limits=Limits(case_seconds=0.1, import_seconds=0.1))
    code = "def double(x):\n    import pandas, scipy.linalg\n    return scipy.linalg.norm(pandas.Series([2.0 * x]))"
    assert grade(suite, code).verdict == "correct"


def test_libraries_have_a_limit_too_and_staff_hear_of_it(grade, suite_of):
    result = grade(suite_of(limits=Limits(library_seconds=0.01)), f"import pandas\n{RIGHT}")
    assert "loaded libraries for longer than the time limit of 0.01 s" in result.feedback
    assert "4 of its 4 cases were not run" in result.attention[0]


def test_a_missing_library_goes_to_attention_by_name(grade, suite_of):
    at_top = grade(suite_of(), f"import plotnothing.pyplot as plt\n{RIGHT}\nplt.show()")
    inside = grade(suite_of(), "def double(x):\n    import fitnothing")
    assert (at_top.verdict, inside.verdict) == ("correct", "incorrect")
    assert "plotnothing" in at_top.attention[0]
    assert "fitnothing" in inside.attention[0]


def test_catching_every_exception_does_not_pass_a_loop(grade, suite_of):
    tests = "def test_raises(student):\n    with pytest.raises(BaseException):\n        student.f()"
    assert grade(suite_of(tests), "def f():\n    while True: pass").verdict == "incorrect"


def test_loops_on_one_kind_of_case_do_not_cost_the_others(grade, fit_ols):
    suite = replace(fit_ols, limits=Limits(case_seconds=0.05), mistakes=())
    code = fit_ols.solution.text.replace("    design =", "    while len(X) in (5, 40, 25): pass\n    design =")
    assert grade(suite, code).share == Fraction(14, 20)


def test_a_loop_that_fills_the_memory_first_is_given_up_on_but_quick_blow_ups_are_not(grade, suite_of):
    suite = suite_of(
        "@pytest.mark.parametrize('x', range(12))\ndef test(student, x): assert student.double(x) == 2 * x"
    )
    slow = """
        import time
        def double(x):
            start = time.process_time()
            while time.process_time() < start + 0.1: pass
            return bytes(10**9)
    """
    assert [case.outcome for case in grade(suite, slow).cases].count("not run") >= 6
    assert grade(suite, "def double(x):\n    return 2 * x if x == 9 else bytes(10**9)").share == Fraction(1, 12)


def test_a_solver_that_always_loops_is_given_up_on_at_default_limits(fit_ols):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    with CodeGrader(b"", "hw1") as grader:
        result = grader.grade(fit_ols, {"solver.py": b"def fit_ols(X, y):\n    while True: pass"})
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    assert result.verdict == "incorrect"
    assert [case.outcome for case in result.cases].count("not run") == 17
    assert after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime < 10
