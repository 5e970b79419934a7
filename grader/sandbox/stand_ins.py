"""The test's table of what stands for a worker's objects. The worker keeps an object while the test holds one."""

import gc
import sys
import weakref
from typing import Any, NamedTuple

from grader.sandbox.remote import Remote

COPIES_BETWEEN_SWEEPS = 16


class Copy(NamedTuple):
    """Data whose class is not the plain one, such as a `Counter`: the test's value, and the worker's.

    `trees` give it as it came, while the values in it are mirrored and after that.
    """

    value: Any
    original: Remote
    trees: tuple[Any, ...]


class StandIns:
    """Finds a stand-in by its handle, and a copy by its value or its original's handle."""

    def __init__(self) -> None:
        self.used = False
        self._remotes: dict[int, weakref.ref[Remote]] = {}
        self._dropped: list[int] = []
        self._copies: dict[int, Copy] = {}  # by the value's id
        self._latest: dict[int, int] = {}  # the id of the last copy of each original
        self._next_sweep = COPIES_BETWEEN_SWEEPS

    def get(self, handle: int) -> Remote | None:
        return reference() if (reference := self._remotes.get(handle)) else None

    def add(self, handle: int, remote: Remote) -> Remote:
        self.used = True
        self._remotes[handle] = weakref.ref(remote, lambda _: self._dropped.append(handle))
        return remote

    def copy_of(self, value: Any) -> Copy | None:
        return self._copies.get(id(value))

    def latest_copy(self, handle: int) -> Any:
        return self._copies[self._latest[handle]].value if handle in self._latest else None

    def add_copy(self, handle: int, copy: Copy) -> None:
        self._copies[id(copy.value)], self._latest[handle] = copy, id(copy.value)

    def take_dropped(self) -> list[int]:
        """The handles that the test has let go of since the last time."""
        if len(self._copies) >= self._next_sweep:
            self._sweep()
        handles = []
        while self._dropped:
            if self.get(handle := self._dropped.pop()) is None and handle in self._remotes:
                del self._remotes[handle]
                handles.append(handle)
        return handles

    def _sweep(self) -> None:
        """Forget the copies that only this table holds. No weak reference can be made to a tuple or a number."""
        alone = _references(Copy(object(), None, ()))  # type: ignore[arg-type]
        self._copies = {key: copy for key, copy in self._copies.items() if _references(copy) > alone}
        self._latest = {handle: key for handle, key in self._latest.items() if key in self._copies}
        self._next_sweep = 2 * len(self._copies) + COPIES_BETWEEN_SWEEPS
        gc.collect(1)  # a copy's class holds the original, and a class ends only in a collection


def _references(copy: Copy) -> int:
    return sys.getrefcount(copy.value)
