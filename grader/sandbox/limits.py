"""The limits on untrusted code, and what to say when it meets one."""

from typing import Literal, Protocol

MEGABYTE = 1 << 20
SCRATCH_FILES = 1000
SCRATCH_FILE_SIZES = 4
CALLBACK_CASES = 3  # a test's functions, when student code calls them, get the time of this many cases

Cause = Literal["cpu", "import", "libraries", "wall", "memory", "file", "scratch", "reply", "garbled", "crash", "exit"]


class Allowance(Protocol):
    """The limits that a sandbox enforces. A code part's `Limits` is one."""

    @property
    def case_seconds(self) -> float: ...
    @property
    def import_seconds(self) -> float: ...
    @property
    def library_seconds(self) -> float: ...
    @property
    def wall_seconds(self) -> float: ...
    @property
    def memory_mb(self) -> int: ...
    @property
    def file_mb(self) -> int: ...
    @property
    def reply_mb(self) -> int: ...
    @property
    def output_kb(self) -> int: ...


class Stopped(BaseException):
    """The worker cannot go on. Not an `Exception`, so that no `pytest.raises` takes it for an answer."""

    def __init__(self, cause: Cause) -> None:
        super().__init__(cause)
        self.cause = cause


class SandboxError(Exception):
    """The sandbox itself failed, through no fault of the code in it."""


def explain(cause: Cause, limits: Allowance) -> str:
    """What the code did, as the rest of a sentence. It holds nothing that the code chose."""
    room = limits.file_mb * SCRATCH_FILE_SIZES
    return {
        "cpu": f"ran past the time limit of {limits.case_seconds:g} s of CPU time",
        "import": f"ran past the import time limit of {limits.import_seconds:g} s of CPU time",
        "libraries": f"loaded libraries for longer than the time limit of {limits.library_seconds:g} s of CPU time",
        "wall": f"was still waiting at the wall-clock time limit of {limits.wall_seconds:g} s",
        "memory": f"needed more than the memory limit of {limits.memory_mb} MB",
        "file": f"wrote a file past the size limit of {limits.file_mb} MB",
        "scratch": f"filled its folder past the limit of {room} MB or {SCRATCH_FILES} files",
        "reply": f"returned more than the reply size limit of {limits.reply_mb} MB",
        "garbled": "returned something that cannot be read as data",
        "crash": "crashed Python",
        "exit": "made Python exit",
    }[cause]
