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
from grader.generate.variant import Variant
from grader.grading.grade import Grade, MarkedPart
from grader.solver.code_sources import CodeSources
from grader.solver.records import SourceFile

EXERCISES = ("own-solver", "own-design-matrix", "own-descent", "own-model")
PAIRS = 300
STUDENTS = 3000
TRIES = 150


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
    for size in 12, 40, 200:
        _on_own_contracts(size, chance)
    solvers = {
        f"s{n}": f"# {n}\n" + "".join(made_up_code.honest(made_up_code.LONG, chance) for _ in range(4))
        for n in range(1000)
    }
    lines, start = sum(code.count("\n") for code in solvers.values()) // 1000, time.process_time()
    _flags(solvers)
    print(f"1,000 submissions of {lines} lines: {time.process_time() - start:.1f} s of CPU time")


def _on_own_contracts(size: int, chance: random.Random) -> None:
    """Classes that write own-descent. Then one hands in an edited model solution, or two adapt one solver."""
    exercise, classes = grader.load("own-descent"), STUDENTS // size
    variants = list(map(exercise.draw, range(PAIRS)))
    flagged, caught, pairs = 0, dict.fromkeys((1, 2, 3), 0), dict.fromkeys((0, None), 0)
    tries = max(1, TRIES // classes)
    for _ in range(classes):
        own = {f"s{number}": variant for number, variant in enumerate(chance.sample(variants, size))}
        models = {id: variant.solutions["code"] for id, variant in own.items()}
        solvers = {id: _descent(variant, chance) for id, variant in own.items()}
        flagged += len(_named(_flags(solvers, models)) & own.keys())
        for _ in range(tries):
            (first, second), seed = chance.sample(sorted(own), 2), chance.random()
            for edits in caught:
                copy = made_up_code.disguised(made_up_code.edited(models[first], edits, chance))
                caught[edits] += first in _named(_flags(solvers | {first: copy}, models))
            for own_spellings in pairs:
                adapted = {
                    id: made_up_code.edited(_descent(own[id], random.Random(seed)), own_spellings, chance)
                    for id in (first, second)
                }
                found = _flags(solvers | adapted, models)
                pairs[own_spellings] += any(_named([pair]) == adapted.keys() for pair in found)
    one, two, three, common, personal = (f"{n / classes / tries:.0%}" for n in (*caught.values(), *pairs.values()))
    print(f"own-descent, classes of {size}: {flagged / STUDENTS:.2%} of honest students flagged")
    print(f"  model solutions caught with 1, 2 and 3 edits: {one}, {two}, {three}")
    print(f"  adapted pairs caught: {common} in common spellings, {personal} in their own")


def _descent(variant: Variant, chance: random.Random) -> str:
    steps = made_up_code.descent_steps({name: values[0] for name, values in variant.drawn.items()})
    return made_up_code.honest(steps, chance, made_up_code.DESCEND)


def _flags(solvers: Mapping[str, str], models: Mapping[str, str] | None = None) -> list[SimilarCode]:
    result = PartResult("correct", Fraction(1), Fraction(1))

    def part(id: str) -> MarkedPart:
        model = (SourceFile("fit.py", models[id]),) if models else ()
        return MarkedPart("fit", "code", result, sources=CodeSources((SourceFile("fit.py", solvers[id]),), (), model))

    return similar_code(Grade(Student(id), "", "graded", {"1": part(id)}) for id in solvers)


def _named(pairs: list[SimilarCode]) -> set[str]:
    return {side.author for pair in pairs for side in pair.sides}
