"""Starts workers by one method of confinement, or by none."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Literal

from grader.sandbox import paths, scratch
from grader.sandbox.limits import MEGABYTE, Allowance, SandboxError
from grader.sandbox.nursery import Nursery, Zygote
from grader.sandbox.processes import Forked, Plain, Process
from grader.sandbox.syscalls import compile_filter

Method = Literal["landlock", "user", "none"]

ONE_THREAD = dict.fromkeys(("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"), "1")
NEEDED_TO_START = ("LD_LIBRARY_PATH", "SYSTEMROOT", "PYTHONHOME")


class Sandbox:
    """A place where untrusted code runs, one worker at a time.

    `folder` is its own, and workers can reach only the scratch folder within it.
    """

    def __init__(self, method: Method, limits: Allowance, private: Collection[Path] = ()) -> None:
        self.method, self.limits = method, limits
        with ExitStack() as stack:
            self.folder = Path(tempfile.mkdtemp(prefix="betahat-")).resolve()
            stack.callback(scratch.remove, self.folder)
            root = self.folder / "root"
            self._scratch = root / "scratch"
            self._scratch.mkdir(parents=True)
            root.chmod(0o755)
            self._plan: dict[str, Any] = {
                "method": method,
                "root": str(root),
                "scratch": "/scratch" if method == "user" else str(self._scratch),
                "libraries": [str(path) for path in paths.libraries()],
                "withheld": paths.withheld(private),
                "memory_bytes": int(limits.memory_mb * MEGABYTE),
                "file_bytes": int(limits.file_mb * MEGABYTE),
                "output_bytes": int(limits.output_kb * 1024),
            }
            self._idle: Forked | None = None
            self._nursery = None if method == "none" else self._start_zygote([*private, self.folder], stack)
            stack.callback(self._end_idle)
            self.close = stack.pop_all().close

    def start(self, libraries: Collection[str] = (), *, reuse: bool = False) -> Process:
        """Start a worker for code that imports these names. With `reuse`, it may be the one that `finish` kept."""
        if not self._nursery:
            return Plain(self._python("standalone", self._plan, subprocess.PIPE), self._scratch, self.limits)
        zygote = self._nursery.zygote(libraries, before_ending=self._end_idle)
        if reuse and self._idle and self._idle.zygote is zygote:
            process, self._idle = self._idle, None
            process.resume()
            return process
        return Forked(zygote, self._scratch, self.limits)

    def finish(self, process: Process, *, keep: bool = False) -> None:
        """End a worker, or `keep` one that has run nothing but the exercise's own code, to save a fork."""
        if keep and isinstance(process, Forked):
            process.pause()
            self._end_idle()
            self._idle = process
        else:
            process.close()

    def _end_idle(self) -> None:
        idle, self._idle = self._idle, None
        if idle:
            with suppress(SandboxError):
                idle.resume()
                idle.close()

    def _start_zygote(self, private: Collection[Path], stack: ExitStack) -> Nursery:
        rules = {"readable": [str(path) for path in paths.readable(private)], "filter": compile_filter().hex()}
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            plan = self._plan | rules | {"control": theirs.fileno()}
            process = stack.enter_context(self._python("zygote", plan, subprocess.DEVNULL, theirs.fileno()))
        stack.enter_context(ours)  # closed first, which tells the zygote to end
        if (answer := ours.recv(1000)) != b"ready":
            raise SandboxError(answer.decode(errors="replace") or "Python could not be started with numpy")
        return stack.enter_context(closing(Nursery(Zygote(ours, process.pid), self._scratch, self.limits)))

    def _python(self, entry: str, plan: dict[str, Any], stdout: int, *descriptors: int) -> subprocess.Popen[bytes]:
        # As isolated as -I, which would also ignore PYTHONHASHSEED and let the order of a set change a mark.
        environment = {
            **{name: os.environ[name] for name in NEEDED_TO_START if name in os.environ},
            **dict.fromkeys(("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR"), plan["scratch"]),
            **ONE_THREAD,
            "PYTHONHASHSEED": "0",
            "PYTHONUTF8": "1",
            "MPLBACKEND": "Agg",
            "DISPLAY": "none",  # without one, plt.show() would not warn that it shows nothing
            "MALLOC_ARENA_MAX": "1",
            "LD_BIND_NOW": "1",  # or each worker would look up the same symbols for itself
        }
        process = subprocess.Popen(
            [sys.executable, "-sSP", Path(__file__).with_name("boot.py"), entry],
            stdin=subprocess.PIPE,
            stdout=stdout,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch,
            env=environment,
            pass_fds=descriptors,
            start_new_session=True,
        )
        assert process.stdin
        process.stdin.write(json.dumps(plan).encode() + b"\n")
        process.stdin.flush()
        return process
