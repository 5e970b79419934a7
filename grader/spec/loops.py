"""Compiles a comprehension, such as `[a * x for x in xs if x > 0]`."""

import ast
from collections.abc import Callable

from grader.maths.values import Value
from grader.spec.closures import Code, NodeCompiler, Variables
from grader.spec.operators import truth

_Assign = Callable[[Variables, Value], None]


def loop_code(compiler: NodeCompiler, node: ast.ListComp | ast.GeneratorExp) -> Code:
    """The closure that makes the list."""
    outer = dict(compiler.loop_names)
    loops = [
        (compiler.code(loop.iter), _target(compiler, loop.target), [compiler.code(test) for test in loop.ifs])
        for loop in node.generators
    ]
    element = compiler.code(node.elt)
    compiler.loop_names = outer

    def gather(scope: Variables, level: int, found: list[Value]) -> list[Value]:
        source, assign, tests = loops[level]
        is_innermost = level + 1 == len(loops)
        for item in source(scope):
            scope.step()
            assign(scope, item)
            if not tests or all(truth(test(scope)) for test in tests):
                if is_innermost:
                    found.append(element(scope))
                else:
                    gather(scope, level + 1, found)
        return found

    return lambda scope: tuple(gather(scope, 0, []))


def _target(compiler: NodeCompiler, node: ast.expr) -> _Assign:
    """What sets the names after `for`. Each gets a name in the scope that no variable can have."""
    if isinstance(node, ast.Name):
        name = compiler.loop_names[node.id] = f"{node.id} {id(node)}"

        def assign(scope: Variables, value: Value) -> None:
            scope[name] = value

        return assign
    if not isinstance(node, ast.Tuple | ast.List):
        raise compiler.refuse(f"`{ast.unparse(node)}` cannot follow `for`.")
    targets = [_target(compiler, target) for target in node.elts]

    def unpack(scope: Variables, value: Value) -> None:
        for target, item in zip(targets, value, strict=True):
            target(scope, item)

    return unpack
