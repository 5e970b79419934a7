"""The way in to code grading. It imports neither pytest nor numpy: those live in the processes that it starts."""

import hmac
import pickle
import secrets
import tempfile
import threading
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, Self

from grader.errors import UserError
from grader.solver.handin import hand_in, our_fault
from grader.solver.records import CodeResult, Limits, Suite, Trust
from grader.solver.session_link import Failed, FindFaults, SessionLink, Setup
from grader.solver.starter import SessionStarter, shared_starter

MAX_SESSIONS = 10
MAX_REQUESTS = 2000  # of one session: pytest keeps a little of each variant's public tests for good


class CodeGrader:
    """Grades submissions, one at a time and from any thread. It costs nothing until it has code to run.

    `scope` names the assignment, for `rng`. `private` lists folders that student code must never read.
    Where code cannot be confined, `trust` decides: "others" refuses, and "own" runs it in a plain timed process,
    as "unconfined" always does.
    """

    def __init__(self, secret: bytes, scope: str, *, trust: Trust = "others", private: Sequence[Path] = ()) -> None:
        self._secret, self._scope, self._trust = secret, scope, trust
        self._private = tuple(Path(path).resolve() for path in private)
        self._sessions: dict[Suite, SessionLink] = {}
        self._starter: SessionStarter | None = None  # kept for the next session
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        with self._lock:
            while self._sessions:
                self._sessions.popitem()[1].close()
            self._starter = None

    def warm_up(self) -> None:
        """Begin the imports that grading needs. Processes forked after this share them, and students' libraries."""
        self._starter = shared_starter()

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

    def _start(self, suite: Suite) -> SessionLink:
        if len(self._sessions) >= MAX_SESSIONS:
            # Each student's parts come round in the same order, so the oldest session is the next to be needed.
            self._sessions.popitem()[1].close()
        key = hmac.digest(self._secret, f"hidden cases\0{self._scope}\0{suite.file}".encode(), "sha256")
        folder = Path(tempfile.gettempdir(), f"betahat-{secrets.token_hex(6)}").resolve()
        session = SessionLink(Setup(suite, key, self._trust, self._private, folder))
        self._starter = session.starter
        return session
