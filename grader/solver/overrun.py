"""Bounds on the tests' own code. A returned value can be made to cost its reader any amount of time or memory."""

import signal
import sys
from contextlib import suppress
from typing import NoReturn

import pytest

from grader.sandbox.limits import CALLBACK_CASES, MEGABYTE, Allowance

CPU_SECONDS = 30
WALL_FACTOR = 10
MEMORY_MB = 2048


class SlowTest(pytest.fail.Exception):  # type: ignore[misc, name-defined]
    """The test's own code ran out of time."""


def install(limits: Allowance) -> None:
    """Prepare this process, once, for `Patience`, and cap its memory."""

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


class Patience:
    """A block of the tests' code, in which `SlowTest` is raised if it takes far longer than any case should."""

    def __init__(self, limits: Allowance) -> None:
        self._timers: dict[int, float] = {}
        if sys.platform != "win32":
            self._timers = {
                signal.ITIMER_PROF: CPU_SECONDS + limits.case_seconds * (1 + CALLBACK_CASES),
                signal.ITIMER_REAL: (CPU_SECONDS + limits.case_seconds + limits.wall_seconds) * WALL_FACTOR,
            }

    def __enter__(self) -> None:
        for timer, seconds in self._timers.items():
            signal.setitimer(timer, seconds)

    def __exit__(self, *_: object) -> None:
        for timer in self._timers:
            signal.setitimer(timer, 0)
