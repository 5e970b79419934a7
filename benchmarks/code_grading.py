"""Grades a class of distinct solvers with betahat, confined, and with one plain pytest process each.

    python -m benchmarks.code_grading [--submissions 200] [--plain 10] [--only WORDS]

CPU time is that of the whole process tree, start-up included. Plain pytest gets every advantage: no plugins, no
tracebacks and one BLAS thread. Half of the solvers are wrong, and betahat also gives those a diagnosis and an example.
"""

import argparse
import json
import os
import pickle
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from benchmarks.running import Cost, run
from grader.solver.records import Suite

ROOT = Path(__file__).parents[1]
LIBRARIES = "import pandas as pd\nimport matplotlib.pyplot as plt\nfrom scipy import stats\n"
SETTINGS = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(ROOT)}
CONFTEST = """
import importlib.util, json, os, types, zlib
import numpy as np, pytest

@pytest.fixture(scope="session")
def student():
    spec = importlib.util.spec_from_file_location("solver", os.environ["SOLVER"])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module

@pytest.fixture(scope="session")
def variant():
    return types.SimpleNamespace(**json.loads(os.environ["VARIANT"]))

@pytest.fixture
def rng(request):
    return np.random.default_rng(zlib.crc32(request.node.name.encode()))
"""


@dataclass(frozen=True)
class Workload:
    """A class to grade. In `own-solver` each student has their own solution, public tests and wrong solvers."""

    name: str
    exercise: str
    imports: str = ""


WORKLOADS = (
    Workload("fit-ols, numpy only", "fit-ols"),
    Workload("fit-ols, with pandas, pyplot and scipy.stats", "fit-ols", LIBRARIES),
    Workload("own-solver, numpy only", "own-solver"),
    Workload("own-solver, with pandas, pyplot and scipy.stats", "own-solver", LIBRARIES),
)


def compare(workload: Workload, submissions: int, plain: int) -> tuple[Cost, Cost]:
    """What a submission costs betahat and plain pytest. Only `plain` of the latter are run: they cost the same each."""
    work = _class_of(workload, submissions)
    pytest = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-pno:cacheprovider", "hidden_tests.py"]
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "hidden_tests.py").write_text(work[0][0].tests.text)
        (folder / "conftest.py").write_text(CONFTEST)
        (folder / "work").write_bytes(pickle.dumps(work))
        ours = run([sys.executable, "-m", __spec__.name, "--grade", "work"], folder, env=SETTINGS)
        theirs = []
        for number, (suite, code) in enumerate(work[:plain]):
            (folder / f"s{number}.py").write_text(code)
            student = {"SOLVER": f"s{number}.py", "VARIANT": json.dumps(dict(suite.values))}
            theirs.append(run(pytest, folder, env=SETTINGS | student))
    right = [number % 2 == 0 for number in range(submissions)]
    assert [verdict == "correct" for verdict in json.loads(ours.output)] == right
    assert ["failed" not in each.output and "passed" in each.output for each in theirs] == right[:plain]
    return (
        Cost(ours.cpu / submissions, ours.wall / submissions, ours.memory),
        Cost(mean(each.cpu for each in theirs), mean(each.wall for each in theirs), theirs[0].memory),
    )


def _class_of(workload: Workload, students: int) -> list[tuple[Suite, str]]:
    """Each student's suite and code. Every other one is wrong, and no two have the same code."""
    from grader.generate.exercise import load

    exercise, work = load(workload.exercise), []
    for number in range(students):
        suite = exercise.draw(number).code_parts["code"].suite
        source = suite.mistakes[number // 2 % len(suite.mistakes)].source if number % 2 else suite.solution
        work.append((suite, f"{workload.imports}{source.text}\nSTUDENT = {number}\n"))
    return work


def _grade(work: list[tuple[Suite, str]]) -> list[str]:
    """All of betahat's work: marks, feedback, the public example and the diagnosis."""
    from grader.solver.grading import CodeGrader

    with CodeGrader(os.urandom(32), "benchmark") as grader:
        return [grader.grade(suite, {suite.file: code.encode()}).verdict for suite, code in work]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--submissions", type=int, default=200)
    parser.add_argument("--plain", type=int, default=10, help="how many plain pytest processes to time")
    parser.add_argument("--only", default="", help="words in the names of the workloads to run")
    parser.add_argument("--grade", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.grade:
        print(json.dumps(_grade(pickle.loads(options.grade.read_bytes()))))
        return
    for workload in (each for each in WORKLOADS if options.only in each.name):
        ours, plain = compare(workload, options.submissions, min(options.plain, options.submissions))
        print(
            f"{workload.name}: betahat {ours.cpu * 1000:.1f} ms CPU ({ours.wall * 1000:.1f} ms wall) a submission, "
            f"plain pytest {plain.cpu * 1000:.0f} ms ({plain.wall * 1000:.0f} ms): "
            f"{plain.cpu / ours.cpu:.1f} times less CPU",
            flush=True,
        )


if __name__ == "__main__":
    main()
