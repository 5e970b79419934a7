"""Issuing and grading whole classes through the command line."""

import shutil

from benchmarks import solvers
from benchmarks.running import BETAHAT, course, hand_in, run, show
from grader.course.assignment import Assignment, load_assignment
from grader.maths.figures import Plot

FIRST_FIVE = ("predict-sales", "normal-equations", "count-dummies", "interaction-effect", "singular-design")
# Chosen for other kinds of work: roots, symbols, a plot and the t distribution.
HEAVY_FIVE = ("line-from-data", "write-interaction", "read-residual-plot", "coefficient-t-test", "gradient-step")
R_EXAMS_MS = 133
"""R/exams' CPU time for a sheet on the machine of docs/performance.md. It is quoted, not run."""


def ready(name: str) -> None:
    """1,000 sheets of one of the assignments that `init` offers."""
    with course(1000, FIRST_FIVE, "--assignment", name) as folder:
        assignment = load_assignment(folder / f"{name}.yaml")
        count = sum(slot.pick for slot in assignment.slots)
        cost = run([BETAHAT, "generate", name, "--jobs", 1], folder)
        show(f"1,000 sheets of {name}", cost, f"{cost.cpu / count:.2f} ms an exercise{_kinds(assignment)}")


def _kinds(assignment: Assignment) -> str:
    """What an assignment has that costs more than a few numbers."""
    variants = [exercise.draw(0) for exercise in assignment.exercises.values()]
    kinds = {
        "plots": any(isinstance(piece, Plot) for variant in variants for piece in variant.prompt.pieces),
        "data files": any(variant.files for variant in variants),
        "code": assignment.has_code,
    }
    return "".join(f", {kind}" for kind, is_there in kinds.items() if is_there)


def sheets() -> None:
    for name, exercises in ("the first five", FIRST_FIVE), ("five heavy ones", HEAVY_FIVE):
        with course(1000, exercises) as folder:
            cost = run([BETAHAT, "generate", "hw1"], folder)
            show(
                f"1,000 HTML sheets of {name}", cost, f"{cost.cpu:.2f} ms a sheet, {R_EXAMS_MS / cost.cpu:.0f}× R/exams"
            )
    with course(200, FIRST_FIVE) as folder:
        show("200 sheets as md", run([BETAHAT, "generate", "hw1", "--format", "md"], folder))


def pdf() -> None:
    for name, exercises in ("the first five", FIRST_FIVE), ("five heavy ones", HEAVY_FIVE):
        with course(200, exercises) as folder:
            cost = run([BETAHAT, "generate", "hw1", "--format", "pdf", "--jobs", 1], folder)
            show(f"200 PDF sheets and solutions of {name}", cost, f"{5 * cost.cpu:.0f} ms a student")


def scale() -> None:
    """Issuing and grading 1,000 and 10,000 students, in one process: only the larger class would get a second."""
    costs = {}
    for students in 1000, 10_000:
        with course(students, FIRST_FIVE) as folder:
            with (folder / "hw1.yaml").open("a") as assignment:
                assignment.write("\ndue: 2020-01-06 12:00\n")
            costs["issue", students] = run([BETAHAT, "generate", "hw1", "--jobs", 1], folder)
            hand_in(folder)
            costs["grade", students] = run([BETAHAT, "grade", "hw1", "in", "--jobs", 1], folder)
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
