"""Notes what the sandbox refuses a worker, so that staff hear of it.

It runs inside the worker, and nothing here is a defence. The kernel does the refusing.
"""

import errno
import socket
import sys
from types import FunctionType
from typing import Any

ATTEMPTS = {
    "program": "start a process",
    "network": "use the network",
    "system": "use a file outside its folder, or another part of the system",
    "function": "do more than call a function that it was given",
    "output": "print more in one call than a test can be given",
}
EVENTS = {
    **dict.fromkeys(("os.fork", "os.forkpty", "os.system", "os.exec", "os.posix_spawn", "subprocess.Popen"), "program"),
    **dict.fromkeys(("socket.__new__", "socket.getaddrinfo", "socket.gethostbyname"), "network"),
}
REFUSING = (errno.EPERM, errno.EACCES, errno.EMFILE, errno.EROFS)
REFUSALS_IN_WORDS = ("unable to open database file", "can't start new thread")
MAX_CAUSES = 10
GIVEN = "given_function_"  # how the qualified name of a stand-in for a test's function begins


class RefusalLog:
    """The kinds of attempt, among `ATTEMPTS`, that were refused. It stays empty until told to `watch`."""

    def __init__(self) -> None:
        self._kinds: set[str] = set()
        self._watching = False
        self._jail_folder = ""

    def watch(self, jail_folder: str) -> None:
        """Start noting attempts as they are made: the code may catch the error or, as from `os.system`, get none.

        In a jail, which holds only `jail_folder`, a file elsewhere is not refused but missing.
        """
        self._watching, self._jail_folder = True, jail_folder

        def audit(event: str, args: tuple[Any, ...]) -> None:
            if event in EVENTS and (event != "socket.__new__" or args[1] != socket.AF_UNIX):
                self._kinds.add(EVENTS[event])

        sys.addaudithook(audit)

    def note(self, error: BaseException | None) -> None:
        """Look for a refusal in an exception and in those that led to it."""
        if isinstance(error, AttributeError) and _is_given(error.obj):
            self._kinds.add("function")
        for _ in range(MAX_CAUSES):
            if error is None or self._kinds or not self._watching:
                return
            in_words = error.args and isinstance(error.args[0], str) and error.args[0] in REFUSALS_IN_WORDS
            if in_words or (isinstance(error, OSError) and (error.errno in REFUSING or self._is_beyond_jail(error))):
                self._kinds.add("system")
            error = error.__cause__ or error.__context__

    def _is_beyond_jail(self, error: OSError) -> bool:
        path = str(error.filename)
        return error.errno == errno.ENOENT and path.startswith("/") and not path.startswith(self._jail_folder)

    def take(self) -> list[str]:
        if not self._kinds:
            return []
        kinds = sorted(self._kinds)
        self._kinds.clear()
        return kinds


def _is_given(value: object) -> bool:
    return isinstance(value, FunctionType) and value.__qualname__.startswith(GIVEN)
