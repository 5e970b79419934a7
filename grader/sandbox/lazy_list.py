"""The stand-in for a generator, or a built-in iterator such as a `zip`, that student code returns."""

from collections.abc import Iterator
from typing import Any

from grader.sandbox.remote import Call, Handle, Remote, RemoteHost


class LazyList(Remote):
    """An iterator that runs in the worker only as far as it is read. Used as a list, it is the list of what is left."""

    __slots__ = ("_items", "_rest")
    _items: list[Any] | None
    _rest: Iterator[Any]

    def __init__(self, host: RemoteHost, handle: Handle, label: str) -> None:
        super().__init__(host, handle, label)
        object.__setattr__(self, "_items", None)

    def __iter__(self) -> Iterator[Any]:
        return self if self._items is None else iter(self._items)

    def __next__(self) -> Any:
        if self._items is None:
            return self._host.apply("next", (self,), Call("next", (self,), {}))
        return next(self._rest)

    def __len__(self) -> int:
        return len(self._listed())

    def __getitem__(self, index: Any) -> Any:
        return self._listed()[index]

    def __eq__(self, other: object) -> bool:
        return self is other or self._listed() == other

    def __add__(self, other: list[Any]) -> list[Any]:
        return [*self._listed(), *other]

    def __bool__(self) -> bool:
        return True  # as every generator is, and one may never end

    __hash__ = object.__hash__

    def _listed(self) -> list[Any]:
        if (items := self._items) is None:
            items = list(self._host.apply("list", (self,), Call("list", (self,), {})))
            object.__setattr__(self, "_items", items)
            object.__setattr__(self, "_rest", iter(items))
        return items
