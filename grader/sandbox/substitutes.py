"""Lets common tools of Python's work in a worker, by doing without a step that the sandbox refuses."""

import os
import sys
import threading
from collections.abc import Callable
from typing import Any


def install() -> None:
    sys.meta_path.insert(0, ThreadPoolLocks())
    # No file's permissions or dates can be set, which would make `shutil.copy` fail after it has copied.
    os.chmod, os.utime = _needless_at_home(os.chmod), _needless_at_home(os.utime)


def _needless_at_home(change: Callable[..., None]) -> Callable[..., None]:
    """The function, made to do nothing where it is refused for a file in the worker's own folder."""

    def attempt(path: Any, *args: Any, **keywords: Any) -> None:
        try:
            change(path, *args, **keywords)
        except PermissionError:
            if isinstance(path, int) or not os.path.realpath(os.fsdecode(path)).startswith(os.environ["HOME"]):
                raise
            os.stat(path)  # which raises if there is no such file

    return attempt


class ThreadPoolLocks:
    """An import hook that lets `multiprocessing.pool.ThreadPool` work without /dev/shm.

    The pool asks for locks that processes can share. With no other process possible, a thread's lock does as well.
    """

    def find_spec(self, name: str, path: object = None, target: object = None) -> None:
        if name == "multiprocessing.pool":
            sys.modules["multiprocessing.context"].BaseContext.Lock = lambda _: threading.Lock()
