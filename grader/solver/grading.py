"""The way in to code grading. It imports neither pytest nor numpy: those live in the processes that it starts."""

import hmac
import os
import pickle
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import IO, Any, Self, cast

from grader.errors import UserError
from grader.solver.handin import hand_in, our_fault
from grader.solver.records import CodeResult, Limits, Suite, Trust

MAX_SESSIONS = 10
MAX_REQUESTS = 2000  # of one session: pytest keeps a little of each variant's public tests for good
GOODBYE = "goodbye"
# Imports make many lasting objects and no garbage; the session turns collection on again after them.
START = "import gc; gc.disable(); from grader.solver.session import main; main()"
KEPT_SETTINGS = ("PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX")


@dataclass(frozen=True, slots=True)
class Setup:
    """The first message to a session. Each later one is a pickled variant of `suite` and a request about it.

    `key` seeds the hidden cases, and does not give the secret away.
    """

    suite: Suite
    key: bytes
    trust: Trust
    private: tuple[Path, ...]
    folder: Path


@dataclass(frozen=True, slots=True)
class FindFaults:
    """A request to test a suite's tests."""

    thorough: bool


@dataclass(frozen=True, slots=True)
class Failed:
    """A request that went wrong on our side. A session that is `spent` cannot take another."""

    problem: str
    spent: bool


class CodeGrader:
    """Grades submissions, one at a time and from any thread. It costs nothing until it has code to run.

    `scope` names the assignment, for `rng`. `private` lists folders that student code must never read.
    Where code cannot be confined, `trust` decides: "others" refuses, and "own" runs it in a plain timed process,
    as "unconfined" always does.
    """

    def __init__(self, secret: bytes, scope: str, *, trust: Trust = "others", private: Sequence[Path] = ()) -> None:
        self._secret, self._scope, self._trust = secret, scope, trust
        self._private = tuple(Path(path).resolve() for path in private)
        self._sessions: dict[Suite, Session] = {}
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            while self._sessions:
                self._sessions.popitem()[1].close()

    def prove(self) -> None:
        """Refuse now, with `UserError`, if grading would. Each sandbox also tests itself before its first use."""
        if self._trust != "others":
            return
        from grader.sandbox.selftest import confine, refusal

        sandbox, trials = confine(Limits(), self._private)
        if not sandbox:
            raise refusal(trials)
        sandbox.close()

    def grade(self, suite: Suite, files: Mapping[str, bytes]) -> CodeResult:
        """Mark a student's files, given by base name, against the hidden tests."""
        return self._mark(suite, files, public=False)

    def run_public(self, suite: Suite, files: Mapping[str, bytes]) -> CodeResult:
        """Run the public tests, and show failures in full. With trust "own", `tests` stands in if there are none."""
        if not suite.public_tests and self._trust != "own":
            return CodeResult("blank", Fraction(0), "This exercise has no public tests.")
        return self._mark(suite, files, public=True)

    def faults(self, suite: Suite, thorough: bool = True) -> list[str]:
        """What is wrong with the suite itself. Unless `thorough`, the costlier trials are left out."""
        answer: list[str] | Failed = self._ask(suite, FindFaults(thorough))
        return [answer.problem] if isinstance(answer, Failed) else answer

    def _mark(self, suite: Suite, files: Mapping[str, bytes], *, public: bool) -> CodeResult:
        work = hand_in(suite, files)
        answer = work if isinstance(work, CodeResult) else self._ask(suite, (work, public))
        return our_fault(answer.problem) if isinstance(answer, Failed) else answer

    def _ask(self, suite: Suite, request: Any) -> Any:
        with self._lock:
            session = self._sessions.pop(suite.shared, None) or self._start(suite.shared)
            try:
                answer = session.ask((pickle.dumps(suite), request))
            except BaseException:
                session.interrupt()
                raise
            if (isinstance(answer, Failed) and answer.spent) or session.requests >= MAX_REQUESTS:
                session.close()
            else:
                self._sessions[suite.shared] = session
        if isinstance(answer, UserError):
            raise answer
        return answer

    def _start(self, suite: Suite) -> "Session":
        if len(self._sessions) >= MAX_SESSIONS:
            # Each student's parts come round in the same order, so the oldest session is the next to be needed.
            self._sessions.popitem()[1].close()
        key = hmac.digest(self._secret, f"hidden cases\0{self._scope}\0{suite.file}".encode(), "sha256")
        folder = Path(tempfile.mkdtemp(prefix="betahat-")).resolve()
        return Session(Setup(suite, key, self._trust, self._private, folder))


class Session:
    """Our end of the process that runs one suite's tests. Both ends are trusted: students' files cross only as text."""

    def __init__(self, setup: Setup) -> None:
        self.requests = 0
        self._folder = setup.folder
        self._unsent = pickle.dumps(setup)
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the session)
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-W", "ignore", "-c", START],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self._log,
            cwd=setup.folder,
            env=_environment() | {"TMPDIR": str(setup.folder)},
            start_new_session=True,
        )

    def ask(self, request: Any) -> Any:
        requests, replies = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        self.requests += 1
        try:
            requests.write(self._unsent + pickle.dumps(request))
            requests.flush()
            self._unsent = b""
            return pickle.load(replies)
        except (OSError, EOFError, pickle.UnpicklingError):
            self._log.seek(0)
            log = self._log.read()[-2000:].decode(errors="replace")
            return Failed(f"The process that runs the tests ended without an answer. {log}".strip(), spent=True)

    def interrupt(self) -> None:
        self._process.terminate()
        self.close()

    def close(self) -> None:
        # A process forked from ours may hold the pipe open, so its closing cannot be the signal to end.
        with suppress(OSError):
            self._process.communicate(pickle.dumps(GOODBYE))
        self._process.wait()
        self._log.close()
        shutil.rmtree(self._folder, ignore_errors=True)


def _environment() -> dict[str, str]:
    """This process's environment, less the secret and whatever would change how tests run, such as PYTHONOPTIMIZE."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in KEPT_SETTINGS or not name.startswith(("PYTHON", "PYTEST", "BETAHAT_SECRET"))
    }
    paths = [*filter(os.path.isabs, sys.path), str(Path(__file__).parents[2])]
    return kept | {
        "PYTHONPATH": os.pathsep.join(dict.fromkeys(paths)),
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }
