"""Starts the processes in which sessions run. On Linux they are forks of one that has imported pytest and numpy.

An assignment needs a session for each code part in each process that grades, and those imports are half of its cost.
"""

import os
import socket
import subprocess
import sys
import tempfile
import weakref
from collections.abc import Mapping
from pathlib import Path
from typing import IO

CAN_FORK = sys.platform == "linux"
KEPT_SETTINGS = ("PYTHONHOME", "PYTHONDONTWRITEBYTECODE", "PYTHONPYCACHEPREFIX")


class SessionStarter:
    """Starts sessions with these environment variables. Its own process ends when nothing refers to it any more."""

    def __init__(self, environment: Mapping[str, str]) -> None:
        self._environment = environment
        self._children: list[subprocess.Popen[bytes]] = []
        self._log = tempfile.TemporaryFile()  # noqa: SIM115 (closed with the starter)
        self._orders = self._start_forker() if CAN_FORK else None
        weakref.finalize(self, _end, os.getpid(), self._orders, self._children, self._log)

    def start(self, requests: int, replies: int, log: int) -> None:
        """Start a session with these as its standard descriptors. Raises `OSError` if the starter has ended."""
        if self._orders:
            socket.send_fds(self._orders, [b"."], [requests, replies, log])
        else:
            self._python("session", requests, replies, log)

    def complaint(self) -> str:
        """What the starter's own process printed, as when an import failed."""
        return last_words(self._log)

    def _start_forker(self) -> socket.socket:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._python("forking", theirs.fileno(), subprocess.DEVNULL, self._log.fileno())
        return ours

    def _python(self, module: str, stdin: int, stdout: int, stderr: int) -> None:
        # Imports make many lasting objects and no garbage; a session turns collection on again after them.
        program = f"import gc; gc.disable(); from grader.solver.{module} import main; main()"
        command = [sys.executable, "-P", "-W", "ignore", "-c", program]
        self._children.append(
            subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, env=self._environment, start_new_session=True
            )
        )


_in_use: weakref.WeakValueDictionary[frozenset[tuple[str, str]], SessionStarter] = weakref.WeakValueDictionary()


def shared_starter(*, new: bool = False) -> SessionStarter:
    """The starter that this process, or the one that it was forked from, already has; or else a `new` one."""
    environment = _environment()
    key = frozenset(environment.items())
    if new or not (starter := _in_use.get(key)):
        starter = _in_use[key] = SessionStarter(environment)
    return starter


def last_words(log: IO[bytes]) -> str:
    log.seek(0)
    return log.read()[-2000:].decode(errors="replace")


def _end(owner: int, orders: socket.socket | None, children: list[subprocess.Popen[bytes]], log: IO[bytes]) -> None:
    if orders:
        with orders:
            if os.getpid() == owner:
                orders.shutdown(socket.SHUT_RDWR)  # closing would not do: a fork of this process may hold it open
    for child in children:
        child.wait()
    log.close()


def _environment() -> dict[str, str]:
    """This process's environment, less the secret and whatever would change how tests run, such as PYTHONOPTIMIZE."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if name in KEPT_SETTINGS or not name.startswith(("PYTHON", "PYTEST", "BETAHAT_SECRET"))
    }
    paths = [*filter(os.path.isabs, sys.path), str(Path(__file__).parents[2])]
    return kept | {
        "PYTHONPATH": os.pathsep.join(dict.fromkeys(paths)),
        "TMPDIR": tempfile.gettempdir(),
        "PYTHONHASHSEED": "0",
        "OPENBLAS_NUM_THREADS": "1",
        "OMP_NUM_THREADS": "1",
    }
