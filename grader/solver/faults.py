"""Tests the tests: the model solution must pass them, and the starter and each wrong solver must not."""

import ast
import re
from collections.abc import Iterator
from fractions import Fraction
from itertools import starmap
from pathlib import PurePath

from grader.sandbox.remote import Remote
from grader.solver import program, remembering
from grader.solver.cases import BrokenTests
from grader.solver.forbid import violations
from grader.solver.handout import PROVIDED_MODULE
from grader.solver.likeness import same_arguments
from grader.solver.modules import UnreadableCode, read_module
from grader.solver.objections import objections
from grader.solver.reasons import likely_reason
from grader.solver.records import SourceFile, Suite
from grader.solver.rounding import decided_by_rounding
from grader.solver.running import Observation, Run
from grader.solver.suite_marker import Marker
from grader.text import listing

NOTHING = SourceFile("nothing.py", "")
OTHER_SECRETS = 5
EMPTY_RESULTS = ("[]", "None", "numpy.array([])", "{}", "''", "0")
NONSENSE = "[-12345.678]"


def faults(marker: Marker, thorough: bool = True) -> list[str]:
    """What is wrong with the marker's suite. Only a `thorough` look tries empty solvers and other secrets."""
    suite = marker.suite
    solvers = [source for source in (suite.solution, suite.starter) if source]
    solvers += [mistake.source for mistake in suite.mistakes]
    if unreadable := [problem for source in solvers for problem in _unreadable(source)]:
        return unreadable
    try:
        found = [*_hidden_faults(marker), *_public_faults(marker)]
        if not found:
            found += [*_empty_solver_faults(marker), *_luck_faults(marker)] if thorough else []
            found += _rounding_faults(marker, thorough)
    except BrokenTests as error:
        return [str(error)]
    if thorough:
        found += _reduced_values(marker)
        tests = filter(None, (suite.tests, suite.public_tests, *suite.support))
        for source in (source for source in tests if source.name.endswith(".py")):
            found += objections(source, public=source is suite.public_tests)
    if suite.solution:
        model = program.for_suite(suite, read_module(suite.solution), suite.support)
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
    if suite.starter and not _loses_marks(marker.own.run(suite.starter), weighted):
        yield f"The starter, {suite.starter.name}, passes every hidden test."
    for mistake in suite.mistakes:
        if not _loses_marks(marker.own.run(mistake.source), weighted):
            mend = ", or a `when` if it is right on this draw" if suite.values else ""
            yield f"The wrong solver {mistake.source.name} passes every hidden test. Add a case that catches it{mend}."
    if suite.solution and (first := marker.model_run(False)):
        again = [*marker.own.run(suite.solution).seen.items()]
        if remembering.forget():  # another process would have to work it out afresh
            again += marker.own.run(suite.solution).seen.items()
        varying = [name for name, seen in again if name in first.seen and not _same_input(first.seen[name], seen)]
        if varying:
            yield f"{suite.tests.name}: {varying[0]} uses other data on each run. Draw them from the `rng` fixture."


def _reduced_values(marker: Marker) -> Iterator[str]:
    """Values that a right solver could use more of under plain pytest than it can here."""
    run = marker.model_run(False) or marker.own.run(_returning("None", marker.suite))
    first_cases = {words: name for name, seen in reversed(run.seen.items()) for words in seen.reduced}
    for words, name in sorted(first_cases.items()):
        yield f"{marker.suite.tests.name}: {name} passes {words}. Pass the plain value, and say so in the task."


def _empty_solver_faults(marker: Marker) -> Iterator[str]:
    """Cases that tell nonsense from a right result, but that an empty result passes."""
    suite, model = marker.suite, marker.model_run(False)
    weighted = [case.name for case in marker.collect(False).cases if case.weight]
    nonsense = marker.own.run(_returning(NONSENSE, suite))
    strict = [name for name in weighted if _loses_marks(nonsense, [name]) and not _may_be_empty(model, name)]
    for result in EMPTY_RESULTS:
        run = marker.own.run(_returning(result, suite))
        if not _loses_marks(run, weighted):
            yield f"{suite.tests.name}: a solver that only returns {result} passes every hidden test."
            return
        passed = [name for name in strict if name in run.seen and run.seen[name].passed]
        if passed and result != "0":
            mend = "Check the shape of the result too, as assert_close does."
            yield f"{suite.tests.name}: a solver that only returns {result} passes {listing(passed)}. {mend}"
            return


