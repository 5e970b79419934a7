"""The stand-in by which a test uses an object in a worker, and the record of each use."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Protocol

Handle = int | str  # an object's number, a function's name, or "" for the module
_assign = object.__setattr__


@dataclass(slots=True)
class Call:
    """A call, or with `args` of None a look at an attribute. `result` is a value, a `Raised` or a `Stopped`."""

    name: str
    args: tuple[Any, ...] | None
    keywords: Mapping[str, Any]
    result: Any = None


class RemoteHost(Protocol):
    """The owner of the worker, which carries out what is done to a `Remote`."""

    def get(self, owner: "Remote", name: str) -> Any: ...
    def apply(self, action: str, handle: Handle, call: Call, args: tuple[Any, ...]) -> Any: ...
    def is_instance(self, value: Any, kind: "Remote") -> bool: ...


class Remote:
    """An object that stays in the worker. It can be called and has attributes; it equals nothing but itself."""

    __slots__ = ("_handle", "_host", "_label")  # with a __dict__, monkeypatch would look there for what to put back
    _host: RemoteHost
    _handle: Handle
    _label: str

    def __init__(self, host: RemoteHost, handle: Handle, label: str) -> None:
        _assign(self, "_host", host)
        _assign(self, "_handle", handle)
        _assign(self, "_label", label)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__") and name not in ("__doc__", "__name__"):  # numpy and pytest ask after their protocols
            raise AttributeError(name)
        return self._host.get(self, name)

    def __setattr__(self, name: str, value: Any) -> None:
        self._host.apply("setattr", self._handle, Call("setattr", (self, name, value), {}), (self, name, value))

    def __delattr__(self, name: str) -> None:
        self._host.apply("delattr", self._handle, Call("delattr", (self, name), {}), (self, name))

    def __call__(self, /, *args: Any, **keywords: Any) -> Any:
        return self._host.apply("call", self._handle, Call(self._label, args, keywords), args)

    def __instancecheck__(self, value: Any) -> bool:
        return self._host.is_instance(value, self)

    def __subclasscheck__(self, kind: Any) -> bool:
        call = Call("issubclass", (kind, self), {})
        return isinstance(kind, Remote) and self._host.apply("issubclass", "", call, (kind, self)) is True

    def __bool__(self) -> bool:
        raise TypeError(f"{self!r} is an object, not true or false")

    def __repr__(self) -> str:
        return f"<{self._label}>"


# Otherwise a test of the student's docstring would find the one above.
Remote.__doc__ = property(lambda remote: remote.__getattr__("__doc__"))  # type: ignore[assignment]
