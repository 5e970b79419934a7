"""What each of Python's operators does in a spec."""

import ast
from collections.abc import Callable
from operator import add, mul, sub

from grader.maths import arithmetic, values
from grader.maths.products import matmul
from grader.maths.values import Value


def _contains(item: Value, group: Value) -> bool:
    return any(values.equal(item, other) for other in group) if type(group) is tuple else item in group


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
WHOLE: dict[type[ast.AST], Callable[[int, int], int]] = {ast.Add: add, ast.Sub: sub, ast.Mult: mul}
SMALL = 2**64


def truth(value: Value) -> bool:
    if type(value) is tuple:
        raise TypeError("a list is neither true nor false. Use all(...) or any(...)")
    return bool(value)
