"""Compiles the calls in an expression: of the functions that a spec may use, and of a fit's methods."""

import ast
import inspect
from functools import cache

from grader.errors import suggestion
from grader.maths.values import Value
from grader.spec import members
from grader.spec.closures import Code, NodeCompiler, Variables, is_literal
from grader.spec.fits import METHODS, Outcome
from grader.spec.functions import FUNCTIONS, RANDOM

_KNOWN_HERE_AS = {
    "inv": "inverse(A)",
    "transpose": "A.T",
    "dot": "a @ b",
    "norm": "sqrt(v @ v)",
    "ln": "log(x)",
    "pow": "a ** b",
    "randint": "between(low, high)",
    "uniform": "between(low, high, step=0.01)",
    "float": "the value alone, as numbers are exact",
}


_Keywords = list[tuple[str, Code]]


def call_code(compiler: NodeCompiler, node: ast.Call) -> Code:
    """The closure that makes this call. Raises `UserError` for an unknown function or wrong arguments."""
    if isinstance(node.func, ast.Attribute) and node.func.attr in METHODS:
        return _method_call(compiler, node, node.func)
    name = _function_name(compiler, node.func)
    function, args, keywords = FUNCTIONS[name], compiler.items(node.args), _keywords(compiler, node)
    is_spread = any(isinstance(arg, ast.Starred) for arg in node.args)
    if not is_spread:
        try:
            _signature(name).bind(*node.args, **dict(keywords))
        except TypeError as error:
            raise compiler.refuse(f"{name}({', '.join(_signature(name).parameters)}): {error}.") from error

    if name == "between":
        keywords += _step_as_written(compiler, node)
    if name == "dataset" and not is_spread:
        columns = tuple(arg.id if isinstance(arg, ast.Name) else getattr(arg, "attr", "") for arg in node.args)
        keywords.append(("_names", lambda scope: columns))
    match node:
        case ast.Call(func=ast.Name(id="diagonal"), args=[ast.Attribute(value=owner, attr="hat")]):
            return _hat_diagonal(compiler.code(owner))
    if name in RANDOM:
        compiler.is_random = True
        return lambda scope: scope.draw(function, args(scope), _named(keywords, scope))
    if keywords:
        return lambda scope: function(*args(scope), **_named(keywords, scope))
    if len(node.args) == 1 and not is_spread:
        only = compiler.code(node.args[0])
        return lambda scope: function(only(scope))
    return lambda scope: function(*args(scope))


def _function_name(compiler: NodeCompiler, called: ast.expr) -> str:
    if not isinstance(called, ast.Name):
        name = getattr(called, "attr", "f")
        mend = suggestion(name, METHODS) or f" Write functions as {name}(x)."
        raise compiler.refuse(f"`{ast.unparse(called)}` cannot be called.{mend}")
    name = called.id
    if name not in FUNCTIONS:
        mend = f" Write {_KNOWN_HERE_AS[name]}." if name in _KNOWN_HERE_AS else suggestion(name, FUNCTIONS)
        raise compiler.refuse(f"there is no function '{name}'.{mend or ' docs/functions.md lists them.'}")
    return name


@cache
def _signature(name: str) -> inspect.Signature:
    """A function's parameters, less those that only the compiler passes."""
    signature = inspect.signature(FUNCTIONS[name])
    return signature.replace(
        parameters=[each for each in signature.parameters.values() if not each.name.startswith("_")]
    )


def _keywords(compiler: NodeCompiler, node: ast.Call) -> _Keywords:
    return [(str(keyword.arg), compiler.code(keyword.value)) for keyword in node.keywords]


def _named(keywords: _Keywords, scope: Variables) -> dict[str, Value]:
    return {key: code(scope) for key, code in keywords} if keywords else {}


def _hat_diagonal(owner: Code) -> Code:
    """`diagonal(fit.hat)`, which a fit can give without its n × n matrix."""

    def run(scope: Variables) -> Value:
        if isinstance(value := owner(scope), Outcome):
            return value.member("leverage")
        return FUNCTIONS["diagonal"](members.attribute(value, "hat"))

    return run


def _method_call(compiler: NodeCompiler, node: ast.Call, method: ast.Attribute) -> Code:
    owner, args, keywords = compiler.code(method.value), compiler.items(node.args), _keywords(compiler, node)
    return lambda scope: members.method(owner(scope), method.attr)(*args(scope), **_named(keywords, scope))


def _step_as_written(compiler: NodeCompiler, node: ast.Call) -> _Keywords:
    """The argument that tells `between` of trailing zeros, which the ends' values no longer show."""
    ends = [*node.args[:2], *(keyword.value for keyword in node.keywords if keyword.arg in ("low", "high"))]
    parts = [part for end in ends for part in ast.walk(end)]
    if all(map(is_literal, ends)) and all(type(getattr(part, "value", 0)) is int for part in parts):
        return []
    places = [compiler.written_places(end) for end in ends]
    return [("_places", lambda scope: max([count(scope) for count in places]))]
