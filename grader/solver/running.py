"""Runs a file's cases against one program, with a new worker after any case that ends the old one."""

import os
import re
import traceback
from collections.abc import Callable, Container, Mapping, Sequence, Set
from contextlib import closing
from dataclasses import dataclass, field
from typing import Literal, Protocol

import pytest

from grader.sandbox.guest import Code, Endings, Guest, UndefinedError
from grader.sandbox.launch import Sandbox
from grader.sandbox.limits import Cause, Stopped
from grader.sandbox.raised import Raised, raised_by_guest
from grader.sandbox.remote import Call
from grader.solver.cases import Collection, Ending, Plugin, PytestCase, Values
from grader.solver.compare import Mismatch
from grader.solver.overrun import Patience, SlowTest

STALLS: tuple[Cause, ...] = ("cpu", "wall", "scratch")
HOPELESS_STALLS = 3  # with no case finished
MOST_STALLS = 8
MAX_DETAIL = 2000
DID_NOT_RAISE = "did not raise the exception that was expected"
ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+>")  # it would make one run's results differ from the next

Reach = Literal["untouched", "looked", "called"]


class Halted(Stopped, pytest.fail.Exception):  # type: ignore[misc, name-defined]
    """A stop of the worker, as raised in a test.

    It is one of pytest's own: any other `BaseException` leaves a fixture unusable for every later student.
    """


class Exited(pytest.fail.Exception, SystemExit):  # type: ignore[misc, name-defined]
    """A call of `sys.exit` by the student's code, as raised in a test. It too is one of pytest's own."""


ENDINGS = Endings(Halted, Exited)


@dataclass(frozen=True, slots=True)
class Failure:
    """What ended a case. `summary` holds no data; `text` and `place` are the test's own words and line."""

    kind: type[BaseException]
    summary: str
    text: str
    place: str
    raised: Raised | None


@dataclass(frozen=True, slots=True)
class Observation:
    """What happened in one case. `reach` is how far the test had got with the student's code.

    `stall` is 1 for a time-out. Any other stop is the share of one that it took: a loop may fill the memory first.
    `reduced` describes the test's values that reached the code with less than they had.
    """

    failure: Failure | None
    skipped: bool
    stopped: Cause | None
    reach: Reach
    calls: Sequence[Call]
    printed: str
    stall: float
    reduced: Set[str]

    @property
    def passed(self) -> bool:
        return not (self.failure or self.stopped)

    @property
    def failed(self) -> bool:
        return not (self.passed or self.skipped)


Enough = Callable[[Mapping[str, Observation]], bool]  # whether these observations make the rest needless


@dataclass(slots=True)
class Run:
    """What one program did on a file's cases, by name. A case that was given up has no observation."""

    seen: dict[str, Observation] = field(default_factory=dict)
    import_stops: list[Cause] = field(default_factory=list)
    import_troubles: list[Raised] | None = None
    import_printed: str = ""
    dropped_output: bool = False
    refused: set[str] = field(default_factory=set)  # among the sandbox's ATTEMPTS

    @property
    def cannot_import(self) -> bool:
        """Whether importing was stopped for good: even without the top level's work, or in the libraries."""
        return len(self.import_stops) > 1 or "libraries" in self.import_stops

    @property
    def is_hopeless(self) -> bool:
        stalls = sum(seen.stall for seen in self.seen.values()) + len(self.import_stops)
        finished = any(seen.reach == "called" and not seen.stopped for seen in self.seen.values())
        return stalls >= (MOST_STALLS if finished else HOPELESS_STALLS)


class Runnable(Protocol):
    """A compiled solver. Its `definitions` are its code without the top level's work, for when that never ends."""

    @property
    def code(self) -> Code: ...
    def definitions(self) -> Code: ...


