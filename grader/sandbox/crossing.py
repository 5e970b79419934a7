"""The test's side of the values that reach a worker as more than copies: functions, objects and mirrored values."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

import numpy as np

from grader.sandbox import mutable, operations, wire
from grader.sandbox.instances import extended
from grader.sandbox.lazy_list import LazyList
from grader.sandbox.mirrors import Mirrors
from grader.sandbox.raised import exception_type, read_lineage
from grader.sandbox.reductions import reduction
from grader.sandbox.remote import Remote, RemoteHost, remote_class
from grader.sandbox.stand_ins import Copy, StandIns

MAX_LABEL = 100


class NotDataError(Exception):
    """The test passed something that cannot cross to student code."""


class Crossing:
    """Encodes a test's values and decodes a worker's. With `in_place`, every argument that can change is mirrored."""

    def __init__(self, host: RemoteHost) -> None:
        self.in_place = False
        self.mirrors = Mirrors(self._contents, self.resolve)
        self.functions: dict[int, Callable[..., Any]] = {}  # all that the worker may have called
        self.stand_ins = StandIns()
        self.reduced: set[str] = set()  # a `reduction` for each kind of value that lost something on the way
        self._host = host
        self._function_trees: dict[int, list[Any]] = {}

    def remote_of(self, value: Any) -> Remote | None:
        """The worker's object that a value stands for, or is a copy of."""
        if copy := self.stand_ins.copy_of(value):
            return copy.original
        return value if isinstance(value, Remote) else None

    def refer(self, value: Any) -> list[Any]:
        if isinstance(value, Remote):
            return ["handle", value._handle]
        if not callable(value):
            kind = type(value).__name__
            raise NotDataError(f"only data and functions can be passed to student code, and a {kind} is neither")
        if id(value) not in self._function_trees:
            self.functions[number := len(self.functions)] = value
            self._function_trees[id(value)] = ["function", number, *_interface(value)]
        return self._function_trees[id(value)]

    def known(self, value: Any) -> list[Any] | None:
        if type(value) is np.ndarray:  # the commonest by far
            return self.mirrors.reference(value, self.in_place)
        if isinstance(value, Remote):
            rest = value._rest() if isinstance(value, LazyList) else None
            return self.refer(value) if rest is None else self._contents(rest)
        if copy := self.stand_ins.copy_of(value):
            if mirror := self.mirrors.reference(value):
                return mirror
            if self._contents(value) in copy.trees:
                return self.refer(copy.original)
        if isinstance(value, mutable.ALWAYS_SHARED):
            return self.mirrors.reference(value, True)
        if isinstance(value, Iterator):  # it is read only as far as the code asks; a `MagicMock` is there to be called
            return self.refer(value) if callable(value) else ["iterator", self.refer(value.__next__)[1]]
        if words := reduction(value):
            self.reduced.add(words)
        return self.mirrors.reference(value, self.in_place and mutable.is_mutable(value))

    def resolve(self, tree: list[Any]) -> Any:
        match tree:
            case ["handle" | "iterator", int(handle), *_] if (remote := self.stand_ins.get(handle)) is not None:
                return remote
            case ["handle", int(handle), str(name), list(offered), int() | None as hashed]:
                kind = remote_class(name[:MAX_LABEL], tuple(offered))
                return self.stand_ins.add(handle, kind(self._host, handle, name[:MAX_LABEL], hashed))
            case ["iterator", int(handle), str(name)]:
                return self.stand_ins.add(handle, LazyList(self._host, handle, name[:MAX_LABEL], self.for_record))
            case ["instance", original, contents]:
                return self.instance(original, wire.decode(contents, self.resolve))
            case ["exception", names]:
                return exception_type(read_lineage(names))
            case ["mirror", int(number)]:
                return self.mirrors.value(number)
            case ["function", int(number)]:
                return self.functions[number]
        raise ValueError("not a value")

    def for_record(self, value: Any) -> Any:
        """A value as it is now, in a form that asks the worker nothing. An iterator is a list of what gets read."""
        return self._frozen(value) if self.mirrors.values or self.stand_ins.used else value

    def _frozen(self, value: Any) -> Any:
        if isinstance(value, LazyList):
            return value._record
        if isinstance(value, Remote):
            return Remote(value._host, value._handle, value._label)
        if isinstance(value, dict):
            return {self._frozen(key): self._frozen(item) for key, item in value.items()}
        for kind in (list, tuple, set):
            if isinstance(value, kind):
                return kind(map(self._frozen, value))
        if type(value).__module__ == extended.__module__:
            return wire.decode(wire.encode(value, repr), repr)
        return mutable.copy_of(value) if self.mirrors.reference(value) else value

    def instance(self, reference: list[Any], plain: Any) -> Any:
        """The copy of data of another class. It stays one object, unless it has changed and cannot be changed."""
        if reference[0] != "handle":
            raise ValueError("not a value")
        handle, original = reference[1], self.resolve(reference)
        tree, value = self._contents(plain), self.stand_ins.latest_copy(handle)
        if isinstance(value, dict | list | set):
            mutable.overwrite(value, plain)
        elif value is None or self._contents(value) != tree:
            value = extended(plain, original)
        unshared = wire.encode_contents(plain, self.refer, self._unshared) if self.mirrors.values else tree
        self.stand_ins.add_copy(handle, Copy(value, original, (tree, unshared)))
        return value

    def _unshared(self, value: Any) -> list[Any] | None:
        """As `known` would answer if nothing were mirrored."""
        if not self.mirrors.reference(value):
            return self.known(value)
        return self.refer(copy.original) if (copy := self.stand_ins.copy_of(value)) else None

    def _contents(self, value: Any) -> list[Any] | None:
        return wire.encode_contents(value, self.refer, self.known)  # type: ignore[no-any-return]


def _interface(function: Any) -> tuple[str, operations.Parameters | None]:
    """A function's name and parameters, which libraries such as `curve_fit` look at. Its defaults stay here."""
    listed = None
    with suppress(TypeError, ValueError):
        found = operations.parameters(function)
        listed = [(name, kind, (None,) * len(default)) for name, kind, default in found]
    return str(getattr(function, "__name__", "function")), listed  # type: ignore[return-value]
