"""The names of a vector's entries, such as those of a fit's coefficients.

A vector is a plain tuple, and its names follow from the expression that made it. So a student's own values for a
variable have the same names as the right ones.
"""

import ast
from collections.abc import Callable
from typing import Any

from grader.spec.closures import Code
from grader.spec.fits import Outcome
from grader.spec.functions import RANDOM

Names = tuple[str, ...]

_ENTRYWISE = frozenset({"abs", "ceil", "exp", "floor", "int", "list", "log", "round", "sign", "sqrt"})


def names_code(node: ast.AST, code: Callable[[ast.AST], Code]) -> Callable[[Any], Names]:
    """A function that gives, in a draw's scope, the names of the node's entries; none if they have no names."""
    match node:
        case ast.Name(id=name):
            return lambda scope: definition.entry_names(scope) if (definition := scope.definition(name)) else ()
        case ast.Attribute(value=owner, attr=member) | ast.Call(func=ast.Attribute(value=owner, attr=member)):
            if not _draws(owner):
                fit = code(owner)
                return lambda scope: value.entry_names(member) if isinstance(value := fit(scope), Outcome) else ()
        case ast.UnaryOp(operand=inner):
            return names_code(inner, code)
        case ast.Call(func=ast.Name(id=function), args=[inner, *_]) if function in _ENTRYWISE:
            return names_code(inner, code)
        case ast.BinOp(left=left, op=operator, right=right) if not isinstance(operator, ast.MatMult):
            first, second = names_code(left, code), names_code(right, code)
            return lambda scope: first(scope) or second(scope)
        case ast.IfExp(test=test, body=body, orelse=orelse) if not _draws(test):
            condition, then, otherwise = code(test), names_code(body, code), names_code(orelse, code)
            return lambda scope: then(scope) if condition(scope) else otherwise(scope)
        case ast.Subscript(value=owner, slice=ast.Slice() as bounds) if not _draws(bounds):
            whole, part = names_code(owner, code), code(bounds)
            return lambda scope: tuple(whole(scope)[part(scope)])
    return lambda scope: ()


def _draws(node: ast.AST) -> bool:
    """Whether the node draws at random, and so must not be worked out a second time."""
    return any(isinstance(part, ast.Call) and getattr(part.func, "id", "") in RANDOM for part in ast.walk(node))
