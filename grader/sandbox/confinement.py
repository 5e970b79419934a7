"""Takes a process's powers away, on Linux. What is slow is prepared once; `enter` runs in each forked child."""

import ctypes
import os
import resource
import signal
from collections.abc import Callable
from pathlib import Path

from .syscalls import compile_filter
from .wire import Message

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
BPF_INSTRUCTION_BYTES = 8
CAPABILITY_VERSION_3 = 0x20080522
MAX_OPEN_FILES = 64


class _Program(ctypes.Structure):
    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


class Confinement:
    def __init__(self, plan: Message) -> None:
        self._plan = plan
        libc = ctypes.CDLL(None, use_errno=True)
        self._prctl, self._capset = libc.prctl, libc.capset
        self._prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
        self._no_capabilities = (ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()
        instructions = compile_filter()
        self._filter = _Program(len(instructions) // BPF_INSTRUCTION_BYTES, instructions)
        if plan["method"] == "landlock":
            self._hide_files = _landlock(plan)
        else:
            from .jail import build

            self._hide_files = build(plan)
        self._memory = memory_in_use()

    def enter(self) -> None:
        self._hide_files()
        os.chdir(self._plan["scratch"])
        _check(self._capset(*self._no_capabilities))
        # After any change of user, which would clear it.
        _check(self._prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        _check(self._prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))
        limit_resources(self._plan, self._memory)
        _check(self._prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(self._filter), 0, 0))


def memory_in_use() -> int:
    return int(Path("/proc/self/statm").read_bytes().split()[0]) * resource.getpagesize()


def limit_resources(plan: Message, memory_used: int) -> None:
    """The memory limit comes on top of what Python and numpy already use."""
    for kind, wanted in (
        (resource.RLIMIT_AS, memory_used + plan["memory_bytes"]),
        (resource.RLIMIT_FSIZE, plan["file_bytes"]),
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))


def _landlock(plan: Message) -> Callable[[], None]:
    from landlock import FSAccess, Ruleset

    read = FSAccess.READ_FILE | FSAccess.READ_DIR
    write = FSAccess.WRITE_FILE | (FSAccess.all() & FSAccess.TRUNCATE)
    arrange = FSAccess.MAKE_REG | FSAccess.MAKE_DIR | FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR
    rules = Ruleset()
    for path in plan["readable"]:
        rules.allow(path, rules=read if os.path.isdir(path) else FSAccess.READ_FILE)
    rules.allow(*filter(os.path.isdir, plan["libraries"]), rules=FSAccess.READ_DIR)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | write)
    rules.allow("/dev/urandom", rules=FSAccess.READ_FILE)
    rules.allow(plan["scratch"], rules=read | write | arrange | (FSAccess.all() & FSAccess.REFER))

    def apply() -> None:
        ctypes.set_errno(0)  # the library takes an old errno for a failure of its own
        rules.apply()

    return apply


def _check(status: int) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
