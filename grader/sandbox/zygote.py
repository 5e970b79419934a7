"""A process that has imported numpy and nothing private, and forks one confined worker at a time.

The grader hands each worker its own pipes, so no submission or hidden case ever passes through this memory.
"""

import ctypes
import marshal
import os
import signal
import socket
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

import numpy as np

from . import wire
from .confinement import confine
from .worker import Worker, silence

MAX_DESCRIPTOR = 1 << 20
REHEARSALS = 10  # Python rewrites a function's bytecode in its first few calls


def main(plan: wire.Message) -> None:
    control = socket.socket(fileno=plan["control"])
    _rehearse(plan)
    silence()
    try:
        seal = confine(plan)
    except Exception as error:
        control.send((str(error) or repr(error)).encode()[:1000])
        return
    worker = Worker(plan)
    worker.take_over()
    # With one thread here, os.fork's repairs in the child are needless, and cost it a hundred copied pages.
    fork = ctypes.PyDLL(None).fork
    control.send(b"ready")
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        if (pid := fork()) == 0:
            _become_worker(seal, worker, *pipes)
        for pipe in pipes:
            os.close(pipe)
        if pid < 0:
            break
        control.send(b"%d" % pid)
        control.recv(1)
        os.kill(pid, signal.SIGKILL)
        control.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def _become_worker(seal: Callable[[], None], worker: Worker, requests: int, replies: int) -> NoReturn:
    try:
        seal()
        low, high = sorted((requests, replies))
        for start, end in ((3, low), (low + 1, high), (high + 1, MAX_DESCRIPTOR)):
            os.closerange(start, end)
        worker.serve(requests, replies)
    finally:
        os._exit(1)


def _rehearse(plan: wire.Message) -> None:
    """What is first done here is done once, and not again in every worker."""
    source = compile(Path(__file__).with_name("rehearsal.py").read_bytes(), "rehearsal", "exec")
    args = [wire.encode(each, repr) for each in (np.vander(np.arange(5.0), 3)[:, :2], np.arange(5.0))]
    requests = [{"do": "load", "main": "rehearsal", "modules": {"rehearsal": [source]}}]
    requests += [{"do": "call", "target": name, "args": args, "keywords": {}} for name in ("fit", "refuse")]
    for _ in range(REHEARSALS):
        incoming, feed = os.pipe()
        with open(feed, "wb") as file:
            file.writelines(wire.frame(marshal.dumps(request)) for request in requests)
        Worker(plan).serve(incoming, os.open(os.devnull, os.O_WRONLY))
    del sys.modules["rehearsal"]
