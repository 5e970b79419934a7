"""Random streams that give the same values on every platform and library version."""

import hashlib
from collections.abc import Callable

from grader.maths.values import Value


class Stream:
    """A stream of random whole numbers, made by hashing its name."""

    __slots__ = ("_blocks", "_name", "_pool", "_size", "picks")

    def __init__(self, name: str) -> None:
        self._name = name
        self._blocks = self._pool = 0
        self._size = 1
        self.picks: list[tuple[int, int]] = []
        """Each number that was given, after how many it was picked from."""

    def below(self, count: int) -> int:
        """A whole number from 0 up to, but not including, `count`."""
        # With 64 bits to spare, the bias of taking a remainder is below 2⁻⁶⁴.
        while self._size < count << 64:
            block = hashlib.sha256(f"{self._name}/{self._blocks}".encode("utf-8", "replace")).digest()
            self._blocks += 1
            self._pool = self._pool << 256 | int.from_bytes(block, "big")
            self._size <<= 256
        self._size //= count
        self._pool, value = divmod(self._pool, count)
        self.picks.append((count, value))
        return value


class Fresh:
    """The source of a new draw. Each variable has its own stream, so editing one leaves the others' values alone."""

    __slots__ = ("_seed", "_streams", "drawn")

    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._streams: dict[str, Stream] = {}
        self.drawn: dict[str, list[Value]] = {}

    def __call__(
        self, variable: str, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]
    ) -> Value:
        value = function(*args, **keywords, _below=self.stream(variable).below)
        self.drawn.setdefault(variable, []).append(value)
        return value

    def stream(self, variable: str) -> Stream:
        """The variable's own stream."""
        if variable not in self._streams:
            self._streams[variable] = Stream(f"{self._seed}/{variable}")
        return self._streams[variable]

    def below(self, variable: str, count: int) -> int:
        """The next whole number of the variable's stream."""
        return self.stream(variable).below(count)

    def outcome(self, variable: str) -> int:
        """A number that stands for the picks that the variable has made, and for no others."""
        number, outcomes = 0, 1
        for count, pick in self.stream(variable).picks:
            number, outcomes = number + pick * outcomes, outcomes * count
        return number
