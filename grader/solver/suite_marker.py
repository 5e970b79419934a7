"""Turns a submission's run into its mark and feedback."""

import ast
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from itertools import zip_longest

from grader.solver import feedback, judging, program
from grader.solver.cases import BrokenTests, Collection, PytestCase
from grader.solver.diagnosis import diagnose
from grader.solver.forbid import violations
from grader.solver.handin import HandIn, untouched
from grader.solver.modules import Module, UnreadableCode, read_module
from grader.solver.own_runs import OwnRun, OwnSolvers
from grader.solver.program import Program
from grader.solver.records import CaseResult, CodeResult, PublicExample, SourceFile, Suite
from grader.solver.running import STALLS, Observation, Run, Runner


class Marker:
    """Marks submissions to one variant of a suite, and remembers what its own solvers did."""

    def __init__(self, suite: Suite, collect: Callable[[bool], Collection], runner: Callable[[], Runner]) -> None:
        """Make a marker. `collect(public)` and `runner()` are called only when needed, and keep their results."""
        self.suite, self.collect, self.runner = suite, collect, runner
        self._own_runs: dict[tuple[SourceFile, bool], OwnRun] = {}
        self.own = OwnSolvers(suite, collect, runner)

    def mark(self, work: HandIn, public: bool) -> CodeResult:
        """Mark work against the hidden tests, or against the public ones with every failure shown in full."""
        solver = self.prepare(work)
        if isinstance(solver, CodeResult):
            return solver
        tests = self.collect(public)
        run = self.runner().run(tests, solver, self.suite.values)
        models = self._model_on([case.name for case in tests.cases if not _passes(run.seen, case.name)], run, public)
        cases = tuple(judging.judge(case, run, solver, models, self.suite.limits) for case in tests.cases)
        notes = feedback.notes(run, solver, self.suite.limits)
        result = CodeResult(
            *judging.score(cases),
            feedback="",
            cases=cases,
            staff_notes=feedback.for_staff(cases, notes, run),
            attention=judging.attention(run, solver, cases),
            tally=feedback.tally(cases, "public" if public else "hidden"),
            notes=tuple(notes),
        )
        failed = [case for case in cases if case.outcome in ("failed", "not run")]
        if failed and public:
            examples = [self._example(case, run, solver) for case in failed if case.name in run.seen]
            result = replace(result, examples=tuple(examples))
        elif failed:
            result = replace(self._diagnosed(result, run, failed), examples=self._first_example(solver, run))
        return replace(result, feedback=feedback.as_text(result))

    def prepare(self, work: HandIn) -> Program | CodeResult:
        """The program to run, or the result where there is none."""
        written: list[Module] = []
        problems = []
        for source in work.candidates:
            try:
                module = read_module(source)
            except UnreadableCode as error:
                problems.append(str(error))
            else:
                written += [module] if self._shows_work(module) else []
        if not written:
            return (
                CodeResult("invalid", Fraction(0), feedback.printable(problems[0]))
                if problems
                else untouched(self.suite)
            )
        solver = program.for_suite(self.suite, written[0], work.others)
        if uses := violations(solver, self.suite.forbid):
            lines = ["This exercise forbids something that your code uses, so it was not run.", *uses[:10]]
            return CodeResult("incorrect", Fraction(0), feedback.printable("\n".join(lines)))
        passed_over = [f"{written[0].file} was marked, and {module.file} was not." for module in written[1:]]
        return replace(solver, notes=(*passed_over, *problems, *solver.notes))

    def model_run(self, public: bool) -> Run | None:
        return self._own_run(self.suite.solution, public).whole() if self.suite.solution else None

    def _diagnosed(self, result: CodeResult, run: Run, failed: Sequence[CaseResult]) -> CodeResult:
        """The result with the known mistake that the run shows, if any, and with the credit that this earns."""
        known = {each: self._own_run(each.source) for each in self.suite.mistakes}
        mistake, credit = diagnose(run, [case.name for case in failed], len(result.cases), result.share, known)
        if not mistake:
            return result
        result = replace(result, mistake=mistake.feedback, diagnosis=mistake.feedback)
        if not credit or result.verdict == "error":
            return result
        diagnosis = f"{mistake.feedback} A solver with just this mistake earns {float(credit):.0%} of the points."
        return replace(result, verdict="correct" if credit == 1 else "partial", share=credit, diagnosis=diagnosis)

    def _model_on(self, names: Sequence[str], student: Run, public: bool) -> Mapping[str, Observation] | None:
        """What the model solution does on these cases. Only a whole run can show that it fails one."""
        if not self.suite.solution:
            return None
        model = self._own_run(self.suite.solution, public)
        seen = model.on(names, student)
        return (
            seen
            if all(_passes(seen, name) or (name in seen and seen[name].skipped) for name in names)
            else model.whole().seen
        )

    def _own_run(self, source: SourceFile, public: bool = False) -> OwnRun:
        if (source, public) not in self._own_runs:
            self._own_runs[source, public] = OwnRun(partial(self.own.run, source, public))
        return self._own_runs[source, public]

    @cached_property
    def _starter(self) -> Sequence[ast.stmt]:
        with suppress(UnreadableCode):
            return read_module(self.suite.starter).statements if self.suite.starter else ()
        return ()

    def _shows_work(self, module: Module) -> bool:
        """Whether the module is more than the starter. Comments, spacing and line ends do not count."""
        if module.notes or len(module.statements) != len(self._starter):
            return bool(module.statements or module.notes)
        pairs = list(zip(module.statements, self._starter, strict=True))
        if any(type(x) is not type(y) for a, b in pairs for x, y in zip_longest(ast.walk(a), ast.walk(b))):
            return True  # found early, and without recursing through a tree of any depth
        return any(ast.dump(a) != ast.dump(b) for a, b in pairs)

    def _first_example(self, solver: Program, hidden: Run) -> tuple[PublicExample, ...]:
        """A public case that the code fails, or else one that it passes.

        It is run in a fresh worker, which has met no hidden case and so has nothing to give away.
        """
        stops = {seen.stopped for seen in hidden.seen.values()}
        if not self.suite.public_tests or stops <= {*STALLS} or (hidden.is_hopeless and None not in stops):
            return ()
        if hidden.import_stops:
            solver = replace(solver, code=solver.definitions())
        try:
            tests = self.collect(True)
        except BrokenTests:
            return ()
        run = self.runner().run(
            tests, solver, self.suite.values, enough=lambda seen: any(each.failed for each in seen.values())
        )
        shown = [case for case in tests.cases if (seen := run.seen.get(case.name)) and seen.calls and not seen.skipped]
        shown.sort(key=lambda case: run.seen[case.name].passed)
        return tuple(self._example(case, run, solver) for case in shown[:1])

    def _example(self, case: PytestCase | CaseResult, run: Run, solver: Program) -> PublicExample:
        model = (self._model_on([case.name], run, public=True) or {}).get(case.name)
        return feedback.example(case.title, run.seen[case.name], model, solver, self.suite.limits)


def _passes(seen: Mapping[str, Observation], name: str) -> bool:
    return name in seen and seen[name].passed
