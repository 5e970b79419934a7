"""The grader's end of an importer: the process that imports libraries, and forks zygotes."""

import json
import socket
import subprocess
import tempfile
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from typing import Any, Self

from grader.sandbox import paths
from grader.sandbox.interpreter import start_python
from grader.sandbox.limits import Allowance, SandboxError


class ImporterLink:
    """A running importer, confined as `plan` says. Forks of this process can all give it orders."""

    def __init__(self, plan: dict[str, Any]) -> None:
        self._orders, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            plan = plan | {"control": theirs.fileno()}
            self._process = start_python("importer", plan, subprocess.DEVNULL, theirs.fileno())

    @classmethod
    def for_all(cls) -> Self:
        """An importer that can serve any sandbox that uses Landlock and lies in the system's temporary folder."""
        folder = tempfile.gettempdir()
        return cls({"method": "landlock", "root": folder, "scratch": folder, "output_bytes": 0, **paths.rules(())})

    def start_zygote(
        self, libraries: Sequence[str], plan: dict[str, Any], limits: Allowance
    ) -> tuple[socket.socket, int]:
        """Have a zygote with these libraries forked for a sandbox. Returns its socket and its process id."""
        seconds, patience = limits.library_seconds, limits.library_seconds + limits.wall_seconds
        order = {"libraries": libraries, "seconds": seconds, "patience": patience, "scratch": plan["scratch"]}
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with ExitStack() as stack:
            stack.enter_context(ours)
            with theirs, tempfile.TemporaryFile() as file, suppress(ConnectionError):
                file.write(json.dumps(plan).encode())  # a list of files may be too long for one message
                file.seek(0)
                socket.send_fds(self._orders, [json.dumps(order).encode()], [theirs.fileno(), file.fileno()])
            if not (answer := ours.recv(1000)).isdigit():
                raise SandboxError(answer.decode(errors="replace") or "Python could not be started with numpy")
            stack.pop_all()
        return ours, int(answer)

    def close(self) -> None:
        """Wait for the importer to end, which it does when its zygotes have, and nobody is left to give orders."""
        with self._process:
            self._orders.close()
