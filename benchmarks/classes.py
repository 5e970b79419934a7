"""Issuing and grading whole classes through the command line."""

import shutil

from benchmarks import solvers
from benchmarks.running import BETAHAT, course, hand_in, run, show

FIRST_FIVE = ("predict-sales", "normal-equations", "count-dummies", "interaction-effect", "singular-design")
# Chosen for other kinds of work: roots, symbols, a plot and the t distribution.
HEAVY_FIVE = ("line-from-data", "write-interaction", "read-residual-plot", "coefficient-t-test", "gradient-step")
R_EXAMS_MS = 133
"""R/exams' CPU time for a sheet on the machine of docs/performance.md. It is quoted, not run."""


def sheets() -> None:
    for name, exercises in ("the first five", FIRST_FIVE), ("five heavy ones", HEAVY_FIVE):
        with course(1000, exercises) as folder:
            cost = run([BETAHAT, "generate", "hw1"], folder)
            show(
                f"1,000 HTML sheets of {name}", cost, f"{cost.cpu:.2f} ms a sheet, {R_EXAMS_MS / cost.cpu:.0f}× R/exams"
            )
    for form in "md", "pdf":
        with course(200, FIRST_FIVE) as folder:
            show(f"200 sheets as {form}", run([BETAHAT, "generate", "hw1", "--format", form], folder))


def scale() -> None:
    costs = {}
    for students in 1000, 10_000:
        with course(students, FIRST_FIVE) as folder:
            costs["issue", students] = run([BETAHAT, "generate", "hw1"], folder)
            hand_in(folder)
            costs["grade", students] = run([BETAHAT, "grade", "hw1", "in"], folder)
            assert f"{students:,} graded" in costs["grade", students].output
    for (job, students), cost in costs.items():
        small = costs[job, 1000]
        growth = f"{cost.wall / small.wall:.1f}× the wall time, {cost.cpu / small.cpu:.1f}× the CPU"
        show(f"{job} {students:,} students", cost, growth if cost is not small else "")


def jobs() -> None:
    with solvers.submitted(1000) as folder:
        costs = {}
        for count in 1, 2:
            shutil.rmtree(folder / "results", ignore_errors=True)
            costs[count] = run([BETAHAT, "grade", "hw1", "in", "--jobs", count], folder)
            solvers.check_marks(folder)
            show(
                f"grade 1,000 solvers, --jobs {count}",
                costs[count],
                f"{costs[1].wall / costs[count].wall:.2f}× as fast",
            )
