"""The values of a spec's variables on one draw."""

from collections.abc import Callable, Mapping
from typing import Protocol

from grader.maths.values import Value
from grader.spec.model import Spec

MAX_STEPS = 1_000_000


class Chance(Protocol):
    """Where a variable's random values come from."""

    def __call__(
        self, variable: str, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]
    ) -> Value: ...


class Scope(dict[str, Value]):
    """A variable is worked out when it is first needed, so a draw that is thrown away costs little."""

    __slots__ = ("_chance", "_current", "_steps", "spec")

    def __init__(self, spec: Spec, chance: Chance) -> None:
        self.spec = spec
        self._chance = chance
        self._current = ""
        self._steps = 0

    def __missing__(self, name: str) -> Value:
        variable = self.spec.variables.get(name)
        if variable is None:
            value = self[name] = self._fixed(name)
            return value
        outer, self._current = self._current, name
        try:
            value = self[name] = variable(self)
        finally:
            self._current = outer
        return value

    def _fixed(self, name: str) -> Value:
        if name in self.spec.data:
            return self.spec.data[name]
        import sympy

        return sympy.Symbol(name) if name in self.spec.all_symbols else {"pi": sympy.pi}[name]

    def draw(self, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]) -> Value:
        return self._chance(self._current, function, args, keywords)

    def step(self) -> None:
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise OverflowError(f"the loops of one draw may take at most {MAX_STEPS:,} steps")


class Naming(Scope):
    """A draw with some names of its own, such as `answer`. Every variable is worked out as it was."""

    __slots__ = ("_actual",)

    def __init__(self, actual: Scope, own: Mapping[str, Value]) -> None:
        super().__init__(actual.spec, actual._chance)
        self._actual = actual
        self.update(own)

    def __missing__(self, name: str) -> Value:
        return self._actual[name]


class Supposing(Naming):
    """A draw with some variables set to other values. What is worked out from them follows; the givens stay."""

    __slots__ = ()

    def __missing__(self, name: str) -> Value:
        return self._actual[name] if name in self.spec.givens else Scope.__missing__(self, name)
