"""Recognises a known mistake by what a solver returns, however its code is written."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from grader.sandbox.limits import Stopped
from grader.sandbox.raised import Raised
from grader.sandbox.remote import Call
from grader.solver.likeness import alike
from grader.solver.own_runs import OwnRun
from grader.solver.records import WrongSolver
from grader.solver.running import DID_NOT_RAISE, Observation, Run

GAP = "NotImplementedError"  # a wrong solver raises it where any failure shows its mistake


def diagnose(
    run: Run, failed: Sequence[str], cases: int, earned: Fraction, known: Mapping[WrongSolver, OwnRun]
) -> tuple[WrongSolver | None, Fraction]:
    """The known mistake behind a run's `failed` cases, and its credit if that is above the share `earned`.

    The mistake is the wrong solver that explains most failures, among those whose own failures the run mostly repeats.
    Credit comes from any that explains them all, so that to pass one more case never lowers a mark.
    """
    suspects = [Suspect(mistake, theirs, run, failed) for mistake, theirs in known.items()]
    if not all(name in run.seen for name in failed):
        return _best(suspects), Fraction(0)
    dearest = sorted((each for each in suspects if each.mistake.credit > earned), key=lambda each: -each.mistake.credit)
    best = next((suspect for suspect in dearest if suspect.explains(failed)), None)
    credit = best.mistake.credit if best else Fraction(0)
    best = best or next((suspect for suspect in suspects if suspect.leaves_out(failed)), None)
    # Failures of most cases are most of a suspect's own too, and then one case of each test is enough to tell.
    sample = list({name.partition("[")[0]: name for name in failed}.values())
    if 2 * len(failed) > cases and not _is_slight(run, sample):
        best = best or next((suspect for suspect in suspects if suspect.explains(sample)), None)
    if best:
        return best.mistake, credit
    return _best([suspect for suspect in suspects if suspect.explains(failed)]) or _best(suspects), credit


class Suspect:
    """A wrong solver set beside a student's run. It is run no further than it takes to rule it out."""

    def __init__(self, mistake: WrongSolver, theirs: OwnRun, run: Run, failed: Sequence[str]) -> None:
        self.mistake, self._theirs, self._run, self._failed = mistake, theirs, run, failed
        self._verdicts: dict[str, tuple[Observation, bool]] = {}

    def explains(self, names: Sequence[str]) -> bool:
        """Whether it fails every one of these cases just as the student's code did."""
        seen = self._theirs.on(names, self._run, lambda seen: len(self._matches(seen)) < len(seen))
        return len(self._matches(seen)) == len(names)

    def leaves_out(self, names: Sequence[str]) -> bool:
        """Whether it raises `NotImplementedError` on every one of these cases, and so stands for any way to fail them.

        That is for a mistake whose results are noise, such as inverting a singular matrix.
        """
        if GAP not in self.mistake.source.text:
            return False
        seen = self._theirs.on(names, self._run, lambda seen: not all(map(_is_gap, seen.values())))
        return len(seen) == len(names) and all(map(_is_gap, seen.values()))

    def score(self) -> tuple[int, ...]:
        """How many failures it explains, if those are most of its own; then how few it has, and how alike they are."""
        if self._is_ruled_out(self._theirs.on(self._failed, self._run, self._is_ruled_out)):
            return 0, 0
        failures = {name: seen for name, seen in self._theirs.whole().seen.items() if seen.failed}
        matches = self._matches(failures)
        if 2 * len(matches) <= len(failures):
            return 0, 0
        # Code that omits the same check may raise by accident on a few of its cases, as `solve` does.
        omits_check = len(matches) == len(self._failed) and all(_did_not_raise(failures[name]) for name in matches)
        if _is_slight(self._run, matches) and failures.keys() != {*self._failed} and not omits_check:
            return 0, 0
        last_calls = [(self._run.seen[name].calls[-1], failures[name].calls[-1]) for name in matches]
        return len(matches), -len(failures), sum(alike(a.result, b.result) for a, b in last_calls)

    def _is_ruled_out(self, seen: Mapping[str, Observation]) -> bool:
        matches = len(self._matches(seen))
        misses = sum(each.failed for each in seen.values()) - matches
        return misses >= matches + len(self._failed) - len(seen)

    def _matches(self, seen: Mapping[str, Observation]) -> list[str]:
        """The cases that both failed, with the same results."""
        for name, theirs in seen.items():
            if name not in self._verdicts or self._verdicts[name][0] is not theirs:
                ours = self._run.seen.get(name)
                self._verdicts[name] = (
                    theirs,
                    bool(ours and ours.failed and theirs.failed and _same_results(ours, theirs)),
                )
        return [name for name in seen if self._verdicts[name][1]]


def _best(suspects: Sequence[Suspect]) -> WrongSolver | None:
    scores = {suspect.mistake: suspect.score() for suspect in suspects}
    best = max(scores, key=scores.__getitem__, default=None)
    return best if best and scores[best][0] else None


def _is_slight(run: Run, names: Sequence[str]) -> bool:
    """Whether these cases only refused or failed to raise, which two solvers can both do for unrelated reasons."""
    ours = [run.seen[name] for name in names]
    return all(not seen.calls or _is_refusal(seen.calls[-1], run) or _did_not_raise(seen) for seen in ours)


def _is_refusal(call: Call, run: Run) -> bool:
    """Whether the call raised, or got None from a function that gives results elsewhere and so lacks no `return`."""
    if call.result is not None:
        return isinstance(call.result, Raised)
    results = (other.result for seen in run.seen.values() for other in seen.calls if other.name == call.name)
    return any(not isinstance(result, Raised | Stopped | None) for result in results)


def _is_gap(seen: Observation) -> bool:
    result = seen.calls[-1].result if seen.calls else None
    return seen.failed and isinstance(result, Raised) and GAP in result.lineage


def _same_results(ours: Observation, theirs: Observation) -> bool:
    """Whether the calls of both gave the same results.

    What a call returns when it should have raised is often noise, and so is which call that is.
    """
    pairs = list(zip(ours.calls, theirs.calls, strict=False))
    if _did_not_raise(ours) and _did_not_raise(theirs):
        return bool(pairs) and all(alike(a.result, b.result) for a, b in pairs[:-1])
    is_as_long = bool(pairs) and ours.calls[-1].number == theirs.calls[-1].number
    return is_as_long and all(alike(a.result, b.result) for a, b in pairs)


def _did_not_raise(seen: Observation) -> bool:
    return seen.failure is not None and seen.failure.summary == DID_NOT_RAISE
