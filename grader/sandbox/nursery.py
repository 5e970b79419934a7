"""The grader's end of the zygotes: one for each set of slow libraries that submissions import.

A worker's zygote holds just the listed libraries that its own code names, imported in one fixed order. So the worker
starts the same whatever classmates import, and whether or not that zygote had to be made for it.
"""

import socket
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from grader.sandbox import scratch
from grader.sandbox.limits import Allowance, SandboxError

# Zygotes whose lists begin alike share that beginning, so the slowest and commonest come first.
SLOW_LIBRARIES = (
    "scipy.stats",
    "pandas",
    "matplotlib.pyplot",
    "statsmodels.api",
    "statsmodels.formula.api",
    "sklearn",
    "sklearn.linear_model",
    "seaborn",
    "scipy.optimize",
    "scipy.linalg",
    "scipy.special",
    "scipy.sparse",
    "sympy",
    "matplotlib",
    "sklearn.metrics",
    "sklearn.model_selection",
    "sklearn.preprocessing",
)
MAX_DEPTH = 6
MAX_ZYGOTES = 10  # each holds tens of megabytes of its own
FORKS_BEFORE_PACKING = 20  # which costs as much as it saves in thirty
HUGE_PAGE = 2 << 20

Libraries = tuple[str, ...]


def cpu_seconds(pid: int) -> float:
    """The CPU time that a process has used."""
    return time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid computes it


class Zygote:
    """The grader's handle on a running zygote. `seconds` is the CPU time that its slow libraries took to import."""

    def __init__(self, control: socket.socket, pid: int, seconds: float = 0.0) -> None:
        from grader.sandbox.confinement import memory_in_use  # which Windows cannot import

        self.control, self.pid, self.seconds = control, pid, seconds
        self._memory = memory_in_use(pid)
        self._forks = 0

    def work(self, requests: int, replies: int) -> int:
        """Fork a worker on these pipes, and return its process id."""
        self._forks += 1
        if self._forks == FORKS_BEFORE_PACKING:
            self._pack()
        return self.order(f"work {self._memory}", requests, replies)

    def end(self, pid: int) -> int:
        """End a child, and return its exit status."""
        return self.order(f"end {pid}")

    def _pack(self) -> None:
        """Have the zygote move its heap to huge pages, which takes a third off the cost of forking a large one."""
        with suppress(OSError):
            for line in Path(f"/proc/{self.pid}/maps").read_text().splitlines():
                span, permissions, _, _, inode, *_ = line.split()
                start, end = (int(address, 16) for address in span.split("-"))
                if permissions == "rw-p" and inode == "0" and end - start >= HUGE_PAGE:
                    self.order(f"pack {start} {end - start}")

    def order(self, words: str, *descriptors: int) -> int:
        try:
            socket.send_fds(self.control, [words.encode()], descriptors)
            return int(self.control.recv(32))
        except (OSError, ValueError) as error:
            raise SandboxError("the process that starts confined workers has ended") from error


class Nursery:
    """A tree of zygotes that grows from `first`, which has only numpy. The least recently used make way."""

    def __init__(self, first: Zygote, folder: Path, limits: Allowance) -> None:
        self._first, self._folder, self._limits = first, folder, limits
        self._branches: dict[Libraries, Zygote] = {}  # each after all that were forked from it
        self._failed: set[Libraries] = set()

    def zygote(self, imported: Iterable[str], before_ending: Callable[[], None]) -> Zygote:
        """The zygote for code that imports these names. A library that fails here is left to the worker.

        `before_ending` is called before another zygote is ended to make room.
        """
        path: Libraries = ()
        for library in slow_among(imported):
            longer = (*path, library)
            if longer not in self._branches and longer not in self._failed:
                self._branch(longer)
            path = longer if longer in self._branches else path
        for depth in range(len(path), 0, -1):
            self._branches[path[:depth]] = self._branches.pop(path[:depth])
        while len(self._branches) > MAX_ZYGOTES:
            before_ending()
            self._end(next(iter(self._branches)))
        return self._at(path)

    def close(self) -> None:
        for path in sorted(self._branches, key=len, reverse=True):
            with suppress(SandboxError):
                self._end(path)

    def _at(self, path: Libraries) -> Zygote:
        return self._branches[path] if path else self._first

    def _branch(self, path: Libraries) -> None:
        parent = self._at(path[:-1])
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            pid = parent.order(f"branch {path[-1]}", theirs.fileno())
        ours.settimeout(self._limits.library_seconds + self._limits.wall_seconds)
        try:
            is_ready = ours.recv(32) == b"ready"
        except OSError:
            is_ready = False
        ours.settimeout(None)
        if is_ready and (seconds := parent.seconds + cpu_seconds(pid)) <= self._limits.library_seconds:
            self._branches[path] = Zygote(ours, pid, seconds)
        else:
            self._failed.add(path)
            ours.close()
            parent.end(pid)
        scratch.empty(self._folder)  # matplotlib leaves its list of fonts there

    def _end(self, path: Libraries) -> None:
        zygote = self._branches.pop(path)
        zygote.control.close()
        self._at(path[:-1]).end(zygote.pid)


def slow_among(imported: Iterable[str]) -> Libraries:
    """The slow libraries that importing these names would load, less any that an earlier one has loaded."""
    names = [f"{name}." for name in imported]
    found = [library for library in SLOW_LIBRARIES if any(name.startswith(f"{library}.") for name in names)]
    kept = [each for i, each in enumerate(found) if not any(other.startswith(f"{each}.") for other in found[:i])]
    return tuple(kept[:MAX_DEPTH])