def _returning(result: str, suite: Suite) -> SourceFile:
    """A solver with the functions and classes that the part asks for, each of which only returns this."""
    if source := suite.solution or suite.starter:
        tree = ast.parse(read_module(source).as_script())
    else:
        names = set(re.findall(r"\bstudent\.([^\W\d]\w*)\(", suite.tests.text))
        tree = ast.parse("".join(f"def {name}(*args, **keywords): pass\n" for name in sorted(names)))
    for function in [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]:
        is_chained = function.name == "fit" and [each.arg for each in function.args.args[:1]] == ["self"]
        returned = "None" if function.name == "__init__" else "self" if is_chained else result
        function.body = ast.parse(f"import numpy; return {returned}").body
    return SourceFile(NOTHING.name, ast.unparse(tree))


def _may_be_empty(model: Run | None, name: str) -> bool:
    """Whether an empty result may be the right one in this case. With no model solution, it is taken not to be."""
    if not (model and name in model.seen and (calls := model.seen[name].calls)):
        return False
    result = calls[-1].result
    size = () if isinstance(result, Remote) else getattr(result, "shape", ())
    return not all(size) if size else not result


def _luck_faults(marker: Marker) -> Iterator[str]:
    """Solvers of the exercise whose mark depends on the data that the course's secret leads to."""
    suite = marker.suite
    weights = {case.name: case.weight for case in marker.collect(False).cases}
    if not _uses_the_secret(suite):
        return
    solvers = {f"the wrong solver {mistake.source.name}": mistake.source for mistake in suite.mistakes}
    for subject, source in (({"the model solution": suite.solution} if suite.solution else {}) | solvers).items():
        runs = [marker.own.run(source, salt=salt) for salt in range(OTHER_SECRETS + 1)]
        lost = [{name for name in weights if _loses_marks(run, [name])} for run in runs]
        if len({sum((weights[name] for name in names), Fraction(0)) for names in lost}) > 1:
            unsure = [name for name in weights if len({name in names for names in lost}) > 1]
            yield (
                f"{suite.tests.name}: the mark of {subject} depends on the course's secret, as it passes "
                f"{listing(unsure)} on some data and not on others. Draw data on which the result is certain."
            )


def _rounding_faults(marker: Marker, thorough: bool) -> Iterator[str]:
    """Cases that a right solver would fail for rounding otherwise than the model solution does."""
    suite = marker.suite
    salts = range(OTHER_SECRETS + 1 if thorough and _uses_the_secret(suite) else 1)
    if suite.solution and (names := decided_by_rounding(marker.own, suite.solution, salts)):
        yield (
            f"{suite.tests.name}: a right solver can fail {listing(names)} by rounding alone. Where a value is 0 but "
            "for rounding, expect an exact 0 and compare with assert_close."
        )


def _uses_the_secret(suite: Suite) -> bool:
    return any("rng" in source.text for source in (suite.tests, *suite.support))


def _public_faults(marker: Marker) -> Iterator[str]:
    if not (public := marker.suite.public_tests):
        return
    yield from _broken_cases(marker, public, public=True)
    fixtures = (case.fixtures.get("variant") for case in marker.collect(True).cases)
    if any(fixture and fixture.func.__module__.startswith("grader.") for fixture in fixtures):
        yield f"{public.name} uses the fixture `variant`, which students do not have. Write values with << >>."
    private = {"reference", "grader", *(PurePath(source.name).stem for source in marker.suite.support)}
    imported = {*program.imported_names(ast.walk(ast.parse(public.text)))}
    if PROVIDED_MODULE in imported:
        imported.discard(PROVIDED_MODULE.rpartition(".")[0])  # as in `from grader.solver import compare`
    others = {name.partition(".")[0] for name in imported if not f"{name}.".startswith(f"{PROVIDED_MODULE}.")}
    for name in sorted(others & private):
        but = f" beyond {PROVIDED_MODULE}" if name == "grader" else ""
        yield f"{public.name} imports {name}{but}. Students get this file, so write its expected values out."


def _broken_cases(marker: Marker, tests: SourceFile, *, public: bool) -> Iterator[str]:
    """Cases that the model solution fails or, if there is none, that fail before they call an empty module."""
    model = marker.model_run(public)
    run = model or marker.own.run(NOTHING, public)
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
    said = f"{seen.failure.place} {seen.failure.kind.__name__}: {seen.failure.text}".strip()
    return f"{said} ({reason})" if (reason := likely_reason(seen)) else said


def _loses_marks(run: Run, weighted: list[str]) -> bool:
    return any(not ((seen := run.seen.get(name)) and (seen.passed or seen.skipped)) for name in weighted)


def _same_input(first: Observation, second: Observation) -> bool:
    """Whether the first call of each had the same arguments. Later ones may pass on a solver's own random numbers."""
    pairs = zip(first.calls[:1], second.calls[:1], strict=False)
    return all(starmap(same_arguments, pairs))
