"""Bounds on the tests' own code. A returned value can be made to cost its reader any amount of time or memory."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import pytest

from grader.sandbox.limits import CALLBACK_CASES, MEGABYTE, Allowance

CPU_SECONDS = 30
WALL_FACTOR = 10
MEMORY_MB = 2048


class SlowTest(pytest.fail.Exception):  # type: ignore[misc, name-defined]
    """The test's own code ran out of time."""


def install(limits: Allowance) -> None:
    """Prepare this process, once, for `patience`, and cap its memory."""

    def interrupt(*_: object) -> NoReturn:
        raise SlowTest("the test's own code did not finish")

    if sys.platform != "win32":
        for alarm in (signal.SIGPROF, signal.SIGALRM):
            signal.signal(alarm, interrupt)
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            limit = int((MEMORY_MB + 2 * limits.memory_mb) * MEGABYTE)
            resource.setrlimit(resource.RLIMIT_AS, (limit, resource.getrlimit(resource.RLIMIT_AS)[1]))


@contextmanager
def patience(limits: Allowance) -> Iterator[None]:
    """Raises `SlowTest` in the block if it takes far longer than any case should."""
    if sys.platform == "win32":
        yield
        return
    signal.setitimer(signal.ITIMER_PROF, CPU_SECONDS + limits.case_seconds * (1 + CALLBACK_CASES))
    signal.setitimer(signal.ITIMER_REAL, (CPU_SECONDS + limits.case_seconds + limits.wall_seconds) * WALL_FACTOR)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)
