"""A pool of processes on this machine as an executor."""

import multiprocessing
import multiprocessing.util
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from grader.errors import UserError
from grader.parallel.tasks import release


@contextmanager
def local_pool(processes: int) -> Iterator[tuple[Executor, int]]:
    """The executor, and how many batches it can run at once."""
    # A fork starts at once with everything imported, but is safe only where there is one thread.
    can_fork = sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if can_fork else "spawn")
    pool = ProcessPoolExecutor(processes, context, initializer=_start_worker)
    try:
        if can_fork:
            _fork_workers(pool)
        yield pool, processes
    except BrokenExecutor as error:
        raise UserError("a worker process was killed, perhaps for lack of memory. Try `--jobs 1`.") from error
    finally:
        _shut_down(pool)


def _fork_workers(pool: Executor) -> None:
    """Start the workers with Ctrl-C held back, as it would kill one that has not yet begun to ignore it."""
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        pool.submit(int)  # the first job forks them all
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _shut_down(pool: Executor) -> None:
    """Wait for the batches that have begun. Ctrl-C meanwhile ends this process at once, and the workers follow it.

    A `KeyboardInterrupt` in that wait would leave Python, on its way out, waiting for the workers for ever.
    """
    if threading.current_thread() is not threading.main_thread():
        return pool.shutdown()
    if (handler := signal.getsignal(signal.SIGINT)) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
    try:
        pool.shutdown()
    finally:
        signal.signal(signal.SIGINT, handler)


def _start_worker() -> None:
    def follow_parent() -> None:
        # A worker that outlived a killed run would hold that run's locks for ever.
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
    threading.Thread(target=follow_parent, daemon=True).start()
    multiprocessing.util.Finalize(None, release, exitpriority=0)
