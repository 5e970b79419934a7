"""A process that has imported libraries and nothing private, and forks confined workers.

The grader hands each worker its own pipes, so no submission or hidden case ever passes through this memory. A zygote
can also fork another zygote, which imports one library more.
"""

import ctypes
import gc
import marshal
import os
import signal
import socket
import sys
import threading
import warnings
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import NoReturn

import numpy as np

from . import wire
from .confinement import confine
from .output import silence
from .refusals import ThreadPoolLocks
from .worker import Worker

MAX_DESCRIPTOR = 1 << 20
MADV_COLLAPSE = 25  # Linux 6.1; earlier ones refuse it, which does no harm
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
    worker.loader.refusals.watch(plan["scratch"] if plan["method"] == "user" else "")
    sys.meta_path.insert(0, ThreadPoolLocks())
    worker.take_over()
    _serve(control, seal, worker)


def _serve(control: socket.socket, seal: Callable[[int], None], worker: Worker) -> NoReturn:
    """Obey "work MEMORY" and "branch LIBRARY" with the child's process id, and "end ID" with its exit status.

    "pack START SIZE" moves that memory to huge pages.
    """
    # With one thread here, os.fork's repairs in the child are needless, and cost it a hundred copied pages.
    libc = ctypes.PyDLL(None)
    control.send(b"ready")
    while True:
        order, descriptors, *_ = socket.recv_fds(control, 200, 2)
        verb, _, detail = order.partition(b" ")
        if verb == b"end":
            os.kill(int(detail), signal.SIGKILL)
            control.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(int(detail), 0)[1]))
            continue
        if verb == b"pack":
            control.send(b"%d" % libc.madvise(*map(ctypes.c_size_t, map(int, detail.split())), MADV_COLLAPSE))
            continue
        if not verb or (pid := libc.fork()) < 0:
            os._exit(0)
        if pid == 0:
            try:
                if verb == b"work":
                    seal(int(detail))
                    _work(worker, *descriptors)
                else:
                    control.close()
                    _import(detail.decode(), worker)
                    _serve(socket.socket(fileno=descriptors[0]), seal, worker)
            finally:
                os._exit(1)
        for descriptor in descriptors:
            os.close(descriptor)
        control.send(b"%d" % pid)


def _work(worker: Worker, requests: int, replies: int) -> None:
    low, high = sorted((requests, replies))
    for start, end in ((3, low), (low + 1, high), (high + 1, MAX_DESCRIPTOR)):
        os.closerange(start, end)
    worker.serve(requests, replies)


def _import(library: str, worker: Worker) -> None:
    gc.disable()
    import_module(library)
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join(1)
    if threading.active_count() > 1:
        raise RuntimeError("a process with threads cannot safely be forked")
    worker.settle()


def _rehearse(plan: wire.Message) -> None:
    """Serve a made-up solver a few times, so that what Python and numpy do on first use is not done in each worker."""
    source = compile(Path(__file__).with_name("rehearsal.py").read_bytes(), "rehearsal", "exec")
    call = wire.encode_call((np.vander(np.arange(5.0), 3)[:, :2], np.arange(5.0)), {}, repr)
    call |= {
        "do": "call",
        "mirrors": [],
        "budget": 1,
        "surroundings": {"filters": [("always", None, "Warning", None, 0)]},
    }
    requests = [{"do": "load", "main": "rehearsal", "modules": {"rehearsal": [source]}, "seeded": False}]
    requests += [call | {"target": name} for name in ("fit", "refuse")]
    with warnings.catch_warnings():
        for _ in range(REHEARSALS):
            incoming, feed = os.pipe()
            with open(feed, "wb") as file:
                file.writelines(wire.frame(marshal.dumps(request)) for request in requests)
            Worker(plan).serve(incoming, os.open(os.devnull, os.O_WRONLY))
    del sys.modules["rehearsal"]
