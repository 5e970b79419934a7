"""Tests the tests: the model solution must pass them, and the starter and each wrong solver must not."""

import ast
from collections.abc import Iterator
from pathlib import PurePath

from grader.solver import program
from grader.solver.cases import BrokenTests
from grader.solver.diagnosis import alike
from grader.solver.forbid import violations
from grader.solver.modules import UnreadableCode, read_module
from grader.solver.records import SourceFile
from grader.solver.running import Observation, Run
from grader.solver.suite_marker import Marker

NOTHING = SourceFile("nothing.py", "")


def faults(marker: Marker, thorough: bool = True) -> list[str]:
    suite = marker.suite
    solvers = [source for source in (suite.solution, suite.starter) if source]
    solvers += [mistake.source for mistake in suite.mistakes]
    if unreadable := [problem for source in solvers for problem in _unreadable(source)]:
        return unreadable
    try:
        found = [*_hidden_faults(marker), *_public_faults(marker)]
    except BrokenTests as error:
        return [str(error)]
    if suite.solution:
        model = program.build(PurePath(suite.file).stem, read_module(suite.solution), suite.support)
        found += [f"The model solution breaks `forbid`: {use}" for use in violations(model, suite.forbid)]
    return found


def _unreadable(source: SourceFile) -> Iterator[str]:
    try:
        read_module(source)
    except UnreadableCode as error:
        yield str(error)


def _hidden_faults(marker: Marker) -> Iterator[str]:
    suite = marker.suite
    weighted = [case.name for case in marker.collect(False).cases if case.weight]
    if not weighted:
        yield f"{suite.tests.name}: no case carries any weight."
        return
    yield from _broken_cases(marker, suite.tests, public=False)
    if suite.starter and not _loses_marks(marker.run_own(suite.starter), weighted):
        yield f"The starter, {suite.starter.name}, passes every hidden test."
    for mistake in suite.mistakes:
        if not _loses_marks(marker.run_own(mistake.source), weighted):
            yield f"The wrong solver {mistake.source.name} passes every hidden test. Add a case that catches it."
    if suite.solution and (first := marker.model_run(False)):
        again = marker.run_own(suite.solution).seen
        varying = [name for name, seen in first.seen.items() if name in again and not _same_input(seen, again[name])]
        if varying:
            yield f"{suite.tests.name}: {varying[0]} uses other data on each run. Draw them from the `rng` fixture."


def _public_faults(marker: Marker) -> Iterator[str]:
    if not (public := marker.suite.public_tests):
        return
    yield from _broken_cases(marker, public, public=True)
    private = {"reference", *(PurePath(source.name).stem for source in marker.suite.support)}
    imported = {name.partition(".")[0] for name in program.imported_names(ast.walk(ast.parse(public.text)))}
    for name in sorted(imported & private):
        yield f"{public.name} imports {name}. Students get this file, so write its expected values out."


def _broken_cases(marker: Marker, tests: SourceFile, *, public: bool) -> Iterator[str]:
    """With no model solution, a module with nothing in it still shows up a case that fails before any call."""
    model = marker.model_run(public)
    run = model or marker.run_own(NOTHING, public)
    if model and run.import_stops:
        yield f"The model solution was stopped on import ({run.import_stops[0]})."
    for name, seen in run.seen.items():
        if not (seen.passed or seen.skipped) and (model or seen.reach == "untouched"):
            subject = (
                f"the model solution fails {name}" if model else f"{name} fails before it calls the student's code"
            )
            yield f"{tests.name}: {subject}: {_cause(seen)}"


def _cause(seen: Observation) -> str:
    if seen.stopped or not seen.failure:
        return f"it was stopped ({seen.stopped}); see `limits`."
    return f"{seen.failure.place} {seen.failure.kind.__name__}: {seen.failure.text}".strip()


def _loses_marks(run: Run, weighted: list[str]) -> bool:
    return any(not ((seen := run.seen.get(name)) and (seen.passed or seen.skipped)) for name in weighted)


def _same_input(first: Observation, second: Observation) -> bool:
    """Only the first call counts: later ones may pass on what a solver with its own random numbers returned."""
    pairs = zip(first.calls[:1], second.calls[:1], strict=False)
    return all(alike(a.args, b.args) and alike(a.keywords, b.keywords) for a, b in pairs)
