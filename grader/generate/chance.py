"""Random streams that give the same values on every platform and library version."""

import hashlib
from collections.abc import Callable

from grader.maths.values import Value


class Stream:
    """A stream of random whole numbers, made by hashing its name."""

    __slots__ = ("_blocks", "_name", "_pool", "_size")

    def __init__(self, name: str) -> None:
        self._name = name
        self._blocks = self._pool = 0
        self._size = 1

    def below(self, count: int) -> int:
        # With 64 bits to spare, the bias of taking a remainder is below 2⁻⁶⁴.
        while self._size < count << 64:
            block = hashlib.sha256(f"{self._name}/{self._blocks}".encode(errors="replace")).digest()
            self._blocks += 1
            self._pool = self._pool << 256 | int.from_bytes(block, "big")
            self._size <<= 256
        self._size //= count
        self._pool, value = divmod(self._pool, count)
        return value


class Fresh:
    """The source of a new draw. Each variable has its own stream, so editing one leaves the others' values alone."""

    __slots__ = ("_seed", "_streams", "drawn")

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._streams: dict[str, Callable[[int], int]] = {}
        self.drawn: dict[str, list[Value]] = {}

    def __call__(
        self, variable: str, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]
    ) -> Value:
        below = self._streams.get(variable)
        if below is None:
            below = self._streams[variable] = self.stream(variable)
            self.drawn[variable] = []
        value = function(*args, **keywords, _below=below)
        self.drawn[variable].append(value)
        return value

    def stream(self, variable: str) -> Callable[[int], int]:
        """What gives the variable its random whole numbers, each below the argument."""
        return Stream(f"{self._seed}/{variable}").below
