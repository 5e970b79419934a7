"""The messages between a `CodeGrader` and a session, and the grader's end of their pipes."""

import os
import pickle
import shutil
import signal
import tempfile
import weakref
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any

from grader.solver.records import Suite, Trust
from grader.solver.starter import SessionStarter, last_words, shared_starter

GOODBYE = "goodbye"


@dataclass(frozen=True, slots=True)
class Setup:
    """The first message to a session, which answers with its process id.

    Each later one is a pickled variant of `suite` and a request about it.
    `key` seeds the hidden cases, and does not give the secret away.
    The session makes its `folder` itself, so that a run which is killed before the session is up leaves none.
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


class SessionLink:
    """Our end of the process that runs one suite's tests. Both ends are trusted: students' files cross only as text."""

    def __init__(self, setup: Setup) -> None:
        self.requests = 0
        self._folder = setup.folder
        self._setup: Setup | None = setup  # until it is sent
        self._pid: int | None = None
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the session)
        their_requests, requests = os.pipe()
        replies, their_replies = os.pipe()
        self._requests, self._replies = open(requests, "wb"), open(replies, "rb")  # noqa: SIM115 (likewise)
        try:
            self.starter = _start(their_requests, their_replies, self._log.fileno())
        finally:
            os.close(their_requests)
            os.close(their_replies)
        self._unclosed = weakref.finalize(self, _abandon, os.getpid(), self._requests, self.starter)

    def ask(self, request: Any) -> Any:
        self.requests += 1
        try:
            if self._setup:
                self._pid, self._setup = self._exchange(self._setup), None
            return self._exchange(request)
        except (OSError, EOFError, pickle.UnpicklingError):
            log = last_words(self._log) or self.starter.complaint()
            return Failed(f"The process that runs the tests ended without an answer. {log}".strip(), spent=True)

    def interrupt(self) -> None:
        """End the session in the middle of a request."""
        if self._pid:
            with suppress(OSError):
                os.kill(self._pid, signal.SIGTERM)
        self.close()

    def close(self) -> None:
        self._unclosed.detach()
        # A process forked from ours may hold the pipe open, so its closing cannot be the signal to end.
        with suppress(OSError), self._requests:
            pickle.dump(GOODBYE, self._requests)
        with self._replies, self._log:
            self._replies.read()  # which returns when the session has ended
        shutil.rmtree(self._folder, ignore_errors=True)

    def _exchange(self, message: Any) -> Any:
        pickle.dump(message, self._requests)
        self._requests.flush()
        return pickle.load(self._replies)


def _abandon(owner: int, requests: IO[bytes], _starter: SessionStarter) -> None:
    """Tell a session that was never closed to end. Its starter waits for that, and so is kept until now.

    The starter's signal is not enough: Python misses one that comes just before a read that blocks.
    """
    if os.getpid() == owner:
        with suppress(OSError):
            os.write(requests.fileno(), pickle.dumps(GOODBYE))  # a thread that is still grading closes the file


def _start(*descriptors: int) -> SessionStarter:
    """Start a session, and return its starter: a new one, if the last has been killed."""
    try:
        (starter := shared_starter()).start(*descriptors)
    except OSError:
        (starter := shared_starter(new=True)).start(*descriptors)
    return starter
