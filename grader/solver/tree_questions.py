"""Small questions about the syntax of a test file."""

import ast
import re
from collections.abc import Container, Iterable, Iterator

Function = ast.FunctionDef | ast.AsyncFunctionDef


def functions_in(tree: ast.AST) -> list[Function]:
    return [node for node in ast.walk(tree) if isinstance(node, Function)]


def in_order(statements: Iterable[ast.AST]) -> Iterator[ast.stmt]:
    """These statements and those in their blocks, but not in the functions that they define."""
    for statement in statements:
        if isinstance(statement, ast.stmt):
            yield statement
        if not isinstance(statement, Function):
            blocks = ast.stmt | ast.ExceptHandler
            yield from in_order(child for child in ast.iter_child_nodes(statement) if isinstance(child, blocks))


def parameters(function: Function) -> set[str]:
    return {argument.arg for argument in (*function.args.args, *function.args.kwonlyargs)}


def parametrized(function: Function) -> Iterator[tuple[list[str], ast.expr]]:
    """The names and the values of each `parametrize` on a function."""
    for mark in function.decorator_list:
        if isinstance(mark, ast.Call) and called(mark) == "parametrize" and len(mark.args) > 1:
            yield re.findall(r"\w+", ast.unparse(mark.args[0])), mark.args[1]


def names(node: ast.AST, use: type = ast.Load) -> set[str]:
    """The names that are read, or else stored. An attribute such as `self.model` counts as a name."""
    named = (
        each for each in ast.walk(node) if isinstance(each, ast.Name | ast.Attribute) and isinstance(each.ctx, use)
    )
    return {_own_name(each) for each in named} - {"", "self"}


def check_in(statement: ast.stmt, checkers: Container[str] = ()) -> ast.expr | None:
    """What a statement checks, if it is a check. `checkers` are the file's own functions that make one."""
    match statement:
        case ast.Assert(test) | ast.If(test, [ast.Raise()]):
            return test
        case ast.If(test, [ast.Expr(ast.Call() as call)]) if called(call) == "fail":
            return test
        case ast.Expr(ast.Call() as call) if called(call).startswith("assert") or called(call) in checkers:
            return call
    return None


def called(call: ast.Call) -> str:
    """The last part of the name of what is called."""
    return call.func.attr if isinstance(call.func, ast.Attribute) else getattr(call.func, "id", "")


def root(node: ast.AST) -> str:
    """The name that `a.b[0].c` starts with."""
    while not _own_name(node) and isinstance(node, ast.Attribute | ast.Subscript | ast.Starred):
        node = node.value
    return _own_name(node)


def _own_name(node: ast.AST) -> str:
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return f"self.{name}"
        case ast.Name(name):
            return name
    return ""
