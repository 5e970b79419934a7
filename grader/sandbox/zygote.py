"""A process that is confined to one sandbox's folder, has imported some libraries, and forks confined workers.

The grader hands each worker its own pipes, so no submission or hidden case ever passes through this memory.
"""

import ctypes
import os
import signal
import socket
from typing import NoReturn

from .confinement import limit_resources, narrow
from .wire import Message
from .worker import Worker

MAX_DESCRIPTOR = 1 << 20
MADV_COLLAPSE = 25  # Linux 6.1; earlier ones refuse it, which does no harm


def serve(control: socket.socket, plan: Message, worker: Worker) -> NoReturn:
    """Send this process's id, and then obey orders. Each is answered with a number.

    "limit MEMORY" sets the limits that workers inherit, on top of that memory in use. "work" forks a worker, and gives
    its id. "end ID" gives its exit status. "pack START SIZE" moves that memory to huge pages.
    """
    try:
        seal = narrow(plan)
        worker.adopt(plan)
        # With one thread here, os.fork's repairs in the child are needless, and cost it a hundred copied pages.
        libc = ctypes.PyDLL(None)
        control.send(b"%d" % os.getpid())
        while True:
            order, descriptors, *_ = socket.recv_fds(control, 200, 2)
            verb, _, detail = order.partition(b" ")
            if verb == b"end":
                os.kill(int(detail), signal.SIGKILL)
                answer = os.waitstatus_to_exitcode(os.waitpid(int(detail), 0)[1])
            elif verb == b"limit":
                limit_resources(plan, answer := int(detail))
            elif verb == b"pack":
                answer = libc.madvise(*map(ctypes.c_size_t, map(int, detail.split())), MADV_COLLAPSE)
            elif not verb or (answer := libc.fork()) < 0:
                os._exit(0)
            elif answer == 0:
                seal()
                close_all_but(*descriptors)
                worker.serve(*descriptors)
                break
            for descriptor in descriptors:
                os.close(descriptor)
            control.send(b"%d" % answer)
    finally:
        os._exit(1)  # and the kernel kills any worker that is left


def close_all_but(*kept: int) -> None:
    """Close every descriptor but these and the standard three."""
    start = 3
    for end in (*sorted(kept), MAX_DESCRIPTOR):
        os.closerange(start, end)
        start = end + 1
