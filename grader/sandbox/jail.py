"""Confines root where there is no Landlock: as an unprivileged user, in a root folder that holds only the libraries.

A change of user alone would leave /tmp writable, a world-readable course readable, and a Python under /root out of
reach. Files are hard links where they can be, so the folder is quick to make and takes no room.
"""

import ctypes
import os
import shutil
import stat
from contextlib import suppress
from pathlib import Path

from .wire import Message

NOBODY = 65534
# What binary wheels may expect of the system (the manylinux policy).
SYSTEM_LIBRARIES = ("libstdc++.so.6", "libgcc_s.so.1", "libz.so.1", "libdl.so.2", "librt.so.1", "libutil.so.1")


def enter(plan: Message) -> None:
    """Fill the jail, and move this process into it for good."""
    root = plan["root"]
    os.umask(0o022)
    for path in map(Path, plan["readable"]):
        if any(path.is_relative_to(library) for library in plan["libraries"]):
            _mirror(str(path), root)
    os.makedirs(f"{root}/dev", exist_ok=True)
    with suppress(PermissionError):
        os.mknod(f"{root}{os.devnull}", stat.S_IFCHR, os.stat(os.devnull).st_rdev)
        os.chmod(f"{root}{os.devnull}", 0o666)
    os.chown(root + plan["scratch"], NOBODY, NOBODY)
    _load_shared_libraries(plan["libraries"])
    os.chroot(root)
    os.setgroups([])
    os.setgid(NOBODY)
    os.setuid(NOBODY)


def _mirror(source: str, root: str) -> None:
    os.makedirs(root + os.path.dirname(source), exist_ok=True)
    if os.path.isdir(source):
        shutil.copytree(source, root + source, symlinks=True, copy_function=_link, dirs_exist_ok=True)
    else:
        _link(source, root + source)


def _link(source: str, target: str) -> None:
    if os.path.lexists(target):
        return
    if os.stat(source).st_mode & (stat.S_IROTH | stat.S_IWOTH) == stat.S_IROTH:
        with suppress(OSError):
            os.link(source, target)
            return
    shutil.copy2(source, target)
    os.chmod(target, 0o755)


def _load_shared_libraries(libraries: list[str]) -> None:
    """Load the system's libraries that extension modules need, as the jail will not have them."""
    extensions = [str(path) for folder in libraries if "lib-dynload" in folder for path in Path(folder).glob("*.so")]
    for name in (*SYSTEM_LIBRARIES, *extensions):
        with suppress(OSError):
            ctypes.CDLL(name)
