"""Runs of an exercise's own solvers, made only as far as marking needs them.

When every student has a variant of their own, these runs cannot be shared, and whole ones would be most of the cost.
"""

from collections.abc import Callable, Collection, Container, Mapping

from grader.sandbox.guest import Code
from grader.solver import cases, program
from grader.solver.likeness import same_arguments
from grader.solver.modules import UnreadableCode, read_module
from grader.solver.program import Program
from grader.solver.records import SourceFile, Suite
from grader.solver.running import Enough, Observation, Run, Runner


class OwnProgram:
    """One of an exercise's own files, compiled. It does not keep the syntax, which is many times the size."""

    def __init__(self, suite: Suite, source: SourceFile) -> None:
        self._suite, self._source = suite, source
        self.code = self._build().code

    def definitions(self) -> Code:
        return self._build().definitions()

    def _build(self) -> Program:
        return program.for_suite(self._suite, read_module(self._source), self._suite.support)


class OwnSolvers:
    """Runs an exercise's own files on one variant's tests. They may import the others that lie beside the tests."""

    def __init__(self, suite: Suite, collect: Callable[[bool], cases.Collection], runner: Callable[[], Runner]) -> None:
        self._suite, self._collect, self._runner = suite, collect, runner
        self._programs: dict[SourceFile, OwnProgram] = {}

    def run(
        self,
        source: SourceFile,
        public: bool = False,
        only: Container[str] | None = None,
        enough: Enough | None = None,
        *,
        salt: int = 0,
        alone: bool = False,
    ) -> Run:
        """A file's run on all cases, or `only` some. Each `salt` but 0 acts as another course's secret would.

        A file that is run `alone` has a worker that no other uses, as a student's has.
        """
        if not (solver := self._programs.get(source)):
            try:
                solver = self._programs[source] = OwnProgram(self._suite, source)
            except UnreadableCode:
                return Run()
        tests, values = self._collect(public), self._suite.values
        return self._runner().run(tests, solver, values, only=only, enough=enough, own=not alone, salt=salt)


class OwnRun:
    """What the model solution or a wrong solver does on one file's cases."""

    def __init__(self, run: Callable[[Collection[str] | None, Enough | None], Run]) -> None:
        """Start with nothing run. `run(names, enough)` runs those cases, or all, until `enough` says to stop."""
        self._run = run
        self._seen: dict[str, Observation] = {}
        self._whole: Run | None = None

    def whole(self) -> Run:
        self._whole = self._whole or self._run(None, None)
        self._seen = self._whole.seen
        return self._whole

    def on(self, names: Collection[str], student: Run, enough: Enough | None = None) -> Mapping[str, Observation]:
        """The observations of these cases, or of some if those were `enough`, on the data that the student met."""
        known = {name: self._seen[name] for name in names if name in self._seen}
        if not self._whole:
            if len(known) < len(names) and not (enough and enough(known)):
                missing = [name for name in names if name not in known]
                fresh = self._run(missing, enough and (lambda seen: enough({**known, **seen}))).seen
                known |= fresh
                self._seen |= fresh
            # A case's data may depend on the cases before it, as with a generator at the top of the file.
            if not all(_same_input(seen, student.seen.get(name)) for name, seen in known.items()):
                self.whole()
                return self.on(names, student)
        return known


def _same_input(ours: Observation, theirs: Observation | None) -> bool:
    """Whether both were given the same data in their first call with arguments. Later ones may pass on results."""
    if theirs is None:
        return True
    pairs = (
        (a, b)
        for a, b in zip(ours.calls, theirs.calls, strict=False)
        if a.number == b.number and (a.args or a.keywords)
    )
    first = next(pairs, None)
    return first is None or same_arguments(*first)
