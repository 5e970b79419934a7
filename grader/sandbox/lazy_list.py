"""The stand-in for a generator, or a built-in iterator such as a `zip`, that student code returns."""

from collections.abc import Callable, Iterator
from typing import Any

from grader.sandbox.remote import Handle, Remote, RemoteHost, UnkeptResult

SINGLE_STEPS = 1000  # after so many, data are read in batches
BATCH = 100
OBJECTS_KEPT = 20  # for a second loop. The worker must keep them too


class LazyList(Remote):
    """An iterator that runs in the worker only as far as it is read, and also serves as the list of all its items.

    `_record` grows by each item as `for_record` gives it.
    """

    __slots__ = ("_for_record", "_is_drained", "_is_finished", "_items", "_position", "_record")
    __setattr__ = object.__setattr__  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __init__(self, host: RemoteHost, handle: Handle, label: str, for_record: Callable[[Any], Any]) -> None:
        super().__init__(host, handle, label)
        self._for_record = for_record
        self._items: list[Any] = []
        self._record: list[Any] = []
        self._position = 0
        self._is_drained = False  # the worker has no more
        self._is_finished = False  # a loop has reached its end, so the next starts again

    def __iter__(self) -> Iterator[Any]:
        return iter(self._items) if self._is_finished else self

    def __next__(self) -> Any:
        if self._position == len(self._items):
            gives_objects = self._position >= OBJECTS_KEPT and _holds_object(self._items[-1])
            if gives_objects and not self._is_drained:
                self._items[-1] = UnkeptResult()
            self._fetch(1 if self._position < SINGLE_STEPS or gives_objects else BATCH)
        if self._position == len(self._items):
            self._is_finished = True
            raise StopIteration
        self._position += 1
        return self._items[self._position - 1]

    def __len__(self) -> int:
        return len(self._all())

    def __getitem__(self, index: Any) -> Any:
        return self._all()[index]

    def __eq__(self, other: object) -> bool:
        return self is other or self._all() == other

    def __add__(self, other: list[Any]) -> list[Any]:
        return [*self._all(), *other]

    def __bool__(self) -> bool:
        return True  # as every generator is, and one may never end

    def _rest(self) -> list[Any] | None:
        """What another loop would give, or None if the worker still has some of that."""
        return self._items[0 if self._is_finished else self._position :] if self._is_drained else None

    def _all(self) -> list[Any]:
        self._fetch(None)
        return self._items

    def _fetch(self, count: int | None) -> None:
        if not self._is_drained:
            items = list(self._host.apply("take", (self, count)))
            self._is_drained = count is None or len(items) < count
            self._items += items
            self._record += self._for_record(items)


def _holds_object(item: Any) -> bool:
    parts = item.values() if isinstance(item, dict) else item if isinstance(item, tuple) else (item,)
    return any(isinstance(part, Remote) for part in parts)
