"""Values that exist in both processes and are kept alike, so that either side sees what the other changed."""

from collections.abc import Callable, Container, Iterable
from itertools import count
from typing import Any

from . import mutable, wire

MAX_EARLIER = 64  # values from a case's earlier calls, which an object may have kept
MAX_RESULTS = 500  # that student code still holds, in one case

Changes = list[Any]  # pairs of a value's number and its contents, or None where those have not changed


class Mirrors:
    """One process's table of the values that both hold, by number.

    The test's side adds and drops arguments. The worker's does so for results, which have numbers below 0.
    """

    def __init__(self, encode: Callable[[Any], Any], resolve: wire.Resolve) -> None:
        """Make an empty table. `encode` must ask `reference` about a value's items, and `resolve` call `value`."""
        self.values: dict[int, Any] = {}
        self._originals: dict[int, tuple[Any, Any]] = {}  # each value that was overwritten, and what it held
        self._encode, self._resolve = encode, resolve
        self._numbers: dict[int, int] = {}
        self._trees: dict[int, Any] = {}
        self._incoming: dict[int, Any] = {}
        self._serial = count()

    def reference(self, value: Any, wanted: bool = False) -> list[Any] | None:
        """The tree for a value in the table. One that is `wanted` is added first."""
        if wanted and id(value) not in self._numbers:
            self._add(next(self._serial), value)
        if not self.values:
            return None
        return None if (number := self._numbers.get(id(value))) is None else ["mirror", number]

    def forget(self) -> None:
        """Keep only the latest arguments."""
        if len(self.values) > MAX_EARLIER:
            for number in [number for number in self.values if number >= 0][:-MAX_EARLIER]:
                self._drop(number)

    def clear(self) -> None:
        for number in list(self.values):
            self._drop(number)

    def results(self) -> list[Any]:
        return [value for number, value in self.values.items() if number < 0]

    def add_results(self, values: Iterable[Any]) -> None:
        for value in values:
            if id(value) not in self._numbers:
                self._add(-1 - next(self._serial), value)

    def drop_results(self, kept: Container[int] = ()) -> None:
        for number in [number for number in self.values if number < 0 and number not in kept]:
            self._drop(number)

    def changes(self) -> Changes:
        """What to tell the other side. Call it after encoding the rest of a message, which may add values."""
        if not self.values:
            return []
        told: dict[int, Any] = {}
        while waiting := [number for number in self.values if number not in told]:
            for number in waiting:
                before, self._trees[number] = self._trees.get(number), self._contents(number)
                told[number] = None if before == self._trees[number] else self._trees[number]
        return [*told.items()]

    def follow(self, changes: Changes) -> None:
        """Take the table as the test's side has it. For the worker's side."""
        if not (changes or self.values):
            return
        for number in self.values.keys() - dict(changes):
            self._drop(number)
        self._update({number: tree for number, tree in changes if tree is not None})

    def accept(self, changes: Changes) -> None:
        """Take changes to the arguments in the table, and the worker's list of results. For the test's side."""
        results = {number for number, _ in changes if number < 0}
        if len(results) > MAX_RESULTS:
            raise ValueError("too many results")
        self.drop_results(kept=results)
        self._update({n: tree for n, tree in changes if tree is not None and (n < 0 or n in self.values)})

    def value(self, number: int) -> Any:
        if number in self._incoming:
            contents = wire.decode(self._incoming.pop(number), self._resolve)
            if number not in self.values:
                self._add(number, contents)
            elif contents is not self.values[number]:
                self._remember(self.values[number])
                mutable.overwrite(self.values[number], contents)
        return self.values[number]

    def undo(self) -> None:
        """Put back the arguments that were overwritten."""
        while self._originals:
            mutable.overwrite(*self._originals.popitem()[1])

    def _remember(self, value: Any) -> None:
        if id(value) not in self._originals and self._numbers[id(value)] >= 0:
            self._originals[id(value)] = value, mutable.copy_of(value)

    def _update(self, trees: dict[int, Any]) -> None:
        self._incoming = dict(trees)
        for number in trees:
            self.value(number)
        for number in trees:
            self._trees[number] = self._contents(number)

    def _contents(self, number: int) -> Any:
        return self._encode(self.values[number])

    def _add(self, number: int, value: Any) -> None:
        self.values[number], self._numbers[id(value)] = value, number

    def _drop(self, number: int) -> None:
        del self._numbers[id(self.values.pop(number))]
        self._trees.pop(number, None)
