"""What each of Python's operators does in a spec."""

import ast
import operator
from collections.abc import Callable

from grader.maths import arithmetic, values
from grader.maths.products import matmul
from grader.maths.values import Value

_SIMPLE = values.PLAIN | {str}


def _contains(item: Value, group: Value) -> bool:
    if type(group) is not tuple or _SIMPLE.issuperset(map(type, (item, *group))):
        return item in group
    return any(values.equal(item, other) for other in group)


BINARY: dict[type[ast.AST], Callable[[Value, Value], Value]] = {
    ast.Add: arithmetic.add,
    ast.Sub: arithmetic.subtract,
    ast.Mult: arithmetic.multiply,
    ast.Div: arithmetic.divide,
    ast.FloorDiv: arithmetic.floor_divide,
    ast.Mod: arithmetic.remainder,
    ast.Pow: arithmetic.power,
    ast.MatMult: matmul,
    ast.Eq: values.equal,
    ast.NotEq: lambda a, b: not values.equal(a, b),
    ast.Lt: arithmetic.less,
    ast.LtE: arithmetic.at_most,
    ast.Gt: arithmetic.greater,
    ast.GtE: arithmetic.at_least,
    ast.In: _contains,
    ast.NotIn: lambda item, group: not _contains(item, group),
}

# Most arithmetic is on small whole numbers, which need none of the checks.
ON_WHOLE: dict[type[ast.AST], Callable[[int, int], int]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def truth(value: Value) -> bool:
    """Whether a value counts as true. A list is refused."""
    if type(value) is tuple:
        raise TypeError("a list is neither true nor false. Use all(...) or any(...)")
    return bool(value)
