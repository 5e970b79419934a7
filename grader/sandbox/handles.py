"""The worker's side of the values that cross as more than copies: objects, a test's functions and mirrored values."""

from collections.abc import Callable, Iterator
from enum import Enum
from types import ModuleType
from typing import Any

import numpy as np

from . import operations, wire
from .loading import Loader, lineage
from .mirrors import Mirrors
from .refusals import GIVEN

PLAIN = frozenset((np.ndarray, list, tuple, dict, set))
CONTAINERS = ("dict", "list", "tuple", "named", "set", "array", "transposed", "read-only", "objects")


class Handles:
    """Encodes the values of one submitted module, and decodes a test's. Objects that are not data stay here.

    `call_back` has the test's process call the function of a number, with arguments and keywords.
    """

    def __init__(self, loader: Loader, call_back: Callable[[int, tuple[Any, ...], dict[str, Any]], Any]) -> None:
        self.module = ModuleType("unloaded")
        self.replaced: dict[str, Any] = {}  # the module's own values of names that a test has set
        self.mirrors = Mirrors(self._contents, self.resolve)
        self._loader, self._call_back = loader, call_back
        self._objects: dict[int, Any] = {}
        self._given: dict[int, Callable[..., Any]] = {}
        self._given_numbers: dict[int, int] = {}

    def resolve(self, tree: list[Any]) -> Any:
        tag, key, *interface = tree
        if tag == "mirror":
            return self.mirrors.value(key)
        if tag == "iterator":
            return iter(self._stand_in(key), object())
        if tag == "function":
            return self._given.get(key) or self._stand_in(key, *interface)
        return self._object(key)

    def follow(self, message: wire.Message) -> None:
        """Take the test's changes to mirrored values, and let go of objects that it no longer holds."""
        self.mirrors.follow(message["mirrors"])
        for handle in message.get("dropped", ()):
            self._objects.pop(handle, None)

    def _object(self, handle: int | str) -> Any:
        if isinstance(handle, int):
            return self._objects[handle]
        return self.replaced.get(handle) or getattr(self.module, handle) if handle else self.module

    def _stand_in(self, number: int, name: str = "function", parameters: Any = None) -> Callable[..., Any]:
        def function(*args: Any, **keywords: Any) -> Any:
            return self._call_back(number, args, keywords)

        function.__name__, function.__qualname__ = name, f"{GIVEN}{number}"
        globals()[function.__qualname__] = function  # where `pickle` looks for it
        if parameters is not None:
            vars(function)["__signature__"] = operations.signature(parameters)
        self._given[number], self._given_numbers[id(function)] = function, number
        return function

    def refer(self, value: Any) -> list[Any]:
        if id(value) in self._given_numbers:
            return ["function", self._given_numbers[id(value)]]
        if is_error(value):
            return ["exception", lineage(value)]
        self._objects[id(value)] = value
        kind = type(value)
        if isinstance(value, Iterator) and kind.__module__ in ("builtins", "itertools"):
            return ["iterator", id(value), kind.__name__]
        return ["handle", id(value), kind.__name__, operations.offered(kind), _hash(value)]

    def known(self, value: Any) -> list[Any] | None:
        """The tree for a value that is more than a copy: a mirrored one, or data whose class is not the plain one.

        Those data, such as a named tuple, cross with a handle beside them.
        """
        if (mirror := self.mirrors.reference(value)) or type(value) in PLAIN:
            return mirror
        return self._contents(value)  # type: ignore[no-any-return]

    def _contents(self, value: Any) -> Any:
        contents = wire.encode_contents(value, self.refer, self.known)
        if type(value) in PLAIN:
            return contents
        tag = contents[0] if isinstance(contents, list) else None
        is_special = isinstance(value, Enum) or type(value).__module__ in self._loader.modules
        if tag in CONTAINERS or (is_special and tag not in ("handle", "exception", "function")):
            return ["instance", self.refer(value), contents]
        return contents


def _hash(value: Any) -> int | None:
    try:
        return hash(value)
    except Exception:
        return None


def is_error(value: Any) -> bool:
    return isinstance(value, type) and issubclass(value, Exception)
