"""What an expression is compiled to, and what it needs in order to run."""

import ast
from collections.abc import Callable
from typing import Any, Protocol

from grader.maths.values import Value

_LITERAL = (ast.Constant, ast.List, ast.Tuple, ast.Dict, ast.UnaryOp, ast.USub, ast.Load)


class Variables(Protocol):
    """What an expression needs from the draw in which it is worked out."""

    def __getitem__(self, name: str, /) -> Value: ...
    def __setitem__(self, name: str, value: Value, /) -> None: ...
    def draw(self, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]) -> Value: ...
    def step(self) -> None: ...
    def definition(self, name: str, /) -> Any: ...


Code = Callable[[Variables], Value]


def is_literal(node: ast.AST) -> bool:
    """Whether the node is a value written out, such as `-2` or `[1, 'a']`."""
    return all(isinstance(part, _LITERAL) for part in ast.walk(node))
