"""`betahat grade` beside plain pytest, Otter-Grader and nbgrader, on the same cases and solvers.

Otter and nbgrader run if BETAHAT_BENCH_PEERS names a virtual environment that has them, with numpy and ipykernel.
"""

import csv
import json
import os
from pathlib import Path

from benchmarks import solvers
from benchmarks.plain_pytest import plain_pytest
from benchmarks.running import BETAHAT, ONE_THREAD, Cost, run, share, show
from benchmarks.solvers import CASES, CHECK, TESTS, solver

STUDENTS = 200
FEW = 10
"""The other graders cost the same for each submission, so they are given fewer."""


def peers() -> None:
    with solvers.submitted(STUDENTS) as folder:
        few = [(solver(number), {}) for number in range(FEW)]
        before = plain_pytest(TESTS, few)
        ours = share([run([BETAHAT, "grade", "hw1", "in"], folder)], STUDENTS)
        one_job = share([run([BETAHAT, "grade", "hw1", "in", "--jobs", 1, "--out", "one"], folder)], STUDENTS)
        solvers.check_marks(folder)
        costs = {"betahat grade, confined": ours, "the same with --jobs 1": one_job}
        costs["plain pytest"] = share([*before, *plain_pytest(TESTS, few)], 2 * FEW)
        if environment := os.environ.get("BETAHAT_BENCH_PEERS"):
            programs = Path(environment, "bin").absolute()
            costs |= {"Otter-Grader": _otter(folder, programs), "nbgrader": _nbgrader(folder, programs)}
    for name, cost in costs.items():
        show(f"{name}, for each submission", cost, f"{cost.cpu / ours.cpu:.1f}× betahat's CPU")


def _otter(folder: Path, programs: Path) -> Cost:
    (work := folder / "otter").joinpath("tests").mkdir(parents=True)
    cases = "".join(f"\n@test_case(points=1)\ndef test_{n}(fit_ols):\n    check(fit_ols, {n})\n" for n in range(CASES))
    header = "from otter.test_files import test_case\nOK_FORMAT = False\nname = 'fit'\n"
    (work / "tests/fit.py").write_text(header + CHECK + cases)
    settings = ONE_THREAD | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    run([programs / "otter", "generate"], work, env=settings)
    runs = []
    for number in range(FEW):
        command = [programs / "otter", "run", folder / f"in/s{number}/solver.py", "-a", next(work.glob("*.zip"))]
        runs.append(run(command, work, env=settings))
        score = sum(test.get("score", 0) for test in json.loads((work / "results.json").read_text())["tests"])
        assert score == (0 if number % 2 else CASES)
    return share(runs, FEW)


def _notebook(path: Path, code: str) -> None:
    def cell(name: str, source: str, **marks: object) -> dict[str, object]:
        tags = {"grade": False, "solution": False, "locked": True, "task": False, "schema_version": 3, "grade_id": name}
        blank = {"cell_type": "code", "execution_count": None, "outputs": []}
        return blank | {"id": name, "source": source, "metadata": {"nbgrader": tags | marks}}

    cells = [cell("answer", code, solution=True, locked=False), cell("check", CHECK)]
    cells += [cell(f"case{n}", f"check(fit_ols, {n})", grade=True, points=1) for n in range(CASES)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python", "language": "python"}}
    path.parent.mkdir(parents=True)
    path.write_text(json.dumps({"cells": cells, "metadata": kernel, "nbformat": 4, "nbformat_minor": 5}))


def _nbgrader(folder: Path, programs: Path) -> Cost:
    work, settings = folder / "nbgrader", ONE_THREAD | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}
    _notebook(work / "source/hw/fit.ipynb", solver(0))
    for number in range(FEW):
        _notebook(work / f"submitted/s{number}/hw/fit.ipynb", solver(number))
    run([programs / "nbgrader", "generate_assignment", "hw"], work, env=settings)
    cost = run([programs / "nbgrader", "autograde", "hw"], work, env=settings)
    run([programs / "nbgrader", "export"], work, env=settings)
    scores = {
        row["student_id"]: float(row["score"]) for row in csv.DictReader((work / "grades.csv").read_text().splitlines())
    }
    assert scores == {f"s{number}": 0 if number % 2 else CASES for number in range(FEW)}
    return share([cost], FEW)
