"""The self-test of confinement. It is run in a worker as if a student had sent it."""

import os
import resource
import socket
import sys
from collections.abc import Callable
from functools import partial


def attempt(files: list[str], outside: str) -> dict[str, bool]:
    """Each promise of the sandbox, and whether it held."""
    parent = os.getppid()
    return {
        "can import Python's libraries": not _fails(partial(__import__, "numpy.polynomial")),
        "can use its scratch folder": not _fails(partial(_open, "probe", os.O_CREAT | os.O_WRONLY)),
        "cannot read the course or betahat": all(_fails(partial(_open, file, os.O_RDONLY)) for file in files),
        "cannot read the grader's environment or memory": _fails(partial(_open, f"/proc/{parent}/environ", os.O_RDONLY))
        and "grader" not in sys.modules,
        "cannot write elsewhere": _fails(partial(_open, f"{outside}/probe", os.O_CREAT | os.O_WRONLY))
        and _fails(partial(os.chmod, outside, 0o777)),
        "cannot open sockets": _fails(socket.socket) and _fails(partial(socket.socketpair, type=socket.SOCK_DGRAM)),
        "cannot start programs or outlive its run": _fails(lambda: os.fork() or os._exit(0))
        and _fails(partial(os.execv, "absent", ["absent"]), PermissionError),
        "cannot signal the grader": _fails(partial(os.kill, parent, 0)),
        "has limits on memory and file size": all(
            resource.getrlimit(kind)[1] != resource.RLIM_INFINITY
            for kind in (resource.RLIMIT_AS, resource.RLIMIT_FSIZE)
        ),
    }


def _open(path: str, flags: int) -> None:
    os.close(os.open(path, flags))


def _fails(action: Callable[[], object], how: type[Exception] = Exception) -> bool:
    try:
        action()
    except Exception as error:
        return isinstance(error, how)
    return False
