"""Grades classes of distinct solvers with `betahat grade`, from Python, and with plain pytest.

Half of the solvers are wrong, and betahat also gives those a diagnosis and an example.
"""

import json
import os
import pickle
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from benchmarks.plain_pytest import plain_pytest
from benchmarks.running import BETAHAT, Cost, course, run, share, show
from grader.solver.records import Suite

STUDENTS = 200
FEW = 6
"""How many plain pytest processes are timed before betahat's runs, and again after them."""
LIBRARIES = "import pandas as pd\nimport matplotlib.pyplot as plt\nfrom scipy import stats\n"


@dataclass(frozen=True)
class Workload:
    """A class to grade. In `own-solver` each student has their own solution, public tests and wrong solvers."""

    exercise: str
    imports: str = ""


WORKLOADS = {
    "fit-ols": Workload("fit-ols"),
    "fit-ols-libraries": Workload("fit-ols", LIBRARIES),
    "own-solver": Workload("own-solver"),
    "own-solver-libraries": Workload("own-solver", LIBRARIES),
}


def compare(workload: Workload) -> None:
    """One workload, through the command and from Python."""
    costs, plain = _timed(workload, _by_command, _in_one_job, _from_python)
    show("plain pytest, for each submission", plain)
    for name, cost in zip(("betahat grade", "the same with --jobs 1", "CodeGrader, from Python"), costs, strict=True):
        show(name, cost, _against(cost, plain))


def bank() -> None:
    """Every code exercise of the bank, through the command, with solvers that import what the model solution does."""
    from grader.generate.exercise import load_all

    each_by_command(exercise.id for exercise in load_all() if exercise.spec.code_parts)


def each_by_command(exercises: Iterable[str], imports: str = "") -> None:
    for exercise in exercises:
        [cost], plain = _timed(Workload(exercise, imports), _by_command)
        show(exercise, cost, _against(cost, plain))


def _timed(workload: Workload, *ways: Callable[[Path], tuple[Cost, list[bool]]]) -> tuple[list[Cost], Cost]:
    """What a submission costs in each way, and under plain pytest. A way also says who got full marks."""
    with course(STUDENTS, [workload.exercise]) as folder:
        run([BETAHAT, "generate", "hw1"], folder)
        work = list(_hand_in(workload, folder))
        (folder / "work").write_bytes(pickle.dumps(work))
        few = [(code, dict(suite.values)) for suite, code in work[:FEW]]
        before = plain_pytest(work[0][0].tests.text, few)
        runs = [way(folder) for way in ways]
        plain = share([*before, *plain_pytest(work[0][0].tests.text, few)], 2 * FEW)
    assert all(full == [number % 2 == 0 for number in range(STUDENTS)] for _, full in runs)
    return [share([cost], STUDENTS) for cost, _ in runs], plain


def _by_command(folder: Path, *options: object) -> tuple[Cost, list[bool]]:
    out = Path(tempfile.mkdtemp(dir=folder))
    cost = run([BETAHAT, "grade", "hw1", "in", "--out", out, *options], folder)
    results = json.loads((out / "results.json").read_text())["students"]
    return cost, [results[f"s{number}"]["score"] == 4 for number in range(STUDENTS)]


def _in_one_job(folder: Path) -> tuple[Cost, list[bool]]:
    return _by_command(folder, "--jobs", 1)


def _from_python(folder: Path) -> tuple[Cost, list[bool]]:
    cost = run([sys.executable, "-m", __name__, folder / "work"], Path(__file__).parents[1])
    return cost, [verdict == "correct" for verdict in json.loads(cost.output)]


def _against(cost: Cost, plain: Cost) -> str:
    return f"{1000 * cost.cpu:.1f} ms against {1000 * plain.cpu:.0f}: {plain.cpu / cost.cpu:.1f}× as fast"


def _hand_in(workload: Workload, folder: Path) -> Iterator[tuple[Suite, str]]:
    """Write each student's code, and give it with their suite. Every other one is wrong, and no two are the same."""
    from grader.course.assignment import load_assignment
    from grader.issuing.issued_assignment import open_issued
    from grader.issuing.sheet import open_sheet

    issued = open_issued(load_assignment(folder / "hw1.yaml"))
    for number in range(STUDENTS):
        student = issued.students[f"s{number}"]
        [problem] = open_sheet(issued.assignment, student, issued.sheets(student.id)[-1]).problems
        suite = problem.variant.code_parts["code"].suite
        source = suite.mistakes[number // 2 % len(suite.mistakes)].source if number % 2 else suite.solution
        code = f"{workload.imports}{source.text}\nSTUDENT = {number}\n"
        (folder / "in" / student.id).mkdir(parents=True)
        (folder / "in" / student.id / suite.file).write_text(code)
        yield suite, code


def _grade(work: list[tuple[Suite, str]]) -> list[str]:
    from grader.solver.grading import CodeGrader

    with CodeGrader(os.urandom(32), "benchmark") as grader:
        return [grader.grade(suite, {suite.file: code.encode()}).verdict for suite, code in work]


if __name__ == "__main__":
    print(json.dumps(_grade(pickle.loads(Path(sys.argv[1]).read_bytes()))))
