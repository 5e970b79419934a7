"""Reads labels and working: `b1 = 7/5 = 1.4` is a chain of three links, and the first is a label."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

from grader.answers.reading.context import Context, UnreadableAnswer
from grader.answers.reading.names import function_named
from grader.answers.reading.numerals import joined_numerals
from grader.answers.reading.tokens import SEPARATORS, Token, Tokens, flattened, has, more_than_one, split
from grader.answers.reading.units import is_percent
from grader.answers.reading.values import number_of

T = TypeVar("T")

SLACK_FOR_ROUNDED_WORKING = Fraction(1, 100)


def links_of(tokens: Tokens) -> list[Tokens]:
    """The sides of each equals sign, with the answer last."""
    links = split(tokens, ("EQUALS",))
    signs = [token for token in tokens if token.kind == "EQUALS"]
    for sign, before, after in zip(signs, links, links[1:], strict=False):
        if not after:
            raise UnreadableAnswer(f"Nothing follows this '{sign.text}'. Give the value after it.", sign.position)
        if sign.text == ":" and not has_name(before):
            raise UnreadableAnswer("This could be a ratio or a time. Write a fraction with '/'.", sign.position)
    return [link for link in links if link]


def has_name(tokens: Tokens) -> bool:
    """Whether there is a word among the tokens, at any depth, that is not a function."""
    return any(token.kind == "WORD" and not function_named(token.text) for token in flattened(tokens))


def answer_last(links: list[Tokens]) -> list[Tokens]:
    """The links with the value last, so that `1.4 = b1` is turned round."""
    is_reversed = len(links) > 1 and [token.kind for token in links[-1]] == ["WORD"]
    return links[::-1] if is_reversed and not has_name(links[0]) and links[-1][0].text != "pi" else links


def with_missing_commas(tokens: Tokens) -> Tokens:
    """Separates `b0 = 0.9 b1 = 1.4`, which is two entries and not a chain."""
    signs = [index for index, token in enumerate(tokens) if token.kind == "EQUALS"]
    separated = list(tokens)
    for start, end in reversed(list(pairwise(signs))):
        for index in range(start + 2, end):
            token = tokens[index]
            if token.kind in ("PLUS", "MINUS") or has_name([tokens[index - 1]]):
                break
            if token.spaced and has_name([token]) and tokens[index - 1].kind in ("NUMBER", "GROUP", "PERCENT"):
                separated.insert(index, Token("COMMA", ",", token.position))
                break
    return separated


def check_single(link: Tokens) -> None:
    """Refuses a label or a piece of working that hides another answer, as in `4, x = 5`."""
    for token in joined_numerals(link):
        if token.kind in SEPARATORS:
            raise more_than_one(token)


def readable(links: Sequence[Tokens], read: Callable[[Tokens], T]) -> Iterator[tuple[Tokens, T]]:
    """Those links that have a value, each with it. The others are labels, or working that only a person can follow."""
    for link in links:
        try:
            yield link, read(link)
        except UnreadableAnswer:
            continue


def number_in_chain(tokens: Tokens, context: Context) -> Fraction:
    """The number that a chain of one or more links arrives at."""
    if not has(tokens, "EQUALS"):
        return number_of(tokens, context)
    *earlier, last = answer_last(links_of(with_missing_commas(tokens)))
    for link in earlier:
        check_single(link)
    value = number_of(last, context)
    working = readable([link for link in earlier if not has_name(link)], lambda link: number_of(link, context))
    for link, worked in reversed(list(working)):
        value = reconciled(worked, value, link, context)
    return value


def reconciled(worked: Fraction, stated: Fraction, working: Tokens, context: Context) -> Fraction:
    """The value meant by `worked = stated`: the stated one, unless it is just the rounding of exact working."""
    if worked == stated or (is_percent(context) and _agree(worked * 100, stated, Fraction(0))):
        return stated
    is_exact = all(
        token.kind != "COMMA" and (token.kind != "NUMBER" or token.text.isdigit()) for token in flattened(working)
    )
    if not _agree(worked, stated, Fraction(0) if is_exact else SLACK_FOR_ROUNDED_WORKING):
        raise disagreement(working)
    is_rounding = stated.denominator > 1 and abs(worked - stated) <= _last_place(stated) / 2
    return worked if is_exact and is_rounding else stated


def disagreement(working: Tokens) -> UnreadableAnswer:
    """The refusal of working that does not lead to the stated value."""
    return UnreadableAnswer("The two sides of '=' are not equal. Give only your final answer.", working[0].position)


def _agree(worked: Fraction, stated: Fraction, slack: Fraction) -> bool:
    rounding = _last_place(stated) or _last_place(worked)
    return abs(worked - stated) < max(rounding, slack * abs(stated))


def _last_place(value: Fraction) -> Fraction:
    """A unit of the last decimal place; 0 if the decimal is too long to have been rounded by anyone."""
    return next((Fraction(1, 10**places) for places in range(25) if 10**places % value.denominator == 0), Fraction(0))
