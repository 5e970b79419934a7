"""Working out only once the variables that come out the same on many draws."""

import ast
from math import inf, prod
from typing import Any

from grader.maths.values import Value
from grader.spec.expression import Expression
from grader.spec.model import Spec
from grader.spec.scope import Chance, Scope

MOST_COMBINATIONS = 500


class SharedValues:
    """The values of an exercise's variables that follow from a few choices alone, such as a contract's examples.

    `choices` has, for each such variable, the random variables that decide it.
    """

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self.known: dict[tuple[str, str], Value] = {}
        self.choices: dict[str, list[str]] = {}
        counts = {name: _outcomes(variable) for name, variable in spec.variables.items() if variable.is_random}
        for name in spec.variables.keys() - counts.keys():
            deciding = sorted(spec.reach([name]) & counts.keys())
            if prod(counts[each] for each in deciding) <= MOST_COMBINATIONS:
                self.choices[name] = deciding

    def __reduce__(self) -> tuple[Any, ...]:
        return SharedValues, (self._spec,)


def _outcomes(variable: Expression) -> float:
    """How many values a random variable can take, if it picks one from a list that is written out."""
    match variable.tree:
        case ast.Call(func=ast.Name(id="choice"), args=[ast.List(elts=items)], keywords=[]) if not variable.names:
            calls = (node for item in items for node in ast.walk(item) if isinstance(node, ast.Call | ast.Starred))
            return inf if any(calls) else len(items)
    return inf


class SharingScope(Scope):
    """The variables of a new draw, which takes from earlier draws what it has in common with them."""

    __slots__ = ("_shared",)

    def __init__(self, spec: Spec, chance: Chance, shared: SharedValues) -> None:
        super().__init__(spec, chance)
        self._shared = shared

    def __missing__(self, name: str) -> Value:
        if (choices := self._shared.choices.get(name)) is None:
            return Scope.__missing__(self, name)
        known, key = self._shared.known, (name, repr([self[choice] for choice in choices]))
        if key not in known:
            known[key] = Scope.__missing__(self, name)
        self[name] = known[key]
        return self[name]
