from dataclasses import replace
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

import exercises
from grader.solver.grading import CodeGrader
from grader.solver.records import Limits, SourceFile, Suite, WrongSolver

FIT_OLS = Path(exercises.__file__).parent / "code" / "fit-ols"
SMALL = Limits(case_seconds=0.2, import_seconds=0.6, wall_seconds=1, memory_mb=200, file_mb=1, reply_mb=1)
DOUBLING = '''
    @pytest.mark.parametrize("x", [1, 2, 3, 4])
    def test_doubles(student, x):
        """Doubles a number."""
        assert student.double(x) == 2 * x
'''


@pytest.fixture(scope="module")
def grader():
    with CodeGrader(b"a secret", "hw1") as grader:
        yield grader


@pytest.fixture(scope="session")
def fit_ols():
    def source(name):
        return SourceFile(name, (FIT_OLS / name).read_text())

    part = yaml.safe_load((FIT_OLS / "fit-ols.yaml").read_text())["parts"]["code"]
    files = (source(part[field]) for field in ("tests", "public_tests", "starter", "solution"))
    mistakes = tuple(WrongSolver(source(each["file"]), each["feedback"]) for each in part["mistakes"])
    return Suite(part["file"], *files, mistakes=mistakes)


@pytest.fixture(scope="session")
def suite_of():
    """A suite with small limits, from the text of its files."""

    def make(tests=DOUBLING, *, public=None, solution=None, starter=None, **fields):
        def source(name, text, header=""):
            return None if text is None else SourceFile(name, header + dedent(text))

        header = "import numpy as np, pytest\n"
        suite = Suite(
            "solver.py",
            source("hidden.py", tests, header),
            source("public.py", public, header),
            source("starter.py", starter),
            source("solution.py", solution),
            limits=SMALL,
        )
        return replace(suite, **fields)

    return make


@pytest.fixture
def grade(grader):
    def run(suite, code, **helpers):
        files = {f"{name}.py": dedent(text).encode() for name, text in {"solver": code, **helpers}.items()}
        return grader.grade(suite, files)

    return run
