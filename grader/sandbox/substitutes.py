"""Lets two common tools of Python's work in a worker, by doing without a step that the sandbox refuses."""

import shutil
import sys
import threading


def install() -> None:
    sys.meta_path.insert(0, ThreadPoolLocks())
    # No file's permissions or dates can be set, which would make `shutil.copy` fail after it has copied.
    shutil.copymode = shutil.copystat = lambda *_, **__: None


class ThreadPoolLocks:
    """An import hook that lets `multiprocessing.pool.ThreadPool` work without /dev/shm.

    The pool asks for locks that processes can share. With no other process possible, a thread's lock does as well.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "multiprocessing.pool":
            sys.modules["multiprocessing.context"].BaseContext.Lock = lambda _: threading.Lock()
