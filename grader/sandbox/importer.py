"""A process that imports slow libraries once for all sandboxes, and forks each sandbox's zygotes.

It is the root of a tree, in which each branch is a fork that has imported one library more. So a zygote holds just the
libraries that were asked for, whatever else has been. No test, submission or secret ever passes through any of them.
"""

import gc
import json
import os
import signal
import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from typing import NoReturn

from . import substitutes, zygote
from .clocks import cpu_seconds
from .confinement import confine, move_to
from .output import silence
from .rehearsing import rehearse
from .wire import Message
from .worker import Worker

MAX_BRANCHES = 10  # each holds tens of megabytes of its own
MAX_ORDER = 1 << 16

Libraries = tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Branch:
    """The root's end of a branch. `seconds` is the CPU time that all its libraries took to import."""

    control: socket.socket
    seconds: float


class LibraryTree:
    """The branches by what they have imported. The least recently used make way."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._branches: dict[Libraries, Branch] = {}  # each after all that were forked from it

    def start_zygote(self, order: Message, descriptors: list[int]) -> None:
        """Fork a zygote that holds the order's libraries. One that fails or is too slow here is left to the worker."""
        path: Libraries = ()
        for library in order["libraries"]:
            longer = (*path, library)
            if longer not in self._branches:
                self._grow(longer, order)
            if longer in self._branches and self._branches[longer].seconds <= order["seconds"]:
                path = longer
        for depth in range(len(path), 0, -1):
            self._branches[path[:depth]] = self._branches.pop(path[:depth])
        self._tell(path, {}, descriptors)
        while len(self._branches) > MAX_BRANCHES:
            self._branches.pop(next(iter(self._branches))).control.close()

    def close(self) -> None:
        while self._branches:
            self._branches.popitem()[1].control.close()

    def _grow(self, path: Libraries, order: Message) -> None:
        ours, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self._tell(path[:-1], {"library": path[-1], "scratch": order["scratch"]}, [theirs.fileno()])
        pid = int(ours.recv(32))
        ours.settimeout(order["patience"])
        try:
            if ours.recv(32) == b"ready":
                before = self._branches[path[:-1]].seconds if path[:-1] else 0
                self._branches[path] = Branch(ours, before + cpu_seconds(pid))
                return
        except TimeoutError:
            os.kill(pid, signal.SIGKILL)
        ours.close()

    def _tell(self, path: Libraries, order: Message, descriptors: list[int]) -> None:
        if path:
            socket.send_fds(self._branches[path].control, [json.dumps(order).encode()], descriptors)
        else:
            _fork(self._worker, order, descriptors)


def main(plan: Message) -> NoReturn:
    """Be the root. Each order comes with the socket of the zygote that it asks for, and a file of that one's plan."""
    orders = socket.socket(fileno=plan["control"])
    rehearse(plan)
    silence()
    try:
        confine(plan)
    except Exception as error:
        obstacle = (str(error) or repr(error)).encode()[:1000]
        _serve(orders, lambda _, descriptors: os.write(descriptors[0], obstacle))
        os._exit(0)
    worker = Worker(plan)
    worker.loader.refusals.watch(plan["scratch"] if plan["method"] == "user" else "")
    substitutes.install()
    worker.take_over()
    tree = LibraryTree(worker)
    try:
        _serve(orders, tree.start_zygote)
    finally:
        orders.close()
        tree.close()
        _outlive_children()


def _serve(control: socket.socket, obey: Callable[[Message, list[int]], object]) -> None:
    while True:
        order, descriptors, *_ = socket.recv_fds(control, MAX_ORDER, 2)
        if not order:
            return
        with suppress(ChildProcessError):
            while os.waitpid(-1, os.WNOHANG)[0]:
                pass
        try:
            obey(json.loads(order), descriptors)
        finally:
            for descriptor in descriptors:  # or whoever gave the order would wait for ever
                os.close(descriptor)


def _fork(worker: Worker, order: Message, descriptors: list[int]) -> None:
    """Fork a branch, if the order names a library, or else a zygote."""
    if os.fork():
        return
    try:
        zygote.close_all_but(*descriptors)
        control = socket.socket(fileno=descriptors[0])
        if "library" in order:
            control.send(b"%d" % os.getpid())
            move_to(order["scratch"])
            _import(order["library"], worker)
            control.send(b"ready")
            _serve(control, lambda order, descriptors: _fork(worker, order, descriptors))
        else:
            with open(descriptors[1], "rb") as file:
                plan = json.load(file)
            zygote.serve(control, plan, worker)
    finally:
        _outlive_children()


def _import(library: str, worker: Worker) -> None:
    gc.disable()
    import_module(library)
    for thread in threading.enumerate():
        if thread is not threading.current_thread():
            thread.join(1)
    if threading.active_count() > 1:
        raise RuntimeError("a process with threads cannot safely be forked")
    worker.settle()


def _outlive_children() -> NoReturn:
    """End this process when its children have ended, so that none is left an orphan."""
    with suppress(ChildProcessError):
        while True:
            os.wait()
    os._exit(0)