class Runner:
    """Runs cases against programs in one sandbox."""

    def __init__(self, plugin: Plugin, sandbox: Sandbox) -> None:
        self._plugin, self._sandbox, self._limits = plugin, sandbox, sandbox.limits
        self._patience = Patience(sandbox.limits)

    def run(
        self,
        tests: Collection,
        program: Runnable,
        values: Values,
        *,
        only: Container[str] | None = None,
        enough: Enough | None = None,
        own: bool = False,
        salt: int = 0,
    ) -> Run:
        """Run the cases, or `only` some. `own` is for the exercise's own code, which needs no worker to itself."""
        run, queue, code = Run(), [case for case in tests.cases if only is None or case.name in only], program.code
        self._plugin.prepare(tests, values, salt)
        while queue and not (run.cannot_import or run.is_hopeless):
            with closing(Guest(self._sandbox, code, ENDINGS, own=own, seeded=tests.seeded)) as guest:
                if self._import(guest, run):
                    self._run_cases(guest, queue, run, enough)
                else:
                    code = program.definitions()
        return run

    def _import(self, guest: Guest, run: Run) -> bool:
        try:
            troubles = guest.load()
        except Stopped as stopped:
            run.import_stops.append(stopped.cause)
            return False
        if run.import_troubles is None:
            run.import_troubles, run.import_printed = troubles, guest.printed
        return True

    def _run_cases(self, guest: Guest, queue: list[PytestCase], run: Run, enough: Enough | None) -> None:
        shared = False  # a fixture that outlives its case may hold what the student returned
        try:
            while queue and not guest.stopped:
                case = queue.pop(0)
                guest.begin(self._limits.case_seconds, in_place=case.in_place)
                requests, lookups = guest.requests, guest.lookups
                with self._patience:
                    ending = self._plugin.run(case, guest, queue)
                reach: Reach = "looked" if guest.lookups > lookups else "untouched"
                if (guest.requests > requests and not ending.in_fixture) or (shared and case.shares_fixtures):
                    reach = "called"
                shared |= ending.fixture_used_student
                failure, stall = _failure(ending, case), self._stall(guest, ending)
                run.seen[case.name] = Observation(
                    failure, ending.skipped, guest.stopped, reach, guest.calls, guest.printed, stall, guest.reduced
                )
                if isinstance(ending.error, SlowTest):
                    guest.stopped = "garbled"  # it may have been cut off halfway through a reply
                ending.error = None  # its traceback leads back here, and the whole run would wait for the collector
                if enough and enough(run.seen):
                    queue.clear()
                if guest.stopped in (*STALLS, "memory"):
                    _put_siblings_last(case, queue)
        finally:
            run.dropped_output |= guest.dropped_output
            run.refused |= guest.refused
            self._plugin.drop_fixtures()

    def _stall(self, guest: Guest, ending: Ending) -> float:
        if guest.stopped in STALLS or isinstance(ending.error, SlowTest):
            return 1
        return guest.spent / self._limits.case_seconds if guest.stopped else 0


def _put_siblings_last(case: PytestCase, queue: list[PytestCase]) -> None:
    """Move the other cases of this case's test to the end, so that giving up never rests on stalls of one kind."""
    siblings = [other for other in queue if other.item.function is case.item.function]
    half = len(siblings) // 2
    queue[:] = [other for other in queue if other.item.function is not case.item.function]
    queue += siblings[half:] + siblings[:half]


def _failure(ending: Ending, case: PytestCase) -> Failure | None:
    if (error := ending.error) is None:
        return None
    text = f"no fixture is named '{error.argname}'" if isinstance(error, pytest.FixtureLookupError) else str(error)
    folder = os.path.dirname(case.item.path)
    frames = [(frame.f_code.co_filename, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    place = next((f"{os.path.basename(file)}:{line}" for file, line in reversed(frames) if file.startswith(folder)), "")
    text = ADDRESS.sub(">", text[: 2 * MAX_DETAIL])[:MAX_DETAIL]
    return Failure(type(error), _summary(error), text, place, raised_by_guest(error))


def _summary(error: BaseException) -> str:
    if isinstance(error, Mismatch):
        return error.summary
    if isinstance(error, UndefinedError):
        return f"does not define {error.name}"
    if isinstance(error, pytest.fail.Exception) and str(error).startswith("DID NOT RAISE"):
        return DID_NOT_RAISE
    return "gave a wrong result"
