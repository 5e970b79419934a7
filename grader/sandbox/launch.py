"""Starts workers by one method of confinement, or by none."""

import subprocess
import tempfile
from collections.abc import Collection
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any, Literal

from grader.sandbox import paths, scratch
from grader.sandbox.importer_link import ImporterLink
from grader.sandbox.interpreter import start_python
from grader.sandbox.limits import MEGABYTE, Allowance, SandboxError
from grader.sandbox.nursery import Nursery
from grader.sandbox.processes import Forked, Plain, Process
from grader.sandbox.syscalls import compile_filter

Method = Literal["landlock", "user", "none"]


class Sandbox:
    """A place where untrusted code runs, one worker at a time.

    `folder` is its own, and workers can reach only the scratch folder within it. Sandboxes that are given one
    `importer` share the cost of importing libraries.
    """

    def __init__(
        self, method: Method, limits: Allowance, private: Collection[Path] = (), importer: ImporterLink | None = None
    ) -> None:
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
                **paths.rules([*private, self.folder]),
                "memory_bytes": int(limits.memory_mb * MEGABYTE),
                "file_bytes": int(limits.file_mb * MEGABYTE),
                "output_bytes": int(limits.output_kb * 1024),
            }
            self._idle: Forked | None = None
            self._nursery: Nursery | None = None
            if method != "none":
                plan = self._plan | {"filter": compile_filter().hex()}
                shared = importer if method == "landlock" else None  # a jail is entered for good
                self._nursery = stack.enter_context(closing(Nursery(shared, plan, self._scratch, limits)))
            stack.callback(self._end_idle)
            self.close = stack.pop_all().close

    def start(self, libraries: Collection[str] = (), *, reuse: bool = False) -> Process:
        """Start a worker for code that imports these names. With `reuse`, it may be the one that `finish` kept."""
        if not self._nursery:
            return Plain(start_python("standalone", self._plan, subprocess.PIPE), self._scratch, self.limits)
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
