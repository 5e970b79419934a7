"""Which files confined code may read: Python's libraries, less betahat and whatever is private."""

import sys
import sysconfig
from collections.abc import Collection, Iterator
from importlib.util import find_spec
from pathlib import Path

OWN_PACKAGES = ("grader", "reference", "exercises")
FOLDER_SETTINGS = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "MPLCONFIGDIR")  # all name the scratch folder
SHARED_LIBRARIES = ("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib")
SYSTEM_DATA = (
    "/etc/ld.so.cache",
    "/etc/mime.types",
    "/etc/localtime",
    "/usr/share/zoneinfo",
    "/sys/devices/system/cpu",
)


def libraries() -> list[Path]:
    """The entries of `sys.path` that hold Python's own modules or installed packages.

    A working folder, a course or a source checkout may be on the path too, and is no library.
    """
    standard = Path(sysconfig.get_path("stdlib")).resolve()
    numpy = find_spec("numpy")
    beside_numpy = Path(numpy.origin).parents[1].resolve() if numpy and numpy.origin else standard
    names = ("site-packages", "dist-packages", "lib-dynload", "DLLs")
    entries = dict.fromkeys(Path(entry).resolve() for entry in sys.path)
    return [path for path in entries if path.is_dir() and (path.name in names or path in (standard, beside_numpy))]


def own_packages() -> list[Path]:
    """Every copy of betahat's packages that could be within reach."""
    homes = [Path(__file__).resolve().parents[2], *libraries()]
    return [(home / name).resolve() for home in homes for name in OWN_PACKAGES if (home / name).exists()]


def rules(private: Collection[Path]) -> dict[str, list[str]]:
    """The lists of this module that a confined process needs, as part of its plan."""
    return {
        "libraries": [*map(str, libraries())],
        "withheld": withheld(private),
        "readable": [*map(str, readable(private))],
    }


def withheld(private: Collection[Path]) -> list[str]:
    """The packages that confined code can see listed but cannot read.

    They have to look absent: a library that tries an optional import expects `ImportError`, not `PermissionError`.
    """
    on_path = libraries()
    hidden = [path.name.partition(".")[0] for path in map(Path.resolve, private) if path.parent in on_path]
    return [*OWN_PACKAGES, *hidden]


def readable(private: Collection[Path]) -> list[Path]:
    """Files and folders that cover the libraries and nothing private. A library inside a private folder counts."""
    on_path = libraries()
    shared = {Path(folder).resolve() for folder in (*SHARED_LIBRARIES, f"{sys.base_prefix}/lib", f"{sys.prefix}/lib")}
    # Another Python's packages may include another copy of betahat.
    foreign = {path.resolve() for folder in shared for path in folder.glob("python*/*-packages")} - set(on_path)
    hidden = {*foreign, *own_packages(), *(path.resolve() for path in private)}
    holders = {parent for path in hidden for parent in path.parents}

    def cover(path: Path) -> Iterator[Path]:
        if path in hidden or not path.exists():
            return
        if path not in holders:
            yield path
            return
        for entry in path.iterdir():
            if not entry.is_symlink():  # its target is readable, or not, on its own merits
                yield from cover(entry)

    roots = {*on_path, *shared, *(Path(path).resolve() for path in SYSTEM_DATA)}
    return sorted({path for root in roots for path in cover(root)})
