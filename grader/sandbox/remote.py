"""The stand-in by which a test uses an object in a worker, and the record of each use."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NoReturn, Protocol

from grader.sandbox import operations

Handle = int | str  # an object's number, a function's name, or "" for the module
FORWARDED = ("__doc__", "__name__", "__dict__", "__annotations__", "__defaults__")
_assign = object.__setattr__


@dataclass(slots=True)
class Call:
    """A call, or with `args` of None a look at an attribute. `result` is a value, a `Raised` or a `Stopped`.

    `number` counts the calls before it in its case, not all of which may be on record.
    """

    name: str
    args: tuple[Any, ...] | None
    keywords: Mapping[str, Any]
    result: Any = None
    number: int = 0


class UnkeptResult:
    """Stands on record for a result that there was no room for. It is like no other."""

    def __repr__(self) -> str:
        return "(too large to show)"


class RemoteHost(Protocol):
    """The owner of the worker, which carries out what is done to a `Remote`."""

    requests: int

    def get(self, owner: "Remote", name: str) -> Any: ...
    def apply(self, operation: str, args: tuple[Any, ...], call: Call | None = None) -> Any: ...
    def is_instance(self, value: Any, kind: "Remote") -> bool: ...


class Remote:
    """An object that stays in the worker, with what every object has. `remote_class` adds its own special methods."""

    __slots__ = ("__weakref__", "_handle", "_hash", "_host", "_label", "_length")
    _host: RemoteHost
    _handle: Handle
    _label: str
    _hash: int | None
    _length: tuple[int, int]  # what `len` last gave, after so many of the host's requests

    def __init__(self, host: RemoteHost, handle: Handle, label: str, hashed: int | None = None) -> None:
        _assign(self, "_host", host)
        _assign(self, "_handle", handle)
        _assign(self, "_label", label)
        _assign(self, "_hash", hashed)
        _assign(self, "_length", (0, 0))

    def __getattr__(self, name: str) -> Any:
        if name == "__signature__":
            return self._signature()
        if name.startswith("__") and name not in FORWARDED:  # numpy and pytest ask after their protocols
            raise AttributeError(name)
        if name == "__dict__" and (callable(self) or type(self).__name__ == "module"):
            raise AttributeError(name)  # a patch would look there for what to put back, and find a copy
        return self._host.get(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        _perform("setattr", self, name, value)

    def __delattr__(self, name: str) -> None:
        _perform("delattr", self, name)

    def __instancecheck__(self, value: Any) -> bool:
        return self._host.is_instance(value, self)

    def __subclasscheck__(self, kind: Any) -> bool:
        return isinstance(kind, Remote) and _perform("issubclass", kind, self) is True

    def __dir__(self) -> Any:
        return self._host.apply("dir", (self,))

    def __copy__(self) -> Any:
        return _perform("copy", self)

    def __deepcopy__(self, _: object) -> Any:
        return _perform("deepcopy", self)

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"<{self._label}> cannot be pickled")

    def __mro_entries__(self, _: object) -> NoReturn:
        raise TypeError(f"<{self._label}> cannot be subclassed")

    def __repr__(self) -> str:
        return f"<{self._label}>"

    def _signature(self) -> inspect.Signature:
        return operations.signature(self._host.apply("parameters", (self,)))


@lru_cache(maxsize=1024)
def remote_class(name: str, offered: tuple[str, ...]) -> type[Remote]:
    """The class of stand-ins for a class of this name that has these operations."""
    implied = ("repr", "iter") if "getitem" in offered else ("repr",)
    members: dict[str, Any] = {f"__{operation}__": _METHODS[operation] for operation in (*implied, *offered)}
    members["__hash__"] = _hash
    members["__doc__"] = property(lambda remote: remote.__getattr__("__doc__"))
    return type(name, (Remote,), members | {"__slots__": ()})


def _perform(operation: str, first: Any, *rest: Any) -> Any:
    args = (first, *rest)
    return first._host.apply(operation, args, Call(operation, args, {}))


def _call(self: Remote, /, *args: Any, **keywords: Any) -> Any:
    return self._host.apply("call", (self, *args), Call(self._label, args, keywords))


def _hash(self: Remote) -> int:
    return id(self) if self._hash is None else self._hash


def _exit(self: Remote, *_: object) -> None:
    _perform("exit", self)


def _len(self: Remote) -> Any:
    length = _perform("len", self)
    _assign(self, "_length", (length, self._host.requests))
    return length


def _iter(self: Remote) -> Any:
    """Loop over an object. If it has just given its length it must have so many items, or `zip` would check none."""
    length, asked_at = self._length
    is_promised = length and asked_at == self._host.requests
    items = _perform("iter", self)
    return _at_least(length, items) if is_promised else items


def _at_least(length: int, items: Iterable[Any]) -> Iterator[Any]:
    for item in items:
        length -= 1
        yield item
    if length > 0:
        raise TypeError("the object has fewer items than its length")


def _repr(self: Remote) -> Any:
    return self._host.apply("repr", (self,))  # on no record, as pytest does it to explain a failure


def _alone(operation: str) -> Callable[..., Any]:
    return lambda self, *rest: _perform(operation, self, *rest)


def _paired(operation: str) -> Callable[..., Any]:
    return lambda self, other: _perform(operation, self, other) if isinstance(other, Remote) else NotImplemented


_METHODS = {name: _alone(name) for name in operations.ALONE} | {name: _paired(name) for name in operations.PAIRED}
_METHODS |= {"call": _call, "exit": _exit, "len": _len, "iter": _iter, "repr": _repr}
