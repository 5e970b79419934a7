"""Reads a model formula in R's notation into a tree, and writes parts of it back as R would."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache

from lark import Lark, Token, Tree, UnexpectedInput

from grader.errors import UserError
from grader.lazy import cached_property

MAX_LENGTH = 5000
MAX_DEPTH = 100

NAME = r"(?:[^\W\d]|\.[^\W\d])[\w.]*"
GRAMMAR = rf"""
    start: sum "~" sum
    ?sum: product | sum (PLUS | MINUS) product -> binary
    ?product: crossing | product (STAR | SLASH) crossing -> binary
    ?crossing: signed | crossing COLON signed -> binary
    ?signed: power | (PLUS | MINUS) signed -> sign
    ?power: atom | atom POWER signed -> binary
    ?atom: (NAME | BACKTICKED) -> name
        | NUMBER -> number
        | STRING -> string
        | "." -> dot
        | "(" test ")" -> group
        | NAME "(" argument ("," argument)* ")" -> call
    ?test: sum | sum COMPARE sum -> comparison
    ?argument: test | NAME "=" sum -> keyword

    PLUS: "+"
    MINUS: "-" | "−" | "–"
    STAR: "*" | "×"
    SLASH: "/"
    COLON: ":"
    COMPARE: "<=" | ">=" | "==" | "!=" | "<" | ">"
    POWER: "^" | "**"
    NAME: /{NAME}/
    BACKTICKED: /`[^`]+`/
    STRING: /"[^"]*"|'[^']*'/
    NUMBER: /(\d{{1,50}}\.?\d{{0,50}}|\.\d{{1,50}})([eE][+-]?\d\d?)?/
    %ignore /\s+/
"""
SPELLINGS = {"−": "-", "–": "-", "×": "*", "**": "^"}


@dataclass(frozen=True)
class Node:
    """A part of a formula. `kind` is the grammar's rule; `text` is the operator, the name or the literal."""

    kind: str
    text: str = ""
    children: tuple["Node", ...] = ()

    def __str__(self) -> str:
        return self._written

    @cached_property
    def _written(self) -> str:
        parts = [str(child) for child in self.children]
        match self.kind:
            case "name":
                return self.text if re.fullmatch(NAME, self.text) else f"`{self.text}`"
            case "string":
                return f'"{self.text}"'
            case "binary" | "comparison":
                return (self.text if self.text in "/:^" else f" {self.text} ").join(parts)
            case "call" | "group":
                return f"{self.text}({', '.join(parts)})"
            case "keyword":
                return f"{self.text} = {parts[0]}"
            case "dot":
                return "."
        return self.text + "".join(parts)

    def names(self) -> Iterator[str]:
        """The columns that this reads, in order."""
        if self.kind == "name":
            yield self.text
        for child in self.children:
            yield from child.names()

    def renamed(self, names: Mapping[str, str]) -> "Node":
        """The same part, with each column's name replaced."""
        if self.kind == "name":
            return Node("name", names[self.text])
        return replace(self, children=tuple(child.renamed(names) for child in self.children))


@dataclass(frozen=True, slots=True)
class ModelFormula:
    """The two sides of a formula such as y ~ a + b."""

    response: Node
    inputs: Node

    def __str__(self) -> str:
        return f"{self.response} ~ {self.inputs}"

    def names(self) -> list[str]:
        return list(dict.fromkeys([*self.response.names(), *self.inputs.names()]))


def parse(text: str) -> ModelFormula:
    """Read a formula such as "y ~ a + b". Raises `UserError` if it is not one."""
    if len(text) > MAX_LENGTH:
        raise UserError(f"The formula is longer than the limit of {MAX_LENGTH} characters.")
    if text.count("~") != 1:
        raise UserError('A formula has one ~, between the response and the inputs, and goes in quotes: "y ~ a + b".')
    try:
        response, inputs = _node(_parser().parse(text), 0).children
    except UnexpectedInput as error:
        ended = getattr(error, "token", None) == ""
        column = len(text.rstrip()) if ended else error.pos_in_stream or 0
        mend = (
            "It ends too soon: a term or a closing bracket is missing."
            if ended
            else "Join terms with +, : or *. A name with spaces or signs in it goes in backticks: `unit price`."
        )
        raise UserError(f"The formula cannot be read here:\n  {text}\n  {' ' * column}^\n{mend}") from None
    if not any(response.names()):
        raise UserError("The left side of the formula must name the response's column, as in y ~ x.")
    return ModelFormula(response, inputs)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def _node(tree: Tree[Token], depth: int) -> Node:
    if depth > MAX_DEPTH:
        raise UserError(f"The formula chains or nests more than {MAX_DEPTH} operations. A dot stands for all columns.")
    text = next((str(child) for child in tree.children if isinstance(child, Token)), "")
    children = tuple(_node(child, depth + 1) for child in tree.children if isinstance(child, Tree))
    if tree.data == "keyword" and children[0].kind == "name":
        children = (Node("word", children[0].text),)
    match tree.data, text, children:
        case "call", "Q", [Node("string", name)]:
            return Node("name", name)
        case "call", "C", [inner, Node("name", "Treatment")]:
            children = (inner, Node("word", "Treatment"))
    quoted = text.startswith(("`", "'", '"'))
    return Node(str(tree.data), text[1:-1] if quoted else SPELLINGS.get(text, text), children)
