"""Runs the grammar. This module is imported late, because lark is slow to load and to build its tables."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cache
from pathlib import Path
from typing import Any

from lark import Lark, Transformer, UnexpectedToken
from lark import Token as LarkToken
from lark.lexer import Lexer

from grader.answers.reading.context import UnreadableAnswer, quoted
from grader.answers.reading.terminals import Terminal
from grader.answers.reading.tree import Node, Operation, operation


class _TreeBuilder(Transformer[Any, Node]):
    """The builder of a value's tree, with a method for each rule of the grammar. A token's value is a Terminal."""

    def sum(self, children: list[Any]) -> Node:
        return _series("sum", "MINUS", "negative", children)

    def product(self, children: list[Any]) -> Node:
        return _series("product", "SLASH", "reciprocal", children)

    def sign(self, children: list[Any]) -> Node:
        sign, operand = children
        return operation("negative", sign.start_pos, operand) if sign.type == "MINUS" else operand

    def call(self, children: list[Any]) -> Node:
        function, operand = children
        return operation(function.value.meaning, function.start_pos, operand)

    def power(self, children: list[Any]) -> Node:
        base, caret, exponent = children
        return operation("power", caret.start_pos, base, exponent)

    def percent(self, children: list[Any]) -> Node:
        operand, sign = children
        return operation("product", sign.start_pos, operand, operation("reciprocal", sign.start_pos, Fraction(100)))

    def value(self, children: list[Any]) -> Node:
        terminal: Terminal = children[0].value
        return terminal.meaning


def _series(operator: str, inverting_sign: str, inverse: str, children: list[Any]) -> Operation:
    rest = (
        operation(inverse, sign.start_pos, operand) if sign.type == inverting_sign else operand
        for sign, operand in zip(children[1::2], children[2::2], strict=True)
    )
    return operation(operator, children[1].start_pos, children[0], *rest)


class _NoLexer(Lexer):
    """A stand-in for lark's lexer, since terminals are fed to the parser one at a time."""

    def __init__(self, configuration: object) -> None:
        pass

    def lex(self, lexer_state: object, parser_state: object = None) -> Any:
        return iter(())


@cache
def _parser() -> Lark:
    grammar = Path(__file__).with_name("grammar.lark").read_text(encoding="utf-8")
    return Lark(grammar, start="sum", parser="lalr", lexer=_NoLexer, transformer=_TreeBuilder())


def _lark_tokens(terminals: Iterable[Terminal]) -> Iterable[LarkToken]:
    for terminal in terminals:
        token = LarkToken(terminal.kind, terminal.text, terminal.position)
        token.value = terminal
        yield token


def parse(terminals: Sequence[Terminal]) -> Node:
    """The tree of one or more terminals."""
    parser = _parser().parse_interactive("")
    try:
        for token in _lark_tokens(terminals):
            parser.feed_token(token)
        tree: Node = parser.feed_token(LarkToken("$END", ""))
    except UnexpectedToken as error:
        if error.token.type == "$END":
            last = terminals[-1]
            raise UnreadableAnswer(f"The answer stops after {quoted(last.text)}. Finish it.", last.position) from None
        found: Terminal = error.token.value
        raise UnreadableAnswer(
            f"A value is missing before {quoted(found.text)}. Add it, or take the sign out.", found.position
        ) from None
    return tree
