"""Reads a run of tokens that holds one value and no label."""

import re
from fractions import Fraction
from itertools import islice

from grader.answers.reading import limits
from grader.answers.reading.arithmetic import evaluate
from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.numerals import numeral_value, with_evident_decimal
from grader.answers.reading.terminals import terminals
from grader.answers.reading.tokens import Tokens, written
from grader.answers.reading.tree import Node

_DAY = r"(?:0?[1-9]|[12]\d|3[01])"
_YEAR = r"(?:19|20)\d\d"
_DATE = (
    rf"{_YEAR}([-/]){_DAY}\1{_DAY}|{_DAY}([-/.]){_DAY}\2{_YEAR}|{_DAY}/{_DAY}/\d\d"
    r"|(?:\d+[-/])+0\d(?:[-/]\d+)?|0\d(?:[-/]\d+)+"
    r"|(?i:(?:\d+[- ])?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)(?:[- ]\d+)?)"
)


def tree_of(tokens: Tokens, context: Context) -> Node:
    """The tree of one or more tokens."""
    if not context.symbols:
        _check_look_alikes(tokens)
    context = with_evident_decimal([tokens], context)
    found = list(islice(terminals(tokens, context), limits.TOKENS_IN_A_VALUE + 1))
    if len(found) > limits.TOKENS_IN_A_VALUE:
        raise UnreadableAnswer(
            f"This has more than {limits.TOKENS_IN_A_VALUE} numbers and signs. Simplify it.", found[-1].position
        )
    if len(found) == 1 and found[0].kind == "VALUE":
        return found[0].meaning
    from grader.answers.reading.parser import parse

    return parse(found)


def number_of(tokens: Tokens, context: Context) -> Fraction:
    """The value of one or more tokens."""
    is_negative = tokens[0].kind == "MINUS"
    value = _plain_value(tokens[is_negative:], context)
    if value is None:
        return evaluate(tree_of(tokens, context), {}, limits.NUMBER_DIGITS)
    return -value if is_negative else value


def _plain_value(tokens: Tokens, context: Context) -> Fraction | None:
    """The value of a numeral or a simple fraction, which most answers are, found without building the parser."""
    if len(tokens) == 1 and tokens[0].kind == "NUMBER":
        return numeral_value(tokens[0], context)
    if len(tokens) == 3 and (match := re.fullmatch(r"([1-9]\d{0,30})/([1-9]\d{0,30})", written(tokens))):
        return Fraction(int(match[1]), int(match[2]))
    return None


def _check_look_alikes(tokens: Tokens) -> None:
    """Refuses what would pass for arithmetic but was probably not meant as that."""
    if len(tokens) > 8:
        return
    text = written(tokens).removeprefix("-")
    if re.fullmatch(_DATE, text):
        raise UnreadableAnswer(
            "This looks like a date, perhaps made by a spreadsheet. Type the number itself.", tokens[0].position
        )
    if re.fullmatch(r"[\d.,]+ ?[×·] ?10-\d+", text):
        raise UnreadableAnswer(
            "This could be a power of ten that lost its '^'. Write it like 1.3e-3.", tokens[-2].position
        )
    if re.fullmatch(r"[\d.,]+ ?\+-[\d.,]+", text):
        raise UnreadableAnswer("'+-' could make this more than one answer. Give just one.", tokens[-2].position)
    if re.fullmatch(r"\d+·\d+", text):
        raise UnreadableAnswer("This dot could be a decimal point or a product. Use '.' or '*'.", tokens[-2].position)
