"""What an expression is compiled to, and what it needs in order to run."""

import ast
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from grader.errors import UserError
from grader.maths.values import Value

_LITERAL = (ast.Constant, ast.List, ast.Tuple, ast.Dict, ast.UnaryOp, ast.USub, ast.Load)

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Derived(Protocol[T_co]):
    """Something worked out from the variables in `names`, such as an expression's value or a filled text.

    A scope keeps the result, and unless it `is_random`, so may other draws in which those variables are the same.
    """

    @property
    def names(self) -> frozenset[str]: ...
    @property
    def is_random(self) -> bool: ...
    def work_out(self, scope: "Variables", /) -> T_co: ...


class Variables(Protocol):
    """What an expression needs from the draw in which it is worked out."""

    symbolic: bool

    def once(self, work: Derived[T]) -> T: ...
    def __getitem__(self, name: str, /) -> Value: ...
    def __setitem__(self, name: str, value: Value, /) -> None: ...
    def draw(self, function: Callable[..., Value], args: list[Value], keywords: dict[str, Value]) -> Value: ...
    def step(self) -> None: ...
    def definition(self, name: str, /) -> Any: ...


Code = Callable[[Variables], Value]


class NodeCompiler(Protocol):
    """What a call or a loop needs from the compiler of the expression that it stands in."""

    is_random: bool
    loop_names: dict[str, str]

    def code(self, node: ast.AST) -> Code: ...
    def items(self, nodes: list[ast.expr]) -> Callable[[Variables], list[Value]]: ...
    def written_places(self, node: ast.AST) -> Callable[[Variables], int]: ...
    def refuse(self, message: str) -> UserError: ...


def is_literal(node: ast.AST) -> bool:
    """Whether the node is a value written out, such as `-2` or `[1, 'a']`."""
    return all(isinstance(part, _LITERAL) for part in ast.walk(node))
