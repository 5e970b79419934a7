"""Running students' code away from the threads that answer requests."""

import json
import logging
import threading
from collections import deque
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from importlib.metadata import version
from pathlib import Path

from cachetools import TTLCache
from pydantic import TypeAdapter

from grader.errors import UserError
from grader.files import fingerprint
from grader.solver.grading import CodeGrader
from grader.solver.handin import our_fault
from grader.solver.records import CodeResult, Suite, Trust
from grader.submissions.database import Database

_SECONDS_REMEMBERED = 600
_MOST_SCOPES = 3
_RESULT = TypeAdapter(CodeResult)

WAITING = CodeResult("error", Fraction(0), "The code is waiting to be run.")

log = logging.getLogger("betahat")


@dataclass(frozen=True)
class CodeJob:
    """One run of a suite of tests on a student's files.

    `scope` names the assignment. A job whose `owner` sends a newer `trial` is dropped if it has not begun.
    """

    owner: str
    scope: str
    suite: Suite
    files: Mapping[str, bytes]
    public: bool = False
    trial: bool = False

    @cached_property
    def id(self) -> str:
        """A digest that changes with the code, the tests, or the betahat that runs them."""
        files = (text for name, code in sorted(self.files.items()) for text in (name.encode(), code))
        return fingerprint(
            self.owner.encode(), self.scope.encode(), _tests_id(self.suite), bytes([self.public]), *files
        )


@lru_cache(maxsize=256)
def _tests_id(suite: Suite) -> bytes:
    return fingerprint(ascii((version("betahat"), suite)).encode()).encode()


class CodeQueue:
    """A queue of code to run, which takes owners in turn so that slow code holds up each other student only once.

    Results are kept in the database, if there is one. A failure of ours is not, so the job is tried again later.
    """

    def __init__(self, secret: bytes, trust: Trust, private: Path, database: Database | None = None) -> None:
        self._secret, self._trust, self._private, self._database = secret, trust, private, database
        self._graders: dict[str, CodeGrader] = {}
        self._waiting: dict[str, deque[CodeJob]] = {}
        self._running: str | None = None
        self._recent: TTLCache[str, CodeResult] = TTLCache(maxsize=4096, ttl=_SECONDS_REMEMBERED)
        self._changed = threading.Condition()
        self._closed = False
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def result(self, job: CodeJob) -> CodeResult:
        """The job's result, or else `WAITING`, in which case the job is now in the queue."""
        if known := self.known(job):
            return known
        with self._changed:
            if not self.is_pending(job) and job.id not in self._recent:
                queue = self._waiting.get(job.owner, deque())
                kept = (other for other in queue if not (job.trial and other.trial and other.suite == job.suite))
                self._waiting[job.owner] = deque([*kept, job])
                self._changed.notify()
        return WAITING

    def known(self, job: CodeJob) -> CodeResult | None:
        """As `result`, but None for a job that was never asked for."""
        with self._changed:
            if job.id in self._recent:
                return self._recent.get(job.id)
            if self.is_pending(job):
                return WAITING
        stored = self._database.code_result(self._key(job)) if self._database else None
        return _RESULT.validate_python(json.loads(stored)) if stored else None

    def is_pending(self, job: CodeJob) -> bool:
        """Whether the job is in the queue or running."""
        with self._changed:
            return job.id in (self._running, *(other.id for other in self._waiting.get(job.owner, ())))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        self._thread.join()

    def _key(self, job: CodeJob) -> str:
        return fingerprint(self._secret, job.id.encode())

    def _work(self) -> None:
        while job := self._next():
            try:
                result = self._run(job)
            except UserError as error:
                log.error("%s", error)
                result = our_fault(str(error))
            except Exception as error:
                log.exception("Code could not be run.")
                result = our_fault(repr(error))
            with self._changed:
                self._recent[job.id], self._running = result, None
        for grader in self._graders.values():
            grader.close()

    def _next(self) -> CodeJob | None:
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or self._closed)
            if self._closed:
                return None
            queue = self._waiting.pop(next(iter(self._waiting)))
            job = queue.popleft()
            if queue:
                self._waiting[job.owner] = queue
            self._running = job.id
            return job

    def _run(self, job: CodeJob) -> CodeResult:
        grader = self._grader(job.scope)
        result = (grader.run_public if job.public else grader.grade)(job.suite, job.files)
        if self._database and result.verdict != "error" and not job.trial:
            self._database.save_code_result(self._key(job), json.dumps(_RESULT.dump_python(result), default=str))
        return result

    def _grader(self, scope: str) -> CodeGrader:
        """The assignment's grader. Each holds processes, so only the most recently used are kept."""
        grader = self._graders.pop(scope, None)
        if len(self._graders) >= _MOST_SCOPES:
            self._graders.pop(next(iter(self._graders))).close()
        self._graders[scope] = grader or CodeGrader(self._secret, scope, trust=self._trust, private=[self._private])
        return self._graders[scope]


class QueuedGrader(CodeGrader):
    """A code grader that takes its results from a queue. Marks are not final while it has `awaited` jobs."""

    def __init__(self, queue: CodeQueue, owner: str, scope: str, *, trial: bool = False) -> None:
        super().__init__(b"", scope)
        self._queue, self._owner, self._trial = queue, owner, trial
        self.awaited: list[CodeJob] = []

    @property
    def is_waiting(self) -> bool:
        return bool(self.awaited)

    def grade(self, suite: Suite, files: Mapping[str, bytes]) -> CodeResult:
        job = CodeJob(self._owner, self._scope, suite, files, trial=self._trial)
        if (result := self._queue.result(job)) is WAITING:
            self.awaited.append(job)
        return result
