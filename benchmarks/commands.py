"""Each command on a small job, against `python -c "import sympy"`; and the same calls from Python."""

import statistics
import sys
import time
from collections.abc import Callable

from benchmarks.classes import FIRST_FIVE, HEAVY_FIVE
from benchmarks.running import BETAHAT, Cost, course, hand_in, run, show
from grader.generate.exercise import load_all
from grader.spec.bank import BUNDLED

ROUNDS = 5
SOLVER = BUNDLED / "code/fit-ols/solution.py"
COMMANDS = (
    "--help",
    "list",
    "show predict-sales",
    "show normal-equations --solution",
    "show write-interaction --solution",
    "mark predict-sales sales=11.8",
    "mark normal-equations d=20 beta=[9/10,7/5]",
    "mark write-interaction",
    "grade hw1 in/s0",
    "grade hw2 hw2-in/s0",
    "precheck sheets/hw1/students/s0",
    "practice normal-equations",
    "check normal-equations",
    "generate hw1",
    "fit data.csv y~x",
    "doctor",
    "mark fit-ols solver.py",
    "export hw1 --to moodle --out moodle.xml",
    "export hw1 --to canvas --out canvas.zip",
    "publish hw1 --out site",
)


def commands() -> None:
    with course(30, FIRST_FIVE) as folder:
        run([BETAHAT, "generate", "hw1"], folder)
        hand_in(folder)
        (folder / "hw2.yaml").write_text(f"exercises: [{', '.join(HEAVY_FIVE)}]\ndue: 2020-01-06 12:00\n")
        run([BETAHAT, "generate", "hw2"], folder)
        hand_in(folder, "hw2", "hw2-in")
        (folder / "solver.py").write_text(SOLVER.read_text())
        (folder / "data.csv").write_text("x,y\n" + "".join(f"{x},{x * x % 17}\n" for x in range(200)))
        jobs = {"import sympy": [sys.executable, "-c", "import sympy"]}
        jobs |= {f"betahat {line}": [BETAHAT, *line.split()] for line in COMMANDS}
        # Taking turns puts every command through the same changes in the machine's load.
        rounds = [{name: run(command, folder) for name, command in jobs.items()} for _ in range(ROUNDS)]
    costs = {name: _median([turn[name] for turn in rounds]) for name in jobs}
    for name, cost in costs.items():
        show(name, cost, f"{cost.wall / costs['import sympy'].wall:.2f}× import sympy")


def _median(costs: list[Cost]) -> Cost:
    return sorted(costs, key=lambda cost: cost.wall)[len(costs) // 2]


def _milliseconds(job: Callable[[int], object], count: int) -> float:
    job(count)
    began = time.process_time()
    for number in range(count):
        job(number)
    return 1000 * (time.process_time() - began) / count


def python() -> None:
    draws, marks = {}, {}
    for exercise in load_all():
        if "code" not in exercise.types:
            draws[exercise.id] = _milliseconds(exercise.draw, 100)
            variants = list(map(exercise.draw, range(51)))
            for name in variants[0].keys:
                marks[f"{exercise.id}/{name}"] = _milliseconds(
                    lambda n, name=name, variants=variants: variants[n].mark({name: variants[n].questions[name].key}),
                    50,
                )
    for what, times in ("draw a variant", draws), ("mark a typed answer", marks):
        slowest = max(times, key=times.__getitem__)
        median = statistics.median(times.values())
        print(f"{what:<24}median over the bank {median:.2f} ms CPU; slowest {times[slowest]:.2f} ms ({slowest})")
