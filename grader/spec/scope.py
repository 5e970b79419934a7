"""The values of a spec's variables on one draw."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from grader.maths import multilinear
from grader.maths.values import Value
from grader.spec.closures import Derived
from grader.spec.expression import Expression
from grader.spec.model import Spec

MAX_STEPS = 1_000_000

T = TypeVar("T")


class Chance(Protocol):
    """Where a variable's random values come from."""

    def __call__(
        self, variable: str, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]
    ) -> Value: ...


class Scope(dict[str, Value]):
    """The variables of one draw. Each is worked out when first needed, so a draw that is thrown away costs little.

    `complete_in` names, for each data file, the columns in which a row must have a value. An issued sheet passes those
    that it was drawn with, so that it keeps its rows; a file that it does not list is read as in 0.1.0.
    `symbolic` is true for a sheet of 0.1.0, on which no list was rounded to 50 digits.
    """

    __slots__ = ("_chance", "_current", "_results", "_steps", "complete_in", "spec", "symbolic")

    def __init__(
        self, spec: Spec, chance: Chance, complete_in: Mapping[str, Sequence[str]] | None = None, symbolic: bool = False
    ) -> None:
        self.spec = spec
        self.symbolic = symbolic
        self.complete_in = spec.used_columns if complete_in is None else complete_in
        self._chance = chance
        self._current = ""
        self._steps = 0
        self._results: dict[Any, Any] = {}

    def __missing__(self, name: str) -> Value:
        variable = self.spec.variables.get(name)
        if variable is None:
            value = self[name] = self._fixed(name)
            return value
        outer, self._current = self._current, name
        try:
            value = self[name] = self.once(variable)
        finally:
            self._current = outer
        return value

    def _fixed(self, name: str) -> Value:
        if name in self.spec.data:
            return self.spec.data[name].rows(self.complete_in.get(name))
        if name in self.spec.all_symbols:
            return multilinear.symbol(name)
        import sympy

        return {"pi": sympy.pi}[name]

    def once(self, work: Derived[T]) -> T:
        """What the work gives on this draw. It is done only the first time."""
        if work not in self._results:
            self._results[work] = work.work_out(self)
        result: T = self._results[work]
        return result

    def definition(self, name: str) -> Expression | None:
        return self.spec.variables.get(name)

    def draw(self, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]) -> Value:
        return self._chance(self._current, function, args, keywords)

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise OverflowError(f"the loops of one draw may take at most {MAX_STEPS:,} steps")


class Naming(Scope):
    """A scope that adds names, such as `answer`, to a draw. The draw's variables keep their values."""

    __slots__ = ("_actual",)

    def __init__(self, actual: Scope, own: Mapping[str, Value]) -> None:
        super().__init__(actual.spec, actual._chance, actual.complete_in, actual.symbolic)
        self._actual = actual
        self.update(own)

    def __missing__(self, name: str) -> Value:
        return self._actual[name]


class Supposing(Naming):
    """A draw with some variables set to other values. What is worked out from them follows; the givens stay."""

    __slots__ = ("_supposed",)

    def __init__(self, actual: Scope, own: Mapping[str, Value]) -> None:
        super().__init__(actual, own)
        self._supposed = frozenset(own)

    def __missing__(self, name: str) -> Value:
        if name in self.spec.givens or self._supposed.isdisjoint(self.spec.reach([name], stop=self.spec.givens)):
            return self._actual[name]
        return Scope.__missing__(self, name)
