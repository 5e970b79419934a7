"""The test's side of the values that reach a worker as more than copies: functions, objects and mirrored values."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from grader.sandbox import generators, mutable, wire
from grader.sandbox.mirrors import Mirrors
from grader.sandbox.raised import exception_type, read_lineage
from grader.sandbox.remote import Remote, RemoteHost


class NotDataError(Exception):
    """The test passed something that cannot cross to student code."""


class Crossing:
    """Encodes a test's values and decodes a worker's. With `in_place`, every argument that can change is mirrored."""

    def __init__(self, host: RemoteHost) -> None:
        self.in_place = False
        self.mirrors = Mirrors(self.refer, self.resolve, self.known)
        self.functions: dict[int, Callable[..., Any]] = {}  # all that the worker may have called
        self._host = host
        self._numbers: dict[int, int] = {}
        self._remotes: dict[int, Remote] = {}
        self._instances: dict[int, tuple[Any, Remote]] = {}

    def remote_of(self, value: Any) -> Remote | None:
        """The worker's object that a value stands for, or is a copy of."""
        return value if isinstance(value, Remote) else self._instances.get(id(value), (None, None))[1]

    def refer(self, value: Any) -> list[Any]:
        if isinstance(value, Remote):
            return ["handle", value._handle]
        if not callable(value):
            kind = type(value).__name__
            raise NotDataError(f"only data and functions can be passed to student code, and a {kind} is neither")
        number = self._numbers.setdefault(id(value), len(self._numbers))
        self.functions[number] = value
        return ["function", number]

    def known(self, value: Any) -> list[Any] | None:
        if type(value) is np.ndarray:  # the commonest by far
            return self.mirrors.reference(value, self.in_place)
        if isinstance(value, tuple) and hasattr(value, "_fields") and (remote := self.remote_of(value)) is not None:
            return self.refer(remote)
        if isinstance(value, Iterator):  # it is read only as far as the code asks; a `MagicMock` is there to be called
            return self.refer(value) if callable(value) else ["iterator", self.refer(value.__next__)[1]]
        return self.mirrors.reference(value, self._is_mirrored(value))

    def resolve(self, tree: list[Any]) -> Any:
        match tree:
            case ["handle", int(handle), str(label)]:
                return self._remotes.setdefault(handle, Remote(self._host, handle, label[:100]))
            case ["instance", ["handle", *_] as handle, contents]:
                return self._instance(wire.decode(contents, self.resolve), self.resolve(handle), contents[0] == "named")
            case ["exception", names]:
                return exception_type(read_lineage(names))
            case ["mirror", int(number)]:
                return self.mirrors.value(number)
            case ["function", int(number)]:
                return self.functions[number]
        raise ValueError("not a value")

    def _is_mirrored(self, value: Any) -> bool:
        return isinstance(value, generators.KINDS) or (self.in_place and mutable.is_mutable(value))

    def _instance(self, value: Any, remote: Remote, is_named: bool) -> Any:
        def method(_: Any, name: str) -> Any:
            if name.startswith("_"):
                raise AttributeError(name)
            return getattr(remote, name)

        self._instances[id(value)] = value, remote
        if is_named:  # each named tuple is decoded into a class of its own
            type(value).__getattr__ = method
        return value
