"""Takes a process's powers away, on Linux. Children inherit the loss, so most of it is paid for once."""

import ctypes
import os
import resource
import signal
import sys
from collections.abc import Callable
from pathlib import Path

from .paths import FOLDER_SETTINGS
from .wire import Message

PR_SET_PDEATHSIG, PR_SET_SECCOMP, PR_SET_NO_NEW_PRIVS = 1, 22, 38
SECCOMP_MODE_FILTER = 2
BPF_INSTRUCTION_BYTES = 8
CAPABILITY_VERSION_3 = 0x20080522
MAX_OPEN_FILES = 64

_libc = ctypes.CDLL(None, use_errno=True)


class _FilterProgram(ctypes.Structure):
    """A seccomp filter as the kernel takes it."""

    _fields_ = (("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p))


def confine(plan: Message) -> None:
    """Take from this process its capabilities, and all files but the plan's."""
    _libc.prctl.argtypes = (ctypes.c_int, *[ctypes.c_ulong] * 4)
    if plan["method"] == "landlock":
        _apply_landlock(plan)
    else:
        from . import jail

        jail.enter(plan)
    _check(_libc.capset((ctypes.c_uint32 * 2)(CAPABILITY_VERSION_3, 0), (ctypes.c_uint32 * 6)()))
    _check(_libc.prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0))


def narrow(plan: Message) -> Callable[[], None]:
    """Keep a fork of a confined process to one sandbox's files. A jail holds only those already.

    Returns what a worker calls to limit its system calls.
    """
    if plan["method"] == "landlock":
        _apply_landlock(plan)
    move_to(plan["scratch"])
    instructions = bytes.fromhex(plan["filter"])
    program = _FilterProgram(len(instructions) // BPF_INSTRUCTION_BYTES, instructions)

    def seal() -> None:
        _check(_libc.prctl(PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0))
        _check(_libc.prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, ctypes.addressof(program), 0, 0))

    return seal


def move_to(folder: str) -> None:
    """Make a folder this process's working, home and temporary one."""
    os.chdir(folder)
    os.environ.update(dict.fromkeys(FOLDER_SETTINGS, folder))
    if tempfile := sys.modules.get("tempfile"):
        tempfile.tempdir = None  # type: ignore[attr-defined]


def memory_in_use(pid: int) -> int:
    return int(Path(f"/proc/{pid}/statm").read_bytes().split()[0]) * resource.getpagesize()


def limit_resources(plan: Message, memory_used: int) -> None:
    """Limit memory, files and descriptors. The memory limit comes on top of `memory_used`."""
    for kind, wanted in (
        (resource.RLIMIT_AS, memory_used + plan["memory_bytes"]),
        (resource.RLIMIT_FSIZE, plan["file_bytes"]),
        (resource.RLIMIT_NOFILE, MAX_OPEN_FILES),
        (resource.RLIMIT_CORE, 0),
    ):
        ceiling = resource.getrlimit(kind)[1]
        limit = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (limit, limit))


def _apply_landlock(plan: Message) -> None:
    from landlock import FSAccess, LandlockError, Ruleset

    ctypes.set_errno(0)  # the library takes an old errno for a failure of its own
    try:
        rules = Ruleset()
    except LandlockError:
        raise OSError("this kernel or container does not offer Landlock") from None
    read = FSAccess.READ_FILE | FSAccess.READ_DIR
    write = FSAccess.WRITE_FILE | (FSAccess.all() & FSAccess.TRUNCATE)
    arrange = FSAccess.MAKE_REG | FSAccess.MAKE_DIR | FSAccess.REMOVE_FILE | FSAccess.REMOVE_DIR
    for path in plan["readable"]:
        rules.allow(path, rules=read if os.path.isdir(path) else FSAccess.READ_FILE)
    rules.allow(*filter(os.path.isdir, plan["libraries"]), rules=FSAccess.READ_DIR)
    rules.allow(os.devnull, rules=FSAccess.READ_FILE | write)
    rules.allow("/dev/urandom", rules=FSAccess.READ_FILE)
    rules.allow(plan["scratch"], rules=read | write | arrange | (FSAccess.all() & FSAccess.REFER))
    rules.apply()


def _check(status: int) -> None:
    if status != 0:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
