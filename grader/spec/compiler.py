"""Turns an expression, once, into nested closures, each of which takes the scope of one draw."""

import ast
import re
from collections.abc import Callable
from decimal import Decimal
from fractions import Fraction
from operator import itemgetter

from grader.errors import Place, UserError
from grader.maths import values
from grader.maths.arithmetic import SMALL
from grader.maths.printing import plain
from grader.maths.values import MAX_ITEMS, Value, Verbatim
from grader.spec import members
from grader.spec.calls import call_code
from grader.spec.closures import Code, Variables, is_literal
from grader.spec.entry_names import names_code
from grader.spec.fits import position
from grader.spec.loops import loop_code
from grader.spec.operators import BINARY, ON_WHOLE, truth
from grader.spec.syntax import ExpressionSource

MAX_DEPTH = 60
CONSTANTS = {"true": True, "false": False}


class Compiler:
    """Parses one expression, and makes a closure of each node. `names` gathers the variables that they read."""

    def __init__(self, source: str, place: Place) -> None:
        self.source = ExpressionSource(source, place)
        self.tree = self.source.tree
        self.place = place
        self.names: set[str] = set()
        self.is_random = False
        self.loop_names: dict[str, str] = {}
        self.depth = 0
        self.codes: dict[ast.AST, Code] = {}

    def refuse(self, message: str) -> UserError:
        return UserError(message, self.place)

    def code(self, node: ast.AST) -> Code:
        """The closure that works out this node."""
        if node in self.codes:
            return self.codes[node]
        build: Callable[[ast.AST], Code] | None = getattr(self, f"_{type(node).__name__}", None)
        if build is None:
            raise self.refuse(f"`{ast.unparse(node)}` is Python that a spec cannot use.")
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise self.refuse(f"an expression may be nested at most {MAX_DEPTH} deep.")
        code = self.codes[node] = build(node)
        self.depth -= 1
        return code

    def written_places(self, node: ast.AST) -> Callable[[Variables], int]:
        """How many decimal places a number is written with, here or in its variable: 2 for `1.00`."""
        match node:
            case ast.UnaryOp(operand=inner):
                return self.written_places(inner)
            case ast.Name(id=name) if name not in self.loop_names:
                return lambda scope: definition.written_places(scope) if (definition := scope.definition(name)) else 0
            case ast.Constant(value=float()):
                count = max(0, -int(Decimal(self.source.digits(node)).as_tuple().exponent))
                return lambda scope: count
        return lambda scope: 0

    def _Constant(self, node: ast.Constant) -> Code:
        value: Value = node.value
        if type(value) is float:
            digits = self.source.digits(node)
            if re.search(r"[eE][+-]?\d{4}", digits):
                raise self.refuse(f"{values.TOO_LARGE}.")
            value = values.tidy(Fraction(digits))
        elif type(value) is str and re.search("[\0-\x1f]", value):
            raise self.refuse("a backslash in quotes starts an escape. Put r before the quote, as in r'\\beta'.")
        elif type(value) not in (int, str, bool):
            raise self.refuse(f"`{ast.unparse(node)}` is not a value that a spec can use.")
        return lambda scope: value

    def _Name(self, node: ast.Name) -> Code:
        if node.id in CONSTANTS:
            return lambda scope: CONSTANTS[node.id]
        name = self.loop_names.get(node.id, node.id)
        if name == node.id:
            self.names.add(name)
        return itemgetter(name)

    def items(self, nodes: list[ast.expr]) -> Callable[[Variables], list[Value]]:
        """The code of a list's items or a call's arguments, with any `*list` spread out."""
        starred = [isinstance(node, ast.Starred) for node in nodes]
        codes = [self.code(node.value if isinstance(node, ast.Starred) else node) for node in nodes]
        if not any(starred):
            if len(codes) == 2:
                first, second = codes
                return lambda scope: [first(scope), second(scope)]
            return lambda scope: [code(scope) for code in codes]

        def spread(scope: Variables) -> list[Value]:
            items: list[Value] = []
            for many, code in zip(starred, codes, strict=True):
                items += code(scope) if many else [code(scope)]
            if len(items) > MAX_ITEMS:
                raise OverflowError(f"a list is longer than the limit of {MAX_ITEMS:,}")
            return items

        return spread

    def _folded(self, node: ast.AST, code: Code) -> Code:
        """A literal is built once, not on every draw."""
        if is_literal(node):
            try:
                value = code(None)  # type: ignore[arg-type]
            except TypeError:
                return code
            return lambda scope: value
        return code

    def _List(self, node: ast.List | ast.Tuple) -> Code:
        items = self.items(node.elts)
        return self._folded(node, lambda scope: tuple(items(scope)))

    _Tuple = _List

    def _Dict(self, node: ast.Dict) -> Code:
        if not all(isinstance(key, ast.Constant) and isinstance(key.value, str) for key in node.keys):
            raise self.refuse("the names in a record go in quotes, as in {'unit': 'kg'}.")
        names = [key.value for key in node.keys if isinstance(key, ast.Constant)]
        items = self.items(node.values)
        return self._folded(node, lambda scope: dict(zip(names, items(scope), strict=True)))

    def _operator(self, node: ast.AST) -> Callable[[Value, Value], Value]:
        if type(node) not in BINARY:
            mend = "Write a power with **." if isinstance(node, ast.BitXor) else "Use ==, and, or, or not."
            raise self.refuse(f"`{self.source.text.strip()}` has an operator that a spec cannot use. {mend}")
        return BINARY[type(node)]

    def _BinOp(self, node: ast.BinOp) -> Code:
        return self._binary(node.left, node.op, node.right)

    def _binary(self, first: ast.expr, operator: ast.AST, second: ast.expr) -> Code:
        apply, left, right = self._operator(operator), self.code(first), self.code(second)
        if not (whole := ON_WHOLE.get(type(operator))):
            return lambda scope: apply(left(scope), right(scope))

        def run(scope: Variables) -> Value:
            a, b = left(scope), right(scope)
            return whole(a, b) if type(a) is int and type(b) is int and abs(a) < SMALL else apply(a, b)

        return run

    def _UnaryOp(self, node: ast.UnaryOp) -> Code:
        operand = self.code(node.operand)
        if isinstance(node.op, ast.Not):
            return lambda scope: not truth(operand(scope))
        apply = self._operator({ast.USub: ast.Sub(), ast.UAdd: ast.Add()}.get(type(node.op), node.op))
        return self._folded(node, lambda scope: apply(0, operand(scope)))

    def _BoolOp(self, node: ast.BoolOp) -> Code:
        codes, decisive = [self.code(value) for value in node.values], isinstance(node.op, ast.Or)

        def run(scope: Variables) -> bool:
            for code in codes:
                if truth(code(scope)) is decisive:
                    return decisive
            return not decisive

        return run

    def _Compare(self, node: ast.Compare) -> Code:
        if len(node.ops) == 1:
            return self._binary(node.left, node.ops[0], node.comparators[0])
        first = self.code(node.left)
        links = [(self._operator(op), self.code(right)) for op, right in zip(node.ops, node.comparators, strict=True)]

        def chain(scope: Variables) -> bool:
            left = first(scope)
            for compare, code in links:
                right = code(scope)
                if not truth(compare(left, right)):
                    return False
                left = right
            return True

        return chain

    def _IfExp(self, node: ast.IfExp) -> Code:
        test, then, otherwise = self.code(node.test), self.code(node.body), self.code(node.orelse)
        return lambda scope: then(scope) if truth(test(scope)) else otherwise(scope)

    def _Attribute(self, node: ast.Attribute) -> Code:
        owner, name = self.code(node.value), node.attr
        return lambda scope: members.attribute(owner(scope), name)

    def _Subscript(self, node: ast.Subscript) -> Code:
        owner, index = self.code(node.value), self.code(node.slice)
        names = names_code(node.value, self.code)

        def run(scope: Variables) -> Value:
            whole, key = owner(scope), index(scope)
            if type(key) is int and type(whole) is tuple and 0 <= key < len(whole):
                return whole[key]
            if isinstance(key, str) and type(whole) is tuple and (known := names(scope)):
                key = position(key, known)
            return members.item(whole, key)

        return run

    def _Slice(self, node: ast.Slice) -> Code:
        bounds = [self.code(bound) if bound else None for bound in (node.lower, node.upper, node.step)]
        return lambda scope: slice(*[bound(scope) if bound else None for bound in bounds])

    def _JoinedStr(self, node: ast.JoinedStr) -> Code:
        if any(isinstance(part, ast.FormattedValue) and part.format_spec for part in node.values):
            raise self.refuse("an f-string takes no format here. Use fixed(value, places).")
        # Before Python 3.12, positions within an f-string are not those of the source, and decimals need them.
        inner = [part.value if isinstance(part, ast.FormattedValue) else part for part in node.values]
        if any(type(getattr(part, "value", None)) is float for value in inner for part in ast.walk(value)):
            raise self.refuse("give a decimal a variable of its own before using it in an f-string.")
        items = self.items(inner)

        def run(scope: Variables) -> str:
            parts = items(scope)
            text = "".join([plain(part) for part in parts])
            return Verbatim(text) if any(type(part) is Verbatim for part in parts) else text

        return run

    def _Call(self, node: ast.Call) -> Code:
        return call_code(self, node)

    def _ListComp(self, node: ast.ListComp | ast.GeneratorExp) -> Code:
        return loop_code(self, node)

    _GeneratorExp = _ListComp
