"""The grader's end of a worker process: sends a request, and waits for the reply within the limits."""

import ctypes
import marshal
import os
import select
import subprocess
import threading
import time
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import IO, Protocol, cast

from grader.sandbox import scratch, wire
from grader.sandbox.clocks import cpu_seconds
from grader.sandbox.limits import MEGABYTE, Allowance, SandboxError, Stopped
from grader.sandbox.nursery import Zygote
from grader.sandbox.standalone import OUT_OF_TIME

TICK_MS = 50
CHUNK = 1 << 16


class Process(Protocol):
    """A running worker."""

    @property
    def spent(self) -> float:
        """The CPU seconds used of its last budget, where that can be measured."""

    def exchange(self, request: wire.Message) -> bytes | bytearray:
        """Send a request and return the reply's JSON, or raise `Stopped`.

        A request's `budget` is CPU time for it and those that follow, and its `extra` adds to that. Time between a
        reply and the next request is the test's, and is not counted.
        """

    def close(self) -> None:
        """End the process and empty its folder."""


class Forked:
    """A confined child of the zygote. Its time is measured from outside, where it cannot interfere."""

    def __init__(self, zygote: Zygote, folder: Path, limits: Allowance) -> None:
        self.zygote, self._folder, self._limits = zygote, folder, limits
        self._processors = _share_processor(zygote.pid)
        their_requests, self._requests = os.pipe()
        self._replies, their_replies = os.pipe()
        try:
            self._pid = zygote.work(their_requests, their_replies)
        finally:
            os.close(their_requests)
            os.close(their_replies)
        os.set_blocking(self._requests, False)
        self._writable, self._readable = select.poll(), select.poll()
        self._writable.register(self._requests, select.POLLOUT)
        self._readable.register(self._replies, select.POLLIN)
        self._spent = self._budget = self._cpu_before = self._started = self._answered = self._next_inspection = 0.0
        self._queued_before: float | None = None
        self._status: int | None = None

    @property
    def spent(self) -> float:
        if self._status is None:
            self._spent = cpu_seconds(self._pid) - self._cpu_before
        return self._spent

    def exchange(self, request: wire.Message) -> bytes | bytearray:
        self._started += time.monotonic() - self._answered
        if "budget" in request:
            self._budget, self._cpu_before = request["budget"], cpu_seconds(self._pid)
            self._started, self._queued_before = time.monotonic(), None
            self._next_inspection = min(TICK_MS / 1000, self._budget)
        self._budget += request.get("extra", 0)
        try:
            self._send(wire.frame(marshal.dumps(request)))
            return self._receive()
        except (BrokenPipeError, EOFError):
            self._spent = self.spent  # while there is still a clock to read
            raise Stopped("exit" if self._end() >= 0 else "crash") from None
        finally:
            self._answered = time.monotonic()

    def pause(self) -> None:
        """Leave the worker idle, and the folder empty, while others run."""
        with suppress(OSError):
            os.sched_setaffinity(0, self._processors)
        scratch.empty(self._folder)

    def resume(self) -> None:
        self._processors = _share_processor(self._pid)

    def close(self) -> None:
        try:
            self._end()  # first, or it would wake and spend time on an orderly exit
        finally:
            os.close(self._requests)
            os.close(self._replies)
            self.pause()

    def _send(self, data: bytes) -> None:
        rest = memoryview(data)
        while True:
            try:  # noqa: SIM105 (this runs for every call, and `suppress` is slow)
                rest = rest[os.write(self._requests, rest) :]
            except BlockingIOError:
                pass
            if not rest:
                return
            self._wait(self._writable)

    def _receive(self) -> bytearray:
        data, size = bytearray(), wire.HEADER.size
        while len(data) < size:
            self._wait(self._readable)
            if not (chunk := os.read(self._replies, CHUNK)):
                raise EOFError
            data += chunk
            if len(data) >= size == wire.HEADER.size:
                size += _length(data, self._limits)
        return data[wire.HEADER.size :]

    def _wait(self, poll: "select.poll") -> None:
        while True:
            ready = poll.poll(TICK_MS)
            if (elapsed := time.monotonic() - self._started) > self._next_inspection:
                self._inspect(elapsed)
            if ready:
                return

    def _inspect(self, elapsed: float) -> None:
        """Check the time limits and the size of the folder, which is too slow to do for every reply."""
        if (left := self._budget - self.spent) < 0:
            raise Stopped("cpu")
        self._next_inspection = elapsed + min(TICK_MS / 1000, left)  # on one processor, it cannot run out sooner
        queued = self._time_queued()
        if self._queued_before is None:
            self._queued_before = queued
        if elapsed - (queued - self._queued_before) > self._budget + self._limits.wall_seconds:
            raise Stopped("wall")
        if scratch.is_overfull(self._folder, self._limits):
            raise Stopped("scratch")

    def _time_queued(self) -> float:
        """Seconds that either end was ready to run while others had the processors, where the kernel counts them."""
        try:
            return sum(int(Path(f"/proc/{end}/schedstat").read_bytes().split()[1]) for end in (self._pid, "self")) / 1e9
        except OSError:
            return 0.0

    def _end(self) -> int:
        if self._status is None:
            self._status = self.zygote.end(self._pid)
        return self._status


class Plain:
    """An ordinary subprocess, with a time limit and no protection. Works on every system."""

    def __init__(self, process: subprocess.Popen[bytes], folder: Path, limits: Allowance) -> None:
        self._process, self._folder, self._limits = process, folder, limits
        self._requests, self._replies = cast(IO[bytes], process.stdin), cast(IO[bytes], process.stdout)
        self.spent = self._deadline = self._answered = 0.0
        if not self._replies.read(1):
            self.close()
            raise SandboxError("Python could not be started with numpy")

    def exchange(self, request: wire.Message) -> bytes:
        self._deadline += time.monotonic() - self._answered + request.get("extra", 0)
        if "budget" in request:
            self._deadline = time.monotonic() + request["budget"] + self._limits.wall_seconds
        timer = threading.Timer(self._deadline - time.monotonic(), self._process.kill)
        timer.start()
        try:
            self._requests.write(wire.frame(marshal.dumps(request)))
            self._requests.flush()
            return self._read(_length(self._read(wire.HEADER.size), self._limits))
        except (OSError, EOFError):
            status = self._process.wait()
            if status == OUT_OF_TIME:
                raise Stopped("cpu") from None
            if time.monotonic() >= self._deadline:
                raise Stopped("wall") from None
            raise Stopped("exit" if status >= 0 else "crash") from None
        finally:
            timer.cancel()
            self._answered = time.monotonic()

    def close(self) -> None:
        with suppress(OSError), self._process:
            self._process.kill()
        self._process.wait()
        scratch.empty(self._folder)

    def _read(self, size: int) -> bytes:
        if len(data := self._replies.read(size)) < size:
            raise EOFError
        return data


def _share_processor(other: int) -> set[int]:
    """Keep this thread and a worker, or its zygote, where this thread is now. Returns where this thread could run.

    They only take turns, and waking an idle processor for each turn adds a fifth to the cost. Between workers the
    system is free to move them.
    """
    before, processor = os.sched_getaffinity(0), _libc().sched_getcpu()
    with suppress(OSError, ValueError):
        for pid in (other, 0):
            os.sched_setaffinity(pid, {processor})
    return before


@cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None)


def _length(data: bytes | bytearray, limits: Allowance) -> int:
    length: int = wire.HEADER.unpack_from(data)[0]
    if length > limits.reply_mb * MEGABYTE:
        raise Stopped("reply")
    return length
