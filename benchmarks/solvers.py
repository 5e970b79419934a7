"""One code exercise and a class of distinct solvers, in a form that any grader can be given."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.running import BETAHAT, course, run

CASES = 20
CHECK = """
import numpy as np

def check(fit_ols, case):
    rng = np.random.default_rng(case)
    X, y = rng.normal(size=(30, 1 + case % 5)), rng.normal(size=30)
    expected = np.linalg.lstsq(np.column_stack([np.ones(30), X]), y)[0]
    assert np.allclose(fit_ols(X, y), expected)
"""
TESTS = f"""import pytest
{CHECK}
@pytest.mark.parametrize("case", range({CASES}))
def test_fit(student, case):
    check(student.fit_ols, case)
"""
_SPEC = "title: Fit\nprompt: Fit.\nparts: {code: {type: code, ask: Fit., file: solver.py, tests: cases.py}}\n"


def solver(number: int) -> str:
    """A student's code. That of an odd number is wrong."""
    return (
        "import numpy as np\n\ndef fit_ols(X, y):\n"
        f"    A{number} = np.column_stack([np.full(len(y), {1 + number % 2}), X])\n"
        f"    return np.linalg.solve(A{number}.T @ A{number}, A{number}.T @ y)\n"
    )


@contextmanager
def submitted(students: int) -> Iterator[Path]:
    with course(students, ["fit"]) as folder:
        (folder / "exercises/fit.yaml").write_text(_SPEC)
        (folder / "exercises/cases.py").write_text(TESTS)
        run([BETAHAT, "generate", "hw1"], folder)
        for number in range(students):
            (folder / f"in/s{number}").mkdir(parents=True)
            (folder / f"in/s{number}/solver.py").write_text(solver(number))
        yield folder


def check_marks(folder: Path) -> None:
    scores = [
        student["score"]
        for student in json.loads((folder / "results/hw1/results.json").read_text())["students"].values()
    ]
    assert scores == [1 - number % 2 for number in range(len(scores))]
