"""How often a solver fits a classmate's contract, and how often and how fast code is flagged as similar."""

import random
import time
from collections.abc import Mapping
from fractions import Fraction
from itertools import pairwise

import grader
from benchmarks import made_up_code
from grader.analysis.similar_code import SimilarCode, similar_code
from grader.answers.code import standalone_grader
from grader.answers.results import PartResult
from grader.course.roster import Student
from grader.grading.grade import Grade, MarkedPart
from grader.solver.code_sources import CodeSources
from grader.solver.records import SourceFile

EXERCISES = ("own-solver", "own-design-matrix", "own-descent", "own-model")
PAIRS = 300
STUDENTS = 3000


def contracts() -> None:
    """Each of a few hundred model solutions is marked under the contract of the next seed."""
    for name in EXERCISES:
        variants = list(map(grader.load(name).draw, range(PAIRS + 1)))
        with standalone_grader("own") as code:
            marks = [
                (other.mark(own.solutions, code=code).parts["code"].credit, own.fingerprint == other.fingerprint)
                for own, other in pairwise(variants)
            ]
        others = [credit for credit, is_same in marks if not is_same]
        mean = float(sum(others) / len(others))
        print(f"{name}: full marks on {others.count(1)} of {len(others)} other contracts; mean mark {mean:.0%}")


def similarity() -> None:
    chance = random.Random(0)
    for kind, steps in ("short", made_up_code.SHORT), ("long", made_up_code.LONG):
        for size in 10, 30, 200, 1000:
            flagged = copies = caught = 0
            for _ in range(STUDENTS // size):
                solvers = {f"s{number}": made_up_code.honest(steps, chance) for number in range(size)}
                flagged += len(_named(_flags(solvers)))
                planted = {f"copy{n}": made_up_code.disguised(solvers[f"s{n}"]) for n in range(1 + size // 50)}
                copies += len(planted)
                caught += len(_named(_flags(solvers | planted)) & planted.keys())
            rates = f"{flagged / STUDENTS:.2%} of honest students flagged, {caught / copies:.0%} of copies caught"
            print(f"{kind} solvers, classes of {size}: {rates}")
    solvers = {
        f"s{n}": f"# {n}\n" + "".join(made_up_code.honest(made_up_code.LONG, chance) for _ in range(4))
        for n in range(1000)
    }
    lines, start = sum(code.count("\n") for code in solvers.values()) // 1000, time.process_time()
    _flags(solvers)
    print(f"1,000 submissions of {lines} lines: {time.process_time() - start:.1f} s of CPU time")


def _flags(solvers: Mapping[str, str]) -> list[SimilarCode]:
    result = PartResult("correct", Fraction(1), Fraction(1))

    def part(code: str) -> MarkedPart:
        return MarkedPart("fit", "code", result, sources=CodeSources((SourceFile("fit.py", code),), (), ()))

    return similar_code(Grade(Student(id), "", "graded", {"1": part(code)}) for id, code in solvers.items())


def _named(pairs: list[SimilarCode]) -> set[str]:
    return {side.author for pair in pairs for side in pair.sides}
