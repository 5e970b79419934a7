"""The starter's own process, which forks a session for each order. Its sessions share one importer."""

import os
import signal
import socket
from contextlib import suppress
from typing import NoReturn

from grader.sandbox.importer_link import ImporterLink
from grader.sandbox.limits import SandboxError
from grader.sandbox.syscalls import compile_filter


def main() -> NoReturn:
    """Obey the orders on the standard input, until there are no more. Each is a session's standard descriptors."""
    orders = socket.socket(fileno=os.dup(0))
    sessions: list[int] = []
    importer = ImporterLink.for_all()
    from grader.solver import session  # pytest and numpy, while the importer starts

    with suppress(SandboxError):
        compile_filter()  # once for all sessions
    while descriptors := socket.recv_fds(orders, 1, 3)[1]:
        if (pid := os.fork()) == 0:
            orders.close()
            for standard, descriptor in enumerate(descriptors):
                os.dup2(descriptor, standard)
                os.close(descriptor)
            session.main(importer)
        for descriptor in descriptors:
            os.close(descriptor)
        sessions = [each for each in (*sessions, pid) if not os.waitpid(each, os.WNOHANG)[0]]
    for pid in sessions:
        os.kill(pid, signal.SIGTERM)  # for one that was left in the middle of a request
        os.waitpid(pid, 0)
    importer.close()
    os._exit(0)
