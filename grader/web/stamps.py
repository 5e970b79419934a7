"""Telling whether files have changed, without reading them."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

Stamps = Mapping[Path, tuple[int, int]]


def stamped(paths: Iterable[Path]) -> Stamps:
    """When each file that exists was last changed, and its size."""
    stamps = {}
    for path in paths:
        with suppress(OSError):
            status = path.stat()
            stamps[path.absolute()] = status.st_mtime_ns, status.st_size
    return stamps
