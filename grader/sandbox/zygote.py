"""A process that has imported numpy and nothing private, and forks one confined worker at a time.

The grader hands each worker its own pipes, so no submission or hidden case ever passes through this memory.
"""

import gc
import os
import signal
import socket
from collections.abc import Callable
from typing import NoReturn

import numpy as np

from . import wire
from .confinement import confine
from .worker import Worker, silence

MAX_DESCRIPTOR = 1 << 20


def main(plan: wire.Message) -> None:
    control = socket.socket(fileno=plan["control"])
    _warm_up(plan)
    silence()
    try:
        seal = confine(plan)
    except Exception as error:
        control.send((str(error) or repr(error)).encode()[:1000])
        return
    worker = Worker(plan)
    gc.freeze()
    control.send(b"ready")
    while pipes := socket.recv_fds(control, 1, 2)[1]:
        if (pid := os.fork()) == 0:
            _become_worker(seal, worker, *pipes)
        for pipe in pipes:
            os.close(pipe)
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


def _warm_up(plan: wire.Message) -> None:
    """What is first done here is done once, and not again in every worker."""
    np.random.seed(0)
    design = np.column_stack([np.ones(3), np.arange(3.0)])
    worker = Worker(plan)
    worker.module = np.linalg
    for name in ("qr", "svd", "pinv", "matrix_rank", "inv", "cholesky") * 10:
        args = [wire.encode(design.T @ design, repr)]
        worker.answer({"do": "call", "target": name, "args": args, "keywords": {}})
    np.linalg.lstsq(design, np.ones(3))
