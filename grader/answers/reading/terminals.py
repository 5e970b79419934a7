"""Turns the tokens of one value into the grammar's terminals, and refuses those that have two readings."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from grader.answers.reading.context import Context, UnreadableAnswer, quoted
from grader.answers.reading.names import function_named, is_symbol, readings
from grader.answers.reading.numerals import joined_numerals, numeral_value
from grader.answers.reading.tokens import FRACTION, SEPARATORS, Token, Tokens, has, more_than_one
from grader.answers.reading.tree import Node, operation

LIST = "[…]"  # the symbol that stands for a vector or matrix which is being scaled

_CONSTANTS = {"e": "e", "E": "e", "pi": "pi", "Pi": "pi", "PI": "pi"}
_OPERANDS = ("NUMBER", "SYMBOL", "CONSTANT", "GROUP", "LIST")
_OPERATORS = ("PLUS", "MINUS", "STAR", "SLASH", "CARET", "PERCENT")


class Terminal(NamedTuple):
    """A token as the grammar takes it. `meaning` is the node of a VALUE, or the name of a function."""

    kind: str
    text: str
    position: int
    meaning: Node = ""


def terminals(tokens: Tokens, context: Context) -> Iterator[Terminal]:
    """The terminals of one value, with a STAR wherever a product was written without a sign."""
    level = _with_bars_paired([named for token in joined_numerals(tokens) for named in _named(token, context)])
    for index, token in enumerate(level):
        if index and level[index - 1].kind in (*_OPERANDS, "PERCENT") and token.kind in (*_OPERANDS, "FUNCTION"):
            _check_product(level, index, context)
            yield Terminal("STAR", "*", token.position)
        if token.kind == "GROUP":
            yield Terminal("_OPEN", "(", token.position)
            yield from terminals(_contents(token), context)
            yield Terminal("_CLOSE", ")", token.position)
        elif token.kind == "FUNCTION":
            yield _function(token, level[index + 1 : index + 2], context)
        else:
            yield _terminal(token, context)


def _contents(group: Token) -> Tokens:
    if not group.inside:
        raise UnreadableAnswer("These brackets are empty. Put a value in them.", group.position)
    if group.text == "[" and len(group.inside) == 3 and group.inside[1].kind == "COMMA":
        raise UnreadableAnswer("This looks like a list, but one value is needed here. Give it alone.", group.position)
    return group.inside


def _terminal(token: Token, context: Context) -> Terminal:
    match token.kind:
        case "NUMBER":
            return Terminal("VALUE", token.text, token.position, numeral_value(token, context))
        case "LIST":
            return Terminal("VALUE", token.text, token.position, LIST)
        case "SYMBOL":
            return Terminal("VALUE", token.text, token.position, token.text)
        case "CONSTANT":
            return Terminal("VALUE", token.text, token.position, operation(_CONSTANTS[token.text], token.position))
        case kind if kind in _OPERATORS:
            return Terminal(kind, token.text, token.position)
        case kind if kind in SEPARATORS:
            raise more_than_one(token)
    raise _unknown(token, context)


def _function(token: Token, following: Tokens, context: Context) -> Terminal:
    name = function_named(token.text) or token.text
    if not has(following, "GROUP"):
        return Terminal("BARE_FUNCTION", token.text, token.position, name)
    if token.text.lower() == "log" and context.decimal == "point" and has(following[0].inside, "COMMA"):
        raise UnreadableAnswer("log takes one value. For another base write log(x)/log(2).", token.position)
    return Terminal("FUNCTION", token.text, token.position, name)


def _named(token: Token, context: Context) -> list[Token]:
    """A word as the symbols, functions or constant that it spells; any other token as it is."""
    if token.kind != "WORD":
        return [token]
    if token.text in _CONSTANTS and not is_symbol(token.text, context.symbols):
        return [token._replace(kind="CONSTANT")]
    found = readings(token.text, context.symbols)
    if not found:
        raise _unknown(token, context)
    if len(found) > 1:
        first, second = ("*".join(reading) for reading in found[:2])
        raise UnreadableAnswer(
            f"{quoted(token.text)} could be {first} or {second}. Write the one you mean.", token.position
        )
    return [
        Token("SYMBOL" if name in context.symbols else "FUNCTION", name, token.position, token.spaced and not index)
        for index, name in enumerate(found[0])
    ]


def _unknown(token: Token, context: Context) -> UnreadableAnswer:
    if context.symbols and token.kind == "WORD":
        problem = f"is not a symbol of this question. Use only {', '.join(context.symbols)}."
    elif context.symbols:
        problem = "has no meaning here. Use numbers, the question's symbols, brackets and + - * / ^."
    elif context.unit:
        problem = f"is neither a number nor this answer's unit. Give a number, in {context.unit}."
    else:
        problem = "is not a number. Give the value alone, such as 1.4 or 7/5, with no words or units."
    return UnreadableAnswer(f"{quoted(token.text)} {problem}", token.position)


def _with_bars_paired(level: list[Token]) -> list[Token]:
    bars = [index for index, token in enumerate(level) if token.kind == "BAR"]
    if len(bars) % 2 == 0:
        for start, end in reversed(list(zip(bars[::2], bars[1::2], strict=True))):
            bar = level[start]
            group = Token("GROUP", "(", bar.position, inside=tuple(level[start + 1 : end]))
            level[start : end + 1] = [bar._replace(kind="FUNCTION", text="abs"), group]
    return level


def _check_product(level: Tokens, index: int, context: Context) -> None:
    """Raises unless the tokens before and at `index`, which have no sign between them, are plainly a product."""
    left, right = level[index - 1 : index + 1]
    if right.kind != "LIST" and (problem := _doubt(left, right, level, context) or _doubtful_reach(level, index)):
        raise UnreadableAnswer(problem, right.position)


def _doubt(left: Token, right: Token, level: Tokens, context: Context) -> str | None:
    if right.kind == "NUMBER" and (left.kind != "GROUP" or right.spaced):
        return "Two values stand side by side where one is needed. Put an operator or a separator between them."
    if left.kind != "NUMBER":
        return None
    if left.text.endswith(".") and right.kind == "GROUP":
        return "This could be a recurring decimal or a product. Write a fraction, or use '*'."
    if right.kind == "CONSTANT" and right.text in "eE" and not (context.symbols and has(level, "CARET")):
        return "This 'e' could start a power of ten or be Euler's number. Write 1.4e-3, or 1.4*exp(-3)."
    is_aside = right is level[-1] and right.kind == "GROUP" and right.spaced and right.text != FRACTION
    if is_aside and not context.symbols and not has([*level[1:], *right.inside[1:]], "PLUS", "MINUS", "STAR"):
        return "The brackets could hold a remark or a factor. Leave them out, or use '*'."
    return None


def _doubtful_reach(level: Tokens, index: int) -> str | None:
    """Whether a '/', a function or a power just before this product might be meant to cover all of it."""
    left, right = level[index - 1 : index + 1]
    start = _start_of_factor(level, index - 1)
    before = level[start - 1] if start else None
    if before and before.kind == "SLASH":
        is_coefficient = right.spaced and left.kind == "NUMBER" and start == index - 1 and not left.spaced
        if not is_coefficient:
            return "It is not clear how much is under the '/'. Use brackets: (1/2)x or 1/(2x)."
    is_bare_call = level[start].kind == "FUNCTION" and level[start + 1].kind != "GROUP"
    if is_bare_call and right.kind != "FUNCTION" and not (right.spaced and level[start].text == "√"):
        return f"It is not clear how much {level[start].text} applies to. Put that part in brackets."
    is_exponential = re.search("(CONSTANT|NUMBER) CARET (MINUS )?\\w+$", " ".join(t.kind for t in level[start:index]))
    if is_exponential and left.kind != "GROUP" and not right.spaced and level[start].text != "10":
        return "It is not clear how much is in the power. Use brackets: e^(2x) or (e^2)x."
    return None


def _start_of_factor(level: Tokens, end: int) -> int:
    """Where the factor that ends at this index starts, with its function, its base and a sign after '/' or '^'."""
    start = end
    while start:
        before = level[start - 1].kind
        if before == "FUNCTION" or (before == "MINUS" and start > 1 and level[start - 2].kind in ("CARET", "SLASH")):
            start -= 1
        elif before == "CARET" and start > 1:
            start -= 2
        else:
            break
    return start
