"""The one folder that untrusted code may write to."""

import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

from grader.sandbox.limits import MEGABYTE, SCRATCH_FILE_SIZES, SCRATCH_FILES, Allowance, SandboxError


def is_overfull(folder: Path, limits: Allowance) -> bool:
    pending, count, size = [str(folder)], 0, 0
    while pending:
        with suppress(OSError), os.scandir(pending.pop()) as entries:
            for entry in entries:
                count += 1
                size += entry.stat(follow_symlinks=False).st_size
                if count > SCRATCH_FILES or size > SCRATCH_FILE_SIZES * limits.file_mb * MEGABYTE:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    pending.append(entry.path)
    return False


def empty(folder: Path) -> None:
    """Delete all that is in the folder, so that the next worker finds nothing."""
    for name in os.listdir(folder):
        remove(folder / name)
        if os.path.lexists(folder / name):
            raise SandboxError(f"{folder} could not be emptied")


def remove(path: Path) -> None:
    try:
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except (OSError, RecursionError):
        if os.name == "posix":  # these cope with any depth, and with folders made unreadable
            for command in (["chmod", "-R", "u+rwX"], ["rm", "-rf"]):
                subprocess.run([*command, path], capture_output=True, check=False)
