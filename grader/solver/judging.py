"""Decides, from what happened in a run, each case's outcome, the share earned and what staff should look at."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction

from grader.sandbox.refusals import ATTEMPTS
from grader.solver import feedback
from grader.solver.cases import BrokenTests, PytestCase
from grader.solver.overrun import SlowTest
from grader.solver.program import Program
from grader.solver.records import CaseResult, Limits, Outcome, Verdict
from grader.solver.running import Observation, Run

NOT_RUN = "not run, as your code had been stopped too often"


def judge(
    case: PytestCase, run: Run, solver: Program, models: Mapping[str, Observation] | None, limits: Limits
) -> CaseResult:
    """A case's outcome. `models` is what the model solution did on the failed cases, if there is one."""

    def result(outcome: Outcome, message: str = "", detail: str = "") -> CaseResult:
        return CaseResult(case.name, case.title, case.weight, outcome, message, detail)

    seen = run.seen.get(case.name)
    detail = feedback.detail(seen, solver, limits) if seen else ""
    if seen and seen.passed:
        return result("passed", detail=detail)
    model = models.get(case.name) if models else None
    if _is_skipped(case, seen, model):
        return result("skipped")
    model_fails = models is not None and not (model and model.passed)
    if model_fails or (seen and _failed_by_itself(seen, model)):
        cause = "The model solution fails it too" if model_fails else "It failed before it called the student's code"
        failure = (model and model.failure) or (seen and seen.failure)
        why = f": {failure.place} {failure.kind.__name__}: {failure.text}" if failure else "."
        return result("error", "could not be marked, through no fault of yours", feedback.printable(cause + why))
    if not seen:
        return result("not run", NOT_RUN)
    return result("failed", feedback.outcome(seen, solver, limits), detail)


def _is_skipped(case: PytestCase, seen: Observation | None, model: Observation | None) -> bool:
    """Whether a case is left out of the total. One that the student's own result caused to be skipped is not."""
    if model and model.skipped:
        return True
    expected = case.item.get_closest_marker("xfail") is not None
    return bool(seen and seen.skipped and (expected or seen.reach == "untouched"))


def _failed_by_itself(seen: Observation, model: Observation | None) -> bool:
    if seen.stopped or not seen.failure or seen.reach == "called":
        return False
    # A name that should hold a value may hold a function instead, and fail a test that never calls it.
    wrong_kind = model is not None or issubclass(seen.failure.kind, AssertionError | TypeError)
    return not (seen.reach == "looked" and wrong_kind)


def score(cases: Sequence[CaseResult]) -> tuple[Verdict, Fraction]:
    total = _sum_of([case.weight for case in cases if case.outcome != "skipped"])
    if not total:
        raise BrokenTests("No case carries any weight, so there is nothing to share the points among.")
    if any(case.outcome == "error" and case.weight for case in cases):
        return "error", Fraction(0)
    share = _sum_of([case.weight for case in cases if case.outcome == "passed"]) / total
    return "correct" if share == 1 else "partial" if share else "incorrect", share


def _sum_of(weights: Sequence[Fraction]) -> Fraction:
    """The sum. Each different weight is added once, as adding fractions is slow."""
    counts = Counter(map(Fraction.as_integer_ratio, weights))
    return sum((Fraction(top * count, bottom) for (top, bottom), count in counts.items()), Fraction(0))


def attention(run: Run, solver: Program, cases: Sequence[CaseResult]) -> tuple[str, ...]:
    lines = [
        f"The code imports {name}, which is not installed on the grading machine and was not handed in."
        for name in feedback.missing_libraries(run, solver)
    ]
    if run.refused and any(case.outcome in ("failed", "not run") for case in cases):
        attempts = " and to ".join(ATTEMPTS[kind] for kind in sorted(run.refused))
        lines.append(f"The code tried to {attempts}, which the sandbox refuses. That may be why it lost marks.")
    raising = (seen for seen in run.seen.values() if seen.failed and seen.failure and seen.failure.raised)
    if reduced := min((words for seen in raising for words in seen.reduced), default=None):
        lines.append(f"A test passes {reduced}, and the code raised an exception there. That may be why it lost marks.")
    if broken := [case for case in cases if case.outcome == "error"]:
        more = f" (and {len(broken) - 1} more)" if broken[1:] else ""
        lines.append(f"The test {broken[0].name}{more} is broken. {broken[0].detail}")
    if given_up := sum(case.outcome == "not run" for case in cases):
        lines.append(f"The code kept being stopped, so {given_up} of its {len(cases)} cases were not run.")
    failures = [seen.failure for seen in run.seen.values() if seen.failure and not seen.failure.raised]
    if not broken and (typo := next((each for each in failures if each.kind in (NameError, SlowTest)), None)):
        lines.append(f"A test may be broken: {typo.place}: {typo.text}.")
    return tuple(lines)
