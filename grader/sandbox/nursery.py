"""The grader's end of a sandbox's zygotes: one for each set of slow libraries that submissions import.

A worker's zygote holds just the listed libraries that its own code names, imported in one fixed order. So the worker
starts the same whatever classmates import, and whether or not that zygote had to be made for it.
"""

import socket
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import accumulate
from pathlib import Path

from grader.sandbox import scratch
from grader.sandbox.importer_link import ImporterLink
from grader.sandbox.limits import Allowance, SandboxError
from grader.sandbox.wire import Message

# Lists that begin alike share the import of that beginning, so the slowest and commonest come first.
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
MAX_ZYGOTES = 10
FORKS_BEFORE_PACKING = 20  # which costs as much as it saves in thirty
HUGE_PAGE = 2 << 20

Libraries = tuple[str, ...]


class Zygote:
    """The grader's handle on a running zygote."""

    def __init__(self, control: socket.socket, pid: int) -> None:
        from grader.sandbox.confinement import memory_in_use  # which Windows cannot import

        self.control, self.pid = control, pid
        self.order(f"limit {memory_in_use(pid)}")
        self._forks = 0

    def work(self, requests: int, replies: int) -> int:
        """Fork a worker on these pipes, and return its process id."""
        self._forks += 1
        if self._forks == FORKS_BEFORE_PACKING:
            self._pack()
        return self.order("work", requests, replies)

    def end(self, pid: int) -> int:
        """End a child, and return its exit status."""
        return self.order(f"end {pid}")

    def close(self) -> None:
        """End the zygote, and wait until it has ended."""
        with suppress(OSError), self.control:
            self.control.shutdown(socket.SHUT_WR)
            self.control.recv(1)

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
    """A sandbox's zygotes, forked as they are needed. The least recently used make way.

    They come from the `shared` importer. If there is none, or it fails, the nursery starts one of its own.
    """

    def __init__(self, shared: ImporterLink | None, plan: Message, folder: Path, limits: Allowance) -> None:
        self._shared, self._plan, self._folder, self._limits = shared, plan, folder, limits
        self._own: ImporterLink | None = None
        self._zygotes: dict[Libraries, Zygote] = {}

    def zygote(self, imported: Iterable[str], before_ending: Callable[[], None]) -> Zygote:
        """The zygote for code that imports these names. `before_ending` is called before another makes way for it."""
        libraries = slow_among(name for name in imported if name.partition(".")[0] not in self._plan["withheld"])
        zygote = self._zygotes.pop(libraries) if libraries in self._zygotes else self._start(libraries)
        self._zygotes[libraries] = zygote
        if len(self._zygotes) > MAX_ZYGOTES:
            before_ending()
            self._zygotes.pop(next(iter(self._zygotes))).close()
        return zygote

    def close(self) -> None:
        while self._zygotes:
            self._zygotes.popitem()[1].close()
        if self._own:
            self._own.close()

    def _start(self, libraries: Libraries) -> Zygote:
        try:
            if self._shared:
                with suppress(SandboxError):
                    return Zygote(*self._shared.start_zygote(libraries, self._plan, self._limits))
            self._shared, self._own = None, self._own or ImporterLink(self._plan)
            return Zygote(*self._own.start_zygote(libraries, self._plan, self._limits))
        finally:
            scratch.empty(self._folder)  # matplotlib leaves its list of fonts there


def slow_among(imported: Iterable[str]) -> Libraries:
    """The slow libraries that importing these names would load, less any that an earlier one has loaded."""
    loaded = {each for name in imported for each in accumulate(name.split("."), "{}.{}".format)}
    found = [library for library in SLOW_LIBRARIES if library in loaded]
    kept = [each for i, each in enumerate(found) if not any(other.startswith(f"{each}.") for other in found[:i])]
    return tuple(kept[:MAX_DEPTH])
