"""Recognises a known mistake by what a solver returns, however its code is written."""

from collections.abc import Collection, Mapping
from fractions import Fraction
from typing import Any

import numpy as np

from grader.sandbox.guest import Remote
from grader.sandbox.limits import Stopped
from grader.sandbox.raised import Raised
from grader.solver.compare import as_numbers, within
from grader.solver.records import WrongSolver
from grader.solver.running import Observation, Run

AGREEMENT = 1e-6


def diagnose(run: Run, known: Mapping[WrongSolver, Run]) -> WrongSolver | None:
    """The wrong solver that explains most of the failures, among those whose own failures the run mostly repeats."""
    failures = _failures(run)
    scores = {mistake: _explained(failures, _failures(theirs)) for mistake, theirs in known.items()}
    best = max(scores, key=lambda mistake: (scores[mistake], -len(_failures(known[mistake]))), default=None)
    return best if best and scores[best] else None


def credit(run: Run, failed: Collection[str], known: Mapping[WrongSolver, Run]) -> Fraction:
    """The most credit among the wrong solvers that fail each of these cases just as the run did."""

    def repeats(theirs: Mapping[str, Observation]) -> bool:
        return all(
            name in theirs and name in run.seen and _same_results(run.seen[name], theirs[name]) for name in failed
        )

    earned = (mistake.credit for mistake, theirs in known.items() if mistake.credit and repeats(_failures(theirs)))
    return max(earned, default=Fraction(0))


def alike(first: Any, second: Any) -> bool:
    """Whether two values agree, apart from rounding and from the kind of sequence that holds them."""
    if isinstance(first, Raised) and isinstance(second, Raised):
        return first.lineage[0] in second.lineage or second.lineage[0] in first.lineage
    if any(isinstance(value, Remote | Raised | Stopped) for value in (first, second)):
        return isinstance(first, Remote) and isinstance(second, Remote)
    if isinstance(first, dict) and isinstance(second, dict):
        return first.keys() == second.keys() and all(alike(first[key], second[key]) for key in first)
    left, right = as_numbers(first), as_numbers(second)
    if left is not None and right is not None:
        return left.shape == right.shape and within(left, right, AGREEMENT)
    first, second = (value.tolist() if isinstance(value, np.ndarray | np.str_) else value for value in (first, second))
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(alike, first, second))
    return type(first) is type(second) and (np.ndim(first) > 0 or bool(first == second)) and left is right is None


def _failures(run: Run) -> dict[str, Observation]:
    return {name: seen for name, seen in run.seen.items() if not (seen.passed or seen.skipped)}


def _explained(ours: Mapping[str, Observation], theirs: Mapping[str, Observation]) -> int:
    matches, misses = [], 0
    for name, seen in theirs.items():
        if name in ours and _same_results(ours[name], seen):
            matches.append(seen)
        elif (misses := misses + 1) * 2 >= len(theirs):
            return 0
    # Two solvers can raise one type of exception for unrelated reasons.
    only_exceptions = all(isinstance(seen.calls[-1].result, Raised) for seen in matches)
    return 0 if only_exceptions and ours.keys() != theirs.keys() else len(matches)


def _same_results(ours: Observation, theirs: Observation) -> bool:
    pairs = zip(ours.calls, theirs.calls, strict=False)
    return 0 < len(ours.calls) == len(theirs.calls) and all(alike(a.result, b.result) for a, b in pairs)
