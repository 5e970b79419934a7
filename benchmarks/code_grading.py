"""Grades a class of distinct solvers with betahat, confined, and with one plain pytest process each.

    python benchmarks/code_grading.py [--submissions 200] [--plain 200]

CPU time is that of the whole process tree, start-up included. Plain pytest gets every advantage: no plugins, no
tracebacks and one BLAS thread. It is measured on two sets of 20 cases: the bundled ones, for which it must import sympy
for each student, and the same cases checked against numpy, for which it need not.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import exercises

EXERCISE = Path(exercises.__file__).parent / "code" / "fit-ols"
EXACT_FIT = "[float(b) for b in reference.fit(rows, y).coefficients]"
NUMPY_FIT = "np.linalg.lstsq(np.column_stack([np.ones(len(y)), rows]), y)[0]"
METHODS = (
    "np.linalg.lstsq(design, y)[0]",
    "np.linalg.solve(design.T @ design, design.T @ y)",
    "np.linalg.inv(design.T @ design) @ design.T @ y",
    "np.linalg.pinv(design) @ y",
)
CONFTEST = """
import importlib.util, os, zlib
import numpy as np, pytest

@pytest.fixture(scope="session")
def student():
    spec = importlib.util.spec_from_file_location("solver", os.environ["SOLVER"])
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module

@pytest.fixture
def rng(request):
    return np.random.default_rng(zlib.crc32(request.node.name.encode()))
"""


@dataclass(frozen=True)
class Cost:
    """Seconds for one submission."""

    cpu: float
    wall: float


@dataclass(frozen=True)
class Comparison:
    tests: str
    betahat: Cost
    plain: Cost

    @property
    def speedup(self) -> float:
        return self.plain.cpu / self.betahat.cpu


def compare(submissions: int = 200, plain: int | None = None) -> list[Comparison]:
    """`plain` runs only that many of the plain processes, which cost the same each."""
    bundled = (EXERCISE / "hidden_tests.py").read_text()
    assert EXACT_FIT in bundled
    light = bundled.replace(EXACT_FIT, NUMPY_FIT).replace("import reference\n", "")
    return [
        _compare(name, tests, submissions, min(plain or submissions, submissions))
        for name, tests in (("exact reference", bundled), ("numpy only", light))
    ]


def _compare(name: str, tests: str, submissions: int, plain: int) -> Comparison:
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        (folder / "hidden_tests.py").write_text(tests)
        (folder / "conftest.py").write_text(CONFTEST)
        solvers = [folder / f"solver_{number:05}.py" for number in range(submissions)]
        for number, path in enumerate(solvers):
            path.write_text(_solver(number))
        pytest = [sys.executable, "-m", "pytest", "-q", "--tb=no", "-pno:cacheprovider", "hidden_tests.py"]
        ours, [graded] = _measure([([sys.executable, __file__, "--grade", str(folder)], {})], folder, submissions)
        theirs, runs = _measure([(pytest, {"SOLVER": str(path)}) for path in solvers[:plain]], folder, plain)
    right = [number % 2 == 0 for number in range(submissions)]
    assert [verdict == "correct" for verdict in json.loads(graded.stdout)] == right, graded.stderr
    assert [run.returncode for run in runs] == [0 if passes else 1 for passes in right[:plain]]
    return Comparison(name, ours, theirs)


def _solver(number: int) -> str:
    """Every other one is wrong, and no two have the same code."""
    if number % 2:
        mistakes = sorted((EXERCISE / "mistakes").glob("*.py"))
        text = mistakes[number // 2 % len(mistakes)].read_text()
    else:
        text = (EXERCISE / "solution.py").read_text().replace(METHODS[0], METHODS[number // 2 % len(METHODS)])
    return text.replace("design", f"design_{number}")


def _measure(
    commands: list[tuple[list[str], dict[str, str]]], folder: Path, submissions: int
) -> tuple[Cost, list[subprocess.CompletedProcess[str]]]:
    def cpu() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    shared = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    shared |= {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "OPENBLAS_NUM_THREADS": "1"}
    used, started = cpu(), time.perf_counter()
    runs = [
        subprocess.run(command, cwd=folder, env=shared | own, capture_output=True, text=True, check=False)
        for command, own in commands
    ]
    return Cost((cpu() - used) / submissions, (time.perf_counter() - started) / submissions), runs


def _grade(folder: Path) -> list[str]:
    """All of betahat's work: marks, feedback, the public example and the diagnosis."""
    from grader.solver.grading import CodeGrader
    from grader.solver.records import SourceFile, Suite, WrongSolver

    def source(path: Path) -> SourceFile:
        return SourceFile(path.name, path.read_text())

    suite = Suite(
        "solver.py",
        source(folder / "hidden_tests.py"),
        *(source(EXERCISE / name) for name in ("public_tests.py", "starter.py", "solution.py")),
        mistakes=tuple(WrongSolver(source(path), path.stem) for path in sorted((EXERCISE / "mistakes").glob("*.py"))),
    )
    with CodeGrader(os.urandom(32), "benchmark") as grader:
        solvers = sorted(folder.glob("solver_*.py"))
        return [grader.grade(suite, {"solver.py": path.read_bytes()}).verdict for path in solvers]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--submissions", type=int, default=200)
    parser.add_argument("--plain", type=int, help="how many plain pytest processes to time; by default, all")
    parser.add_argument("--grade", type=Path, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.grade:
        print(json.dumps(_grade(options.grade)))
        return
    for row in compare(options.submissions, options.plain):
        print(
            f"{row.tests}: betahat {row.betahat.cpu * 1000:.1f} ms CPU ({row.betahat.wall * 1000:.1f} ms wall) "
            f"a submission, plain pytest {row.plain.cpu * 1000:.0f} ms ({row.plain.wall * 1000:.0f} ms): "
            f"{row.speedup:.1f} times less CPU"
        )


if __name__ == "__main__":
    main()
